//! How a plan moves on, as its steps succeed and fail.

use std::collections::VecDeque;

use super::outsets::Undertaking;
use crate::mind::Extent;
use crate::mind::{BoundGoal, Intention, Mind, PublicWorld};
use crate::rules::ActionId;
use crate::rules::{EntityId, ONE, Tick, Value};
use crate::world::{BoundAction, Causes, EventId};

/// The seconds for which any failed action is left alone.
const BRIEFLY: Value = 2 * ONE;
/// How often a character sets out after someone, before giving up.
const MOST_WALKS: u8 = 6;

/// How long a character leaves an action alone, once it has failed.
#[derive(Clone, Copy)]
pub(crate) enum Wait {
    /// Its target only stepped out of range.
    NotAtAll,
    /// It can now see what is wrong, so its planner will steer round it.
    Briefly,
    /// It cannot tell when things will be better.
    TheRetryTime,
    Until(Tick),
}

/// Where an intention stands after a step.
pub(crate) enum Conclusion {
    Unfinished(Intention),
    Achieved(BoundGoal, Causes),
    /// Its steps have run out.
    Over,
}

impl Mind {
    /// Sets about what it has just decided on.
    pub(crate) fn adopt(&mut self, world: PublicWorld, intention: Intention) {
        if let Some(network) = self.network_of(&intention) {
            network.causes.clone_from(&intention.causes);
        }
        self.intention = Some(intention);
        self.note_commitment(world);
    }

    pub(crate) fn set_intention(&mut self, intention: Option<Intention>) {
        self.intention = intention;
    }

    /// A goal is not dropped because the character's own doing has ended what called for it.
    pub(crate) fn note_commitment(&mut self, world: PublicWorld) {
        if self.bound_goal().is_some_and(|goal| self.has_lapsed(world, goal)) {
            self.intention.iter_mut().for_each(|intention| intention.is_committed = true);
        }
    }

    /// Gives up its plan and its errands, as on dying.
    pub(crate) fn give_up_everything(&mut self) {
        (self.intention, self.errand, self.sent) = (None, None, None);
    }

    /// Puts a sequence's steps in its place in the plan, where they outlast an interruption.
    pub(crate) fn take_in_turn(&mut self, steps: Vec<BoundAction>) {
        if let Some(intention) = &mut self.intention {
            intention.plan = steps.into_iter().chain(intention.plan.drain(1..)).collect();
        }
    }

    /// If an action was the plan's next, takes the rest of the intention out for [`Self::conclude`].
    pub(crate) fn tick_off(&mut self, done: &BoundAction, event: EventId) -> Option<Intention> {
        let mut intention = self.intention.take_if(|it| it.plan.front() == Some(done))?;
        intention.plan.pop_front();
        intention.causes.truncate(1);
        intention.causes.push(event);
        intention.walks = 0;
        Some(intention)
    }

    pub(crate) fn conclude(&mut self, world: PublicWorld, mut intention: Intention) -> Conclusion {
        let mut is_done = intention.plan.is_empty();
        if let Some(network) = self.network_of(&intention) {
            network.causes.clone_from(&intention.causes);
            if is_done {
                network.succeed();
            }
        } else if intention.is_mid_sequence() {
            is_done = false;
        } else {
            is_done &= !intention.is_partial();
            let view = self.view(world);
            let is_achieved = |it: &&BoundGoal| it.is_met(&view) || (is_done && it.holds(&view));
            if let Some(goal) = intention.bound_goal.as_ref().filter(is_achieved) {
                return Conclusion::Achieved(goal.clone(), intention.causes);
            }
        }
        if is_done {
            return Conclusion::Over;
        }
        if self.has_something_quicker(world, &intention) {
            (intention.plan, intention.extent) = (VecDeque::new(), Extent::Start);
        }
        Conclusion::Unfinished(intention)
    }

    /// Whether the next step must wait out a cooldown, while another action might serve.
    fn has_something_quicker(&self, world: PublicWorld, intention: &Intention) -> bool {
        let (rules, now) = (world.rules(), world.tick());
        let Some((goal, next)) = intention.bound_goal.as_ref().zip(intention.plan.front()) else {
            return false;
        };
        let is_other = |id: &ActionId| *id != next.action && self.actions.contains(id);
        self.beliefs.ready_at(next.action, now).is_some()
            && !intention.is_subtask
            && !intention.is_mid_sequence()
            && rules.goals[goal.goal].relevant.iter().any(is_other)
    }

    pub(crate) fn note_achieved(&mut self, world: PublicWorld, achieved: &BoundGoal) {
        self.forget_outset(Undertaking::Goal(achieved.goal));
        self.rest_content(world, achieved.goal);
        self.fulfil(world, achieved);
    }

    /// Remembers that a planned action failed, and has its task or errand make the best of that.
    pub(crate) fn note_setback(
        &mut self,
        world: PublicWorld,
        failed: &BoundAction,
        wait: Wait,
        event: EventId,
    ) {
        let (now, rules) = (world.tick(), world.rules());
        let intention = self.intention.clone();
        let network = intention.as_ref().and_then(|own| self.network_of(own));
        let is_patient = network.as_ref().is_some_and(|network| network.is_patient());
        let least = if matches!(wait, Wait::NotAtAll) { 0 } else { rules.clock.seconds(BRIEFLY) };
        let until = (now + least).max(match wait {
            Wait::TheRetryTime if !is_patient => {
                now.saturating_add(rules.actions[failed.action].retry)
            }
            Wait::NotAtAll | Wait::Briefly | Wait::TheRetryTime => 0,
            Wait::Until(tick) => tick,
        });
        if let Some((network, intention)) = network.zip(intention.as_ref()) {
            let busy_until = if matches!(wait, Wait::Until(_)) { until } else { 0 };
            network.fail(intention.plan.front().unwrap_or(failed), busy_until);
            network.causes.truncate(1);
            network.causes.push(event);
        }
        self.beliefs.avoid(failed.action, failed.target(rules), until);
        let was_on_errand = intention.is_some_and(|it| it.bound_goal.is_none() && !it.is_order());
        if let Some(errand) = self.errand.as_mut().filter(|_| was_on_errand) {
            errand.cause = event;
            if errand.job.take().is_none() {
                errand.not_before = until;
            }
        }
    }

    /// Counts one more walk toward the next step. Gives false if it has made too many.
    pub(crate) fn begin_walk(&mut self) -> bool {
        let Some(intention) = self.intention.as_mut().filter(|it| it.walks < MOST_WALKS) else {
            return false;
        };
        intention.walks += 1;
        if intention.walks == 1 {
            intention.searched.clear();
        }
        true
    }

    pub(crate) fn forget_walks(&mut self) {
        self.intention.iter_mut().for_each(|intention| intention.walks = 0);
    }

    /// Notes a place where it has looked for whomever its next step concerns.
    pub(crate) fn note_searched(&mut self, place: EntityId) {
        self.intention.iter_mut().for_each(|intention| intention.searched.push(place));
    }
}
