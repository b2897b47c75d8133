//! The one expression language, for conditions, effects, costs, scores and the holes in text.

mod call;
pub(super) mod define;
mod direction;
pub(super) mod effects;
mod evaluate;
mod fate;
mod grounding;
mod group;
mod lexer;
mod net;
mod parser;
pub(super) mod read;
mod scope;
mod slips;
mod slots;
mod tree;

pub(super) use call::{Define, is_function};
pub use direction::Way;
pub(crate) use fate::Fate;
pub(crate) use grounding::Grounder;
pub(crate) use group::{Members, Tie, Total};
pub(super) use net::{LARGEST_NET, Net};
pub(crate) use scope::Scope;
pub(crate) use slots::Slots;
pub use tree::Kind;
pub(crate) use tree::{Assignment, Change, Expr, FactExpr, View};
