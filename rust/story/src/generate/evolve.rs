//! The genetic algorithm that abilities and looks share. It uses whole numbers only, so that
//! every machine breeds alike.

use crate::rules::{ONE, Value};
use crate::world::Stream;

/// What is being bred.
pub(super) trait Species {
    type Individual: Clone;

    /// Higher is fitter. Only differences matter.
    fn fitness(&self, individual: &Self::Individual) -> Value;

    /// Crosses two parents, with a chance of mutation.
    fn child(&self, parents: [&Self::Individual; 2], stream: &mut Stream) -> Self::Individual;
}

/// One generation.
pub(super) struct Population<'a, S: Species> {
    species: &'a S,
    members: Vec<S::Individual>,
    fitness: Vec<Value>,
}

impl<'a, S: Species> Population<'a, S> {
    /// There must be at least one member.
    pub fn new(species: &'a S, members: Vec<S::Individual>) -> Self {
        let fitness = members.iter().map(|member| species.fitness(member)).collect();
        Self { species, members, fitness }
    }

    /// The next generation. The fittest lives on in it, so the best found is never lost.
    pub fn next(&self, stream: &mut Stream) -> Self {
        let weights = sigma_scaled(&self.fitness);
        let children = (1..self.members.len()).map(|_| {
            let parents = [(); 2].map(|()| &self.members[spin(&weights, stream)]);
            self.species.child(parents, stream)
        });
        Self::new(self.species, children.chain([self.fittest().0.clone()]).collect())
    }

    pub fn fittest(&self) -> (&S::Individual, Value) {
        let best = (0..self.members.len()).max_by_key(|&index| self.fitness[index]).unwrap_or(0);
        (&self.members[best], self.fitness[best])
    }

    /// Any member, chosen as a parent would be.
    pub fn select(&self, stream: &mut Stream) -> &S::Individual {
        &self.members[spin(&sigma_scaled(&self.fitness), stream)]
    }
}

/// Each one's expected number of children: 1 + (fitness - mean) / 2 sigma, and at least a tenth.
/// So an early favourite does not take over, and small differences still count later on.
fn sigma_scaled(fitness: &[Value]) -> Vec<Value> {
    let count = fitness.len() as i128;
    let total: i128 = fitness.iter().copied().map(i128::from).sum();
    // Scaled by the count, so that the mean needs no rounding.
    let lead = |value: &Value| i128::from(*value) * count - total;
    let sigma = (fitness.iter().map(|value| lead(value).pow(2)).sum::<i128>() / count).isqrt();
    let bonus = |value| (lead(value) * i128::from(ONE)).checked_div(2 * sigma).unwrap_or(0);
    fitness.iter().map(|value| (ONE + bonus(value) as Value).max(ONE / 10)).collect()
}

/// A roulette wheel.
fn spin(weights: &[Value], stream: &mut Stream) -> usize {
    let mut left = stream.between(0, weights.iter().sum::<Value>() - 1);
    let lands = |weight: &Value| {
        left -= weight;
        left < 0
    };
    weights.iter().position(lands).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_sigma_above_the_mean_expects_a_child_and_a_half_at_any_scale() {
        assert_eq!(sigma_scaled(&[10, 30]), [500, 1500]);
        assert_eq!(sigma_scaled(&[-9_000_001, -9_000_000]), [500, 1500]);
    }

    #[test]
    fn equals_are_equally_likely_and_the_worst_keeps_a_chance() {
        assert_eq!(sigma_scaled(&[7, 7, 7]), [ONE; 3]);
        assert_eq!(sigma_scaled(&[0, 9, 9, 9, 9, 9, 9, 9, 9, 9])[0], ONE / 10);
    }
}
