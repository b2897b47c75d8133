//! Private facts that pass by word of mouth, or that an action brings to light.

use super::Simulation;
use crate::mind::{Belief, Occasion};
use crate::rules::{Argument, EntityId, EventKind, Fact, FactExpr, ONE, Stock, Topic};
use crate::world::{Deed, Event, EventId, Source};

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
        let what = Stock::FactIs.with([
            fact.subject.into(),
            self.rules().noun(fact.property),
            Argument::of(kind, value),
        ]);
        let (kind, line) = if motive.is_some() {
            (EventKind::Lied, Stock::Lied)
        } else {
            (EventKind::Told, Stock::Told)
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

    /// Has the actor of a deed find out some facts for itself.
    pub(super) fn reveal(&mut self, deed: &Deed, facts: &[FactExpr], cause: EventId) {
        for fact in facts {
            let fact = fact.fact(&self.world.truth(deed.actor()), &deed.slots);
            let belief = Belief { cause: Some(cause), ..self.sight_of(fact) };
            if let Some(mind) = self.people.mind_mut(deed.actor()) {
                mind.sense(&self.world, self.noises, belief);
            }
        }
    }
}
