//! Search over ground planning tasks. This crate knows nothing of characters.

mod arithmetic;
mod bits;
mod condition;
mod formula;
mod goap;
mod graphplan;
mod pddl;
mod replay;
mod strips;
mod task;

pub use arithmetic::{Binary, ONE, Unary, Value};
pub use goap::{Goap, Span, goap};
pub use graphplan::{Routes, graphplan};
pub use pddl::{MOST_PDDL_BYTES, PddlError, PddlFile, PddlTask, read_pddl};
pub use strips::{Inexpressible, Obstacle};
pub use task::{
    Condition, Cost, Effect, Formula, Operator, Outcome, Plan, Search, Task, Travel, VarId,
    Variable,
};
