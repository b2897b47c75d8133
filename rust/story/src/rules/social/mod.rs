//! What passes between characters, and the stories that come of it.

pub(super) mod advice;
pub(super) mod arc;
pub(super) mod bark;
pub(super) mod chains;
pub(super) mod director;
pub(super) mod ending;
pub(super) mod hearsay;
pub(super) mod inference;
pub(super) mod lie;
pub(super) mod measure;
pub(super) mod news;
pub(super) mod noise;
pub(super) mod objective;
pub(super) mod phrases;
pub(super) mod quest;
pub(super) mod reply;
pub(super) mod sights;
