//! An entity's value for each property.

use std::ops::Index;
use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};

use crate::rules::{Id, Kind, PropertyId, Rules, TypeId, Value};

/// Either way, it is saved as a list with a value for each property.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "Vec<Value>")]
pub(super) enum OwnFacts {
    All(Box<[Value]>),
    /// Most properties are of characters, so a place or object keeps only those that it has been
    /// given, in order.
    Few {
        blank: Arc<Vec<Value>>,
        given: Box<[(PropertyId, Value)]>,
    },
}

impl OwnFacts {
    /// Every property at its default. A link on an entity that does not have it leads to nobody,
    /// since tallies would count it.
    pub fn new(rules: &Rules, types: &[TypeId]) -> Self {
        let mut facts = match types.contains(&TypeId::CHARACTER) {
            true => Self::All(rules.blank_facts[..].into()),
            false => Self::Few { blank: Arc::clone(&rules.blank_facts), given: Box::default() },
        };
        for (id, property) in rules.properties.iter() {
            if matches!(property.kind, Kind::Entity(_)) && types.contains(&property.owner) {
                facts.set(id, property.default);
            }
        }
        facts
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Value> {
        let count = match self {
            Self::All(all) => all.len(),
            Self::Few { blank, .. } => blank.len(),
        };
        (0..count).map(|index| self[PropertyId::from_index(index)])
    }

    pub fn set(&mut self, property: PropertyId, value: Value) {
        match self {
            Self::All(all) => all[property.index()] = value,
            Self::Few { blank, given } => match given.binary_search_by_key(&property, |it| it.0) {
                Ok(found) => given[found].1 = value,
                Err(_) if value == blank[property.index()] => {}
                Err(at) => {
                    *given = [&given[..at], &[(property, value)], &given[at..]].concat().into()
                }
            },
        }
    }
}

impl Index<PropertyId> for OwnFacts {
    type Output = Value;

    #[inline]
    fn index(&self, property: PropertyId) -> &Value {
        match self {
            Self::All(all) => &all[property.index()],
            Self::Few { blank, given } => match given.iter().find(|it| it.0 >= property) {
                Some((found, value)) if *found == property => value,
                _ => &blank[property.index()],
            },
        }
    }
}

impl From<Vec<Value>> for OwnFacts {
    fn from(all: Vec<Value>) -> Self {
        Self::All(all.into())
    }
}

impl Serialize for OwnFacts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}
