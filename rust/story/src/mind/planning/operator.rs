//! Writes one of a character's deeds as an operator.

use wagtongue_plan::{Cost, Formula, Unary, VarId};

use super::formulate::Formulator;
use crate::mind::orientation::reluctance;
use crate::rules::{ACTOR, ActionId, Fact, PropertyId, View};
use crate::world::Deed;

/// The variables that are no facts of the world. They follow the character's place.
pub(super) struct Markers;

impl Markers {
    /// Whether the action that the goal asks for has been done.
    pub const DONE: VarId = VarId(1);
    /// Whether a friend has been sent. A plan sends at most one.
    const SENT: VarId = VarId(2);
    pub const COUNT: usize = 2;
}

/// Drafts a deed's operator and gives its cost, unless there is no getting to its venue.
pub(super) fn describe(
    formulator: &mut Formulator,
    deed: &Deed,
    abilities: &[ActionId],
    to_do: Option<ActionId>,
) -> Option<Cost> {
    let outlook = formulator.outlook();
    let is_walk = deed.action == ActionId::GO;
    if let Some(venue) =
        if is_walk { Some(deed.target(outlook.rules())) } else { deed.venue(&outlook) }
    {
        (outlook.exists(venue) && !outlook.is_cut_off(venue)).then_some(())?;
        formulator.at(venue);
    }
    describe_part(formulator, deed, to_do);
    if let Some(job) = &deed.errand {
        formulator.require_formula(Formula::unary(Unary::Not, Formula::Var(Markers::SENT)));
        formulator.mark(Markers::SENT);
        formulator.lend_to(job.actor(), outlook.effects_of(job.action));
        describe_part(formulator, job, to_do);
    }
    let parts = [Some(deed), deed.errand.as_deref()].into_iter().flatten();
    let reluctance = parts.map(|it| reluctance(outlook.rules(), abilities, it.action)).max()?;
    let cost = || outlook.rules().actions[deed.action].cost.value(&outlook, &deed.slots);
    // Nothing is free, or a search could repeat it without end.
    Some(if is_walk { 1 } else { cost().max(1).saturating_add(reluctance) as Cost })
}

fn describe_part(formulator: &mut Formulator, deed: &Deed, to_do: Option<ActionId>) {
    let outlook = formulator.outlook();
    let action = &outlook.rulebook().actions[deed.action];
    let living = action.roles.iter().filter(|role| !role.may_be_dead).map(|role| role.slot);
    for slot in living.chain([ACTOR]) {
        formulator.require_fact(Fact::of(deed.entity(slot), PropertyId::ALIVE));
    }
    action.conditions().for_each(|condition| formulator.require(condition, &deed.slots));
    outlook.effects_of(deed.action).iter().for_each(|effect| formulator.apply(effect, &deed.slots));
    if to_do == Some(deed.action) {
        formulator.mark(Markers::DONE);
    }
}
