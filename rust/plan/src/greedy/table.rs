//! What each condition and action would cost from one state, if nothing were used up (h-add).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Survey;
use super::gap::gap;
use crate::meter::Work;
use crate::problem::Change;
use crate::{Condition, Value, VarId};

/// An estimate of a cost. It is only added, multiplied and divided, which every machine does alike.
pub type Price = f64;

pub const UNREACHED: Price = Price::INFINITY;

/// Indexes the tables that tell lowering a variable from raising it.
pub const DOWN: usize = 0;
pub const UP: usize = 1;

#[derive(Clone, Copy)]
struct Supply {
    price: Price,
    /// The action that meets the condition, unless it holds already.
    by: Option<usize>,
    /// The site where that leaves the traveller.
    site: Option<usize>,
}

pub struct Table {
    conditions: Vec<Supply>,
    /// For each action, the price of one use, with its needs and its journey.
    pub actions: Vec<Price>,
    /// For each variable, the price of the cheapest first move down and up.
    pub moves: Vec<[Price; 2]>,
    /// The actions that can be reached, each after those that meet its needs.
    pub order: Vec<usize>,
    /// For each action, how many needs have no price yet, and the sum of the others.
    waiting: Vec<(usize, Price)>,
    queue: BinaryHeap<Reverse<(u64, usize)>>,
    work: Work,
}

impl Table {
    pub fn new(Survey { problem, index, .. }: &Survey) -> Self {
        Self {
            conditions: Vec::with_capacity(index.conditions.len()),
            actions: vec![UNREACHED; problem.actions.len()],
            moves: vec![[UNREACHED; 2]; problem.variables.len()],
            order: Vec::new(),
            waiting: Vec::new(),
            queue: BinaryHeap::new(),
            work: 0,
        }
    }

    /// Prices everything from a state, and gives the work that this took.
    pub fn fill(&mut self, survey: &Survey, state: &[Value]) -> Work {
        let (index, site) = (&survey.index, survey.problem.site_in(state));
        self.work = (index.conditions.len() + index.actions.len()) as Work / 2 + 8;
        self.conditions.clear();
        self.conditions.extend(index.conditions.iter().map(|condition| Supply {
            price: if condition.holds(state) { 0.0 } else { UNREACHED },
            by: None,
            site,
        }));
        self.actions.fill(UNREACHED);
        self.moves.fill([UNREACHED; 2]);
        self.order.clear();
        self.waiting.clear();
        let is_unmet = |need: &&usize| self.conditions[**need].price > 0.0;
        let unmet = index.actions.iter().map(|it| (it.needs.iter().filter(is_unmet).count(), 0.0));
        self.waiting.extend(unmet);
        for action in 0..index.actions.len() {
            if self.waiting[action].0 == 0 {
                self.reach(survey, state, action, site);
            }
        }
        while let Some(Reverse((bits, condition))) = self.queue.pop() {
            let Supply { price, site, .. } = self.conditions[condition];
            for &action in index.needers[condition].iter().filter(|_| bits == price.to_bits()) {
                let (unmet, sum) = &mut self.waiting[action];
                (*unmet, *sum) = (*unmet - 1, *sum + price);
                if *unmet == 0 {
                    self.reach(survey, state, action, site);
                }
            }
        }
        self.work
    }

    /// The price of a condition. One that no action asks for is priced by its best first step.
    pub fn price_of(&self, survey: &Survey, condition: &Condition, state: &[Value]) -> Price {
        if let Some(number) = survey.index.number_of(condition) {
            return self.conditions[number].price;
        }
        let (before, mut after) = (gap(condition, state), state.to_vec());
        let mut best = if before == 0 { 0.0 } else { UNREACHED };
        condition.each_var(|var| {
            for &number in &survey.index.variables[var.index()].changers {
                let action = survey.problem.actions.get(number);
                let results = survey.problem.results(action, state);
                results.for_each(|(var, value)| after[var.index()] = value);
                let progress = before.saturating_sub(gap(condition, &after));
                action.changes.iter().for_each(|(var, _)| after[var.index()] = state[var.index()]);
                if progress > 0 {
                    let further = (before.div_ceil(progress) - 1) as Price;
                    best = best.min(self.actions[number] + further * survey.prices.repeats[number]);
                }
            }
        });
        best
    }

