//! A view in which some effects have already happened.

use super::outcome;
use crate::rules::{
    Assignment, EntityId, Fact, Kind, ONE, PropertyId, Rules, Tick, TypeId, Value, View,
};

pub(crate) struct Supposing<V> {
    view: V,
    changed: Vec<(Fact, Value)>,
}

impl<V: View> Supposing<V> {
    pub fn new(view: V) -> Self {
        Self { view, changed: Vec::new() }
    }

    /// Returns whether the effects stay within their limits.
    pub fn apply(&mut self, effects: &[Assignment], slots: &[Value]) -> bool {
        let changes = outcome(effects, self, slots);
        let mut fits = !changes.divides_by_zero();
        for fact in changes.facts() {
            let (property, value) =
                (&self.rules().properties[fact.property], changes.after(self, fact));
            let is_safe = fact.property == PropertyId::ALIVE
                && self.fact(Fact::of(fact.subject, PropertyId::IMMORTAL)) != 0;
            let kept =
                value.clamp(if is_safe { self.fact(fact) } else { property.min }, property.max);
            fits &= kept == value || property.clamps || property.kind != Kind::Number;
            self.set(fact, kept);
        }
        fits
    }

    pub fn set(&mut self, fact: Fact, value: Value) {
        let rules = self.view.rules();
        for tally in rules.tallies_of(fact.property) {
            for (holder, step) in [(self.fact(fact), -ONE), (value, ONE)] {
                let count = Fact::of(EntityId::from_value(holder), tally);
                self.changed.push((count, self.fact(count) + step));
            }
        }
        self.changed.extend([(fact, value)].into_iter().chain(rules.entailed(fact, value)));
    }
}

impl<V: View> View for Supposing<V> {
    fn rules(&self) -> &Rules {
        self.view.rules()
    }

    fn tick(&self) -> Tick {
        self.view.tick()
    }

    fn fact(&self, fact: Fact) -> Value {
        let latest = self.changed.iter().rfind(|(other, _)| *other == fact);
        latest.map_or_else(|| self.view.fact(fact), |(_, value)| *value)
    }

    fn is(&self, entity: EntityId, of: TypeId) -> bool {
        self.view.is(entity, of)
    }

    fn distance(&self, from: EntityId, to: EntityId) -> Value {
        self.view.distance(from, to)
    }

    fn local(&self, declared: EntityId) -> EntityId {
        self.view.local(declared)
    }

    fn whim(&self, about: Value) -> Value {
        self.view.whim(about)
    }
}
