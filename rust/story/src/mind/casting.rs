//! Fills a rule's roles with a few good candidates each.

use std::cmp::Reverse;

use super::Outlook;
use crate::rules::{ActionId, EntityId, Expr, PATRON, Pool, Role, Slots, Value, View};

/// Bounds the product of the candidates for several roles.
const MOST_CASTS: usize = 64;
/// Bounds the candidates that a link supplies.
const MOST_LINKED: usize = 128;

pub(crate) struct Casting<'a> {
    outlook: Outlook<'a>,
    /// Those whom the goal concerns. They are always weighed, however far away.
    concerned: &'a [EntityId],
    /// Roles that are already decided, by name.
    given: &'a [(&'a str, EntityId)],
    /// The action being cast, so that targets which lately failed are passed over.
    action: Option<ActionId>,
}

impl<'a> Casting<'a> {
    pub fn new(outlook: Outlook<'a>) -> Self {
        Self { outlook, concerned: &[], given: &[], action: None }
    }

    pub fn concerning(self, concerned: &'a [EntityId]) -> Self {
        Self { concerned, ..self }
    }

    pub fn given(self, given: &'a [(&'a str, EntityId)]) -> Self {
        Self { given, ..self }
    }

    pub fn of_action(self, action: ActionId) -> Self {
        Self { action: Some(action), ..self }
    }

    /// The ways to fill the roles, best first, provided that the conditions hold.
    pub fn casts_when(&self, when: &[Expr], roles: &[Role], start: &[Value]) -> Vec<Slots> {
        let holds = when.iter().all(|part| part.holds(&self.outlook, start));
        if holds { self.casts(roles, start) } else { Vec::new() }
    }

    /// The ways to fill the roles, best first. `start` holds the slots before them.
    pub fn casts(&self, roles: &[Role], start: &[Value]) -> Vec<Slots> {
        let mut casts = vec![Slots::from_slice(start)];
        for role in roles {
            let filled = casts.iter().flat_map(|cast| {
                let with = |id: EntityId| cast.iter().copied().chain([id.value()]).collect();
                self.candidates(roles, role, cast).into_iter().map(with)
            });
            casts = filled.take(MOST_CASTS).collect();
        }
        casts
    }

    fn candidates(&self, roles: &[Role], role: &Role, cast: &[Value]) -> Vec<EntityId> {
        let outlook = &self.outlook;
        if let Some((_, given)) = self.given.iter().find(|(name, _)| *name == role.name) {
            // A script's choice is checked when the step begins, which can say what is wrong.
            let is_open = self.action.is_none() || self.is_open_to(role, *given);
            return is_open.then_some(*given).into_iter().collect();
        }
        let mut pool = match &role.pool {
            Pool::Exactly(expr) => vec![expr.entity(outlook, cast)],
            Pool::Linked(link, to) => {
                outlook.linked(*link, to.entity(outlook, cast)).take(MOST_LINKED).collect()
            }
            Pool::Around => outlook.around(role.of),
        };
        if !matches!(role.pool, Pool::Exactly(_)) {
            // Nobody plays two parts, unless a role says so with `is`.
            let taken = || (0..=PATRON).chain(roles[0].slot..role.slot).map(|slot| cast[slot]);
            pool.extend(self.concerned);
            pool.sort_unstable();
            pool.dedup();
            for other in taken().map(EntityId::from_value) {
                pool.binary_search(&other).into_iter().for_each(|found| _ = pool.remove(found));
            }
        }

        let mut slots: Slots = cast.iter().copied().chain([0]).collect();
        let mut ranked = Vec::with_capacity(pool.len());
        for id in pool.into_iter().filter(|&id| outlook.is(id, role.of)) {
            slots[role.slot] = id.value();
            if role.filters.iter().all(|filter| filter.holds(outlook, &slots))
                && self.is_open_to(role, id)
            {
                let unmet = role.wishes.iter().filter(|wish| !wish.holds(outlook, &slots)).count();
                let score = role.prefer.as_ref().map_or(0, |prefer| prefer.value(outlook, &slots));
                ranked.push((unmet, Reverse(score), 0, id));
            }
        }
        ranked.sort_unstable();
        // Distance only breaks ties, and is dear to work out from beliefs.
        let mut ahead = 0;
        for tied in ranked.chunk_by_mut(|a, b| (a.0, a.1) == (b.0, b.1)) {
            let matters =
                ahead < role.candidates || tied.iter().any(|it| self.concerned.contains(&it.3));
            if matters && tied.len() > 1 {
                tied.iter_mut().for_each(|(.., far, id)| *far = outlook.distance(outlook.me, *id));
                tied.sort_unstable();
            }
            ahead += tied.len();
        }
        let ids = ranked.into_iter().map(|(.., id)| id).enumerate();
        ids.filter(|(rank, id)| *rank < role.candidates || self.concerned.contains(id))
            .map(|(_, id)| id)
            .collect()
    }

    fn is_open_to(&self, role: &Role, id: EntityId) -> bool {
        let outlook = &self.outlook;
        let lately_failed = self.action.is_some_and(|action| {
            let rule = &outlook.rules().actions[action];
            let is_target = rule.target == Some(role.slot);
            let is_venue = matches!(rule.at, Some(Expr::Slot(slot)) if slot == role.slot);
            (is_target && outlook.avoids(action, id)) || (is_venue && outlook.is_cut_off(id))
        });
        outlook.is(id, role.of)
            && outlook.exists(id)
            && (role.may_be_dead || outlook.is_alive(id))
            && !lately_failed
    }
}
