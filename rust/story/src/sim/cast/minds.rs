//! Every character's mind.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::table::{ByCharacter, OfCharacter};
use crate::mind::{Intention, Mind};
use crate::rules::{EntityId, Planner};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Minds {
    all: ByCharacter<Mind>,
    default_planner: Option<Planner>,
    /// Those who may have changed, where the rules read what characters know.
    #[serde(skip)]
    touched: Option<Vec<EntityId>>,
    /// Those who have learnt something, and have yet to draw their conclusions.
    #[serde(skip)]
    pub wiser: Vec<EntityId>,
}

impl OfCharacter for Mind {
    fn character(&self) -> EntityId {
        self.me()
    }
}

impl Minds {
    pub fn get(&self, who: EntityId) -> Option<&Mind> {
        self.all.get(who)
    }

    pub fn get_mut(&mut self, who: EntityId) -> Option<&mut Mind> {
        self.touch(who);
        self.all.get_mut(who)
    }

    fn touch(&mut self, who: EntityId) {
        self.touched.iter_mut().filter(|it| it.last() != Some(&who)).for_each(|it| it.push(who));
    }

    /// Has every mind count as changed, and notes changes from now on.
    pub fn watch(&mut self) {
        self.touched = Some(self.iter().map(Mind::me).collect());
    }

    pub fn take_touched(&mut self) -> Vec<EntityId> {
        self.touched.as_mut().map(std::mem::take).unwrap_or_default()
    }

    pub fn has(&self, who: EntityId) -> bool {
        self.get(who).is_some()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Mind> {
        self.all.iter()
    }

    pub fn intention(&self, who: EntityId) -> Option<&Intention> {
        self.get(who)?.intention()
    }

    pub fn add(&mut self, mut mind: Mind) {
        mind.set_default_planner(self.default_planner);
        self.put_back(Arc::new(mind));
    }

    pub fn put_back(&mut self, mind: Arc<Mind>) {
        self.touch(mind.me());
        self.all.insert(mind);
    }

    /// Takes a mind out, for good or to think on another thread.
    pub fn remove(&mut self, who: EntityId) -> Option<Arc<Mind>> {
        self.touch(who);
        self.all.remove(who)
    }

    pub fn set_default_planner(&mut self, planner: Option<Planner>) {
        self.default_planner = planner;
        self.all.iter_mut().for_each(|mind| mind.set_default_planner(planner));
    }

    pub fn refile(&mut self) {
        self.all.refile();
    }
}
