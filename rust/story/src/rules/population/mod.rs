//! What generated characters are made from.

pub(super) mod abilities;
pub(super) mod genes;
pub(super) mod names;
pub(super) mod settlement;
pub(super) mod stereotype;
