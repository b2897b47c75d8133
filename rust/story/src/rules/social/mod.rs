//! What passes between characters: news, lies, replies, advice, quests and arcs.

pub(super) mod advice;
pub(super) mod arc;
pub(super) mod news;
pub(super) mod noise;
pub(super) mod quest;
pub(super) mod reply;
