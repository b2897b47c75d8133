//! Most goals take one step. What that step costs bounds the search for anything cheaper.

use crate::{Condition, Cost, Effect, Formula, Operator, Task, Value, VarId};

/// The cheapest plan of one step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SingleStep {
    /// An index into [`Task::operators`].
    pub step: usize,
    /// Its cost, with its journey.
    pub cost: Cost,
    /// A cheaper plan spends less than this on operators that the task lacks. At zero there is no
    /// cheaper plan.
    pub slack: Cost,
    /// The task's operators that a cheaper plan could hold, in order.
    pub rivals: Vec<usize>,
}

impl Task {
    /// Every plan must change `landmark`, and the task must hold every operator that could change
    /// it for the better. Only journeys from the start are read.
    pub fn cheapest_single_step(&self, landmark: VarId) -> Option<SingleStep> {
        let mut priced: Vec<_> = self.operators.iter().map(|it| self.price(it)).zip(0..).collect();
        priced.sort_unstable();
        let &(cost, step) = priced.iter().find(|&&(_, step)| self.replay(&[step]).is_some())?;
        let mut rivals: Vec<_> = priced.iter().filter(|it| it.0 < cost).map(|it| it.1).collect();
        rivals.sort_unstable();
        let slack = cost.saturating_sub(self.least_cost_of(landmark));
        Some(SingleStep { step, cost, slack, rivals })
    }

    /// What an operator costs as the first step. No plan that holds it costs less.
    fn price(&self, operator: &Operator) -> Cost {
        operator.cost.saturating_add(self.first_journey(operator))
    }

    fn first_journey(&self, operator: &Operator) -> Cost {
        let travel = self.travel.as_ref();
        let journeys = travel.and_then(|it| it.costs_from(self.variables[it.var.index()].start));
        operator.site.zip(journeys).map_or(0, |(site, costs)| costs[site])
    }

    /// The least that any plan spends on the operators that change a variable, and on getting there.
    fn least_cost_of(&self, var: VarId) -> Cost {
        let start = self.variables[var.index()].start;
        let gap = self.goal.iter().find_map(|condition| match *condition {
            Condition::Within(tested, least, _) if tested == var && start < least => {
                Some(least.abs_diff(start))
            }
            _ => None,
        });
        let (mut at_once, mut by_bits, mut nearest) = (Cost::MAX, Cost::MAX, Cost::MAX);
        for operator in self.operators.iter().filter(|it| it.effects.iter().any(|e| e.var() == var))
        {
            match gap.zip(gain(operator, var)) {
                Some((_, ..=0)) => {}
                Some((gap, gain)) if gain.unsigned_abs() < gap => {
                    by_bits = by_bits.min(operator.cost.saturating_mul(gap) / gain.unsigned_abs());
                    nearest = nearest.min(self.first_journey(operator));
                }
                _ => at_once = at_once.min(self.price(operator)),
            }
        }
        at_once.min(by_bits.saturating_add(nearest))
    }
}

/// What an operator adds to a variable, if that is the same in every state.
fn gain(operator: &Operator, var: VarId) -> Option<Value> {
    let mut own = operator.effects.iter().filter(|effect| effect.var() == var);
    own.try_fold(0, |sum: Value, effect| match effect {
        Effect::Add(_, Formula::Constant(by)) => sum.checked_add(*by),
        _ => None,
    })
}
