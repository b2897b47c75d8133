//! Lines of text with holes in them.

pub(super) mod line;
pub(super) mod nesting;
