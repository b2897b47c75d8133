//! Rules of one kind, found by id or by name.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;

use crate::rules::model::ids::Id;
use crate::source::{Problem, Text, folded, unknown};

/// A list that only grows, so that ids stay valid. Names are matched in any letter case.
#[derive(Debug)]
pub struct Table<I, T> {
    rows: Vec<(String, T)>,
    by_name: FxHashMap<String, usize>,
    id: PhantomData<I>,
}

impl<I, T> Default for Table<I, T> {
    fn default() -> Self {
        Self { rows: Vec::new(), by_name: FxHashMap::default(), id: PhantomData }
    }
}

impl<I: Id, T> Table<I, T> {
    pub(in crate::rules) fn push(&mut self, name: &str, row: T) -> I {
        let id = self.next_id();
        self.alias(name, id);
        self.rows.push((folded(name), row));
        id
    }

    /// Adds a second name, unless it is taken.
    pub(in crate::rules) fn alias(&mut self, name: &str, id: I) {
        self.by_name.entry(folded(name)).or_insert(id.index());
    }

    pub(in crate::rules) fn next_id(&self) -> I {
        I::from_index(self.rows.len())
    }

    /// The id of a name.
    pub fn find(&self, name: &str) -> Option<I> {
        let found = self.by_name.get(name).or_else(|| self.by_name.get(&folded(name)));
        found.map(|&index| I::from_index(index))
    }

    /// The id of a name, or a message that calls it an unknown `what` and suggests another.
    pub fn lookup(&self, what: &str, name: &str) -> Result<I, String> {
        self.find(name).ok_or_else(|| unknown(what, name, self.names()))
    }

    /// The ids of several names, in order of id and without repeats.
    pub(crate) fn lookup_all(&self, what: &str, names: &[&str]) -> Result<Vec<I>, String> {
        let mut ids =
            names.iter().map(|name| self.lookup(what, name)).collect::<Result<Vec<_>, _>>()?;
        ids.sort_by_key(|id| id.index());
        ids.dedup_by_key(|id| id.index());
        Ok(ids)
    }

    pub(crate) fn resolve(&self, what: &str, name: &Text) -> Result<I, Problem> {
        self.lookup(what, name).map_err(|message| Problem::in_text(name, message))
    }

    /// The name of an id, in lower case.
    pub fn name(&self, id: I) -> &str {
        &self.rows[id.index()].0
    }

    /// Every name, in order of declaration.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.rows.iter().map(|(name, _)| name.as_str())
    }

    /// Every row, in order of declaration.
    pub fn iter(&self) -> impl Iterator<Item = (I, &T)> {
        self.rows.iter().enumerate().map(|(index, (_, row))| (I::from_index(index), row))
    }

    /// The row of an id that may belong to something else.
    pub fn get(&self, id: I) -> Option<&T> {
        self.rows.get(id.index()).map(|(_, row)| row)
    }

    /// How many rows there are.
    pub fn count(&self) -> usize {
        self.rows.len()
    }
}

impl<I: Id, T> Index<I> for Table<I, T> {
    type Output = T;

    fn index(&self, id: I) -> &T {
        &self.rows[id.index()].1
    }
}

impl<I: Id, T> IndexMut<I> for Table<I, T> {
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.rows[id.index()].1
    }
}
