//! Private facts that pass by word of mouth, or that an action brings to light.

use super::Simulation;
use crate::mind::{Belief, Occasion};
use crate::rules::{Argument, EngineLine, EntityId, EventKind, Fact, FactExpr, ONE, Topic};
use crate::world::{BoundAction, Event, EventId, Source};

impl Simulation {
    /// Has one character tell another a fact, if it knows it. It may lie.
    pub(super) fn tell_fact(
        &mut self,
        teller: EntityId,
        occasion: &Occasion,
        fact: Fact,
        prompt: EventId,
    ) -> Option<()> {
        let (listener, now) = (occasion.listener, self.world.tick());
        let (value, confidence, motive) = self.mind(teller)?.answer(&self.world, fact, occasion)?;
        let kind = self.rules().properties[fact.property].kind;
        let what = EngineLine::FactIs.with([
            fact.subject.into(),
            self.rules().noun(fact.property),
            Argument::of(kind, value),
        ]);
        let (kind, line) = if motive.is_some() {
            (EventKind::Lied, EngineLine::Lied)
        } else {
            (EventKind::Told, EngineLine::Told)
        };
        let event = Event::new(
            kind,
            Topic::None,
            [teller, listener],
            line.with([teller.into(), listener.into(), what.into()]),
        );
        let cause = Some(self.record(Event { motive, ..event.because([prompt]) }).id);
        let mind = self.people.mind_mut(listener)?;
        let confidence = confidence * mind.trust_in(&self.world, teller) / ONE;
        mind.beliefs.learn(
            Belief {
                confidence,
                cause,
                ..Belief::new(self.world.rules(), fact, value, Source::Told(teller), now)
            },
            &self.world,
        );
        Some(())
    }

    /// Has the actor of an action find out some facts for itself.
    pub(super) fn reveal(
        &mut self,
        bound_action: &BoundAction,
        facts: &[FactExpr],
        cause: EventId,
    ) {
        for fact in facts {
            let fact = fact.fact(&self.world.truth(bound_action.actor()), &bound_action.slots);
            let belief = Belief { cause: Some(cause), ..self.sight_of(fact) };
            if let Some(mind) = self.people.mind_mut(bound_action.actor()) {
                mind.sense(&self.world, self.noises, belief);
            }
        }
    }
}
