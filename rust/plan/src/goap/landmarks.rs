//! The LM-cut estimate (Helmert and Domshlak, 2009), for long searches without numbers or travel.
//!
//! It finds sets of actions of which every plan must use one, and shares the actions' costs out
//! among them. That is dearer than h-max for each state, and spares most of the states.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::astar::{Guide, Length};
use crate::meter::Work;
use crate::problem::{Action, Change, Problem, Span};
use crate::strips::{Fact, Strips};
use crate::{Condition, Cost, Value};

/// A cost in the high half and a count of steps in the low half, so that one sum bounds both in
/// the order in which the search ranks plans.
type Weight = u128;

const UNREACHED: Weight = Weight::MAX;

/// A rule without its deletes.
struct Relaxed {
    weight: Weight,
    needs: Vec<usize>,
    adds: Vec<usize>,
    /// The weight that no landmark has claimed yet.
    spare: Weight,
    unmet: usize,
    /// The need that is dearest to reach, once all are met.
    hardest: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Zone {
    Unseen,
    /// The goal follows from it at no weight.
    Goal,
    /// It follows from the state without passing through the goal's zone.
    Start,
}

pub struct Landmarks {
    /// Two more facts follow these: one that always holds, and one that stands for the goal.
    facts: Vec<Fact>,
    rules: Vec<Relaxed>,
    needers: Vec<Vec<usize>>,
    adders: Vec<Vec<usize>>,
    /// The h-max of each fact, under the spare weights.
    distances: Vec<Weight>,
    zones: Vec<Zone>,
    queue: BinaryHeap<Reverse<(Weight, usize)>>,
    /// How many landmarks the last estimate found.
    cuts: Work,
}

impl Landmarks {
    /// Whether a problem has only plain tests and assignments, and costs that cannot saturate.
    pub fn suit(problem: &Problem) -> bool {
        let are_plain = |conditions: &[Condition]| conditions.iter().all(|c| c.var().is_some());
        let is_plain = |action: Action| {
            action.site.is_none()
                && action.cost <= u32::MAX.into()
                && are_plain(action.conditions)
                && action.changes.iter().all(|(_, change)| matches!(change, Change::Assign(_)))
        };
        are_plain(&problem.goal) && problem.actions.iter().all(is_plain)
    }

    pub fn new(problem: &Problem, spans: &[Span]) -> Option<Self> {
        let Strips { facts, rules, goals } = Strips::new(problem, spans).ok()?;
        let (always, goal) = (facts.len(), facts.len() + 1);
        let relax = |weight, mut needs: Vec<usize>, adds| {
            needs.extend(needs.is_empty().then_some(always));
            Relaxed { weight, needs, adds, spare: 0, unmet: 0, hardest: 0 }
        };
        let weight = |action: usize| (Weight::from(problem.actions.get(action).cost) << 64) + 1;
        let rules = rules.into_iter().map(|rule| relax(weight(rule.action), rule.needs, rule.adds));
        let rules: Vec<_> =
            rules.chain(goals.into_iter().map(|needs| relax(0, needs, vec![goal]))).collect();
        let (mut needers, mut adders) = (vec![Vec::new(); goal + 1], vec![Vec::new(); goal + 1]);
        for (index, rule) in rules.iter().enumerate() {
            rule.needs.iter().for_each(|&fact| needers[fact].push(index));
            rule.adds.iter().for_each(|&fact| adders[fact].push(index));
        }
        let (distances, zones) = (vec![UNREACHED; goal + 1], vec![Zone::Unseen; goal + 1]);
        Some(Self {
            facts,
            rules,
            needers,
            adders,
            distances,
            zones,
            queue: BinaryHeap::new(),
            cuts: 0,
        })
    }
}

impl Guide for Landmarks {
    fn work(&self) -> Work {
        (2 + self.cuts) * (self.rules.len() + self.facts.len()) as Work / 3
    }

