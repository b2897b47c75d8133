//! The actions of a problem, with no allocation for each one.

use super::action::{Action, Change};
use super::rewrite::Rewriter;
use crate::runs::{self, Run};
use crate::{Condition, Cost, Task, VarId};

pub struct ActionList {
    entries: Vec<Entry>,
    conditions: Vec<Condition>,
    changes: Vec<(VarId, Change)>,
}

/// An [`Action`] as it is stored.
struct Entry {
    operator: usize,
    cost: Cost,
    site: Option<usize>,
    teleports: bool,
    conditions: Run,
    changes: Run,
}

impl ActionList {
    pub fn with_room_for(task: &Task) -> Self {
        let conditions: usize = task.operators.iter().map(|it| it.conditions.len()).sum();
        let effects: usize = task.operators.iter().map(|it| it.effects.len()).sum();
        // An effect may imply a condition, and arriving is a change.
        Self {
            entries: Vec::with_capacity(task.operators.len()),
            conditions: Vec::with_capacity(conditions + effects),
            changes: Vec::with_capacity(effects + task.operators.len()),
        }
    }

    /// Adds one of a task's operators, unless it plainly never applies.
    pub fn add(&mut self, task: &Task, index: usize) {
        let Self { entries, conditions, changes } = self;
        let (first_condition, first_change) = (conditions.len(), changes.len());
        let operator = &task.operators[index];
        if (Rewriter { task, conditions, changes }).add(operator).is_none() {
            return;
        }
        let moves = |location| operator.effects.iter().any(|effect| effect.var() == location);
        entries.push(Entry {
            operator: index,
            cost: operator.cost,
            site: operator.site,
            teleports: task.travel.as_ref().is_some_and(|travel| moves(travel.var)),
            conditions: first_condition..conditions.len(),
            changes: first_change..changes.len(),
        });
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    pub fn get(&self, index: usize) -> Action<'_> {
        self.view(&self.entries[index])
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Action<'_>> {
        self.entries.iter().map(|entry| self.view(entry))
    }

    /// Keeps the actions that are marked, in order.
    pub fn keep(&mut self, marks: &[bool]) {
        let mut marks = marks.iter();
        self.entries.retain(|_| marks.next() == Some(&true));
    }

    pub fn each_condition(&mut self, mut visit: impl FnMut(&mut Condition)) {
        for entry in &self.entries {
            self.conditions[entry.conditions.clone()].iter_mut().for_each(&mut visit);
        }
    }

    /// Drops from every action the conditions for which `is_kept` says no.
    pub fn retain_conditions(&mut self, is_kept: impl Fn(&Condition) -> bool) {
        for entry in &mut self.entries {
            runs::retain(&mut self.conditions, &mut entry.conditions, |it| is_kept(it));
        }
    }

    /// The same for their changes, which it may also alter.
    pub fn retain_changes(&mut self, mut is_kept: impl FnMut(&mut (VarId, Change)) -> bool) {
        for entry in &mut self.entries {
            runs::retain(&mut self.changes, &mut entry.changes, &mut is_kept);
        }
    }

    #[inline(always)]
    fn view(&self, entry: &Entry) -> Action<'_> {
        Action {
            operator: entry.operator,
            cost: entry.cost,
            site: entry.site,
            teleports: entry.teleports,
            conditions: &self.conditions[entry.conditions.clone()],
            changes: &self.changes[entry.changes.clone()],
        }
    }
}
