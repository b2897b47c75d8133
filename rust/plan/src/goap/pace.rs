//! How fast a number can be moved, and at what price.

use crate::Cost;

/// The best that any action does at moving a variable in one direction.
#[derive(Clone, Copy)]
pub struct Pace {
    longest_step: u64,
    least_cost: Cost,
    /// The cost and step of the action that pays least for each unit.
    best_rate: (Cost, u64),
}

impl Pace {
    pub const STILL: Self = Self { longest_step: 0, least_cost: Cost::MAX, best_rate: (1, 0) };

    pub fn include(&mut self, cost: Cost, step: u64) {
        if step == 0 {
            return;
        }
        self.longest_step = self.longest_step.max(step);
        self.least_cost = self.least_cost.min(cost);
        let (best_cost, best_step) = self.best_rate;
        if u128::from(cost) * u128::from(best_step) < u128::from(best_cost) * u128::from(step) {
            self.best_rate = (cost, step);
        }
    }

    pub fn is_still(self) -> bool {
        self.longest_step == 0
    }

    /// A lower bound on the cost of covering a distance. Some step must have been included.
    pub fn cost_of(self, distance: u64) -> Cost {
        if distance == 0 {
            return 0;
        }
        let by_count = distance.div_ceil(self.longest_step).saturating_mul(self.least_cost);
        let by_rate = distance.saturating_mul(self.best_rate.0).div_ceil(self.best_rate.1);
        by_count.max(by_rate)
    }
}
