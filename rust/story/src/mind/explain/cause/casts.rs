//! Fills an action's roles so that one of its effects touches a given fact.

use super::graph::{Graph, Obstacle};
use crate::rules::{ActionId, EntityId, Expr, PATRON, Pool, Role, Slots, TypeId, Value, View};

/// Of a type with more members than this, only those nearby are weighed.
const MOST_WEIGHED: usize = 256;
/// Bounds the casts of one action, for one fact.
const MOST_CASTS: usize = 16;

#[derive(Default)]
pub(super) struct Casts {
    pub all: Vec<Slots>,
    /// Whether some were left out.
    pub is_partial: bool,
}

impl<'a> Graph<'a> {
    /// The entities of a type, and whether some are left out.
    pub fn pool(&self, of: TypeId) -> (Vec<EntityId>, bool) {
        let is_partial = self.world.all(of).len() > MOST_WEIGHED;
        let mut pool =
            if is_partial { self.view.around(of).found } else { self.world.all(of).into() };
        pool.sort_unstable();
        pool.dedup();
        (pool, is_partial)
    }

    /// `given` holds slots that are decided. There are no casts if they are of the wrong kind.
    pub fn casts(
        &mut self,
        id: ActionId,
        doer: EntityId,
        given: &[(usize, EntityId)],
    ) -> Result<Casts, Obstacle<'a>> {
        let roles = &self.view.rulebook().actions[id].roles;
        let given_for = |slot| given.iter().find(|it| it.0 == slot).map(|it| it.1);
        let could_play = |&(slot, entity): &(usize, EntityId)| {
            let role = roles.iter().find(|role| role.slot == slot);
            let suits = |role: &Role| {
                self.view.is(entity, role.of)
                    && (entity != doer || matches!(role.pool, Pool::Exactly(_)))
            };
            given_for(slot) == Some(entity) && role.map_or(entity == doer, suits)
        };
        if !given.iter().all(could_play) {
            return Ok(Casts::default());
        }
        let mut casts = vec![Slots::from_slice(&[doer.value(); PATRON + 1])];
        let mut is_partial = false;
        for (position, role) in roles.iter().enumerate() {
            let mut longer = Vec::new();
            for cast in &casts {
                let (pool, is_sample) = match (&role.pool, given_for(role.slot)) {
                    (_, Some(entity)) => (vec![entity], false),
                    (Pool::Exactly(expr), _) => (vec![expr.entity(&self.view, cast)], false),
                    (Pool::Linked(link, to), _) if self.help.is_none() => {
                        let linked = self.view.linked(*link, to.entity(&self.view, cast));
                        (linked.take(MOST_WEIGHED).collect(), false)
                    }
                    _ => self.pool(role.of),
                };
                self.spend(pool.len());
                is_partial |= is_sample;
                let is_given = given_for(role.slot).is_some();
                longer.extend(
                    pool.into_iter().filter_map(|it| self.with_part(role, cast, it, is_given)),
                );
            }
            if longer.is_empty() {
                return Err(Obstacle::Role(position, given_for(role.slot)));
            }
            if longer.len() > MOST_CASTS {
                let wishes = || role.filters.iter().chain(&role.wishes);
                longer.sort_by_cached_key(|cast| {
                    wishes().filter(|wish| !wish.holds(&self.view, cast)).count()
                });
                longer.truncate(MOST_CASTS);
                is_partial = true;
            }
            casts = longer;
        }
        Ok(Casts { all: casts, is_partial })
    }

    /// A cast with one more role filled, if the entity suits it.
    fn with_part(
        &self,
        role: &Role,
        cast: &[Value],
        entity: EntityId,
        is_given: bool,
    ) -> Option<Slots> {
        let view = &self.view;
        let is_taken = !matches!(role.pool, Pool::Exactly(_)) && cast.contains(&entity.value());
        let is_there = view.exists(entity) && (role.may_be_dead || view.is_alive(entity));
        let slots: Slots = cast.iter().copied().chain([entity.value()]).collect();
        // A `where` is among the action's needs too, so in time it may come to hold.
        let may_hold =
            |it: &Expr| it.holds(view, &slots) || is_given && view.rules().could_bring_about(it);
        let passes = || self.help.is_some() || role.filters.iter().all(may_hold);
        (!is_taken && is_there && view.is(entity, role.of) && passes()).then_some(slots)
    }
}
