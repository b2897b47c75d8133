//! Writes one of a character's actions as an operator.

use wagtongue_plan::{Cost, Formula, Unary, VarId};

use super::formulate::Formulator;
use super::unseen::{nobody_comes, watchers};
use crate::mind::BeliefView;
use crate::mind::social::orientation::reluctance;
use crate::rules::{ACTOR, ActionId, EntityId, Fact, PATRON, PropertyId, Slots, Value, View};
use crate::world::{BoundAction, seconds_to_walk};

/// The variables that are no facts of the world. They follow the character's place.
pub(super) struct Markers;

impl Markers {
    /// Whether the action that the goal asks for has been done.
    pub const DONE: VarId = VarId(1);
    /// Whether a friend has been sent. A plan sends at most one.
    const SENT: VarId = VarId(2);
    pub const COUNT: usize = 2;
}

/// Drafts an action's operator and gives its cost, unless there is no getting to its venue.
pub(super) fn describe(
    formulator: &mut Formulator,
    bound_action: &BoundAction,
    abilities: &[ActionId],
    to_do: Option<ActionId>,
) -> Option<Cost> {
    let view = formulator.view();
    let is_walk = bound_action.action == ActionId::GO;
    let mut approach = 0;
    if let Some(venue) =
        if is_walk { Some(bound_action.target(view.rules())) } else { bound_action.venue(&view) }
    {
        (view.exists(venue) && !view.is_cut_off(venue)).then_some(())?;
        match &view.rules().actions[bound_action.action].range {
            Some(range) => {
                let within = range.within.as_ref().map(|it| it.value(&view, &bound_action.slots));
                approach = time_to_come_within(formulator, venue, within)?;
            }
            None => {
                formulator.require_way_to(venue);
                formulator.at(venue);
            }
        }
    }
    watchers(view, bound_action).iter().for_each(|(_, is_gone)| formulator.require(is_gone, &[]));
    nobody_comes(view, bound_action).iter().for_each(|it| formulator.require(it, &[]));
    describe_part(formulator, bound_action, to_do);
    if let Some(job) = &bound_action.errand {
        formulator.require_formula(Formula::unary(Unary::Not, Formula::Var(Markers::SENT)));
        formulator.draft.mark(Markers::SENT);
        formulator.draft.lend_to(job.actor(), view.effects_of(job.action), view.rules());
        describe_part(formulator, job, to_do);
    }
    Some(if is_walk { 1 } else { cost_of(view, bound_action, abilities, approach) })
}

/// What an action costs at least, whoever fills its roles.
pub(super) fn least_cost(view: BeliefView, action: ActionId, abilities: &[ActionId]) -> Cost {
    if view.rules().actions[action].cost.last_slot() > Some(PATRON) {
        return 1;
    }
    let uncast = BoundAction::new(action, Slots::from_slice(&[view.me.value(); 2]));
    cost_of(view, &uncast, abilities, 0)
}

/// What an action costs, with the time that it takes to come within its range.
fn cost_of(
    view: BeliefView,
    bound_action: &BoundAction,
    abilities: &[ActionId],
    approach: Value,
) -> Cost {
    let parts = [Some(bound_action), bound_action.errand.as_deref()].into_iter().flatten();
    let reluctance = parts.map(|it| reluctance(view.rules(), abilities, it.action)).max();
    let delay = view.cooldown_left(bound_action.action).saturating_add(reluctance.unwrap_or(0));
    let cost = view.rules().actions[bound_action.action].cost.value(&view, &bound_action.slots);
    // Nothing is free, or a search could repeat it without end.
    cost.max(1).saturating_add(delay.saturating_add(approach)) as Cost
}

/// A step with a range has no one spot, so its walk is priced from where the character is now.
fn time_to_come_within(
    formulator: &mut Formulator,
    venue: EntityId,
    within: Option<Value>,
) -> Option<Value> {
    let view = formulator.view();
    let (here, there) = (view.position(view.me), view.position(venue));
    let Some(within) = within.filter(|&it| !here.is_within(it, there)) else { return Some(0) };
    view.can_walk().then_some(())?;
    formulator.require_way_to(venue);
    let way = view.walking_distance(here, there).saturating_sub(within).max(0);
    Some(seconds_to_walk(view.fact(Fact::of(view.me, PropertyId::SPEED)), way))
}

fn describe_part(formulator: &mut Formulator, bound_action: &BoundAction, to_do: Option<ActionId>) {
    let view = formulator.view();
    let action = &view.rulebook().actions[bound_action.action];
    let living = action
        .roles
        .iter()
        .filter(|role| !role.may_be_dead || bound_action.entity(role.slot).is_unborn())
        .map(|role| role.slot);
    for slot in living.chain([ACTOR]) {
        formulator.require_fact(Fact::of(bound_action.entity(slot), PropertyId::ALIVE));
    }
    action.conditions().for_each(|condition| formulator.require(condition, &bound_action.slots));
    view.effects_of(bound_action.action)
        .iter()
        .for_each(|effect| formulator.apply(effect, &bound_action.slots));
    if to_do == Some(bound_action.action) {
        formulator.draft.mark(Markers::DONE);
    }
}
