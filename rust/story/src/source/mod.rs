//! What an author wrote, as plain data with positions. XML and the inspector both fill it.

mod draft;
mod element;
mod encoding;
mod files;
mod items;
pub(crate) mod limits;
mod location;
mod markup;
mod names;
mod problem;
mod refine;
mod root;
mod script;
mod sheet;
mod storyworld;
mod suggestion;
mod table;
mod text;
mod xml;

pub use draft::{Draft, Page};
pub use element::Element;
pub use files::{
    DEFAULT_STORYWORLD, Files, NoFiles, built_in_storyworlds, built_in_translation, is_built_in,
    read_text, why_unread,
};
pub(crate) use files::{built_in_folder, reserved_names};
pub use limits::{MOST_BYTES, MOST_ENTITIES};
pub use markup::{Edit, Markup, Spot};
pub use names::folded;
pub(crate) use names::{bare_name, same_name};
pub use problem::{Problem, Problems};
pub(crate) use refine::write_out_refinements;
pub use root::root_element;
pub use script::Script;
pub(crate) use script::{Cue, Verb};
pub use sheet::{Setting, Sheet};
pub use storyworld::{Document, Storyworld};
pub use suggestion::unknown;
pub use table::table_files;
pub use text::{Position, Text};
