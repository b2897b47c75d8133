//! Jobs that one character does for another.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::mind::{Intention, Mind, PublicWorld};
use crate::rules::{ActionId, EntityId, ONE, PropertyId, Tick, Value};
use crate::world::{BoundAction, EventId};

/// The hours for which a patron leaves a goal to the friend, or does the job itself after a failure.
const WAITS: Value = 16 * ONE;

/// A job for someone else. It outlasts interruptions, until the result is handed over.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Errand {
    pub patron: EntityId,
    /// Nothing once it has been done, or has failed.
    pub job: Option<BoundAction>,
    pub succeeded: bool,
    /// The patron's goods in hand: first the stake, and then whatever the job made of it.
    pub owed: Vec<(PropertyId, Value)>,
    pub priority: Value,
    /// The latest event of the errand.
    pub cause: EventId,
    /// Set when the patron could not be found.
    pub not_before: Tick,
    /// When the job, if it is still not done, is no longer worth doing.
    pub until: Tick,
}

impl Errand {
    pub fn intention(&self, me: EntityId) -> Intention {
        let next = self
            .job
            .clone()
            .unwrap_or_else(|| BoundAction::toward(ActionId::HAND_OVER, me, self.patron));
        Intention {
            causes: [self.cause].into_iter().collect(),
            ..Intention::new(None, [next], self.priority)
        }
    }

    fn owe(&mut self, gains: impl IntoIterator<Item = (PropertyId, Value)>) {
        for (good, gain) in gains {
            match self.owed.iter_mut().find(|(other, _)| *other == good) {
                Some((_, owed)) => *owed = owed.saturating_add(gain),
                None => self.owed.push((good, gain)),
            }
        }
    }
}

/// A plan that is put aside while a friend does one step of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Sent {
    pub friend: EntityId,
    pub job: BoundAction,
    pub rest: Intention,
    /// When to stop waiting.
    pub until: Tick,
}

fn end_of_wait(world: PublicWorld) -> Tick {
    world.tick() + world.rules().clock.hours(WAITS)
}

impl Mind {
    pub(crate) fn is_on_errand(&self) -> bool {
        self.errand.is_some()
    }

    /// Takes on a job for its patron, with the stake in hand.
    pub(crate) fn take_errand(
        &mut self,
        world: PublicWorld,
        job: &BoundAction,
        stake: Vec<(PropertyId, Value)>,
        priority: Value,
        cause: EventId,
    ) {
        self.errand = Some(Box::new(Errand {
            patron: job.patron(),
            job: Some(job.clone()),
            succeeded: false,
            owed: stake,
            priority,
            cause,
            not_before: 0,
            until: end_of_wait(world),
        }));
    }

    /// Puts the rest of its plan aside while a friend does a job.
    pub(crate) fn await_friend(&mut self, world: PublicWorld, job: &BoundAction) {
        self.sent = self.intention.take().map(|mut rest| {
            rest.plan.pop_front();
            rest.walks = 0;
            Box::new(Sent {
                friend: job.actor(),
                job: job.clone(),
                rest,
                until: end_of_wait(world),
            })
        });
    }

    /// The friend whom it has sent, and how what it is doing meanwhile ranks beside that errand.
    pub(crate) fn awaited_friend(&self) -> Option<(EntityId, Ordering)> {
        let (sent, own) = self.sent.as_ref().zip(self.intention.as_ref())?;
        self.errand.is_none().then(|| (sent.friend, own.priority.cmp(&sent.rest.priority)))
    }

    pub(crate) fn note_job_done(&mut self, gains: Vec<(PropertyId, Value)>, event: EventId) {
        if let Some(errand) = &mut self.errand {
            errand.owe(gains);
            (errand.job, errand.succeeded, errand.cause) = (None, true, event);
        }
    }

    pub(crate) fn end_errand(&mut self) -> Option<Errand> {
        self.errand.take().map(|errand| *errand)
    }

    /// Stops waiting for a friend. If the job was done, gives the rest of the plan, and whether the
    /// character has nothing better to do.
    pub(crate) fn hear_back(
        &mut self,
        world: PublicWorld,
        friend: EntityId,
        succeeded: bool,
        event: EventId,
    ) -> Option<(Intention, bool)> {
        let Sent { job, mut rest, .. } = *self.sent.take_if(|sent| sent.friend == friend)?;
        if !succeeded {
            self.beliefs.avoid_delegating(job.action, end_of_wait(world));
            return None;
        }
        rest.causes.truncate(1);
        rest.causes.push(event);
        let is_free = self.is_free_for(rest.priority);
        Some((rest, is_free))
    }

    /// Whether it has no errand, and only lesser business than some priority.
    pub(crate) fn is_free_for(&self, priority: Value) -> bool {
        self.errand.is_none() && self.intention.as_ref().is_none_or(|own| own.priority < priority)
    }

    /// Ends the errands whose time is up, or whose other party is dead.
    pub(crate) fn end_lapsed_errands(&mut self, now: Tick, is_alive: impl Fn(EntityId) -> bool) {
        self.sent.take_if(|sent| sent.until <= now || !is_alive(sent.friend));
        self.errand.take_if(|errand| !is_alive(errand.patron));
        if let Some(errand) = self.errand.as_mut().filter(|errand| errand.until <= now) {
            errand.job = None;
        }
    }
}
