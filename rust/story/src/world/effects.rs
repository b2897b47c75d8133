//! What a list of effects comes to. Either all of it happens or none.

use smallvec::SmallVec;

use super::World;
use super::remainders::rounded_off;
use crate::rules::{
    Argument, Assignment, Change, EngineLine, EntityId, Fact, Fate, Group, Kind, Phrase, Property,
    PropertyId, Rules, Shape, Value, View,
};

/// New values that are yet to be checked against their limits and written.
#[derive(Clone, Debug, Default)]
pub(crate) struct Changes {
    values: SmallVec<[(Fact, Value); 6]>,
    /// The first fact whose new value takes a division by zero.
    uncomputed: Option<Fact>,
    /// What rounding left over from small amounts.
    left_over: Vec<(Fact, i32)>,
    /// What becomes of whole entities.
    pub(super) fates: Vec<(EntityId, Fate)>,
}

/// Works out effects against one reading of the world.
pub(crate) fn outcome(effects: &[Assignment], view: &impl View, slots: &[Value]) -> Changes {
    let mut left_over = Vec::new();
    let changes = outcome_with(effects, view, slots, |effect, fact, slots| {
        let value = effect.value.computed(view, slots)?;
        left_over.extend(rounded_off(effect, value, view, slots).map(|parts| (fact, parts)));
        Some(value)
    });
    Changes { left_over, ..changes }
}

/// The same, with a way of its own to work out each value.
pub(super) fn outcome_with(
    effects: &[Assignment],
    view: &impl View,
    slots: &[Value],
    mut value_of: impl FnMut(&Assignment, Fact, &[Value]) -> Option<Value>,
) -> Changes {
    let mut changes = Changes::default();
    for effect in effects {
        let mut weigh = |slots: &[Value], applies: Option<Value>| {
            if applies == Some(0) {
                return;
            }
            let fact = effect.target.fact(view, slots);
            if let Some(fate) = effect.fate.filter(|_| applies.is_some()) {
                return changes.fates.push((fact.subject, fate));
            }
            match (effect.change, applies.and_then(|_| value_of(effect, fact, slots))) {
                (_, None) => _ = changes.uncomputed.get_or_insert(fact),
                (Change::Set, Some(value)) => *changes.entry(view, fact) = value,
                (Change::Add, Some(value)) => changes.add(view, fact, value),
                (Change::Subtract, Some(value)) => changes.add(view, fact, value.saturating_neg()),
            }
        };
        match &effect.when {
            Some(when) => when.each_case(view, slots, &mut weigh),
            None => weigh(slots, Some(1)),
        }
    }
    changes
}

impl Changes {
    fn entry(&mut self, view: &impl View, fact: Fact) -> &mut Value {
        let position =
            self.values.iter().position(|(other, _)| *other == fact).unwrap_or_else(|| {
                self.values.push((fact, view.fact(fact)));
                self.values.len() - 1
            });
        &mut self.values[position].1
    }

    pub(super) fn set(&mut self, fact: Fact, value: Value) {
        match self.values.iter_mut().find(|(other, _)| *other == fact) {
            Some((_, known)) => *known = value,
            None => self.values.push((fact, value)),
        }
    }

    pub fn add(&mut self, view: &impl View, fact: Fact, amount: Value) {
        let value = self.entry(view, fact);
        *value = value.saturating_add(amount);
    }

    pub fn transfer(
        &mut self,
        view: &impl View,
        good: PropertyId,
        amount: Value,
        [from, to]: [EntityId; 2],
    ) {
        self.add(view, Fact::of(from, good), amount.saturating_neg());
        self.add(view, Fact::of(to, good), amount);
    }

