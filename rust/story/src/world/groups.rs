//! Lists those who might be in a group, from an index where the group has a tie.

use super::World;
use crate::rules::{EntityId, Fact, Kind, Shape, Tie, TypeId};

impl World {
    /// Those of a type who have a tie to an entity, in order of id, and perhaps others of the type.
    /// `supposed` are the facts that the asker takes to be other than they are.
    pub(crate) fn candidates(
        &self,
        of: TypeId,
        tie: Option<(Tie, EntityId)>,
        supposed: impl Iterator<Item = Fact>,
    ) -> Vec<EntityId> {
        let Some((tie, mut tied)) = tie.and_then(|(tie, to)| Some((tie, self.tied(tie, to)?)))
        else {
            return self.all(of).to_vec();
        };
        tied.extend(supposed.filter_map(|fact| tie.member_in(fact)));
        tied.retain(|&id| self.entity(id).is_some() && self.is(id, of));
        tied.sort_unstable();
        tied.dedup();
        tied
    }

    fn tied(&self, tie: Tie, to: EntityId) -> Option<Vec<EntityId>> {
        let row = &self.rules.properties[tie.property];
        if tie.is_toward_member {
            let relations = self.entity(to).into_iter().flat_map(|it| it.relations());
            return Some(relations.filter(|it| it.0 == tie.property).map(|it| it.1).collect());
        }
        let is_listed = match (&row.shape, row.kind) {
            (Shape::Relation, _) => row.is_matched,
            (_, Kind::Entity(_)) => to != EntityId::NOBODY,
            _ => row.is_indexed,
        };
        is_listed.then(|| self.linked(tie.property, to).to_vec())
    }
}
