//! A task in the pruned form that every search starts from.

mod action;
mod action_list;
mod prune;
mod reach;
mod relevance;
mod rewrite;
mod span;
mod threats;
mod wish;
mod working_copy;

pub(crate) use action::{Action, Change};
pub(crate) use prune::{prune, prune_for_search};
pub use span::Span;
pub(crate) use threats::holds_throughout;
pub use wish::Wish;
pub(crate) use working_copy::Problem;