    /// Moves as much as the one has and the other has room for, and returns how much that was.
    pub fn transfer_up_to(
        &mut self,
        view: &impl View,
        good: PropertyId,
        most: Value,
        parties: [EntityId; 2],
    ) -> Value {
        let [has, holds] = parties.map(|party| self.after(view, Fact::of(party, good)));
        let room = view.rules().properties[good].max.saturating_sub(holds);
        let amount = most.min(has).min(room).max(0);
        self.transfer(view, good, amount, parties);
        amount
    }

    /// The value that a fact will have.
    pub fn after(&self, view: &impl View, fact: Fact) -> Value {
        let changed = self.values.iter().find(|(other, _)| *other == fact);
        changed.map_or_else(|| view.fact(fact), |(_, value)| *value)
    }

    /// The value that a fact will seem to have, to one who sees only the change.
    pub fn as_seen_by(&self, view: &impl View, world: &World, fact: Fact) -> Value {
        let (property, after) = (&world.rules.properties[fact.property], self.after(view, fact));
        match property.kind {
            Kind::Number => view
                .fact(fact)
                .saturating_add(after.saturating_sub(world.fact(fact)))
                .clamp(property.min, property.max),
            _ => after,
        }
    }

    pub fn facts(&self) -> impl Iterator<Item = Fact> {
        self.values.iter().map(|(fact, _)| *fact)
    }

    pub fn retain(&mut self, mut is_kept: impl FnMut(Fact, Value) -> bool) {
        self.values.retain(|(fact, value)| is_kept(*fact, *value));
    }

    pub fn is_empty(&self) -> bool {
        self.values.is_empty() && self.fates.is_empty()
    }

    /// Keeps what concerns whole entities from happening twice.
    pub fn forget_fates_of(&mut self, done: &Self) {
        self.fates.retain(|fate| !done.fates.contains(fate));
    }

    /// The first of a fact's ends that is nobody, or is not in the world and is not being made.
    fn missing_end(&self, world: &World, fact: Fact) -> Option<EntityId> {
        let is_relation = world.rules.properties[fact.property].shape == Shape::Relation;
        let ends = [Some(fact.subject), is_relation.then_some(fact.toward)];
        ends.into_iter().flatten().find(|&end| self.is_missing(world, end))
    }

    fn is_missing(&self, world: &World, id: EntityId) -> bool {
        let is_made = |it: &(EntityId, Fate)| it.0 == id && matches!(it.1, Fate::Create(_));
        world.entity(id).is_none() && !self.fates.iter().any(is_made)
    }

    pub fn divides_by_zero(&self) -> bool {
        self.uncomputed.is_some()
    }

    /// By how much each of a character's goods will change.
    pub fn gains(&self, view: &impl View, who: EntityId) -> Vec<(PropertyId, Value)> {
        let is_own_good = |fact: &Fact| fact.subject == who && view.rules().is_good(fact.property);
        let gain = |fact| (fact, self.after(view, fact).saturating_sub(view.fact(fact)));
        self.facts()
            .filter(is_own_good)
            .map(gain)
            .map(|(fact, gain)| (fact.property, gain))
            .collect()
    }

    /// For what nobody chooses, such as an upkeep or a reaction. Numbers go as far as they can,
    /// and what concerns nobody is left out. Goods move together or not at all.
    pub fn imposed(mut self, world: &World) -> Result<Self, (Fact, Phrase)> {
        let rules = &world.rules;
        let void: Vec<_> = self
            .facts()
            .chain(self.uncomputed)
            .filter(|&it| self.missing_end(world, it).is_some())
            .collect();
        let is_void = |fact: Fact| void.contains(&fact);
        let is_one_sided = self.facts().any(|fact| rules.is_good(fact.property) && is_void(fact));
        self.retain(|fact, _| !(is_void(fact) || is_one_sided && rules.is_good(fact.property)));
        self.uncomputed.take_if(|fact| is_void(*fact));
        self.fates.retain(|&(id, _)| id.is_unborn() || world.entity(id).is_some());
        for (fact, value) in &mut self.values {
            let property = &rules.properties[fact.property];
            if !property.is_all_or_none {
                *value = (*value).clamp(property.min, property.max);
            }
        }
        self.within_limits(world)
    }

