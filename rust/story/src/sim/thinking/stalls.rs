//! Tells of goals that have no plan. Finding a root cause can take as long as a tick's thinking, so
//! the event waits for a tick with time to spare.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use wagtongue_plan::{NODE, Work};

use super::queue::Thinking;
use crate::mind::BoundGoal;
use crate::rules::{Argument, EngineLine, EntityId, EventKind, Tick, Topic, TypeId};
use crate::sim::notice::Notice;
use crate::sim::story::Story;
use crate::world::Event;

/// In a cast of more than this, finding every cause would take longer than all the planning.
const SMALL_CAST: usize = 100;
/// A tick finds no further cause once so many actions have borne on those that it has found.
const ACTIONS_A_TICK: usize = 16;
const WORK_AN_ACTION: Work = 8 * NODE;
/// The ticks after which an event waits no longer.
const LONGEST_DELAY: Tick = 20;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Stalls {
    /// Who is stuck on what, and since when.
    untold: VecDeque<(EntityId, BoundGoal, Tick)>,
    #[serde(skip)]
    actions_this_tick: usize,
    #[serde(skip)]
    names_every_cause: bool,
}

impl Stalls {
    pub fn name_every_cause(&mut self) {
        self.names_every_cause = true;
    }

    pub(super) fn announce(
        &mut self,
        story: &mut Story,
        thinking: &mut Thinking,
        who: EntityId,
        bound_goal: BoundGoal,
        budget_spent: bool,
    ) {
        if story.world.all(TypeId::CHARACTER).len() > SMALL_CAST {
            tell_of_stall(story, who, &bound_goal, self.names_every_cause);
        } else {
            self.untold.push_back((who, bound_goal.clone(), story.world.tick()));
            self.tell_what_there_is_time_for(story, thinking);
        }
        story.notices.push(Notice::PlanFailed { who, bound_goal, budget_spent });
    }

    pub fn end_tick(&mut self, story: &mut Story, thinking: &mut Thinking) {
        self.tell_what_there_is_time_for(story, thinking);
        self.actions_this_tick = 0;
    }

    fn tell_what_there_is_time_for(&mut self, story: &mut Story, thinking: &mut Thinking) {
        let (now, is_busy) = (story.world.tick(), thinking.is_busy);
        let is_due = |(.., since): &mut (_, _, Tick)| {
            !is_busy || now.saturating_sub(*since) >= LONGEST_DELAY
        };
        while self.actions_this_tick < ACTIONS_A_TICK
            && let Some((who, bound_goal, _)) = self.untold.pop_front_if(is_due)
        {
            let actions = story.rules().goals[bound_goal.goal].relevant.len().max(1);
            self.actions_this_tick += actions;
            thinking.charge_work(actions.min(4 * ACTIONS_A_TICK) as Work * WORK_AN_ACTION);
            tell_of_stall(story, who, &bound_goal, true);
        }
    }
}

fn tell_of_stall(story: &mut Story, who: EntityId, bound_goal: &BoundGoal, names_cause: bool) {
    let Some(mind) = story.minds.get(who) else { return };
    let why = match names_cause {
        true => mind.why_stuck(story.world.public(), bound_goal.goal),
        false => "`explain()` can say why".into(),
    };
    let what = bound_goal.label(&story.world.truth(who));
    let phrase = EngineLine::Stuck.with([who.into(), what.into(), Argument::Words(why)]);
    let parties = [who, EntityId::NOBODY];
    story.happen(
        Event::new(EventKind::Stuck, Topic::Goal(bound_goal.goal), parties, phrase).quietly(),
    );
}
