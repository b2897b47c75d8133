//! A character's own account of what it is doing, and of what it is not.

use std::fmt::Write;

use super::want::priority;
use super::{Intention, Mind, Outlook};
use crate::rules::{GoalId, View, format_number};
use crate::world::World;

impl Mind {
    /// The goal, the plan, and why each other goal and gated action is passed over.
    pub(crate) fn explain(&self, world: &World) -> String {
        let outlook = self.outlook(world);
        let rules = outlook.rules();
        let mut text = self.purpose(world, &outlook);
        let steps = self.intention.iter().flat_map(|intention| &intention.plan);
        for (number, deed) in steps.enumerate() {
            let _ = write!(text, "\n  {}. {}", number + 1, world.words(&deed.label(&outlook)));
        }
        let chosen = self
            .intention
            .as_ref()
            .and_then(|intention| intention.aim.as_ref())
            .map(|aim| aim.goal);
        for &goal in self.goals.iter().filter(|&&goal| Some(goal) != chosen) {
            let _ =
                write!(text, "\nNot {}: {}.", rules.goals.name(goal), self.why_not(world, goal));
        }
        for &id in &self.actions {
            let (name, action) = (rules.actions.name(id), &rules.actions[id]);
            if let Some(gate) = outlook.shut_gate(&action.gates, [self.me; 2]) {
                let _ = write!(text, "\nWill not {name}: it takes `{}`.", gate.source);
            } else if let Some(gate) = outlook.shut_gate(&action.gates_in_person, [self.me; 2]) {
                let _ = write!(text, "\nWill not {name} in person: it takes `{}`.", gate.source);
            }
        }
        text
    }

    fn purpose(&self, world: &World, outlook: &Outlook) -> String {
        let name = |id| world.known(id).map_or("", |entity| entity.name.as_str());
        let me = name(self.me);
        match (&self.intention, &self.errand) {
            _ if !world.is_alive(self.me) => format!("{me} is dead."),
            (Some(Intention { aim: Some(aim), .. }), _) => {
                format!("{me} wants to {}.", world.words(&aim.label(outlook)))
            }
            (Some(_), Some(errand)) => format!("{me} is on an errand for {}.", name(errand.patron)),
            _ => format!("{me} has no goal at present."),
        }
    }

    fn why_not(&self, world: &World, goal: GoalId) -> String {
        let rest = self.resting.iter().find(|rest| rest.goal == goal);
        match rest {
            _ if self.is_delegated(goal) => "someone else is seeing to it".into(),
            _ if self.aims(world, goal).is_empty() => "there is no need".into(),
            Some(rest) if rest.budget_spent => "no plan was found within the node budget".into(),
            Some(_) => "there is no way to do it".into(),
            None => format!(
                "it can wait, at priority {}",
                format_number(priority(&self.outlook(world), goal))
            ),
        }
    }
}
