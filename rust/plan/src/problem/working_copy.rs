//! The working copy of a task, which shrinks before the search.

use super::action::{Action, Change};
use super::action_list::ActionList;
use super::rewrite::rewrite_goal;
use crate::meter::Meter;
use crate::{Condition, Cost, Formula, Task, Travel, Value, VarId, Variable};

/// What is left of a task. Projection renumbers its variables.
pub struct Problem<'task> {
    pub variables: Vec<Variable>,
    pub actions: ActionList,
    pub goal: Vec<Condition>,
    /// The traveller's location under the current numbering, and the table of journeys.
    pub travel: Option<(VarId, &'task Travel)>,
}

impl<'task> Problem<'task> {
    pub async fn new(task: &'task Task, meter: &Meter) -> Self {
        let mut actions = ActionList::with_room_for(task);
        for index in 0..task.operators.len() {
            actions.add(task, index);
            meter.spend(8).await;
        }
        Self {
            variables: task.variables.clone(),
            actions,
            goal: rewrite_goal(&task.goal),
            travel: task.travel.as_ref().map(|travel| (travel.var, travel)),
        }
    }

    pub fn drop_conditions(&mut self, is_needless: impl Fn(&Condition) -> bool) {
        self.goal.retain(|condition| !is_needless(condition));
        self.actions.retain_conditions(|condition| !is_needless(condition));
    }

    /// Keeps only the marked variables, so that states which differ in nothing that matters are one.
    pub fn project(&mut self, variables: &[bool]) {
        let mut count = 0;
        let number = |&is_kept: &bool| {
            count += u32::from(is_kept);
            is_kept.then(|| VarId(count - 1))
        };
        let renumbered: Vec<_> = variables.iter().map(number).collect();
        // A formula may still name a dropped variable, but only where its value changes nothing.
        let rewrite = |formula: &mut Formula| {
            let mut has_dropped = false;
            formula.each_var(&mut |var| has_dropped |= !variables[var.index()]);
            formula.renumber(&renumbered, &|var| self.variables[var.index()].start);
            if has_dropped {
                *formula = formula.substitute(&Formula::Var);
            }
        };
        let renumber = |condition: &mut Condition| match condition {
            Condition::Within(var, ..) | Condition::Differs(var, _) => {
                *var = renumbered[var.index()].expect("a tested variable is relevant");
            }
            Condition::Holds(formula) => rewrite(formula),
        };
        self.goal.iter_mut().for_each(renumber);
        self.actions.each_condition(renumber);
        self.actions.retain_changes(|(var, change)| {
            let Some(kept) = renumbered[var.index()] else { return false };
            *var = kept;
            if let Change::Compute(formula) = change {
                rewrite(formula);
            }
            true
        });
        let mut marks = variables.iter();
        self.variables.retain(|_| marks.next() == Some(&true));
        self.travel = self.travel.and_then(|(var, table)| Some((renumbered[var.index()]?, table)));
    }

    /// The cost of reaching each site from a state, if any can be reached.
    pub fn journeys(&self, state: &[Value]) -> Option<&'task [Cost]> {
        let (var, table) = self.travel?;
        table.costs_from(state[var.index()])
    }

    /// The site where the traveller is in a state, if it is at one.
    pub fn site_in(&self, state: &[Value]) -> Option<usize> {
        let (var, table) = self.travel?;
        table.sites.iter().position(|&site| site == state[var.index()])
    }

    /// The cost of getting from a site to where an action is done, if there is a way.
    pub fn journey(&self, from: Option<usize>, action: Action) -> Option<Cost> {
        let Some(to) = action.site else { return Some(0) };
        let (_, table) = self.travel?;
        Some(table.costs[from? * table.sites.len() + to])
    }

    pub fn start(&self) -> Vec<Value> {
        self.variables.iter().map(|variable| variable.start).collect()
    }

    pub fn is_goal(&self, state: &[Value]) -> bool {
        self.goal.iter().all(|condition| condition.holds(state))
    }

    /// The cost of an action with its journey, and the state after it, if it applies.
    pub fn advance(&self, action: usize, state: &[Value]) -> Option<(Cost, Vec<Value>)> {
        let action = self.actions.get(action);
        let journey = match action.site {
            Some(site) => self.journeys(state)?[site],
            None => 0,
        };
        action.conditions.iter().all(|condition| condition.holds(state)).then(|| {
            let mut next = state.to_vec();
            self.results(action, state).for_each(|(var, value)| next[var.index()] = value);
            (journey.saturating_add(action.cost), next)
        })
    }

    /// The values that an applicable action gives to the variables that it changes.
    pub fn results(&self, action: Action, state: &[Value]) -> impl Iterator<Item = (VarId, Value)> {
        action.changes.iter().map(move |(var, change)| {
            let result = match change {
                Change::Assign(value) => return (*var, *value),
                Change::Shift(by) => state[var.index()].saturating_add(*by),
                Change::Compute(formula) => formula.evaluate(state),
            };
            (*var, self.variables[var.index()].clamp(result))
        })
    }
}