    /// Stops feelings at their limits. For anything else out of range, says what and why.
    pub fn within_limits(mut self, world: &World) -> Result<Self, (Fact, Phrase)> {
        let blame = |fact: Fact, why: EngineLine| {
            Err((fact, why.with([fact.subject.into(), world.rules.noun(fact.property)])))
        };
        if let Some(fact) = self.uncomputed {
            return blame(fact, EngineLine::WhyNoValue);
        }
        let fated = self.fates.iter().map(|&(id, _)| Fact::of(id, PropertyId::ALIVE));
        let missing = |fact| Some((fact, self.missing_end(world, fact)?));
        if let Some((fact, gone)) = self.facts().chain(fated).find_map(missing) {
            return Err((fact, EngineLine::WhyGone.with([gone.into()])));
        }
        for (fact, value) in &mut self.values {
            let property = &world.rules.properties[fact.property];
            let is_safe = fact.property == PropertyId::ALIVE && world.is_immortal(fact.subject);
            let (kept, fits) = limited(property, *value, is_safe.then(|| world.fact(*fact)));
            if fits {
                *value = kept;
            } else {
                let is_short = *value < property.min;
                return blame(
                    *fact,
                    if is_short { EngineLine::WhyTooLittle } else { EngineLine::WhyTooMuch },
                );
            }
        }
        Ok(self)
    }
}

/// A value brought within a property's limits, and whether a step may end there. `floor` stands in
/// for the least value, so that an immortal stays alive.
pub(super) fn limited(property: &Property, value: Value, floor: Option<Value>) -> (Value, bool) {
    let kept = value.clamp(floor.unwrap_or(property.min), property.max);
    (kept, kept == value || property.clamps || property.kind != Kind::Number)
}

impl World {
    /// Says that an entity is dead, or else gone.
    pub(crate) fn why_missing(&self, id: EntityId) -> Phrase {
        if self.is_onstage(id) { EngineLine::WhyDead } else { EngineLine::WhyGone }
            .with([id.into()])
    }

    pub(crate) fn commit(&mut self, changes: &Changes) {
        let later = self.put_off(&changes.fates, &changes.values);
        for &(fact, value) in changes.values.iter().filter(|it| !later.contains(&it.0)) {
            self.write(fact, value);
        }
        let is_made = |(fact, _): &&(Fact, i32)| changes.facts().any(|other| other == *fact);
        changes.left_over.iter().filter(is_made).for_each(|&(fact, it)| self.carry(fact, it));
    }
}

impl Rules {
    pub(crate) fn is_good(&self, property: PropertyId) -> bool {
        self.properties[property].group == Group::Good
    }

    /// Whether plans reserve amounts of a property. Only what all can see, and can run out, is.
    pub(crate) fn can_be_reserved(&self, property: PropertyId) -> bool {
        let row = &self.properties[property];
        row.group == Group::Good && row.assumed.is_none() && !row.clamps
    }

    pub(crate) fn noun(&self, property: PropertyId) -> Argument {
        Argument::Noun(property)
    }

    /// Lists amounts of goods, as in "30 gold and 2 seeds".
    pub(crate) fn goods_phrase(&self, goods: &[(PropertyId, Value)]) -> Option<Phrase> {
        // By halves, so that a long list does not nest deeply.
        match *goods {
            [] => None,
            [(good, amount)] => {
                Some(EngineLine::Amount.with([Argument::Number(amount), self.noun(good)]))
            }
            _ => {
                let (first, second) = goods.split_at(goods.len().div_ceil(2));
                Some(
                    EngineLine::Both.with([
                        self.goods_phrase(first)?.into(),
                        self.goods_phrase(second)?.into(),
                    ]),
                )
            }
        }
    }
}
