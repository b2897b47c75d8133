//! Which planner a brain uses, and what it is willing to do.

use godot::prelude::*;
use wagtongue_story::{Alignment, EntityId, Mind, Rejected};

use super::NpcBrain;
use crate::script::sheets::SheetWriter;
use crate::script::{mistake, values};
use crate::stage::Stage;

#[godot_api(secondary)]
impl NpcBrain {
    /// The planner that is chosen for one of the storyworld's goals when this character pursues
    /// it: `goap`, `graphplan` or `htn`.
    #[func(gd_self)]
    fn get_planner(this: Gd<Self>, goal: String) -> String {
        Self::ask(this, "NpcBrain.get_planner", |stage, who| {
            let goal = stage.rules.goals.lookup("goal", &goal)?;
            read_mind(stage, who, |mind| mind.planner_for(&stage.rules, goal).name().to_owned())
        })
    }

    /// `good` or `bad`, whichever it has more actions of, or an empty string if they are even.
    #[func(gd_self)]
    fn get_orientation(this: Gd<Self>) -> String {
        Self::ask(this, "NpcBrain.get_orientation", |stage, who| {
            let name = match read_mind(stage, who, |mind| mind.orientation(&stage.rules))? {
                Some(Alignment::Good) => "good",
                Some(Alignment::Bad) => "bad",
                None => "",
            };
            Ok(name.to_owned())
        })
    }

    /// The chance, from 0 to 1, that it is willing to do an action, by the storyworld's
    /// `willingness` formula. It is 1 for an action that is neither.
    #[func(gd_self)]
    fn get_willingness(this: Gd<Self>, action: String) -> f64 {
        Self::ask(this, "NpcBrain.get_willingness", |stage, who| {
            let action = stage.rules.actions.lookup("action", &action)?;
            let chance =
                stage.read(|it| Some(it.mind(who)?.willingness(it.world().public(), action)));
            chance.map(values::to_float).ok_or_else(|| mistake("it has left the world"))
        })
    }
}

impl NpcBrain {
    /// Enters `planner` and `goal_planners` as starting values. A blank row is still being typed.
    pub(super) fn enter_planners(&self, writer: &mut SheetWriter, origin: &str) {
        if !self.planner.is_empty() {
            writer.sheet.set("planner", &self.planner.to_string(), origin);
        }
        for (goal, planner) in self.goal_planners.0.iter_shared() {
            match values::text(&goal).and_then(|goal| Ok((goal, values::text(&planner)?))) {
                Ok((goal, planner)) if goal.is_empty() || planner.is_empty() => {}
                Ok((goal, planner)) => {
                    writer.sheet.set(&format!("planner.{goal}"), &planner, origin);
                }
                Err(why) => writer.mistakes.push(format!("{origin}: `goal_planners`: {why}")),
            }
        }
    }

    /// Logs an error if it has joined.
    pub(super) fn may_choose_planners(&self, property: &str) -> bool {
        self.change_if_joined(property, |_, _| {
            Err(mistake("the brain has joined its world; choose planners before it does"))
        })
    }
}

fn read_mind<T>(
    stage: &Stage,
    who: EntityId,
    look: impl FnOnce(&Mind) -> T,
) -> Result<T, Rejected> {
    let seen = stage.read(|simulation| simulation.mind(who).map(look));
    seen.ok_or_else(|| mistake("it has left the world"))
}
