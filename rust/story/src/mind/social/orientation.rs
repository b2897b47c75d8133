//! Moral orientation, which follows from a character's good and bad abilities.

use crate::mind::Mind;
use crate::rules::{ActionId, Alignment, ONE, Rules, Value};

/// What an action against one's orientation costs extra, unless the storyworld says otherwise.
const USUAL_EXTRA_COST: Value = 5 * ONE;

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
    if is_against { rules.cost_of_going_against_nature.unwrap_or(USUAL_EXTRA_COST) } else { 0 }
}

impl Mind {
    /// The larger share of its abilities, or nothing if they are even.
    pub fn orientation(&self, rules: &Rules) -> Option<Alignment> {
        orientation(rules, &self.actions)
    }

    /// The chance, in thousandths, that it is willing to do an action: the share of its good and
    /// bad abilities that are of the same kind.
    pub fn willingness(&self, rules: &Rules, action: ActionId) -> Value {
        match (rules.actions[action].alignment, shares(rules, &self.actions)) {
            (None, _) | (_, [0, 0]) => ONE,
            (Some(Alignment::Good), [good, bad]) => ONE * good / (good + bad),
            (Some(Alignment::Bad), [good, bad]) => ONE * bad / (good + bad),
        }
    }

    pub(crate) fn is_willing(&mut self, rules: &Rules, action: ActionId) -> bool {
        self.stream.chance(self.willingness(rules, action))
    }
}
