//! Fills a rule's roles: with a few good candidates each at first, and with more when asked.

use std::cell::Cell;
use std::cmp::Reverse;

use smallvec::SmallVec;
use wagtongue_plan::Work;

use crate::mind::BeliefView;
use crate::mind::planning::Changeable;
use crate::mind::view::Around;
use crate::rules::{ActionId, EntityId, Expr, PATRON, Point, Pool, Role, Slots, Value, View};
use crate::world::Access;

/// Bounds the product of the candidates for several roles, at the narrowest and at any width.
const FEW_CASTS: usize = 64;
const MOST_CASTS: usize = 4096;
/// Bounds the candidates that are looked at for one rule.
const MOST_WORK: Work = 250_000;
/// All who have a flag set are weighed, however far away, if they are no more than this.
const FEW_FLAGGED: usize = 1024;
/// Each step of widening weighs this many times the candidates.
pub(crate) const WIDENING: usize = 8;
/// Widening further would only meet the bounds above.
pub(crate) const WIDEST: u8 = 4;

/// Those who are cast in one role, who are usually a few.
type Chosen = SmallVec<[EntityId; 8]>;

/// What a casting left out, and what it took.
#[derive(Clone, Copy, Default)]
pub(crate) struct Omissions {
    /// Whether a wider casting would give more.
    pub has_more: bool,
    /// Whether some were left out only for being far away.
    pub has_farther: bool,
    /// Whether other settlements, which are never searched, might have more.
    pub has_abroad: bool,
    /// How many candidates suited a role, left out or not.
    pub suitable: usize,
    pub work: Work,
}

pub(crate) struct Casting<'a> {
    view: BeliefView<'a>,
    /// Those whom the goal concerns. They are always weighed, however far away.
    concerned: &'a [EntityId],
    /// Roles that are already decided, by name.
    given: &'a [(&'a str, EntityId)],
    /// The action being cast, so that targets which lately failed are passed over.
    action: Option<ActionId>,
    width: u8,
    /// What a plan could change. A wide casting lets it make a role's `where` true.
    changeable: Option<&'a Changeable>,
    /// Where else the character may be by then. The nearest candidate to each is weighed too.
    stops: &'a [Point],
    /// Whether a candidate who fails an unchangeable condition is of no use. A player can wait.
    prunes: bool,
    omissions: Cell<Omissions>,
}

/// A candidate. Fields compare in order, and the least is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    unmet: usize,
    priority: Reverse<Value>,
    score: Reverse<Value>,
    distance: Value,
    id: EntityId,
    /// Where the character would have to go for it.
    venue: EntityId,
    /// Whether it fails a condition that no plan could change.
    is_hopeless: bool,
    /// Whether it would have to be taken from another's plan.
    is_contested: bool,
}

