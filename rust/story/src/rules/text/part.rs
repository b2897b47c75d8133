//! What a line is made of, once it has been read.

use serde::{Deserialize, Serialize};

/// The position of a hole's argument, and how the hole was written.
pub(crate) type Hole = (usize, String);

/// Saves hold these, so that a line that an update removes can still be told.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Part {
    Words(String),
    /// `{actor}`
    Hole(usize, String),
    /// `{actor:their}`. The first hole is what it is a form of.
    Form(String, Vec<Hole>),
    /// `{loot: one=coin | other=coins}`
    Choice(Hole, Vec<Branch>),
    /// `{shuffle: Hello | Good day}`
    Variants(Order, Vec<Branch>),
    /// `{list: {first} | {second}}`
    List(Vec<Branch>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Branch {
    /// In a choice, the branch is taken if any of these fits.
    pub keys: Vec<String>,
    #[serde(deserialize_with = "super::nesting::limited")]
    pub parts: Vec<Part>,
}

/// Which variant comes next.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "VariantOrder")]
pub(crate) enum Order {
    /// In turn, and round again.
    Cycle,
    /// Each once in every round, in an order of that round's own.
    Shuffle,
    /// In turn, and then nothing.
    Once,
    /// In turn, and then the last for ever.
    Sequence,
}

impl Part {
    fn branches(&self) -> &[Branch] {
        match self {
            Self::Choice(_, branches) | Self::Variants(_, branches) | Self::List(branches) => {
                branches
            }
            Self::Words(_) | Self::Hole(..) | Self::Form(..) => &[],
        }
    }

    /// Every hole in some parts, in any branch.
    pub fn holes(parts: &[Self]) -> Vec<(usize, &str)> {
        let mut holes = Vec::new();
        for part in parts {
            match part {
                Self::Hole(index, written) | Self::Choice((index, written), _) => {
                    holes.push((*index, written.as_str()));
                }
                Self::Form(_, all) => holes.extend(all.iter().map(|it| (it.0, it.1.as_str()))),
                Self::Words(_) | Self::Variants(..) | Self::List(_) => {}
            }
            holes.extend(part.branches().iter().flat_map(|branch| Self::holes(&branch.parts)));
        }
        holes
    }

    /// Whether they name a hole whatever it holds, with no case for it.
    pub fn always_name(parts: &[Self], hole: &str) -> bool {
        parts.iter().any(|part| match part {
            Self::Hole(_, written) => written == hole,
            Self::Form(_, holes) => holes.first().is_some_and(|(_, written)| written == hole),
            Self::Variants(_, all) => all.iter().any(|it| Self::always_name(&it.parts, hole)),
            Self::Words(_) | Self::Choice(..) | Self::List(_) => false,
        })
    }

    /// Whether there is more to them than holes and marks.
    pub fn have_letters(parts: &[Self]) -> bool {
        parts.iter().any(|part| {
            matches!(part, Self::Words(words) if words.contains(char::is_alphabetic))
                || part.branches().iter().any(|branch| Self::have_letters(&branch.parts))
        })
    }

    /// Whether the words depend on how often they have been said.
    pub fn vary(parts: &[Self]) -> bool {
        parts.iter().any(|part| {
            matches!(part, Self::Variants(..))
                || part.branches().iter().any(|branch| Self::vary(&branch.parts))
        })
    }
}
