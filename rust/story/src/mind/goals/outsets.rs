//! When a character set about what it is doing, which tells a step with `until` whether it is late.

use serde::{Deserialize, Serialize};

use crate::mind::{Intention, Mind, PublicWorld};
use crate::rules::{GoalId, Tick};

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
pub(crate) struct Outset {
    of: Undertaking,
    /// Each step with `until` moves this on, so that a plan can span several days.
    since: Tick,
    last_in_hand: Tick,
}

impl Undertaking {
    fn of(intention: &Intention) -> Self {
        let otherwise = if intention.is_order() { Self::Order } else { Self::Errand };
        intention.bound_goal.as_ref().map_or(otherwise, |bound_goal| Self::Goal(bound_goal.goal))
    }

    fn is_in_hand(self, mind: &Mind) -> bool {
        match self {
            Self::Goal(goal) => {
                mind.intention.as_ref().map(Self::of) == Some(self)
                    || mind.networks.iter().any(|network| network.bound_goal.goal == goal)
                    || mind.is_delegated(goal)
            }
            Self::Errand => mind.errand.is_some(),
            Self::Order => mind.is_obeying(),
        }
    }

    fn may_be_taken_up_again(self, mind: &Mind, world: PublicWorld) -> bool {
        let Self::Goal(goal) = self else { return false };
        let (view, slots) = (mind.view(world), [mind.me.value(), 0]);
        mind.urged == Some(goal)
            || mind.given.iter().any(|given| given.goal == goal)
            || world.rules().goals[goal].when.iter().all(|when| when.holds(&view, &slots))
    }
}

impl Mind {
    /// Notes what it is setting about, having just thought, and forgets what is over.
    pub(crate) fn note_outsets(&mut self, world: PublicWorld, choice: Option<&Intention>) {
        let (mut outsets, now) = (std::mem::take(&mut self.outsets), world.tick());
        outsets.retain_mut(|outset| {
            if outset.of.is_in_hand(self) {
                outset.last_in_hand = now;
                return true;
            }
            now.saturating_sub(outset.last_in_hand) < world.rules().clock.ticks_per_day / 2
                && outset.of.may_be_taken_up_again(self, world)
        });
        // A task may wait a long time for its first step.
        let tasks = self.networks.iter().map(|network| Undertaking::Goal(network.bound_goal.goal));
        for of in tasks.chain(choice.map(Undertaking::of)) {
            if outsets.iter().all(|outset| outset.of != of) {
                outsets.push(Outset { of, since: now, last_in_hand: now });
            }
        }
        self.outsets = outsets;
    }

    /// Notes that a script has just had it begin something.
    pub(crate) fn note_order(&mut self, now: Tick) {
        self.forget_outset(Undertaking::Order);
        self.outsets.push(Outset { of: Undertaking::Order, since: now, last_in_hand: now });
    }

    pub(super) fn forget_outset(&mut self, of: Undertaking) {
        self.outsets.retain(|outset| outset.of != of);
    }

    /// When it set about its plan, or else a script's order.
    pub(crate) fn outset(&self, is_planned: bool) -> Option<Tick> {
        self.outset_index(is_planned).map(|index| self.outsets[index].since)
    }

    pub(crate) fn move_outset(&mut self, is_planned: bool, since: Tick) {
        if let Some(index) = self.outset_index(is_planned) {
            self.outsets[index].since = since;
        }
    }

    fn outset_index(&self, is_planned: bool) -> Option<usize> {
        let planned = self.intention.as_ref().map(Undertaking::of);
        let of = if is_planned { planned? } else { Undertaking::Order };
        self.outsets.iter().position(|outset| outset.of == of)
    }
}
