//! The one expression language, for conditions, effects, costs, scores and the holes in text.

pub(super) mod account;
mod call;
pub(super) mod define;
mod direction;
pub(super) mod effects;
mod evaluate;
mod fate;
mod grounding;
mod group;
pub(super) mod knowledge;
mod lexer;
mod net;
mod parser;
pub(super) mod read;
mod scope;
mod slips;
mod slots;
mod tree;

pub(crate) use account::{Detail, RoleTypes};
pub(super) use call::{Define, is_function};
pub use direction::Way;
pub(crate) use fate::Fate;
pub(crate) use grounding::Grounder;
pub(crate) use group::{Members, Tie, Total};
pub(crate) use knowledge::{Accounts, Query, Reading};
pub(super) use net::{LARGEST_NET, Net};
pub(crate) use scope::Scope;
pub(crate) use slots::Slots;
pub use tree::Kind;
pub(crate) use tree::{Assignment, Change, Expr, FactExpr, View};
