//! Which actions could help with a wish, judged by the properties that they change.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::compile::Compiler;
use super::{Action, ActionId, Expr, Id, Kind, PropertyId, Rules, Shape};

/// The links from properties to actions and back.
#[derive(Debug, Default)]
pub(super) struct Dependencies {
    /// For each property, the actions that may change it.
    changed_by: Vec<Vec<ActionId>>,
    /// For each action, the properties that decide whether it can be done and what comes of it.
    reads: Vec<Vec<PropertyId>>,
}

/// All that relevance depends on: the properties that a wish reads, and an action that must be done.
pub(super) type Wish = (BTreeSet<PropertyId>, Option<ActionId>);

impl Dependencies {
    pub fn of(rules: &Rules) -> Self {
        let mut changed_by = vec![Vec::new(); rules.properties.count()];
        for (id, action) in rules.actions.iter() {
            for effect in action.conceivable_effects() {
                changed_by[effect.target.property.index()].push(id);
            }
        }
        let reads = rules.actions.iter().map(|(_, action)| rules.read_by(action)).collect();
        Self { changed_by, reads }
    }
}

impl Rules {
    /// Works back from a wish, through the actions that change what it reads.
    pub(crate) fn relevant_to(&self, wants: &Expr, to_do: Option<ActionId>) -> Vec<ActionId> {
        let Dependencies { changed_by, reads } = &self.dependencies;
        let (mut is_read, mut is_relevant) =
            (vec![false; changed_by.len()], vec![false; reads.len()]);
        let mut properties = Vec::from_iter(self.wish(wants, to_do).0);
        let mut actions = Vec::from_iter(to_do);
        while !(properties.is_empty() && actions.is_empty()) {
            for property in properties.drain(..).map(Id::index) {
                if !std::mem::replace(&mut is_read[property], true) {
                    actions.extend(&changed_by[property]);
                }
            }
            for action in actions.drain(..).map(Id::index) {
                if !std::mem::replace(&mut is_relevant[action], true) {
                    properties.extend(&reads[action]);
                }
            }
        }
        (0..reads.len()).filter(|&index| is_relevant[index]).map(ActionId::from_index).collect()
    }

    fn wish(&self, wants: &Expr, to_do: Option<ActionId>) -> Wish {
        let mut read = BTreeSet::from([PropertyId::PLACE]);
        self.add_reads(wants, &mut read);
        (read, to_do)
    }

    fn read_by(&self, action: &Action) -> Vec<PropertyId> {
        let mut read = BTreeSet::new();
        action.conditions().for_each(|condition| self.add_reads(condition, &mut read));
        for effect in action.conceivable_effects() {
            let parts = effect.when.iter().chain(&effect.target.ends[..]).chain([&effect.value]);
            parts.for_each(|part| self.add_reads(part, &mut read));
            // A limit that stops an action is a condition too.
            let target = &self.properties[effect.target.property];
            if target.kind == Kind::Number && !target.clamps {
                read.insert(effect.target.property);
            }
        }
        read.into_iter().collect()
    }

    fn add_reads(&self, expr: &Expr, read: &mut BTreeSet<PropertyId>) {
        expr.each_fact(|fact| {
            read.insert(match self.properties[fact.property].shape {
                Shape::Tally { link, .. } => link,
                _ => fact.property,
            });
            read.extend(self.properties[fact.property].twin.map(|(twin, _)| twin));
        });
    }
}

impl Compiler {
    /// Goals and quests that read the same properties share one list.
    pub(super) fn relevant_to(&mut self, wants: &Expr, to_do: Option<ActionId>) -> Arc<[ActionId]> {
        let known = self.relevant.entry(self.rules.wish(wants, to_do));
        Arc::clone(known.or_insert_with(|| self.rules.relevant_to(wants, to_do).into()))
    }

    /// The properties that a quest's routes turn on.
    pub(super) fn read_on_the_way(
        &mut self,
        wants: &Expr,
        to_do: Option<ActionId>,
    ) -> Arc<BTreeSet<PropertyId>> {
        let (relevant, rules) = (self.relevant_to(wants, to_do), &self.rules);
        let work_out = || {
            let mut reads = BTreeSet::from([PropertyId::ALIVE]);
            let conditions = relevant.iter().flat_map(|&id| rules.actions[id].conditions());
            conditions.chain([wants]).for_each(|expr| rules.add_reads(expr, &mut reads));
            reads.extend(relevant.iter().flat_map(|&id| rules.actions[id].changes()));
            reads.remove(&PropertyId::PLACE);
            Arc::new(reads)
        };
        Arc::clone(self.route_reads.entry(rules.wish(wants, to_do)).or_insert_with(work_out))
    }
}
