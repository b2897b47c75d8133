//! A ground planning task, and what a search makes of it.

use serde::{Deserialize, Serialize};

use crate::{Binary, Unary, Value};

/// The cost of an operator, a journey or a plan.
pub type Cost = u64;

/// An index into [`Task::variables`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct VarId(pub u32);

/// A flag, location or number that operators may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Variable {
    /// Its value before the plan, from `min` to `max`.
    pub start: Value,
    /// The least value, or [`Value::MIN`] for no limit.
    pub min: Value,
    /// The greatest value, or [`Value::MAX`] for no limit.
    pub max: Value,
    /// Whether a result out of range is clamped. Otherwise the operator does not apply.
    pub clamps: bool,
}

/// A value computed from a state.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Formula {
    /// The same in every state.
    Constant(Value),
    /// The value of a variable.
    Var(VarId),
    /// An operation on one formula.
    Unary(Unary, Box<Formula>),
    /// An operation on two formulas.
    Binary(Binary, Box<[Formula; 2]>),
    /// The second formula if the first is not zero, and otherwise the third.
    If(Box<[Formula; 3]>),
}

/// Something that must hold in a state.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Condition {
    /// The variable lies from the first value to the second, both included.
    Within(VarId, Value, Value),
    /// The variable has any other value.
    Differs(VarId, Value),
    /// The formula is not zero. The other two forms guide the search better.
    Holds(Formula),
}

/// A change to one variable.
///
/// Every formula reads the state as it was before any of the operator's effects. Effects on one
/// variable accumulate in order, and its range is applied once, to the result.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Effect {
    /// Gives the variable a value.
    Set(VarId, Formula),
    /// Adds to the variable, saturating.
    Add(VarId, Formula),
}

/// One thing that can be done.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Operator {
    /// What it costs, travel aside. Zero is allowed.
    pub cost: Cost,
    /// Where it is done, as an index into [`Travel::sites`]. The journey comes first: conditions
    /// and effects see the traveller already there.
    pub site: Option<usize>,
    /// What must hold.
    pub conditions: Vec<Condition>,
    /// What changes.
    pub effects: Vec<Effect>,
}

/// The cost of getting about. Folding journeys into operators halves the depth of a search.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Travel {
    /// Holds the traveller's location. From a value that is not a site, no site can be reached.
    pub var: VarId,
    /// The distinct values of `var` that the table covers.
    pub sites: Vec<Value>,
    /// `costs[from * sites.len() + to]`. Staying is free, and no detour beats the direct way.
    pub costs: Vec<Cost>,
}

/// A start, a goal, and the means to get from one to the other.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Task {
    /// Everything that may change.
    pub variables: Vec<Variable>,
    /// Everything that can be done.
    pub operators: Vec<Operator>,
    /// What must hold at the end.
    pub goal: Vec<Condition>,
    /// Needed when any operator has a site.
    pub travel: Option<Travel>,
}

/// A way to reach the goal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    /// Indexes into [`Task::operators`], in the order of doing.
    pub steps: Vec<usize>,
    /// The cost of the steps and the journeys between them.
    pub cost: Cost,
}

/// What a search concluded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// A plan. From [`crate::goap`], no plan is cheaper.
    Found(Plan),
    /// No plan exists.
    Impossible,
    /// The node budget ran out first. A plan may exist.
    BudgetSpent,
}

/// A finished search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Search {
    /// What it concluded.
    pub outcome: Outcome,
    /// How many nodes it expanded.
    pub nodes: u32,
}
