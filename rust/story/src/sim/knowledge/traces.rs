//! What things can tell of events, to whoever looks.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::believing::take_in;
use super::senses::Senses;
use crate::mind::Memory;
use crate::rules::{EngineLine, EntityId, EventKind, Topic, Value};
use crate::sim::history::Recorder;
use crate::world::{Claim, Event, EventId, Source};

/// The most that one thing bears. A new one covers the oldest.
const MOST_TRACES: usize = 16;

/// Part of an account, on the word of the thing that bears it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Trace {
    pub claim: Claim,
    /// From 0 to 1: how far it is trusted.
    pub weight: Value,
    /// Whether it is found by anyone who sees the thing.
    pub is_plain: bool,
    /// Who planted it, and so is not taken in by it.
    pub forger: EntityId,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Traces(BTreeMap<EntityId, Vec<Trace>>);

impl Traces {
    pub fn leave(&mut self, trace: Trace) {
        let borne = self.0.entry(trace.claim.witness).or_default();
        if borne.len() == MOST_TRACES {
            borne.remove(0);
        }
        borne.push(trace);
    }

    pub fn wipe(&mut self, thing: EntityId) {
        self.0.remove(&thing);
    }

    pub fn all(&self) -> impl Iterator<Item = &Claim> {
        self.0.values().flatten().map(|trace| &trace.claim)
    }

    /// Has a character read all that a thing bears, and gives it.
    pub fn examine(
        &self,
        recorder: &mut Recorder,
        who: EntityId,
        thing: EntityId,
        cause: Option<EventId>,
    ) -> Vec<Claim> {
        let borne = self.0.get(&thing).map_or(&[][..], Vec::as_slice);
        borne.iter().for_each(|trace| _ = find(recorder, who, trace, cause));
        borne.iter().map(|trace| trace.claim.clone()).collect()
    }

    /// Has a character read the plain traces that are in its sight.
    pub fn notice(&self, recorder: &mut Recorder, senses: &Senses, who: EntityId) {
        if !recorder.world.rules().knowledge.has_plain_traces {
            return;
        }
        for (&thing, borne) in &self.0 {
            if borne.iter().any(|it| it.is_plain)
                && thing != who
                && recorder.world.is_onstage(thing)
                && senses.can_see(recorder.world, who, thing)
            {
                borne
                    .iter()
                    .filter(|it| it.is_plain)
                    .for_each(|it| _ = find(recorder, who, it, None));
            }
        }
    }
}

fn find(
    recorder: &mut Recorder,
    who: EntityId,
    trace: &Trace,
    cause: Option<EventId>,
) -> Option<()> {
    (who != trace.forger).then_some(())?;
    let (world, claim, mind) = (&*recorder.world, &trace.claim, recorder.minds.get(who)?);
    let memory = Memory::new(claim.clone(), Source::Inferred, world.tick(), claim.about);
    let memory = mind.appraise(world.public(), Memory { confidence: trace.weight, ..memory });
    mind.accounts().has_use_for(&memory, world.rules(), world.tick()).then_some(())?;
    let what = claim.phrase(&world.truth(who), who).into();
    let phrase = EngineLine::Found.with([who.into(), claim.witness.into(), what]);
    let event =
        Event::new(EventKind::Inferred, Topic::News(claim.news), [who, claim.witness], phrase);
    let event = event.because(cause.into_iter().chain([claim.lie().unwrap_or(claim.about)]));
    let cause = recorder.record(Event { claim: Some(claim.clone()), ..event }).id;
    take_in(recorder, who, Memory { cause, ..memory });
    Some(())
}