impl<'a> Casting<'a> {
    pub fn new(view: BeliefView<'a>) -> Self {
        Self {
            view,
            concerned: &[],
            given: &[],
            action: None,
            width: 0,
            changeable: None,
            stops: &[],
            prunes: false,
            omissions: Cell::default(),
        }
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

    pub fn widened(self, width: u8) -> Self {
        Self { width: width.min(WIDEST), ..self }
    }

    pub fn for_plan(self, changeable: &'a Changeable, stops: &'a [Point]) -> Self {
        Self { changeable: Some(changeable), stops, ..self }
    }

    pub fn pruned(self) -> Self {
        Self { prunes: true, ..self }
    }

    pub fn omissions(&self) -> Omissions {
        self.omissions.get()
    }

    /// The ways to fill the roles, best first, provided that the conditions hold.
    pub fn casts_when(&self, when: &[Expr], roles: &[Role], start: &[Value]) -> Vec<Slots> {
        let holds = when.iter().all(|part| part.holds(&self.view, start));
        if holds { self.casts(roles, start) } else { Vec::new() }
    }

    /// The ways to fill the roles, best first. `start` holds the slots before them.
    pub fn casts(&self, roles: &[Role], start: &[Value]) -> Vec<Slots> {
        let most = self.scaled(FEW_CASTS).min(MOST_CASTS);
        let (start, mut casts) = ([Slots::from_slice(start)], None::<Vec<Slots>>);
        for next in 0..roles.len() {
            let so_far = casts.as_deref().unwrap_or(&start);
            let mut filled = Vec::with_capacity(so_far.len() * roles[next].candidates);
            for cast in so_far {
                if filled.len() >= most || self.omissions().work > MOST_WORK {
                    self.note(|it| it.has_more = true);
                    break;
                }
                let with = |id: EntityId| cast.and(id.value());
                filled.extend(self.candidates(roles, next, cast).into_iter().map(with));
            }
            self.note(|it| it.has_more |= filled.len() > most);
            filled.truncate(most);
            casts = Some(filled);
        }
        casts.unwrap_or_else(|| start.into())
    }

    fn scaled(&self, count: usize) -> usize {
        count * WIDENING.pow(self.width.into())
    }

    fn note(&self, change: impl FnOnce(&mut Omissions)) {
        let mut omissions = self.omissions.get();
        change(&mut omissions);
        self.omissions.set(omissions);
    }

    fn candidates(&self, roles: &[Role], next: usize, cast: &[Value]) -> Chosen {
        let (view, role) = (&self.view, &roles[next]);
        if let Some(given) = self.given_for(role) {
            // A script's choice is checked when the step begins, which can say what is wrong.
            let is_free = || self.access(role, given, view.urgency) != Access::Taken;
            let is_open = self.action.is_none() || self.is_open_to(role, given) && is_free();
            return is_open.then_some(given).into_iter().collect();
        }
        let wanted = self.scaled(role.candidates);
        let rank = |pool| self.rank(pool, roles, next, cast);
        let may_relink = || {
            let mut slots = Slots::from_slice(cast);
            slots.push(EntityId::NOBODY.value());
            let mut of_link = role.filters.iter().filter(|it| role.pool.comes_of(it, role.slot));
            of_link.all(|filter| self.may_be_brought_about(filter, &slots))
        };
        let flagged = matches!(role.pool, Pool::Around).then(|| self.few_flagged(role)).flatten();
        let ranked = match &role.pool {
            Pool::Exactly(expr) => rank(vec![expr.entity(view, cast)]),
            Pool::Linked(link, to) if self.width == 0 || !may_relink() => {
                self.note(|it| it.has_more |= may_relink());
                rank(view.linked(*link, to.entity(view, cast)).collect())
            }
            _ if flagged.is_some() => rank(flagged.unwrap_or_default()),
            // The most urgent job may be anywhere.
            _ if role.priority.is_some() => {
                let near = view.around(role.of).found;
                rank([&near, view.in_settlement(role.of)].concat())
            }
            _ => {
                let Around { found, nearest } = view.around(role.of);
                let is_all = nearest >= view.count(role.of);
                let local = if is_all { &[] } else { view.in_settlement(role.of) };
                self.note(|it| it.has_abroad |= !is_all && local.len() < view.count(role.of));
                if nearest >= local.len() {
                    return self.best(rank(found), wanted);
                }
                let near = (self.width == 0).then(|| rank(found.clone()));
                let enough = near.filter(|near| near.len() >= wanted);
                self.note(|it| it.has_more |= enough.is_some());
                enough.unwrap_or_else(|| rank([&found, local].concat()))
            }
        };
        self.best(ranked, wanted)
    }

    /// Those who have a flag that a role asks for, if they are a few among many.
    fn few_flagged(&self, role: &Role) -> Option<Vec<EntityId>> {
        let (view, may_be_set) =
            (&self.view, |it| self.changeable.is_some_and(|all| all.may_make_true(it)));
        let flags = role.flags().filter(|(flag, _)| view.rules().properties[*flag].is_indexed);
        let flags = flags.filter(|(_, filter)| self.width == 0 || !may_be_set(filter));
        let (flag, filter) = flags.min_by_key(|(flag, _)| view.flagged(*flag).0)?;
        let ((count, flagged), all) = (view.flagged(flag), view.count(role.of));
        (all > FEW_CASTS && count <= FEW_FLAGGED.min(all / 4)).then(|| {
            self.note(|it| it.has_more |= may_be_set(filter));
            flagged.collect()
        })
    }

    fn access(&self, role: &Role, id: EntityId, urgency: Option<Value>) -> Access {
        role.room_at(id, &self.view)
            .map_or(Access::Free, |room| self.view.access((id, room), urgency))
    }

    fn given_for(&self, role: &Role) -> Option<EntityId> {
        self.given.iter().find(|(name, _)| *name == role.name).map(|(_, id)| *id)
    }

    /// Those of a pool who suit a role, in order of all but distance.
    fn rank(
        &self,
        mut pool: Vec<EntityId>,
        roles: &[Role],
        next: usize,
        cast: &[Value],
    ) -> Vec<Rank> {
        let (view, role) = (&self.view, &roles[next]);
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
        // The roles that follow from this one with `is` stand or fall with it.
        let follows =
            |it: &&Role| matches!(it.pool, Pool::Exactly(_)) && self.given_for(it).is_none();
        let followers = &roles[next + 1..][..roles[next + 1..].iter().take_while(follows).count()];
        let last = role.slot + followers.len();
        let at = self.action.and_then(|action| view.rules().actions[action].at.as_ref());
        let at = at.filter(|at| at.last_slot().is_some_and(|it| (role.slot..=last).contains(&it)));

        // Someone who is cast by `is` or by name may be the actor, whose place changes.
        let is_fixed = |at: &usize| {
            let is_plain = |role: &Role| {
                !matches!(role.pool, Pool::Exactly(_)) && self.given_for(role).is_none()
            };
            self.changeable.is_some_and(|it| it.leaves_false(&role.wishes[*at], view.rules()))
                && roles[..=next].iter().all(is_plain)
        };
        // Most wishes are met by everyone, so each is looked into only when someone fails it.
        let may_prune = self.prunes && pool.len() > role.candidates;
        let mut fixed_wishes = SmallVec::<[_; 8]>::from_elem(None, role.wishes.len());

        let mut slots = Slots::from_slice(cast);
        (role.slot..=last).for_each(|_| slots.push(0));
        let mut ranked = Vec::with_capacity(pool.len());
        self.note(|it| it.work += 4 + pool.len() as Work);
        for id in pool {
            let fill = |slots: &mut Slots, follower: &Role| {
                let Pool::Exactly(expr) = &follower.pool else { return false };
                self.suits(follower, expr.entity(view, slots), slots)
            };
            if self.suits(role, id, &mut slots) && followers.iter().all(|it| fill(&mut slots, it)) {
                let priority = role.priority.as_ref().map(|it| it.value(view, &slots));
                let urgency = view.urgency.map(|usual| priority.map_or(usual, |it| it.max(usual)));
                let own = [role].into_iter().chain(followers);
                let access = own
                    .map(|it| self.access(it, EntityId::from_value(slots[it.slot]), urgency))
                    .max();
                if access == Some(Access::Taken) {
                    continue;
                }
                let (mut unmet, mut is_hopeless) = (0, false);
                for (at, wish) in role.wishes.iter().enumerate() {
                    if !wish.holds(view, &slots) {
                        unmet += 1;
                        is_hopeless |=
                            may_prune && *fixed_wishes[at].get_or_insert_with(|| is_fixed(&at));
                    }
                }
                if is_hopeless && self.width > 0 {
                    continue;
                }
                ranked.push(Rank {
                    unmet,
                    is_hopeless,
                    is_contested: access == Some(Access::Contested),
                    priority: Reverse(priority.unwrap_or(0)),
                    score: Reverse(role.prefer.as_ref().map_or(0, |it| it.value(view, &slots))),
                    distance: 0,
                    id,
                    venue: at.map_or(id, |at| at.entity(view, &slots)),
                });
            }
        }
        self.note(|it| it.work += 3 * ranked.len() as Work);
        self.note(|it| it.suitable += ranked.len());
        ranked.sort_unstable();
        ranked
    }

    /// Puts an entity in a role's slot, and says whether it may stay.
    fn suits(&self, role: &Role, id: EntityId, slots: &mut Slots) -> bool {
        slots[role.slot] = id.value();
        if !self.view.is(id, role.of) {
            return false;
        }
        // The step that makes it may set whatever the role asks for.
        if id.is_unborn() {
            return true;
        }
        let mut is_yet_to_suit = false;
        for filter in role.filters.iter().filter(|filter| !filter.holds(&self.view, slots)) {
            if !self.may_be_brought_about(filter, slots) {
                return false;
            }
            is_yet_to_suit = true;
        }
        let is_open = self.is_open_to(role, id);
        if is_open && is_yet_to_suit && self.width == 0 {
            self.note(|it| it.has_more = true);
            return false;
        }
        is_open
    }

    fn may_be_brought_about(&self, filter: &Expr, slots: &[Value]) -> bool {
        self.changeable.is_some_and(|it| {
            it.may_make_true(filter) && !it.cannot_relink(filter, &self.view, slots)
                || it.may_come_by(filter, self.view.rules())
        })
    }

    /// The best few, with those whom the goal concerns, and the nearest of their like to each stop.
    fn best(&self, mut ranked: Vec<Rank>, wanted: usize) -> Chosen {
        let (view, mut ahead, mut by_stops) = (&self.view, 0, Vec::new());
        if self.width == 0
            && ranked.iter().any(|it| it.is_contested)
            && ranked.iter().any(|it| !it.is_contested && !it.is_hopeless)
        {
            ranked.retain(|it| !it.is_contested);
            self.note(|it| it.has_more = true);
        }
        // Distance only breaks ties, and is dear to work out from beliefs.
        for tied in ranked
            .chunk_by_mut(|a, b| (a.unmet, a.priority, a.score) == (b.unmet, b.priority, b.score))
        {
            let matters = ahead < wanted || tied.iter().any(|it| self.concerned.contains(&it.id));
            if matters && tied.len() > 1 {
                let here = view.position(view.me);
                tied.iter_mut().for_each(|it| it.distance = view.distance_from(here, it.venue));
                tied.sort_unstable();
                self.note(|it| it.work += 3 * tied.len() as Work);
            }
            let is_split = ahead < wanted && ahead + tied.len() > wanted;
            if is_split && tied.iter().any(|it| !it.is_hopeless) {
                self.note(|it| it.has_farther = true);
                self.note(|it| it.work += (self.stops.len() * tied.len()) as Work);
                by_stops.extend(self.stops.iter().filter_map(|stop| {
                    tied.iter()
                        .min_by_key(|it| view.walking_distance(*stop, view.position(it.venue)))
                        .map(|it| it.id)
                }));
            }
            ahead += tied.len();
        }
        let is_kept = |(rank, id): &(usize, EntityId)| {
            *rank < wanted || self.concerned.contains(id) || by_stops.contains(id)
        };
        let ids = ranked.iter().map(|it| it.id).enumerate();
        let kept: Chosen = ids.filter(is_kept).map(|(_, id)| id).collect();
        let mut left_out = ranked.iter().enumerate().filter(|(rank, it)| !is_kept(&(*rank, it.id)));
        let has_more = left_out.any(|(_, it)| !it.is_hopeless);
        self.note(|it| it.has_more |= has_more);
        kept
    }

    fn is_open_to(&self, role: &Role, id: EntityId) -> bool {
        let view = &self.view;
        let lately_failed = self.action.is_some_and(|action| {
            let rule = &view.rules().actions[action];
            let is_target = rule.target == Some(role.slot);
            let is_venue = matches!(rule.at, Some(Expr::Slot(slot)) if slot == role.slot);
            (is_target && view.avoids(action, id)) || (is_venue && view.is_cut_off(id))
        });
        view.is(id, role.of)
            && view.exists(id)
            && (role.may_be_dead || view.is_alive(id) || id.is_unborn())
            && !lately_failed
    }
}
