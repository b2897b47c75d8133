//! What quantities cost in bulk, once tools and journeys are behind.

use super::Survey;
use super::index::Input;
use super::table::{DOWN, Price, Table, UNREACHED, UP};
use crate::Value;
use crate::meter::{Meter, Work};
use crate::problem::{Change, Problem};

/// A ring of recipes that gains on each turn would get cheaper for ever.
const MOST_PASSES: usize = 6;

pub struct Prices {
    /// For each variable, the price of moving it down or up by the least amount. What cannot be
    /// made is free for as long as it lasts.
    pub units: Vec<[Price; 2]>,
    /// For each action, the price of one more use, with its inputs.
    pub repeats: Vec<Price>,
    /// For each variable, the action that raises it at that price.
    pub makers: Vec<Option<usize>>,
}

impl Prices {
    pub fn free(problem: &Problem) -> Self {
        let units = vec![[0.0; 2]; problem.variables.len()];
        Self { units, repeats: Vec::new(), makers: Vec::new() }
    }

    pub async fn new(survey: &Survey<'_>, table: &Table, start: &[Value], meter: &Meter) -> Self {
        let unknown = |price: Price| if price == UNREACHED { 0.0 } else { UNREACHED };
        let mut prices = Self {
            units: table.moves.iter().map(|moves| moves.map(unknown)).collect(),
            repeats: table.actions.clone(),
            makers: vec![None; start.len()],
        };
        // What is made only from itself, as seed is, gets no price until some is taken as given.
        for unknown_input in [UNREACHED, 0.0] {
            for _ in 0..MOST_PASSES {
                meter.spend(table.order.len() as Work).await;
                if !prices.lower(survey, table, start, unknown_input) {
                    break;
                }
            }
        }
        let unpriced = prices.units.iter_mut().flatten().filter(|unit| **unit == UNREACHED);
        unpriced.for_each(|unit| *unit = 0.0);
        prices
    }

    /// Prices each action from its inputs, and each output from the action. Says if any fell.
    fn lower(&mut self, survey: &Survey, table: &Table, start: &[Value], unknown: Price) -> bool {
        let mut fell = false;
        for &number in &table.order {
            let (action, index) =
                (survey.problem.actions.get(number), &survey.index.actions[number]);
            let price_of = |input: &Input| match self.units[input.var.index()][UP] {
                UNREACHED => unknown,
                unit => unit * input.amount as Price,
            };
            let price = match index.is_single_use {
                true => table.actions[number],
                false => {
                    action.cost as Price + 1.0 + index.inputs.iter().map(price_of).sum::<Price>()
                }
            };
            self.repeats[number] = price.min(1e100);
            for (var, change) in action.changes {
                let now = start[var.index()];
                let step = match change {
                    Change::Shift(by) => *by,
                    Change::Compute(formula) => formula.evaluate(start).saturating_sub(now),
                    Change::Assign(_) => continue,
                };
                let known = &mut self.units[var.index()][if step > 0 { UP } else { DOWN }];
                let unit = price / step.unsigned_abs() as Price;
                if unit < *known && (unknown == UNREACHED || *known == UNREACHED) {
                    (*known, fell) = (unit.min(1e100), true);
                    if step > 0 {
                        self.makers[var.index()] = Some(number);
                    }
                }
            }
        }
        fell
    }
}
