//! Resources that write rules in the inspector. Each stands for an element of a storyworld, and
//! each of its properties for the attribute or child of the same name.

mod classes;
#[allow(dead_code, reason = "the build script reads the rest")]
mod fields;
mod in_force;
mod transcript;
mod wording;

use wagtongue_story::schema;

pub use fields::Content;
pub use in_force::set_in_force;
pub use transcript::{Transcript, fields_of};