    fn estimate(&mut self, _: &Problem, state: &[Value]) -> Option<Length> {
        let (always, goal) = (self.facts.len(), self.facts.len() + 1);
        let mut start: Vec<_> = (0..always).filter(|&fact| self.facts[fact].holds(state)).collect();
        start.push(always);
        self.cuts = 0;
        self.distances.fill(UNREACHED);
        for rule in &mut self.rules {
            (rule.spare, rule.unmet) = (rule.weight, rule.needs.len());
        }
        for &fact in &start {
            self.distances[fact] = 0;
            self.queue.push(Reverse((0, fact)));
        }
        self.explore();
        if self.distances[goal] == UNREACHED {
            return None;
        }
        let mut total: Weight = 0;
        while self.distances[goal] > 0 {
            let cut = self.cut(&start, goal);
            let share = cut.iter().map(|&rule| self.rules[rule].spare).min()?;
            (total, self.cuts) = (total + share, self.cuts + 1);
            for rule in cut {
                self.rules[rule].spare -= share;
                self.fire(rule);
            }
            self.settle();
        }
        // Subtracting shares can borrow from the high half, which leaves a count below zero.
        let steps = total as i64;
        let cost = (total >> 64) as Cost + Cost::from(steps < 0);
        Some((cost, steps.clamp(0, u32::MAX.into()) as u32))
    }
}

impl Landmarks {
    /// Works out h-max from nothing.
    fn explore(&mut self) {
        while let Some(fact) = self.take_nearest() {
            for index in 0..self.needers[fact].len() {
                let rule = self.needers[fact][index];
                self.rules[rule].unmet -= 1;
                if self.rules[rule].unmet == 0 {
                    self.fire(rule);
                }
            }
        }
    }

    /// Passes on the distances that fell when some rules got lighter.
    fn settle(&mut self) {
        while let Some(fact) = self.take_nearest() {
            for index in 0..self.needers[fact].len() {
                let rule = self.needers[fact][index];
                if self.rules[rule].hangs_on(fact) {
                    self.fire(rule);
                }
            }
        }
    }

    fn take_nearest(&mut self) -> Option<usize> {
        loop {
            let Reverse((distance, fact)) = self.queue.pop()?;
            if distance == self.distances[fact] {
                return Some(fact);
            }
        }
    }

    /// Finds a rule's hardest need, and offers its adds the distance that follows.
    fn fire(&mut self, rule: usize) {
        let rule = &mut self.rules[rule];
        let hardest = rule.needs.iter().max_by_key(|&&fact| self.distances[fact]);
        rule.hardest = *hardest.expect("every rule needs something");
        let distance = self.distances[rule.hardest] + rule.spare;
        for &fact in &rule.adds {
            if distance < self.distances[fact] {
                self.distances[fact] = distance;
                self.queue.push(Reverse((distance, fact)));
            }
        }
    }

    /// The rules that lead from the start's zone into the goal's.
    fn cut(&mut self, start: &[usize], goal: usize) -> Vec<usize> {
        self.zones.fill(Zone::Unseen);
        let mut pending = vec![goal];
        while let Some(fact) = pending.pop() {
            if std::mem::replace(&mut self.zones[fact], Zone::Goal) == Zone::Unseen {
                let rules = self.adders[fact].iter().map(|&rule| &self.rules[rule]);
                pending.extend(
                    rules
                        .filter(|rule| rule.unmet == 0 && rule.spare == 0)
                        .map(|rule| rule.hardest),
                );
            }
        }
        let mut cut = Vec::new();
        pending.extend(start);
        start.iter().for_each(|&fact| self.zones[fact] = Zone::Start);
        while let Some(fact) = pending.pop() {
            for &index in self.needers[fact].iter().filter(|&&rule| self.rules[rule].hangs_on(fact))
            {
                let adds = &self.rules[index].adds;
                if adds.iter().any(|&added| self.zones[added] == Zone::Goal) {
                    cut.push(index);
                    continue;
                }
                for &added in adds {
                    if std::mem::replace(&mut self.zones[added], Zone::Start) == Zone::Unseen {
                        pending.push(added);
                    }
                }
            }
        }
        cut
    }
}

impl Relaxed {
    fn hangs_on(&self, fact: usize) -> bool {
        self.unmet == 0 && self.hardest == fact
    }
}
