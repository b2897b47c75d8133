//! Characters look up from what they are doing: for what should interrupt it, and for what has made
//! it pointless.

use super::Simulation;
use super::check::Obstacle;
use crate::mind::Upset;
use crate::rules::{Argument, EngineLine, EntityId, EventKind, Tick, Topic, TypeId};
use crate::world::Event;

/// How many times a second characters look for interruptions, where the storyworld has any.
const GLANCES: u64 = 4;
/// A walker looks for a nearer target at one in this many of its looks at the plan.
const LOOKS_FOR_A_TARGET: Tick = 2;
/// This many look up together, and the next as many a tick later.
const GROUP: usize = 64;

impl Simulation {
    pub(super) fn glance_about(&mut self) {
        let second = self.rules().clock.ticks_per_second;
        if self.rules().is_watchful {
            self.whose_turn((second / GLANCES).max(1)).into_iter().for_each(|who| self.glance(who));
        }
        let seeks_targets = (self.world.tick() / second).is_multiple_of(LOOKS_FOR_A_TARGET);
        for who in self.whose_turn(second) {
            self.review_plan(who, seeks_targets);
        }
    }

    /// Whether a character's step is its planner's to give up.
    pub(super) fn may_break_off(&self, who: EntityId) -> bool {
        self.step_of(who).is_some_and(|step| step.is_planned && !step.is_paused())
            && !self.is_mid_sequence(who)
    }

    /// Those whose turn it is to do something that each does once in a period.
    fn whose_turn(&self, period: Tick) -> Vec<EntityId> {
        let groups = self.world.all(TypeId::CHARACTER).chunks(GROUP);
        let due = groups.skip((self.world.tick() % period) as usize).step_by(period as usize);
        due.flatten().copied().collect()
    }

    /// Heeds situated reactions, and methods that have stopped being valid.
    fn glance(&mut self, who: EntityId) {
        let is_busy = self.step_of(who).is_some_and(|step| step.is_planned && !step.is_paused());
        let may_react = || {
            let mut goals = self.mind(who).into_iter().flat_map(|mind| mind.all_goals());
            !self.rules().takes_turns && goals.any(|goal| self.rules().goals[goal].interrupts)
        };
        if !(is_busy || self.is_free(who) && may_react()) {
            return;
        }
        self.look_around(who);
        self.settle(None);
        if self.mind(who).is_some_and(|mind| mind.is_distracted(&self.world)) {
            self.interrupt(who);
            if !self.rules().takes_turns && !self.stays_put(who) {
                self.thinking.urgent.push(who);
            }
        }
    }

    fn review_plan(&mut self, who: EntityId, seeks_targets: bool) {
        let Some(person) = self.people.get(who) else { return };
        let (Some(step), mind) = (&person.step, &person.mind) else { return };
        let is_walk = step.destination.is_some();
        // A game that plays a step out may well change the facts before it reports the end.
        if !step.is_planned || step.is_paused() || step.is_claimed && !is_walk {
            return;
        }
        let Some((intention, next)) =
            mind.intention.as_ref().and_then(|it| Some((it, it.plan.front()?)))
        else {
            return;
        };
        let obstacle = match mind.upset(&self.world, is_walk) {
            None if is_walk && seeks_targets => return self.turn_to_nearer_target(who),
            None => return,
            Some(Upset::Met) => return self.interrupt(who),
            Some(Upset::Unwanted) => return self.lose_interest(who),
            Some(Upset::Broken) => return self.drop_plan(who),
            Some(Upset::Missing(entity)) => Obstacle::passing(self.world.why_missing(entity)),
            // From afar, it learns nothing that it did not know.
            Some(Upset::Unmet(need)) => Obstacle::passing(self.unmet(need, next).why),
        };
        let (bound_action, causes) = (next.clone(), intention.causes.clone());
        self.interrupt(who);
        self.fail(&bound_action, causes, true, obstacle);
    }

    fn turn_to_nearer_target(&mut self, who: EntityId) {
        if let Some(better) = self.mind(who).and_then(|mind| mind.nearer_plan(&self.world)) {
            self.interrupt(who);
            self.resume(who, Some(better));
        }
    }

    fn lose_interest(&mut self, who: EntityId) {
        let Some(intention) = self.intention_mut(who).cloned() else { return };
        let Some(bound_goal) = intention.bound_goal else { return };
        let why = Argument::from(EngineLine::WhyNoLongerWanted.with([]));
        let phrase = EngineLine::GaveUpBecause.with([
            who.into(),
            bound_goal.label(&self.world.truth(who)).into(),
            why,
        ]);
        let event = Event::new(
            EventKind::GaveUp,
            Topic::Goal(bound_goal.goal),
            [who, EntityId::NOBODY],
            phrase,
        );
        self.drop_plan(who);
        self.happen(event.because(intention.causes).quietly());
    }
}
