//! Entities that effects are about to make, remove or change. The world only notes these, since a
//! character has a mind and a step too.

use serde::{Deserialize, Serialize};

use super::World;
use crate::rules::{
    Argument, Assignment, EntityId, Fact, Fate, Id, Kind, Phrase, TypeId, Value, View,
};

/// What one rule's effects have decided.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PendingFates {
    pub fates: Vec<(EntityId, Fate)>,
    /// The new values that concern an entity which is yet to be made.
    pub values: Vec<(Fact, Value)>,
}

/// The entities that some effects may create, each with its type.
pub(crate) fn created_by(
    effects: &[Assignment],
    view: &impl View,
    slots: &[Value],
) -> Vec<(EntityId, TypeId)> {
    let created = |effect: &Assignment| match effect.fate? {
        Fate::Create(of) => Some((effect.target.ends[0].entity(view, slots), of)),
        _ => None,
    };
    effects.iter().filter_map(created).collect()
}

impl Phrase {
    /// Puts entities that have been made in the place of the unborn ones that it names.
    pub(crate) fn rename(&mut self, made: &[(EntityId, EntityId)]) {
        for argument in self.arguments.iter_mut().filter(|_| !made.is_empty()) {
            match argument {
                Argument::Entity(id) => {
                    *id = made.iter().find(|(unborn, _)| unborn == id).map_or(*id, |it| it.1)
                }
                Argument::Phrase(inner) => inner.rename(made),
                _ => {}
            }
        }
    }
}

impl World {
    /// The type of an entity that is yet to be made.
    pub(crate) fn unborn_type(&self, id: EntityId) -> Option<TypeId> {
        id.unborn_type().filter(|&of| self.rules.types.get(of).is_some())
    }

    /// The entity beside which an unborn one will be made. Any other stands for itself.
    pub(crate) fn birthplace(&self, id: EntityId) -> EntityId {
        match id.is_unborn() {
            true => self.entities.get(id.index()).map(|origin| origin.id).unwrap_or_default(),
            false => id,
        }
    }

    /// Notes some fates. Gives the facts that cannot be written until they are carried out.
    pub(super) fn put_off(
        &mut self,
        fates: &[(EntityId, Fate)],
        values: &[(Fact, Value)],
    ) -> Vec<Fact> {
        if self.rules.created_types.is_empty() && fates.is_empty() {
            return Vec::new();
        }
        let must_wait = |&(fact, value): &(Fact, Value)| {
            let is_link = matches!(self.rules.properties[fact.property].kind, Kind::Entity(_));
            fact.subject.is_unborn()
                || fact.toward.is_unborn()
                || is_link && EntityId::from_value(value).is_unborn()
        };
        let values: Vec<_> = values.iter().copied().filter(must_wait).collect();
        let facts = values.iter().map(|(fact, _)| *fact).collect();
        if !(fates.is_empty() && values.is_empty()) {
            self.pending_fates.push(PendingFates { fates: fates.to_vec(), values });
        }
        facts
    }

    pub(crate) fn pending_fates(&mut self) -> &mut Vec<PendingFates> {
        &mut self.pending_fates
    }
}
