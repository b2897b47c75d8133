//! What there is to notice in a look around.

use crate::rules::{EventKind, PropertyId, Rules, Topic, TypeId};

#[derive(Debug, Default)]
pub(crate) struct Sights {
    /// The private properties that can be seen, each with the family that has it.
    pub visible: Vec<(PropertyId, TypeId)>,
    /// Whether anyone reacts to what comes into sight, or goes out of it.
    pub minds_comings: bool,
}

impl Sights {
    pub(in crate::rules) fn of(rules: &Rules) -> Self {
        let visible = rules.properties.iter().filter(|(_, it)| it.visible && it.assumed.is_some());
        let is_heeded = |kind| rules.reactions_to(kind, Topic::None).next().is_some();
        Self {
            visible: visible.map(|(id, property)| (id, rules.family(property.owner))).collect(),
            minds_comings: is_heeded(EventKind::Spotted) || is_heeded(EventKind::LostSight),
        }
    }

    /// Whether objects are worth a look.
    pub fn include_objects(&self) -> bool {
        let has_objects = |family| ![TypeId::CHARACTER, TypeId::PLACE].contains(family);
        self.minds_comings || self.visible.iter().any(|(_, family)| has_objects(family))
    }
}
