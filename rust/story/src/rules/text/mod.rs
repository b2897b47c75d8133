//! Lines of text with holes in them. `world::wording` puts them into words.

pub(super) mod calendar;
pub(super) mod engine_lines;
pub(super) mod export;
pub(super) mod grammar;
pub(super) mod language;
pub(super) mod line;
pub(super) mod nesting;
pub(super) mod part;
pub(super) mod phrase;
pub(super) mod syntax;
pub(super) mod translation;
