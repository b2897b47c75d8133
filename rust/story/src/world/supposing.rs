//! A view in which some effects have already happened.

use super::effects::limited;
use super::{Changes, created_by, outcome};
use crate::rules::{
    Assignment, EntityId, Fact, Fate, ONE, PropertyId, Query, Rules, Tick, Tie, TypeId, Value, View,
};

pub(crate) struct Supposing<V> {
    view: V,
    changes: Changes,
}

impl<V: View> Supposing<V> {
    pub fn new(view: V) -> Self {
        Self { view, changes: Changes::default() }
    }

    /// A view in which a friend on an errand already holds its patron's goods.
    pub fn lent(view: V, friend: EntityId, patron: EntityId) -> Self {
        let (rules, mut changes) = (view.rules(), Changes::default());
        for (good, _) in rules.properties.iter().filter(|(id, _)| rules.is_good(*id)) {
            changes.set(Fact::of(friend, good), view.fact(Fact::of(patron, good)));
        }
        Self { view, changes }
    }

    /// Returns whether the effects stay within their limits.
    pub fn apply(&mut self, effects: &[Assignment], slots: &[Value]) -> bool {
        for (unborn, _) in created_by(effects, self, slots) {
            // The same rule may have made another there before.
            self.changes.retain(|fact, _| fact.subject != unborn);
        }
        let mut changes = outcome(effects, self, slots);
        for (id, fate) in std::mem::take(&mut changes.fates) {
            match fate {
                Fate::Create(_) => self.set(Fact::of(id, PropertyId::ALIVE), 1),
                Fate::Remove => self.set(Fact::of(id, PropertyId::ALIVE), 0),
                _ => {}
            }
        }
        let mut fits = !changes.divides_by_zero();
        for fact in changes.facts() {
            let (property, value) =
                (&self.rules().properties[fact.property], changes.after(self, fact));
            let is_safe = fact.property == PropertyId::ALIVE
                && self.fact(Fact::of(fact.subject, PropertyId::IMMORTAL)) != 0;
            let (kept, is_allowed) = limited(property, value, is_safe.then(|| self.fact(fact)));
            fits &= is_allowed;
            self.set(fact, kept);
        }
        fits
    }

    pub fn set(&mut self, fact: Fact, value: Value) {
        let rules = self.view.rules();
        for tally in rules.tallies_of(fact.property) {
            for (holder, step) in [(self.fact(fact), -ONE), (value, ONE)] {
                let count = Fact::of(EntityId::from_value(holder), tally);
                self.changes.set(count, self.fact(count) + step);
            }
        }
        for (fact, value) in [(fact, value)].into_iter().chain(rules.entailed(fact, value)) {
            self.changes.set(fact, value);
        }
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
        self.changes.after(&self.view, fact)
    }

    fn is(&self, entity: EntityId, of: TypeId) -> bool {
        self.view.is(entity, of)
    }

    fn distance(&self, from: EntityId, to: EntityId) -> Value {
        self.view.distance(from, to)
    }

    fn candidates(&self, of: TypeId, tie: Option<(Tie, EntityId)>) -> Vec<EntityId> {
        let mut candidates = self.view.candidates(of, tie);
        if let Some((tie, _)) = tie {
            let changed = self.changes.facts().filter_map(|fact| tie.member_in(fact));
            candidates.extend(changed.filter(|&id| self.is(id, of)));
            candidates.sort_unstable();
            candidates.dedup();
        }
        candidates
    }

    fn local(&self, declared: EntityId) -> EntityId {
        self.view.local(declared)
    }

    fn recall(&self, query: &Query, arguments: &[Value]) -> Value {
        self.view.recall(query, arguments)
    }

    fn whim(&self, about: Value) -> Value {
        self.view.whim(about)
    }
}
