//! How large a batch fits where several goods share one limit, as in `wood + stone < 10`.

use super::Survey;
use super::table::Table;
use crate::problem::{Action, Change};
use crate::{Binary, Condition, Formula, ONE, Value, VarId};

#[derive(Default)]
pub struct Bulk {
    /// For each variable, the share of its limit that the least amount takes, or that its
    /// ingredients do if they take more. It is empty if there are no such limits.
    shares: Vec<f64>,
}

impl Bulk {
    pub fn new(survey: &Survey, table: &Table, start: &[Value]) -> Self {
        let mut bulk = Self::default();
        for action in survey.problem.actions.iter() {
            action.conditions.iter().for_each(|it| bulk.add_limit(it, action, start));
        }
        for &number in table.order.iter().filter(|_| !bulk.shares.is_empty()).collect::<Vec<_>>() {
            let ingredients = bulk.of_inputs(survey, number);
            for (var, change) in survey.problem.actions.get(number).changes {
                if let Change::Shift(gain @ 1..) = *change
                    && survey.prices.makers[var.index()] == Some(number)
                    && bulk.is_limited(*var)
                {
                    let share = &mut bulk.shares[var.index()];
                    *share = share.max(ingredients / gain as f64);
                }
            }
        }
        bulk
    }

    pub fn is_limited(&self, var: VarId) -> bool {
        self.shares.get(var.index()).is_some_and(|share| *share > 0.0)
    }

    /// The most uses of an action whose inputs can all be had together, if a limit bears on them.
    pub fn most_uses(&self, survey: &Survey, action: usize) -> Option<u64> {
        let share = self.of_inputs(survey, action);
        // The shares of a full load may add up to a hair over one.
        (share > 0.0).then(|| ((1.000_001 / share) as u64).max(1))
    }

    fn of_inputs(&self, survey: &Survey, action: usize) -> f64 {
        let inputs = survey.index.actions[action].inputs.iter();
        inputs.filter_map(|it| Some(self.shares.get(it.var.index())? * it.amount as f64)).sum()
    }

    /// Takes in a condition, if it is a limit on several goods of which the action adds to one.
    fn add_limit(&mut self, condition: &Condition, action: Action, start: &[Value]) {
        let Condition::Holds(Formula::Binary(op, sides)) = condition else { return };
        let (load, limit) = match (op, &**sides) {
            (Binary::Less | Binary::AtMost, [load, limit])
            | (Binary::Greater | Binary::AtLeast, [limit, load]) => (load, limit),
            _ => return,
        };
        let room = |value: &dyn Fn(VarId) -> Value| {
            limit.evaluate_with(&value).saturating_sub(load.evaluate_with(&value)) as f64
        };
        let (now, mut weights) = (room(&|var| start[var.index()]), Vec::new());
        condition.each_var(|good| {
            let more =
                |var: VarId| start[var.index()].saturating_add(ONE * Value::from(var == good));
            let weight = (now - room(&more)) / ONE as f64;
            weights.extend((weight > 0.0).then_some((good, weight)));
        });
        let added = |&(good, weight): &(VarId, f64)| match action.change_to(good) {
            Some(&Change::Shift(gain @ 1..)) => gain as f64 * weight,
            _ => 0.0,
        };
        let last: f64 = weights.iter().map(added).sum();
        let held: f64 = weights.iter().map(|(good, it)| start[good.index()] as f64 * it).sum();
        let is_strict = matches!(op, Binary::Less | Binary::Greater);
        let whole = now + held + if is_strict { 0.0 } else { last };
        if weights.len() > 1 && last > 0.0 && whole > 0.0 {
            self.shares.resize(start.len(), 0.0);
            for (good, weight) in weights {
                self.shares[good.index()] = self.shares[good.index()].max(weight / whole);
            }
        }
    }
}
