//! Which actions could help with a wish, judged by the properties that they change.

use std::collections::BTreeSet;
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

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

/// The actions that could help with a wish, in order of id. They are listed when first asked for,
/// since listing them for every goal would cost goals times actions.
#[derive(Debug)]
pub(crate) struct Relevant {
    wish: Wish,
    dependencies: Arc<Dependencies>,
    actions: OnceLock<Vec<ActionId>>,
}

impl Deref for Relevant {
    type Target = [ActionId];

    fn deref(&self) -> &[ActionId] {
        self.actions.get_or_init(|| self.dependencies.relevant_to(&self.wish))
    }
}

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

    /// Works back from a wish, through the actions that change what it reads.
    fn relevant_to(&self, (read, to_do): &Wish) -> Vec<ActionId> {
        let Self { changed_by, reads } = self;
        let (mut is_read, mut is_relevant) =
            (vec![false; changed_by.len()], vec![false; reads.len()]);
        let mut properties = Vec::from_iter(read.iter().copied());
        let mut actions = Vec::from_iter(*to_do);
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
}

impl Rules {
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
    pub(super) fn relevant_to(&mut self, wants: &Expr, to_do: Option<ActionId>) -> Arc<Relevant> {
        let (mut read, _) = self.rules.wish(wants, to_do);
        read.extend(to_do.iter().flat_map(|id| &self.rules.dependencies.reads[id.index()]));
        // An action that changes what is read is relevant anyway, so it need not set a list apart.
        let stands_apart =
            |id: &ActionId| !self.rules.actions[*id].changes().any(|it| read.contains(&it));
        let apart = to_do.filter(stands_apart);
        let known = self.relevant.entry((read, apart));
        Arc::clone(known.or_insert_with_key(|wish| {
            let dependencies = Arc::clone(&self.rules.dependencies);
            Arc::new(Relevant { wish: wish.clone(), dependencies, actions: OnceLock::new() })
        }))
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
