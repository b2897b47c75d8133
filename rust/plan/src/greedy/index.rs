//! Which actions need each condition, and which change each variable.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::problem::{Action, Change, Problem, Span};
use crate::{Condition, Value, VarId};

type List = SmallVec<[usize; 4]>;

/// Something that an action uses up, and cannot do without.
#[derive(Clone, Copy)]
pub struct Input {
    pub var: VarId,
    /// What one use takes.
    pub amount: Value,
    /// The least that may be left after a use.
    pub floor: Value,
}

#[derive(Clone, Default)]
pub struct VarIndex {
    pub changers: List,
    /// The same, sorted into those that assign each value and the rest.
    setters: FxHashMap<Value, List>,
    movers: List,
    /// The conditions that ask for one value.
    pub exact: FxHashMap<Value, usize>,
    /// Every condition that reads it, and those of them that are not in `exact`.
    pub readers: List,
    pub loose_readers: List,
    /// Whether it is added to, and so has amounts between its values.
    pub is_quantity: bool,
    /// The most that one action adds.
    pub largest_gain: Value,
    /// The most that one action adds or takes away.
    pub largest_step: u64,
}

#[derive(Default)]
pub struct ActionIndex {
    /// Positions in [`Index::conditions`].
    pub needs: List,
    pub inputs: SmallVec<[Input; 2]>,
    /// Whether it breaks one of its own conditions, as felling a tree does.
    pub is_single_use: bool,
}

pub struct Index<'p> {
    /// Each distinct condition once.
    pub conditions: Vec<&'p Condition>,
    numbers: FxHashMap<&'p Condition, usize>,
    /// For each condition, the actions that need it.
    pub needers: Vec<List>,
    pub actions: Vec<ActionIndex>,
    pub variables: Vec<VarIndex>,
    /// Whether some action's yield depends on another variable.
    pub has_yields: bool,
}

impl<'p> Index<'p> {
    pub fn new(problem: &'p Problem, spans: &[Span]) -> Self {
        let mut index = Self {
            conditions: Vec::new(),
            numbers: FxHashMap::default(),
            needers: Vec::new(),
            actions: Vec::with_capacity(problem.actions.len()),
            variables: vec![VarIndex::default(); problem.variables.len()],
            has_yields: false,
        };
        problem.goal.iter().for_each(|condition| _ = index.add_condition(condition));
        problem.actions.iter().for_each(|action| index.add_action(action, spans));
        index
    }

    /// The position of a condition that the goal or an action asks for.
    pub fn number_of(&self, condition: &Condition) -> Option<usize> {
        self.numbers.get(condition).copied()
    }

    /// The actions that may bring a want nearer, in order. A place whose number is nearer to the
    /// one wanted is no nearer.
    pub fn actions_for(&self, want: &Condition) -> Vec<usize> {
        let mut actions = Vec::new();
        match *want {
            Condition::Within(var, low, high) if low == high => {
                let VarIndex { setters, movers, .. } = &self.variables[var.index()];
                actions.extend(setters.get(&low).into_iter().flatten().chain(movers));
            }
            _ => want.each_var(|var| actions.extend(&self.variables[var.index()].changers)),
        }
        actions.sort_unstable();
        actions.dedup();
        actions
    }

    fn add_action(&mut self, action: Action<'p>, spans: &[Span]) {
        let (number, mut entry) = (self.actions.len(), ActionIndex::default());
        for condition in action.conditions {
            let need = self.add_condition(condition);
            if !entry.needs.contains(&need) {
                entry.needs.push(need);
                self.needers[need].push(number);
            }
            match (condition, condition.var().and_then(|var| action.change_to(var))) {
                (_, Some(&Change::Assign(value))) => {
                    entry.is_single_use |= !condition.accepts(value)
                }
                (&Condition::Within(var, low, _), Some(&Change::Shift(by)))
                    if by < 0 && low > Value::MIN =>
                {
                    let (amount, floor) = (by.saturating_neg(), low.saturating_add(by));
                    entry.inputs.push(Input { var, amount, floor });
                }
                _ => {}
            }
        }
        for (var, change) in action.changes {
            let changed = &mut self.variables[var.index()];
            changed.changers.push(number);
            match change {
                Change::Assign(value) => changed.setters.entry(*value).or_default().push(number),
                _ => changed.movers.push(number),
            }
            match change {
                Change::Assign(_) => {}
                Change::Shift(by) => {
                    changed.is_quantity = true;
                    changed.largest_gain = changed.largest_gain.max(*by);
                    changed.largest_step = changed.largest_step.max(by.unsigned_abs());
                }
                Change::Compute(formula) => {
                    changed.is_quantity |= Span::drift(*var, change, spans).is_some();
                    formula.each_var(&mut |read| self.has_yields |= read != *var);
                }
            }
        }
        self.actions.push(entry);
    }

    fn add_condition(&mut self, condition: &'p Condition) -> usize {
        let number = *self.numbers.entry(condition).or_insert(self.conditions.len());
        if number == self.conditions.len() {
            self.conditions.push(condition);
            self.needers.push(List::new());
            condition.each_var(|var| {
                let read = &mut self.variables[var.index()];
                if read.readers.last() == Some(&number) {
                    return;
                }
                read.readers.push(number);
                match *condition {
                    Condition::Within(_, low, high) if low == high => {
                        read.exact.insert(low, number);
                    }
                    _ => read.loose_readers.push(number),
                }
            });
        }
        number
    }
}
