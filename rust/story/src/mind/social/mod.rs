//! How a character deals with others: what it agrees to, does for them, and tells them.

mod consent;
mod errands;
mod lying;
pub(super) mod orientation;
mod telling;

pub(super) use errands::{Errand, Sent};
pub(crate) use telling::{Occasion, Telling};
