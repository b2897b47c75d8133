//! How much input is taken. Each is far above real use, and `docs/limits.md` lists them.

/// The size of the largest file that is read.
pub const MOST_BYTES: usize = 16 << 20;
/// All the files of one storyworld together, character files included.
pub(crate) const MOST_BYTES_IN_ALL: usize = 64 << 20;
pub(crate) const MOST_INCLUDES: usize = 256;
pub(crate) const MOST_NESTING: usize = 64;
/// The elements and attributes of one file.
pub(crate) const MOST_PARTS: usize = 500_000;
/// The attributes of an element, and the children of any but the root. Many are compared in pairs.
pub(crate) const MOST_PARTS_OF_ONE: usize = 1000;
/// The rules of one kind.
pub(crate) const MOST_RULES: usize = 10_000;
/// Types, and also properties, for each of which every entity has a value.
pub(crate) const MOST_TYPES_OR_PROPERTIES: usize = 1000;
/// The characters, places and objects that a storyworld declares.
pub(crate) const MOST_DECLARED: usize = 100_000;
/// The characters, places and objects in a world at once.
pub const MOST_ENTITIES: usize = 500_000;
