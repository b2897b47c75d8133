//! Something for each character, indexed like the world's entities.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::rules::{EntityId, Id};

pub trait OfCharacter {
    fn character(&self) -> EntityId;
}

/// A copy shares each item until one of the two changes it, so a snapshot costs little.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ByCharacter<T>(Vec<Option<Arc<T>>>);

impl<T> Default for ByCharacter<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: OfCharacter + Clone> ByCharacter<T> {
    pub fn get(&self, id: EntityId) -> Option<&T> {
        self.0.get(id.index())?.as_deref().filter(|it| it.character() == id)
    }

    pub fn get_mut(&mut self, id: EntityId) -> Option<&mut T> {
        self.0.get_mut(id.index())?.as_mut().filter(|it| it.character() == id).map(Arc::make_mut)
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.0.iter().filter_map(Option::as_deref)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut().flatten().map(Arc::make_mut)
    }

    pub fn insert(&mut self, item: Arc<T>) {
        let index = item.character().index();
        self.0.resize_with(self.0.len().max(index + 1), || None);
        self.0[index] = Some(item);
    }

    pub fn remove(&mut self, id: EntityId) -> Option<Arc<T>> {
        self.0.get_mut(id.index())?.take_if(|it| it.character() == id)
    }

    /// Files everyone again, after their ids have changed.
    pub fn refile(&mut self) {
        std::mem::take(&mut self.0).into_iter().flatten().for_each(|item| self.insert(item));
    }
}