    /// The unmet conditions that the goal's price was worked out from, each with its action.
    fn supports(&self, survey: &Survey) -> Vec<(usize, usize)> {
        let (mut is_seen, mut supports) = (vec![false; self.conditions.len()], Vec::new());
        let goal = survey.problem.goal.iter();
        let mut pending: Vec<_> = goal.filter_map(|it| survey.index.number_of(it)).collect();
        while let Some(condition) = pending.pop() {
            if let Some(action) = self.conditions[condition].by
                && !std::mem::replace(&mut is_seen[condition], true)
            {
                supports.push((condition, action));
                pending.extend(&survey.index.actions[action].needs);
            }
        }
        supports
    }

    /// For each action, whether it is among those that the goal's price was worked out from.
    pub fn helpful(&self, survey: &Survey) -> Vec<bool> {
        let mut is_helpful = vec![false; self.actions.len()];
        self.supports(survey).into_iter().for_each(|(_, action)| is_helpful[action] = true);
        is_helpful
    }

    /// The conditions on the way to the goal that nothing can undo, such as doors to unlock,
    /// cheapest first.
    pub fn milestones(&self, survey: &Survey) -> Vec<usize> {
        let Survey { problem, index, .. } = survey;
        let is_for_good = |&number: &usize| {
            let condition = index.conditions[number];
            let keeps = |var: VarId, action: usize| matches!(problem.actions.get(action).change_to(var), Some(&Change::Assign(it)) if condition.accepts(it));
            let changers = |var: VarId| index.variables[var.index()].changers.iter();
            !index.needers[number].is_empty()
                && condition.var().is_some_and(|var| changers(var).all(|&it| keeps(var, it)))
        };
        let supports = self.supports(survey).into_iter().map(|(condition, _)| condition);
        let mut milestones: Vec<_> = supports.filter(is_for_good).collect();
        milestones.sort_by_key(|&number| self.conditions[number].price.to_bits());
        milestones
    }

    /// Prices an action whose needs all have prices. The dearest of them ends at `from`.
    fn reach(&mut self, survey: &Survey, state: &[Value], number: usize, from: Option<usize>) {
        let action = survey.problem.actions.get(number);
        let Some(journey) = survey.problem.journey(from, action) else { return };
        let needs = self.waiting[number].1;
        // Long chains of shared needs double their price at each link.
        let price = (needs + journey as Price + action.cost as Price + 1.0).min(1e100);
        let supply =
            Supply { price: price.max(needs), by: Some(number), site: action.site.or(from) };
        self.actions[number] = supply.price;
        self.order.push(number);
        self.work += 2;
        for (var, change) in action.changes {
            let readers = &survey.index.variables[var.index()];
            match change {
                Change::Assign(value) => {
                    let accepts = |it: &&usize| survey.index.conditions[**it].accepts(*value);
                    let loose = readers.loose_readers.iter().filter(accepts);
                    self.work += readers.loose_readers.len() as Work / 4;
                    loose.chain(readers.exact.get(value)).for_each(|&met| self.offer(met, supply));
                }
                Change::Shift(by) => {
                    let direction = if *by > 0 { UP } else { DOWN };
                    self.offer_move(survey, state, (*var, direction, by.unsigned_abs()), supply);
                }
                Change::Compute(_) => {
                    for direction in [DOWN, UP] {
                        self.offer_move(survey, state, (*var, direction, u64::MAX), supply);
                    }
                }
            }
        }
    }

    fn offer_move(
        &mut self,
        survey: &Survey,
        state: &[Value],
        (var, direction, step): (VarId, usize, u64),
        supply: Supply,
    ) {
        let known = &mut self.moves[var.index()][direction];
        if supply.price >= *known {
            return;
        }
        *known = supply.price;
        for &reader in &survey.index.variables[var.index()].readers {
            self.work += 1;
            let rest = match *survey.index.conditions[reader] {
                Condition::Within(_, low, _) if (state[var.index()] < low) != (direction == UP) => {
                    continue;
                }
                ref range @ Condition::Within(..) => gap(range, state).saturating_sub(step),
                _ => 0,
            };
            let price = supply.price + rest as Price * survey.prices.units[var.index()][direction];
            self.offer(reader, Supply { price, ..supply });
        }
    }

    fn offer(&mut self, condition: usize, supply: Supply) {
        if supply.price < self.conditions[condition].price {
            self.conditions[condition] = supply;
            // The bits of a positive float rank as it does.
            self.queue.push(Reverse((supply.price.to_bits(), condition)));
            self.work += 2;
        }
    }
}
