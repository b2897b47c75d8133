//! Changing a living character's goals and actions.

use std::sync::Arc;

use godot::prelude::*;
use wagtongue_story::{EntityId, Rejected, Simulation, TypeId};

use super::NpcBrain;
use crate::script::unpacked;

pub(super) fn set_goals(
    simulation: &mut Simulation,
    who: EntityId,
    names: &PackedStringArray,
) -> Result<(), Rejected> {
    let (rules, names) = (Arc::clone(simulation.rules()), unpacked(names));
    let all = rules.goals.iter().map(|(id, goal)| (rules.goals.name(id), &goal.by[..]));
    simulation.set_goals(who, &own_or_usual(&names, all, simulation, who))
}

pub(super) fn set_actions(
    simulation: &mut Simulation,
    who: EntityId,
    names: &PackedStringArray,
) -> Result<(), Rejected> {
    let (rules, names) = (Arc::clone(simulation.rules()), unpacked(names));
    let all = rules.actions.iter().map(|(id, action)| (rules.actions.name(id), &action.by[..]));
    simulation.set_actions(who, &own_or_usual(&names, all, simulation, who))
}

impl NpcBrain {
    /// Takes an assignment to `goals` or `actions` ahead of its setter, to emit what follows.
    pub(super) fn set_repertoire(this: &Gd<Self>, property: &str, value: &Variant) -> bool {
        let set = match property {
            "goals" => Self::set_goals,
            "actions" => Self::set_actions,
            _ => return false,
        };
        let seat = this.bind().membership.seat;
        let stage = seat.and_then(|seat| seat.stage().ok());
        let (Some(stage), Ok(names)) = (stage, value.try_to_relaxed()) else { return false };
        set(&mut this.clone().bind_mut(), names);
        stage.announce();
        true
    }
}

/// The names that were given or, with none, those that the character's types have.
fn own_or_usual<'a>(
    given: &'a [String],
    all: impl Iterator<Item = (&'a str, &'a [TypeId])>,
    simulation: &Simulation,
    who: EntityId,
) -> Vec<&'a str> {
    if !given.is_empty() {
        return given.iter().map(String::as_str).collect();
    }
    let usual = all.filter(|(_, by)| by.iter().any(|&of| simulation.world().is(who, of)));
    usual.map(|(name, _)| name).collect()
}
