//! All that a storyworld says of how things start. A save holds it, so that loading can tell what
//! an update has changed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Entity;
use crate::rules::{
    ActionId, Blueprint, EntityId, GoalId, Kind, Point, PropertyId, Rules, Start, StereotypeId,
    TypeId, Value,
};
use crate::source::folded;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Baseline {
    pub(super) defaults: BTreeMap<PropertyId, Statement>,
    goals: BTreeMap<GoalId, Takers>,
    actions: BTreeMap<ActionId, Takers>,
    declared: BTreeMap<EntityId, Authored>,
    stereotypes: BTreeMap<StereotypeId, Authored>,
}

/// Who has a goal or an action, unless they list their own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Takers {
    by: Vec<TypeId>,
    granted: Vec<EntityId>,
}

/// What is said of one entity or stereotype.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Authored {
    pub name: Option<String>,
    pub point: Option<Point>,
    pub types: Vec<TypeId>,
    /// By property and, for a relation, the id of its other end.
    pub starts: BTreeMap<(PropertyId, String), Statement>,
    goals: Option<Vec<GoalId>>,
    actions: Option<Vec<ActionId>>,
}

/// A [`Start`], without where it was written.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Statement {
    Between(Value, Value),
    Link(EntityId),
    Any(TypeId),
    Random(TypeId),
    Count(usize),
    Listed(Vec<EntityId>),
}

/// The goals and actions that a storyworld gives a character.
pub(crate) struct Repertoire {
    pub goals: Vec<GoalId>,
    pub actions: Vec<ActionId>,
}

impl Statement {
    pub fn of(rules: &Rules, property: PropertyId, start: &Start) -> Self {
        match *start {
            Start::Between(to, _) if matches!(rules.properties[property].kind, Kind::Entity(_)) => {
                Self::Link(EntityId::from_value(to))
            }
            Start::Between(least, most) => Self::Between(least, most),
            Start::Toward(_, value) => Self::Between(value, value),
            Start::Any(of) => Self::Any(of),
            Start::Random(of) => Self::Random(of),
            Start::Count(count, _) | Start::UpTo(count) => Self::Count(count),
            Start::Listed(ref listed) => Self::Listed(listed.iter().map(|(_, id)| *id).collect()),
        }
    }
}

impl Authored {
    fn of(rules: &Rules, blueprint: &Blueprint, point: Option<Point>) -> Self {
        let Blueprint { name, mut types, starts, goals, actions, .. } = blueprint.clone();
        types.sort();
        types.dedup();
        let statement = |(property, start): &(PropertyId, Start)| {
            let toward = start.toward().map(folded).unwrap_or_default();
            ((*property, toward), Statement::of(rules, *property, start))
        };
        Self { name, point, types, starts: starts.iter().map(statement).collect(), goals, actions }
    }
}

impl Baseline {
    pub fn of(rules: &Rules) -> Self {
        let default = |id, value| Statement::of(rules, id, &Start::Between(value, value));
        let takers =
            |by: &[TypeId], granted: &[EntityId]| Takers { by: by.into(), granted: granted.into() };
        let (declared, stereotypes) = (rules.declared.iter(), rules.stereotypes.iter());
        Self {
            defaults: rules
                .properties
                .iter()
                .map(|(id, row)| (id, default(id, row.default)))
                .collect(),
            goals: rules.goals.iter().map(|(id, row)| (id, takers(&row.by, &[]))).collect(),
            actions: rules
                .actions
                .iter()
                .map(|(id, row)| (id, takers(&row.by, &row.granted)))
                .collect(),
            declared: declared
                .map(|(id, row)| (id, Authored::of(rules, row.authored(), row.point)))
                .collect(),
            stereotypes: stereotypes
                .map(|(id, row)| (id, Authored::of(rules, &row.blueprint, None)))
                .collect(),
        }
    }

    /// The same, as if it had only some of its rules. It stands in for that of a save which has none.
    pub fn with_only(
        &self,
        properties: &[Option<PropertyId>],
        types: &[Option<TypeId>],
        goals: &[Option<GoalId>],
        actions: &[Option<ActionId>],
    ) -> Self {
        let mut then = self.clone();
        then.defaults.retain(|id, _| properties.contains(&Some(*id)));
        then.goals.retain(|id, _| goals.contains(&Some(*id)));
        then.actions.retain(|id, _| actions.contains(&Some(*id)));
        for authored in then.declared.values_mut().chain(then.stereotypes.values_mut()) {
            authored.types.retain(|id| types.contains(&Some(*id)));
            authored.starts.retain(|(id, _), _| then.defaults.contains_key(id));
            authored.goals.iter_mut().for_each(|own| own.retain(|id| then.goals.contains_key(id)));
            authored
                .actions
                .iter_mut()
                .for_each(|own| own.retain(|id| then.actions.contains_key(id)));
        }
        then
    }

    pub fn has_goal(&self, id: GoalId) -> bool {
        self.goals.contains_key(&id)
    }

    /// What is said of an entity, or of its stereotype. Of one that has been dropped from the
    /// storyworld, what `earlier` said still stands.
    pub(super) fn authored<'a>(
        &'a self,
        id: EntityId,
        stereotype: Option<StereotypeId>,
        earlier: &'a Self,
    ) -> Option<&'a Authored> {
        let own = self.declared.get(&id).or_else(|| earlier.declared.get(&id));
        own.or_else(|| self.stereotypes.get(&stereotype?))
    }

    pub fn repertoire(&self, entity: &Entity, earlier: &Self) -> Repertoire {
        fn usual<I: Copy>(
            all: &BTreeMap<I, Takers>,
            listed: Option<&Vec<I>>,
            entity: &Entity,
        ) -> Vec<I> {
            let suits = |Takers { by, granted }: &Takers| {
                by.iter().any(|of| entity.types.contains(of)) || granted.contains(&entity.id)
            };
            let suitable =
                || all.iter().filter(|(_, takers)| suits(takers)).map(|(id, _)| *id).collect();
            listed.cloned().unwrap_or_else(suitable)
        }
        let authored = self.authored(entity.id, entity.stereotype, earlier);
        Repertoire {
            goals: usual(&self.goals, authored.and_then(|it| it.goals.as_ref()), entity),
            actions: usual(&self.actions, authored.and_then(|it| it.actions.as_ref()), entity),
        }
    }
}
