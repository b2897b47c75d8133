//! Whether a plan still makes sense, as far as the character knows. None of this takes a search.

use super::reserving::spares_reserved_goods;
use super::{Extent, Found, bound_actions};
use crate::mind::PublicWorld;
use crate::mind::goals::priority_of;
use crate::mind::{BeliefView, BoundGoal, Casting, Intention, Mind};
use crate::rules::{ActionId, Clause, EntityId, Expr, Fact, ONE, PropertyId, Value, View};
use crate::world::{BoundAction, Supposing};

/// How many steps ahead a character looks for trouble.
const LOOK_AHEAD: usize = 6;
/// Another target must halve the walk, and save this many seconds on the whole plan.
const MARGIN: Value = 4 * ONE;

/// Why a plan should not go on.
pub(crate) enum Upset<'r> {
    /// Someone or something else has met the goal.
    Met,
    /// What the goal was taken up for is no longer so.
    Unwanted,
    /// Someone or something in the next step is dead or gone.
    Missing(EntityId),
    /// The next step needs this.
    Unmet(&'r Clause),
    /// A later step cannot be done, or a limit is in the way.
    Broken,
}

impl Mind {
    /// What has overtaken the plan. A step that has begun is judged only by its roles, since its
    /// other needs may hold again by its end.
    pub(crate) fn upset<'r>(
        &'r self,
        world: PublicWorld<'r>,
        is_on_the_way: bool,
    ) -> Option<Upset<'r>> {
        let (view, intention) = (self.view(world), self.intention.as_ref()?);
        let (bound_goal, next) = (intention.bound_goal.as_ref(), intention.plan.front()?);
        if intention.is_mid_sequence() || bound_goal.is_none() && !intention.is_order() {
            return None;
        } else if !intention.is_subtask && bound_goal.is_some_and(|it| it.is_met(&view)) {
            return Some(Upset::Met);
        } else if !intention.is_committed && bound_goal.is_some_and(|it| self.has_lapsed(world, it))
        {
            return Some(Upset::Unwanted);
        }
        let action = &view.rulebook().actions[next.action];
        let is_filter = |part: &Expr| action.roles.iter().any(|role| role.filters.contains(part));
        let is_judged = is_on_the_way || !action.roles.is_empty();
        let counts = |part: &Expr| is_on_the_way || is_filter(part);
        let upset = is_judged.then(|| obstacle(view, &view, next, counts)).flatten();
        let looks_ahead = is_on_the_way && !intention.is_subtask && intention.plan.len() > 1;
        let is_broken = || rehearse(view, intention.plan.iter().take(LOOK_AHEAD)).is_none();
        upset.or_else(|| (looks_ahead && is_broken()).then_some(Upset::Broken))
    }

    /// Whether what called for a goal is no longer so.
    pub(crate) fn has_lapsed(&self, world: PublicWorld, bound_goal: &BoundGoal) -> bool {
        let reasons = world.rules().goals[bound_goal.goal].standing_reasons(world.rules());
        reasons.iter().any(|it| !it.holds(&self.view(world), &bound_goal.slots))
            && self.urged != Some(bound_goal.goal)
            && self.given.iter().all(|given| given.goal != bound_goal.goal)
    }

    /// Whether the world has moved on too far since a search began.
    pub(super) fn is_out_of_date(&self, world: PublicWorld, found: &Found, is_fixed: bool) -> bool {
        let view = self.view(world);
        rehearse(view, found.steps.iter().take(LOOK_AHEAD)).is_none()
            || !is_fixed
                && (found.bound_goal.is_met(&view) || self.has_lapsed(world, &found.bound_goal))
    }

    /// The same plan with much nearer targets in the place of the next step's, if it would do.
    pub(crate) fn nearer_plan(&self, world: PublicWorld) -> Option<Intention> {
        let (view, intention) = (self.view(world), self.intention.as_ref()?);
        let (bound_goal, next) = (intention.bound_goal.as_ref()?, intention.plan.front()?);
        let has_errand = intention.plan.iter().any(|bound_action| bound_action.errand.is_some());
        if intention.is_subtask
            || intention.is_mid_sequence()
            || has_errand
            || next.action.is_built_in()
        {
            return None;
        }
        let walk_to = |bound_action: &BoundAction| {
            let there = view.site(bound_action.venue(&view)?).point;
            Some(view.walking_time(view.position(self.me), there))
        };
        let walk = walk_to(next).filter(|walk| *walk >= 2 * MARGIN)?;
        let priority = priority_of(&view, bound_goal);
        let unreserved = Casting::new(view.with_urgency(Value::MIN));
        let casts = bound_actions(next.action, &unreserved.of_action(next.action), view);
        // Those that come after the present one are less preferred.
        let mut better = casts.iter().take_while(|other| *other != next);
        better.find_map(|other| {
            walk_to(other).filter(|shorter| shorter.saturating_mul(2) <= walk)?;
            let swapped = |value: &Value| {
                next.slots.iter().position(|it| it == value).map_or(*value, |at| other.slots[at])
            };
            let recast = |bound_action: &BoundAction| {
                BoundAction::new(
                    bound_action.action,
                    bound_action.slots.iter().map(swapped).collect(),
                )
            };
            let plan = intention.plan.iter().map(recast).collect();
            let roles = |bound_goal: &BoundGoal| {
                bound_goal.roles(world.rules()).map(|(_, id)| id.value()).collect::<Vec<_>>()
            };
            let wanted: Vec<_> = roles(bound_goal).iter().map(swapped).collect();
            let bound_goal = match wanted == roles(bound_goal) {
                true => bound_goal.clone(),
                false => self
                    .bound_goals(world, bound_goal.goal)
                    .into_iter()
                    .find(|it| roles(it) == wanted)?,
            };
            (priority_of(&view, &bound_goal) >= priority).then_some(())?;
            let changed =
                Intention { bound_goal: Some(bound_goal), plan, walks: 0, ..intention.clone() };
            let saving = cost_of(view, intention)?.saturating_sub(cost_of(view, &changed)?);
            (saving >= MARGIN && spares_reserved_goods(view, &changed)).then_some(changed)
        })
    }
}

