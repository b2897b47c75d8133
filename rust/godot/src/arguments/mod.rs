//! What a script's arguments stand for in one world. Reading them may have waiting nodes join.

pub mod entities;
pub mod facts;
pub mod rumours;
