//! Search over ground planning tasks. This crate knows nothing of characters.

mod arithmetic;
mod bits;
mod condition;
mod demand;
mod exact;
mod formula;
mod goap;
mod graphplan;
mod greedy;
mod meter;
mod pddl;
mod problem;
mod replay;
mod runs;
mod single_step;
mod steps;
mod strips;
mod task;

pub use arithmetic::{Binary, ONE, Unary, Value};
pub use exact::Exact;
pub use goap::{Goap, goap};
pub use graphplan::{Routes, graphplan};
pub use meter::{Job, Meter, NODE, Work};
pub use pddl::{MOST_PDDL_BYTES, PddlError, PddlFile, PddlTask, read_pddl};
pub use problem::{Span, Wish};
pub use single_step::SingleStep;
pub use steps::{Answer, Effort, find_steps, is_out_of_reach};
pub use strips::{Inexpressible, Obstacle};
pub use task::{
    Condition, Cost, Effect, Formula, Operator, Outcome, Plan, Search, Task, Travel, VarId,
    Variable,
};
