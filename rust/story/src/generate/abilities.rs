//! Fills a character's ability slots like a knapsack, so that their values sum near a target.

use smallvec::SmallVec;

use super::evolve::{Population, Species};
use crate::rules::{Abilities, Blueprint, Leaning, ONE, Rules, Value};
use crate::world::Stream;

const POPULATION: usize = 12;
const MOST_GENERATIONS: usize = 60;
/// The chance that a slot of a child gets an ability that neither parent need have.
const MUTATION: Value = ONE / 10;

/// Gives a blueprint with an orientation its actions: those of its trade, and some from the pool.
pub(super) fn draw(rules: &Rules, blueprint: &mut Blueprint, stream: &mut Stream) {
    let Some((abilities, leaning)) = rules.abilities.as_ref().zip(blueprint.leaning.take()) else {
        return;
    };
    let is_good =
        leaning == Leaning::Good || (leaning == Leaning::Random && stream.chance(ONE / 2));
    let knapsack =
        Knapsack { abilities, target: if is_good { abilities.good } else { abilities.bad } };
    let mut actions = blueprint.actions.take().unwrap_or_else(|| {
        let by_type = rules.actions.iter().filter(|(id, action)| {
            !id.is_built_in() && action.by.iter().any(|of| blueprint.types.contains(of))
        });
        by_type.map(|(id, _)| id).collect()
    });
    actions.retain(|action| abilities.pool.iter().all(|(drawable, _)| drawable != action));
    actions.extend(knapsack.solve(stream).into_iter().map(|index| abilities.pool[index].0));
    actions.sort();
    blueprint.actions = Some(actions);
}

struct Knapsack<'a> {
    abilities: &'a Abilities,
    target: Value,
}

/// Positions in the pool, all different.
type Slots = SmallVec<[usize; 10]>;

impl Knapsack<'_> {
    /// Stops at the first that is near enough, which keeps characters varied.
    fn solve(&self, stream: &mut Stream) -> Slots {
        let founders = (0..POPULATION).map(|_| self.fill(|_, _| None, stream)).collect();
        let mut population = Population::new(self, founders);
        for _ in 0..MOST_GENERATIONS {
            if -population.fittest().1 <= self.abilities.tolerance {
                break;
            }
            population = population.next(stream);
        }
        population.fittest().0.clone()
    }

    /// Fills each slot as `wish` says, or by chance where it says nothing or repeats itself.
    fn fill(
        &self,
        wish: impl Fn(usize, &mut Stream) -> Option<usize>,
        stream: &mut Stream,
    ) -> Slots {
        let mut slots = Slots::new();
        for slot in 0..self.abilities.slots {
            let wished = wish(slot, stream).filter(|ability| !slots.contains(ability));
            let any = || {
                let mut unused = (0..self.abilities.pool.len()).filter(|it| !slots.contains(it));
                unused.nth(stream.below(self.abilities.pool.len() - slot))
            };
            slots.extend(wished.or_else(any));
        }
        // In order, a slot means much the same in both parents.
        slots.sort_unstable();
        slots
    }
}

impl Species for Knapsack<'_> {
    type Individual = Slots;

    fn fitness(&self, slots: &Slots) -> Value {
        let sum: Value = slots.iter().map(|&index| self.abilities.pool[index].1).sum();
        -(sum - self.target).abs()
    }

    fn child(&self, parents: [&Slots; 2], stream: &mut Stream) -> Slots {
        let inherit = |slot: usize, stream: &mut Stream| {
            (!stream.chance(MUTATION)).then(|| parents[stream.below(2)][slot])
        };
        self.fill(inherit, stream)
    }
}
