//! Whether a step with `until` is late for its hour, or early for the next day's.
//!
//! The clock alone cannot tell: 22:00 is late for work until 18, and early for sleep until 6. What
//! tells is whether the hour has gone by since the character set about the matter.

use serde::{Deserialize, Serialize};

use super::Simulation;
use crate::mind::{Intention, Mind};
use crate::rules::{Duration, EntityId, GoalId, Tick, Value};
use crate::world::{BoundAction, World};

/// What a step is taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Undertaking {
    Goal(GoalId),
    Errand,
    /// What a script had the character perform.
    Order,
}

/// When a character set about something. It outlasts a change of plan, and an interruption.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Outset {
    of: Undertaking,
    /// Each step with `until` moves this on, so that a plan can span several days.
    since: Tick,
    last_in_hand: Tick,
}

impl Undertaking {
    fn of(intention: &Intention) -> Self {
        intention.bound_goal.as_ref().map_or(Self::Errand, |bound_goal| Self::Goal(bound_goal.goal))
    }

    fn is_in_hand(self, mind: &Mind) -> bool {
        match self {
            Self::Goal(goal) => {
                mind.intention.as_ref().map(Self::of) == Some(self)
                    || mind.networks.iter().any(|network| network.bound_goal.goal == goal)
                    || mind.is_delegated(goal)
            }
            Self::Errand => mind.errand.is_some(),
            Self::Order => false,
        }
    }

    fn may_be_taken_up_again(self, mind: &Mind, world: &World) -> bool {
        let Self::Goal(goal) = self else { return false };
        let (view, slots) = (mind.view(world), [mind.me.value(), 0]);
        mind.urged == Some(goal)
            || mind.given.iter().any(|given| given.goal == goal)
            || world.rules().goals[goal].when.iter().all(|when| when.holds(&view, &slots))
    }
}

impl Simulation {
    /// Notes what a character that has just thought is setting about, and forgets what is over.
    pub(super) fn note_outsets(&mut self, who: EntityId, choice: Option<&Intention>) {
        let (world, now) = (&self.world, self.world.tick());
        let Some(person) = self.people.get_mut(who) else { return };
        let (mind, outsets) = (&person.mind, &mut person.outsets);
        outsets.retain_mut(|outset| {
            if outset.of.is_in_hand(mind) {
                outset.last_in_hand = now;
                return true;
            }
            now.saturating_sub(outset.last_in_hand) < half_a_day(world)
                && outset.of.may_be_taken_up_again(mind, world)
        });
        // A task may wait a long time for its first step.
        let tasks = mind.networks.iter().map(|network| Undertaking::Goal(network.bound_goal.goal));
        for of in tasks.chain(choice.map(Undertaking::of)) {
            if outsets.iter().all(|outset| outset.of != of) {
                outsets.push(Outset { of, since: now, last_in_hand: now });
            }
        }
    }

    pub(super) fn note_order(&mut self, who: EntityId) {
        let (of, now) = (Undertaking::Order, self.world.tick());
        self.forget_outset(who, of);
        if let Some(person) = self.people.get_mut(who) {
            person.outsets.push(Outset { of, since: now, last_in_hand: now });
        }
    }

    pub(super) fn forget_outset(&mut self, who: EntityId, of: Undertaking) {
        if let Some(person) = self.people.get_mut(who) {
            person.outsets.retain(|outset| outset.of != of);
        }
    }

    /// The hour at which an action ends, if it has `until`.
    pub(super) fn closing_hour(&self, bound_action: &BoundAction) -> Option<Value> {
        match &self.rules().actions[bound_action.action].duration {
            Duration::UntilHour(hour) if !bound_action.is_closing => {
                Some(hour.value(&self.world.truth(bound_action.actor()), &bound_action.slots))
            }
            _ => None,
        }
    }

    /// When an action should have ended, if it is late. After half a day, it is early instead.
    pub(super) fn missed_end(&self, bound_action: &BoundAction, is_planned: bool) -> Option<Tick> {
        let (clock, now) = (self.rules().clock, self.world.tick());
        let ahead = clock.until(self.closing_hour(bound_action)?, now);
        let ago = (clock.ticks_per_day - ahead) % clock.ticks_per_day;
        let outset = self.outset_of(bound_action.actor(), is_planned)?;
        let since = self.people.get(bound_action.actor())?.outsets[outset].since;
        now.checked_sub(ago).filter(|&end| end > since && ago < half_a_day(&self.world))
    }

    /// After a step with `until`, the next one counts from its hour.
    pub(super) fn note_hour_kept(&mut self, bound_action: &BoundAction, is_planned: bool) {
        let outset = self
            .closing_hour(bound_action)
            .and_then(|_| self.outset_of(bound_action.actor(), is_planned));
        let Some(outset) = outset else { return };
        let since = self.missed_end(bound_action, is_planned).unwrap_or(self.world.tick());
        if let Some(person) = self.people.get_mut(bound_action.actor()) {
            person.outsets[outset].since = since;
        }
    }

    /// Which of a character's outsets its step belongs to.
    fn outset_of(&self, who: EntityId, is_planned: bool) -> Option<usize> {
        let person = self.people.get(who)?;
        let planned = person.mind.intention.as_ref().map(Undertaking::of);
        let of = if is_planned { planned? } else { Undertaking::Order };
        person.outsets.iter().position(|outset| outset.of == of)
    }
}

fn half_a_day(world: &World) -> Tick {
    world.rules().clock.ticks_per_day / 2
}
