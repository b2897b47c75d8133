//! Operators in the form that analysis needs: no hidden conditions, and one change a variable.

use crate::{Condition, Cost, Formula, Value, VarId};

/// An operator whose conditions and changes all read the state before its journey.
#[derive(Clone, Copy)]
pub struct Action<'p> {
    /// Its index in [`crate::Task::operators`].
    pub operator: usize,
    pub cost: Cost,
    pub site: Option<usize>,
    /// Whether an effect moves the traveller, which may beat any journey.
    pub teleports: bool,
    /// Its own conditions, and those implied by ranges that do not clamp.
    pub conditions: &'p [Condition],
    /// Includes arriving at the site.
    pub changes: &'p [(VarId, Change)],
}

/// All that one action does to one variable. The result is clamped to the variable's range.
pub enum Change {
    /// Gives it a constant, which is already in range.
    Assign(Value),
    /// Adds a constant.
    Shift(Value),
    /// Gives it the value of a formula.
    Compute(Formula),
}

impl<'p> Action<'p> {
    pub fn change_to(self, var: VarId) -> Option<&'p Change> {
        self.changes.iter().find(|(changed, _)| *changed == var).map(|(_, change)| change)
    }

    /// The constant that it adds to a variable, or zero.
    pub fn gain_in(self, var: VarId) -> Value {
        if let Some(&Change::Shift(by)) = self.change_to(var) { by } else { 0 }
    }
}
