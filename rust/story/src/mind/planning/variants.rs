//! An action that reads through a link is grounded again for each value that the task can give the
//! link: to use a tool that is yet to be picked up, or a door of a room that is yet to be entered.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use wagtongue_plan::{Effect, Formula, Operator, Value, VarId, Work};

use super::packed::Packed;
use crate::world::BoundAction;

/// The values that some links are taken to have.
pub(crate) type Supposed = Vec<(VarId, Value)>;

/// A link whose value at the start was taken for granted.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Guess {
    bound_action: usize,
    supposed: Supposed,
    link: VarId,
    start: Value,
    /// How many of the link's values have been tried.
    tried: usize,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Progress {
    guesses: Vec<Guess>,
    /// For each variable, the values that operators set it to.
    values: BTreeMap<VarId, Vec<Value>>,
    operators_read: usize,
    next_guess: usize,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Variants {
    bound_actions: Vec<BoundAction>,
    progress: Packed<Progress>,
}

impl Variants {
    pub fn is_empty(&self) -> bool {
        self.bound_actions.is_empty()
    }

    /// The links that have been read through.
    pub fn links(&self) -> impl Iterator<Item = VarId> {
        self.progress.guesses.iter().map(|guess| guess.link)
    }

    /// `guesses` holds each link that the action's operator read through, and the value that it took.
    pub fn note(
        &mut self,
        bound_action: &BoundAction,
        mut supposed: Supposed,
        guesses: &[(VarId, Value)],
    ) {
        self.bound_actions.extend(guesses.first().map(|_| bound_action.clone()));
        for &(link, start) in guesses {
            let bound_action = self.bound_actions.len() - 1;
            self.progress.guesses.push(Guess {
                bound_action,
                supposed: supposed.clone(),
                link,
                start,
                tried: 0,
            });
            // This guess's variants cover the cases in which both links differ.
            supposed.push((link, start));
        }
    }

    /// An action with values that it has not been grounded for, if there is any.
    pub fn next(
        &mut self,
        operators: &[Operator],
        spent: &mut Work,
    ) -> Option<(BoundAction, Supposed)> {
        let Progress { guesses, values, operators_read, next_guess } = &mut *self.progress;
        let unread = operators.get(*operators_read..).filter(|_| !guesses.is_empty())?;
        for effect in unread.iter().flat_map(|operator| &operator.effects) {
            if let Effect::Set(link, Formula::Constant(value)) = *effect {
                let known = values.entry(link).or_default();
                *spent += 2 + known.len() as Work / 32;
                known.extend((!known.contains(&value)).then_some(value));
            }
        }
        *operators_read = operators.len();
        for _ in 0..guesses.len() {
            *next_guess %= guesses.len();
            let guess = &mut guesses[*next_guess];
            let known = values.get(&guess.link).map_or(&[][..], Vec::as_slice);
            while let Some(&value) = known.get(guess.tried) {
                guess.tried += 1;
                if value != guess.start {
                    let supposed = guess.supposed.iter().copied().chain([(guess.link, value)]);
                    return Some((
                        self.bound_actions[guess.bound_action].clone(),
                        supposed.collect(),
                    ));
                }
            }
            (*next_guess, *spent) = (*next_guess + 1, *spent + 1);
        }
        None
    }

    pub fn are_sound(&self, variables: usize) -> bool {
        self.progress.guesses.iter().all(|guess| {
            let mut links = guess.supposed.iter().map(|(link, _)| *link).chain([guess.link]);
            guess.bound_action < self.bound_actions.len()
                && links.all(|link| link.index() < variables)
        })
    }
}
