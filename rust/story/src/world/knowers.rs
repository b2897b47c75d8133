//! What each character knows, for rules that read it while they run on the truth.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::sync::Arc;

use super::World;
use crate::rules::{EntityId, Fact, Query, Value};

/// A copy of one character's knowledge.
pub(crate) trait Knower: Debug + Send + Sync + std::any::Any {
    fn recall(&self, world: &World, query: &Query, arguments: &[Value]) -> Value;
    fn belief(&self, world: &World, fact: Fact) -> Value;
}

/// It is empty unless the rules read knowledge. It is not saved.
#[derive(Clone, Debug, Default)]
pub(crate) struct Knowers(pub BTreeMap<EntityId, Arc<dyn Knower>>);

impl World {
    /// The answer to a question about what the first argument really knows.
    pub(super) fn recall(&self, query: &Query, arguments: &[Value]) -> Value {
        let knower = self.knowers.0.get(&EntityId::from_value(arguments[0]));
        knower.map_or(0, |it| it.recall(self, query, arguments))
    }

    /// What `toward` really takes a plain fact to be.
    pub(super) fn belief(&self, fact: Fact) -> Value {
        let row = &self.rules.properties[fact.property];
        let held =
            |knower: &Arc<dyn Knower>| knower.belief(self, Fact::of(fact.subject, fact.property));
        self.knowers.0.get(&fact.toward).map_or(row.assumed.unwrap_or(row.default), held)
    }
}
