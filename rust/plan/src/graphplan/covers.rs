//! The ways in which one level can add a set of facts, with no two moves mutex.

use super::Budget;
use super::graph::{Graph, Move};
use crate::bits::Bits;

/// Weighing this many open facts counts as a node, so that a budget bounds time on wide goals too.
const FACTS_PER_NODE: usize = 16;

/// A point at which one fact gets its supporter.
struct Choice {
    /// The moves that go with every earlier choice.
    allowed: Bits,
    /// The facts that no earlier choice adds.
    open: Vec<usize>,
    supporters: Vec<Move>,
    tried: usize,
}

/// A depth-first walk over sets of moves. It keeps its own stack, since a goal may be very wide.
pub struct Covers {
    level: usize,
    choices: Vec<Choice>,
}

impl Covers {
    /// Starts on the moves that may follow `level` levels. There must be at least one fact.
    pub fn new(graph: &Graph, level: usize, facts: &[usize]) -> Self {
        let first = Choice::new(graph, graph.moves(level).clone(), facts.to_vec());
        Self { level, choices: vec![first] }
    }

    /// The next set of moves. Each set and each dead end costs a node.
    pub fn next(&mut self, graph: &Graph, budget: &mut Budget) -> Option<Vec<Move>> {
        loop {
            let choice = self.choices.last_mut()?;
            let Some(&step) = choice.supporters.get(choice.tried) else {
                if choice.supporters.is_empty() {
                    budget.spend(1)?;
                }
                self.choices.pop();
                continue;
            };
            choice.tried += 1;
            let mut open = choice.open.clone();
            open.retain(|fact| !graph.adds(step).contains(fact));
            if open.is_empty() {
                budget.spend(1)?;
                let chosen = |choice: &Choice| choice.supporters[choice.tried - 1];
                return Some(self.choices.iter().map(chosen).collect());
            }
            budget.spend((open.len() / FACTS_PER_NODE) as u32)?;
            let mut allowed = choice.allowed.clone();
            graph.exclude(self.level, step, &mut allowed);
            self.choices.push(Choice::new(graph, allowed, open));
        }
    }
}

impl Choice {
    /// Takes the fact with the fewest supporters left, so that a dead end shows early.
    fn new(graph: &Graph, allowed: Bits, open: Vec<usize>) -> Self {
        let hardest = open.iter().min_by_key(|&&fact| graph.supporters(fact, &allowed).count());
        let supporters = hardest.iter().flat_map(|&&fact| graph.supporters(fact, &allowed));
        Self { supporters: supporters.collect(), allowed, open, tried: 0 }
    }
}
