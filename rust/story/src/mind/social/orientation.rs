//! Moral orientation, which follows from a character's good and bad abilities.

use crate::mind::{Mind, PublicWorld};
use crate::rules::{ActionId, Alignment, ONE, Rules, Value};

/// How many good and how many bad actions there are among some.
fn shares(rules: &Rules, actions: &[ActionId]) -> [Value; 2] {
    [Alignment::Good, Alignment::Bad].map(|side| {
        actions.iter().filter(|&&id| rules.actions[id].alignment == Some(side)).count() as Value
    })
}

fn orientation(rules: &Rules, actions: &[ActionId]) -> Option<Alignment> {
    let [good, bad] = shares(rules, actions);
    (good != bad).then_some(if good > bad { Alignment::Good } else { Alignment::Bad })
}

/// What an action costs extra, for a character with these abilities.
pub(in crate::mind) fn reluctance(
    rules: &Rules,
    abilities: &[ActionId],
    action: ActionId,
) -> Value {
    let is_against = rules.actions[action]
        .alignment
        .is_some_and(|side| orientation(rules, abilities).is_some_and(|own| own != side));
    if is_against { rules.cost_of_going_against_nature } else { 0 }
}

impl Mind {
    /// The larger share of its abilities, or nothing if they are even.
    pub fn orientation(&self, rules: &Rules) -> Option<Alignment> {
        orientation(rules, &self.actions)
    }

    /// The chance, in thousandths, that it is willing to do an action. For a good or bad one, the
    /// storyworld's `<willingness>` gives it.
    pub fn willingness(&self, world: PublicWorld, action: ActionId) -> Value {
        let rules = world.rules();
        let (Some(side), Some(formula)) = (rules.actions[action].alignment, &rules.willingness)
        else {
            return ONE;
        };
        let ([good, bad], is_good) = (shares(rules, &self.actions), side == Alignment::Good);
        let (alike, unlike) = if is_good { (good, bad) } else { (bad, good) };
        let slots = [self.me.value(), is_good.into(), alike * ONE, unlike * ONE];
        formula.value(&self.view(world), &slots).clamp(0, ONE)
    }

    pub(crate) fn is_willing(&mut self, world: PublicWorld, action: ActionId) -> bool {
        let chance = self.willingness(world, action);
        self.stream.chance(chance)
    }
}
