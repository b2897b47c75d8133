//! The one expression language, for conditions, effects, costs, scores and the holes in text.

mod call;
mod conservation;
mod evaluate;
mod lexer;
mod net;
mod parser;
mod scope;
mod slips;
mod slots;
mod tree;

pub(super) use call::{Define, is_function};
pub(super) use lexer::is_name;
pub(super) use net::{LARGEST_NET, Net};
pub(super) use parser::RESERVED;
pub(crate) use scope::Scope;
pub(crate) use slots::Slots;
pub use tree::Kind;
pub(crate) use tree::{Assignment, Change, Expr, FactExpr, View};
