//! Stretches of ground with coordinates of their own: a street, an interior, a floor.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::source::folded;

/// Stands for a zone's name. It is worked out from the name alone, so a scene, a storyworld and a
/// save agree on it with no table to share. The default is outdoors.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct Zone(u32);

impl Zone {
    /// Where everything is that has been given no zone.
    pub const OUTDOORS: Self = Self(0);

    /// The zone of a name. The empty name is outdoors.
    pub const fn named(name: &str) -> Self {
        let (mut hash, mut bytes) = (0_u32, name.as_bytes());
        while let [byte, rest @ ..] = bytes {
            (hash, bytes) = ((hash ^ *byte as u32).wrapping_mul(0x0100_0193), rest);
        }
        Self(hash)
    }
}

/// The name of each zone that has been heard of.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct ZoneNames(BTreeMap<Zone, String>);

impl ZoneNames {
    /// Refuses a name that could not be told from another.
    pub fn add(&mut self, name: &str) -> Result<Zone, String> {
        let zone = Zone::named(name);
        match self.of(zone) {
            Some(known) if known == name => {}
            Some(known) => {
                return Err(format!("the zones `{name}` and `{known}` clash; rename one of them"));
            }
            None => _ = self.0.insert(zone, name.to_owned()),
        }
        Ok(zone)
    }

    pub fn add_all(&mut self, others: &Self) {
        self.0.extend(others.0.clone());
    }

    pub fn of(&self, zone: Zone) -> Option<&str> {
        self.0.get(&zone).map(String::as_str).or((zone == Zone::OUTDOORS).then_some(""))
    }

    pub fn all(&self) -> impl Iterator<Item = &str> {
        self.0.values().map(String::as_str)
    }

    /// Another zone whose name differs from this one only in letter case.
    pub fn lookalike(&self, name: &str) -> Option<&str> {
        self.all().find(|known| *known != name && folded(known) == folded(name))
    }
}
