//! Tells Wagtongue's kinds of file from each other, and from everything else.

use std::fmt;

use wagtongue_story::{SAVE_SIGNATURE, root_element};

/// What a file is, going by its contents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// A save.
    Save,
    /// A game's own file, with a save somewhere inside it.
    WrappedSave,
    /// A storyworld, or a file that one includes.
    Storyworld,
    /// A character file.
    Character,
    /// The page that `wagtongue sweep` writes.
    Report,
    /// Whatever the user has opened and edited, or has said to replace.
    Any,
}

impl FileKind {
    /// The kind of a storyworld or character file, and nothing for any other.
    pub fn of_xml(bytes: &[u8]) -> Option<Self> {
        match root_element(bytes)?.to_lowercase().as_str() {
            "storyworld" => Some(Self::Storyworld),
            "agent" | "character" => Some(Self::Character),
            _ => None,
        }
    }

    /// Whether some contents are of this kind.
    pub fn describes(self, bytes: &[u8]) -> bool {
        let holds = |bytes: &[u8], part: &[u8]| bytes.windows(part.len()).any(|it| it == part);
        match self {
            Self::Save => bytes.starts_with(SAVE_SIGNATURE),
            Self::WrappedSave => holds(bytes, SAVE_SIGNATURE),
            Self::Storyworld | Self::Character => Self::of_xml(bytes) == Some(self),
            Self::Report => {
                bytes.starts_with(b"<!DOCTYPE html>") && holds(bytes, b"<title>Story health: ")
            }
            Self::Any => true,
        }
    }

    /// Another program's crash can leave a file empty, zeroed or cut short, with nothing to lose.
    pub(crate) fn may_replace(self, old: &[u8]) -> bool {
        old.iter().all(|&byte| byte == 0) || SAVE_SIGNATURE.starts_with(old) || self.describes(old)
    }
}

impl fmt::Display for FileKind {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Save | Self::WrappedSave => "a save",
            Self::Storyworld => "a storyworld",
            Self::Character => "a character file",
            Self::Report => "a sweep's page",
            Self::Any => "an ordinary file",
        })
    }
}
