//! What rounding leaves over from a change, so that many small changes add up.

use serde::{Deserialize, Serialize};

use super::effects::outcome_with;
use super::{Changes, World};
use crate::rules::{Assignment, Change, EntityId, Fact, Id, ONE, Tick, Value, View};

/// How many parts of a remainder make a thousandth.
pub const REMAINDER_PARTS: i32 = 1_000_000;

/// Rounding moves an amount of this or more by at most a two-hundredth.
const SMALL_AMOUNT: Value = ONE / 10;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Remainder {
    fact: Fact,
    /// The value that it was left over from.
    beside: Value,
    parts: i32,
}

/// What is lost to a fact if an effect's amount is taken to be `rounded`, where that matters.
pub(super) fn rounded_off(
    effect: &Assignment,
    rounded: Value,
    view: &impl View,
    slots: &[Value],
) -> Option<i32> {
    let is_small = rounded.unsigned_abs() < SMALL_AMOUNT.unsigned_abs();
    let is_conserved = || view.rules().properties[effect.target.property].conserved;
    (is_small && effect.change != Change::Set && !is_conserved()).then_some(())?;
    let exact = effect.value.unrounded(view, slots)?.in_parts(REMAINDER_PARTS);
    let parts = (exact - i128::from(rounded) * i128::from(REMAINDER_PARTS)) as i32;
    (parts != 0).then_some(if effect.change == Change::Add { parts } else { -parts })
}

impl World {
    /// Adds to a fact's remainder, and moves the fact if that comes to more than half a thousandth.
    pub(super) fn carry(&mut self, fact: Fact, parts: i32) {
        let total = parts.saturating_add(self.kept_for(fact).map_or(0, |it| it.parts));
        let step = if total.saturating_abs() > REMAINDER_PARTS / 2 { total.signum() } else { 0 };
        let property = &self.rules.properties[fact.property];
        let value = self.fact(fact).saturating_add(step.into()).clamp(property.min, property.max);
        self.write(fact, value);
        self.keep_remainder(fact, total - step * REMAINDER_PARTS);
    }

    /// What was left over when a number took its present value, in [`REMAINDER_PARTS`].
    pub fn remainder(&self, fact: Fact) -> i32 {
        self.kept_for(fact).filter(|it| it.beside == self.fact(fact)).map_or(0, |it| it.parts)
    }

    fn kept_for(&self, fact: Fact) -> Option<&Remainder> {
        self.entity(fact.subject)?.remainders.iter().find(|it| it.fact == fact)
    }

    pub(crate) fn keep_remainder(&mut self, fact: Fact, parts: i32) {
        let remainder = Remainder { fact, beside: self.fact(fact), parts };
        if self.entity(fact.subject).is_some() {
            let kept = &mut self.entities[fact.subject.index()].remainders;
            kept.retain(|it| it.fact != fact);
            // Most have only one, and a first push would make room for four.
            kept.reserve_exact(usize::from(parts != 0));
            kept.extend((parts != 0).then_some(remainder));
        }
    }

    /// What an upkeep changes for one entity, and the remainders to keep if it does. A conserved
    /// good has none, since each party must see the same amount.
    pub(crate) fn upkeep_outcome(
        &self,
        effects: &[Assignment],
        subject: EntityId,
        due: Tick,
    ) -> (Changes, Vec<(Fact, i32)>) {
        let (truth, slots, mut left) = (self.truth(subject).at(due), [subject.value()], Vec::new());
        let changes = outcome_with(effects, &truth, &slots, |effect, fact, slots| {
            let property = &self.rules.properties[fact.property];
            let sign = match effect.change {
                Change::Add if !property.conserved => 1,
                Change::Subtract if !property.conserved => -1,
                _ => {
                    left.extend(self.kept_for(fact).map(|_| (fact, 0)));
                    return effect.value.computed(&truth, slots);
                }
            };
            let earlier = left.iter().rfind(|(other, _)| *other == fact).map(|(_, parts)| *parts);
            let earlier = earlier.or(self.kept_for(fact).map(|it| it.parts)).unwrap_or(0);
            let amount = effect.unrounded().unrounded(&truth, slots)?.in_parts(REMAINDER_PARTS);
            let total = amount + sign * i128::from(earlier);
            let unit =
                i128::from(if property.whole { ONE } else { 1 } * Value::from(REMAINDER_PARTS));
            // Half of a unit that is only a remainder is not rounded to and fro.
            let rounded =
                if amount == 0 { 0 } else { (total + total.signum() * unit / 2) / unit * unit };
            let parts = (sign * (total - rounded)) as i32;
            left.extend((parts != earlier).then_some((fact, parts)));
            let value = rounded / i128::from(REMAINDER_PARTS);
            Some(value.clamp((Value::MIN / ONE * ONE).into(), (Value::MAX / ONE * ONE).into())
                as Value)
        });
        (changes, left)
    }
}
