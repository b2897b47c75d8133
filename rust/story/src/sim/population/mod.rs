//! Who and what is in the story: joining, settling, leaving and changing types.

mod admission;
mod departures;
mod fates;
mod joining;
mod repertoire;
mod retyping;
mod settlers;
mod vacancies;

pub use admission::join_declared;
pub use departures::{prune_departed, remove};
pub use fates::{create_pending, meet_fates, take_offstage};
pub use joining::Newcomer;
pub use joining::{is_named, join};
pub use repertoire::{set_actions, set_goals};
pub use retyping::{added_types, set_has_type, set_player, set_types};
pub use settlers::MOST_POPULATION;
pub use settlers::{populate, size};
