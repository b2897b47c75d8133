//! The planning graph: which facts may hold after each level, and which exclude each other.

use crate::Value;
use crate::bits::Bits;
use crate::strips::{Rule, Strips};

/// A no-op or a rule. No-ops come first, so each has the number of the fact that it carries on.
pub type Move = usize;

/// What may hold after some number of levels, and what may be done next.
struct Layer {
    facts: Bits,
    /// For each fact, the facts that cannot hold with it.
    mutexes: Vec<Bits>,
    /// The moves whose needs may all hold together.
    moves: Bits,
    /// For each fact, the moves that need something which cannot hold with it.
    rivals: Vec<Bits>,
}

pub struct Graph<'strips> {
    strips: &'strips Strips,
    /// Each fact's own number, so that a no-op can lend a list as a rule does.
    no_ops: Vec<usize>,
    /// For each fact, the moves that add it, in order.
    adders: Vec<Vec<Move>>,
    needers: Vec<Bits>,
    /// For each fact, the moves that need or add it.
    users: Vec<Bits>,
    deleters: Vec<Bits>,
    layers: Vec<Layer>,
    /// Whether every later layer would repeat the last.
    is_level: bool,
}

impl<'strips> Graph<'strips> {
    /// What a layer counts for in nodes. It follows the size, so that a budget also bounds memory.
    pub fn layer_price(strips: &Strips) -> u32 {
        let bits = strips.facts.len().saturating_mul(strips.facts.len() + strips.rules.len());
        u32::try_from(1 + bits / 1024).unwrap_or(u32::MAX)
    }

    pub fn new(strips: &'strips Strips, start: &[Value]) -> Self {
        let count = strips.facts.len();
        let table = vec![Bits::empty(count + strips.rules.len()); count];
        let mut graph = Self {
            strips,
            no_ops: (0..count).collect(),
            adders: Vec::new(),
            needers: Vec::new(),
            users: Vec::new(),
            deleters: Vec::new(),
            layers: Vec::new(),
            is_level: false,
        };
        let mut adders = vec![Vec::new(); count];
        let (mut needers, mut users, mut deleters) = (table.clone(), table.clone(), table);
        for step in 0..graph.move_count() {
            for &fact in graph.needs(step) {
                needers[fact].insert(step);
                users[fact].insert(step);
            }
            for &fact in graph.adds(step) {
                adders[fact].push(step);
                users[fact].insert(step);
            }
            graph.deletes(step).iter().for_each(|&fact| deleters[fact].insert(step));
        }
        graph = Self { adders, needers, users, deleters, ..graph };
        let mut facts = Bits::empty(count);
        (0..count).filter(|&fact| strips.facts[fact].holds(start)).for_each(|f| facts.insert(f));
        graph.push_layer(facts, vec![Bits::empty(count); count]);
        graph
    }

    /// The first level from which the graph no longer changes, once that is known.
    pub fn levelled_at(&self) -> Option<usize> {
        self.is_level.then(|| self.layers.len() - 1)
    }

    /// Adds a level, or finds that the graph has levelled off.
    pub fn grow(&mut self) {
        let last = self.layers.len() - 1;
        let layer = &self.layers[last];
        let count = self.no_ops.len();
        let supporters: Vec<Vec<Move>> =
            (0..count).map(|fact| self.supporters(fact, &layer.moves).collect()).collect();
        let present: Vec<_> = (0..count).filter(|&fact| !supporters[fact].is_empty()).collect();
        let mut facts = Bits::empty(count);
        let mut mutexes = vec![Bits::empty(count); count];
        for &fact in &present {
            facts.insert(fact);
            let mut companions = Bits::empty(self.move_count());
            for &step in &supporters[fact] {
                let mut allowed = layer.moves.clone();
                self.exclude(last, step, &mut allowed);
                companions.add_all(&allowed);
                companions.insert(step);
            }
            for &other in &present {
                if !supporters[other].iter().any(|&step| companions.contains(step)) {
                    mutexes[fact].insert(other);
                }
            }
        }
        self.is_level = facts == layer.facts && mutexes == layer.mutexes;
        if !self.is_level {
            self.push_layer(facts, mutexes);
        }
    }

    /// Whether these facts are all present after `level` levels, with no two of them mutex.
    pub fn admits(&self, level: usize, facts: &[usize]) -> bool {
        let layer = self.layer(level);
        may_hold(&layer.facts, &layer.mutexes, facts)
    }

    /// The moves that may follow `level` levels.
    pub fn moves(&self, level: usize) -> &Bits {
        &self.layer(level).moves
    }

    /// Removes the moves that are mutex with one that follows `level` levels: those that undo what
    /// it needs or adds, those whose needs or adds it undoes, and those with competing needs.
    pub fn exclude(&self, level: usize, step: Move, allowed: &mut Bits) {
        for &fact in self.needs(step) {
            allowed.remove_all(&self.deleters[fact]);
            allowed.remove_all(&self.layer(level).rivals[fact]);
        }
        self.adds(step).iter().for_each(|&fact| allowed.remove_all(&self.deleters[fact]));
        self.deletes(step).iter().for_each(|&fact| allowed.remove_all(&self.users[fact]));
    }

    /// The allowed moves that add a fact: its no-op, and then rules from the cheapest.
    pub fn supporters(&self, fact: usize, allowed: &Bits) -> impl Iterator<Item = Move> {
        self.adders[fact].iter().copied().filter(|&step| allowed.contains(step))
    }

    /// The action behind a move, unless it is a no-op.
    pub fn action(&self, step: Move) -> Option<usize> {
        self.rule(step).map(|rule| rule.action)
    }

    pub fn needs(&self, step: Move) -> &[usize] {
        self.rule(step).map_or_else(|| &self.no_ops[step..=step], |rule| &rule.needs)
    }

    pub fn adds(&self, step: Move) -> &[usize] {
        self.rule(step).map_or_else(|| &self.no_ops[step..=step], |rule| &rule.adds)
    }

    fn deletes(&self, step: Move) -> &[usize] {
        self.rule(step).map_or(&[], |rule| &rule.deletes)
    }

    fn rule(&self, step: Move) -> Option<&Rule> {
        Some(&self.strips.rules[step.checked_sub(self.no_ops.len())?])
    }

    fn move_count(&self) -> usize {
        self.no_ops.len() + self.strips.rules.len()
    }

    fn layer(&self, level: usize) -> &Layer {
        &self.layers[level.min(self.layers.len() - 1)]
    }

    fn push_layer(&mut self, facts: Bits, mutexes: Vec<Bits>) {
        let mut moves = Bits::empty(self.move_count());
        (0..self.move_count())
            .filter(|&step| may_hold(&facts, &mutexes, self.needs(step)))
            .for_each(|step| moves.insert(step));
        let rivals_of = |excluded: &Bits| {
            let mut rivals = Bits::empty(self.move_count());
            (0..self.no_ops.len())
                .filter(|&other| excluded.contains(other))
                .for_each(|other| rivals.add_all(&self.needers[other]));
            rivals
        };
        let rivals = mutexes.iter().map(rivals_of).collect();
        self.layers.push(Layer { facts, mutexes, moves, rivals });
    }
}

fn may_hold(present: &Bits, mutexes: &[Bits], facts: &[usize]) -> bool {
    facts.iter().enumerate().all(|(index, &fact)| {
        present.contains(fact) && !facts[..index].iter().any(|&other| mutexes[fact].contains(other))
    })
}