/// What stops an action, among the steady conditions that count.
fn obstacle<'r>(
    view: BeliefView<'r>,
    supposed: &impl View,
    bound_action: &BoundAction,
    counts: impl Fn(&Expr) -> bool,
) -> Option<Upset<'r>> {
    let action = &view.rulebook().actions[bound_action.action];
    let mut cast = action.roles.iter().map(|role| (role, bound_action.entity(role.slot)));
    let is_alive = |id| supposed.fact(Fact::of(id, PropertyId::ALIVE)) != 0;
    let missing = cast.find(|&(role, id)| !view.exists(id) || !(role.may_be_dead || is_alive(id)));
    let fails = |part: &Expr| !part.holds(supposed, &bound_action.slots);
    let is_unmet = |need: &&Clause| {
        fails(&need.expr)
            && need.expr.conjuncts().into_iter().any(|it| fails(it) && it.is_steady() && counts(it))
    };
    missing
        .map(|(_, id)| Upset::Missing(id))
        .or_else(|| action.needs.iter().find(is_unmet).map(Upset::Unmet))
}

/// The world after some steps, unless one of them cannot be done. What follows the sending of a
/// friend is not judged.
fn rehearse<'a, 'r>(
    view: BeliefView<'r>,
    steps: impl Iterator<Item = &'a BoundAction>,
) -> Option<Supposing<BeliefView<'r>>> {
    let mut supposed = Supposing::new(view);
    for bound_action in steps.take_while(|bound_action| bound_action.errand.is_none()) {
        let is_possible = obstacle(view, &supposed, bound_action, |_| true).is_none();
        (is_possible && supposed.apply(view.effects_of(bound_action.action), &bound_action.slots))
            .then_some(())?;
    }
    Some(supposed)
}

/// The seconds that a plan takes, walks included, if it works.
fn cost_of(view: BeliefView, intention: &Intention) -> Option<Value> {
    let end = rehearse(view, intention.plan.iter())?;
    (intention.extent != Extent::Whole || intention.bound_goal.as_ref()?.holds(&end))
        .then_some(())?;
    let (mut here, mut total) = (view.position(view.me), 0);
    for bound_action in &intention.plan {
        let (rules, is_walk) = (view.rules(), bound_action.action == ActionId::GO);
        let venue =
            if is_walk { Some(bound_action.target(rules)) } else { bound_action.venue(&view) };
        let there = venue.map_or(here, |venue| view.site(venue).point);
        let cost = rules.actions[bound_action.action].cost.value(&view, &bound_action.slots).max(0);
        (here, total) =
            (there, cost.saturating_add(view.walking_time(here, there)).saturating_add(total));
    }
    Some(total)
}
