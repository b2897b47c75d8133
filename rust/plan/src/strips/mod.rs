//! A pruned problem as plain STRIPS: facts, and rules that need, add and delete them.
//!
//! A fact says that a variable has one of some values. A range or a negation is therefore a single
//! fact, and only formulas have to be split into cases.

mod cases;

use rustc_hash::FxHashMap;

use crate::problem::{Change, Problem, Span};
use crate::{Value, VarId};
use cases::{Case, Splitter};

/// Why Graphplan cannot take a task.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} {obstacle}", operator.map_or("the goal".into(), |index| format!("operator {index}")))]
pub struct Inexpressible {
    /// The culprit, as an index into [`crate::Task::operators`], or nothing if it is the goal.
    pub operator: Option<usize>,
    /// What is wrong with it. Its text follows the culprit's name in a sentence.
    pub obstacle: Obstacle,
}

/// What a planning graph has no place for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Obstacle {
    /// Adding to a variable that matters to the goal.
    #[error("adds to or takes from a number that matters to the goal")]
    Arithmetic,
    /// A formula that splits into thousands of cases, or gives a variable hundreds of values.
    #[error("has a formula with too many cases to list")]
    TooManyCases,
}

/// That a variable has one of these values, which are sorted.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Fact {
    var: VarId,
    values: Vec<Value>,
}

impl Fact {
    pub fn holds(&self, state: &[Value]) -> bool {
        self.accepts(state[self.var.index()])
    }

    fn accepts(&self, value: Value) -> bool {
        self.values.binary_search(&value).is_ok()
    }
}

/// One case of an action. Its lists hold indexes into [`Strips::facts`].
pub struct Rule {
    /// An index into [`Problem::actions`].
    pub action: usize,
    pub needs: Vec<usize>,
    pub adds: Vec<usize>,
    pub deletes: Vec<usize>,
}

pub struct Strips {
    pub facts: Vec<Fact>,
    /// The cheapest come first.
    pub rules: Vec<Rule>,
    /// The goal holds where all the facts of any one of these sorted lists do.
    pub goals: Vec<Vec<usize>>,
}

impl Strips {
    pub fn new(problem: &Problem, spans: &[Span]) -> Result<Self, Inexpressible> {
        refuse_arithmetic(problem, spans)?;
        let mut splitter = Splitter::new(problem, spans);
        let mut cases = splitter.actions()?;
        cases.sort_by_key(|(action, _)| problem.actions.get(*action).cost);

        let mut facts = Vec::new();
        let mut numbers = FxHashMap::default();
        let mut facts_of_var = vec![Vec::new(); problem.variables.len()];
        let mut number_needs = |case: &Case| {
            let number = |(&var, values): (&VarId, &Vec<Value>)| {
                *numbers.entry(Fact { var, values: values.clone() }).or_insert_with_key(|fact| {
                    facts_of_var[var.index()].push(facts.len());
                    facts.push(fact.clone());
                    facts.len() - 1
                })
            };
            let mut needs: Vec<_> = case.needs.iter().map(number).collect();
            needs.sort_unstable();
            needs
        };
        let goals = splitter.goal()?.iter().map(&mut number_needs).collect();
        let needs: Vec<_> = cases.iter().map(|(_, case)| number_needs(case)).collect();

        let rules = cases.into_iter().zip(needs).map(|((action, case), needs)| {
            let mut rule = Rule { action, needs, adds: Vec::new(), deletes: Vec::new() };
            for (var, value) in case.assigns {
                for &fact in &facts_of_var[var.index()] {
                    let comes_true = facts[fact].accepts(value);
                    if comes_true { &mut rule.adds } else { &mut rule.deletes }.push(fact);
                }
            }
            rule
        });
        Ok(Self { rules: rules.collect(), facts, goals })
    }
}

fn refuse_arithmetic(problem: &Problem, spans: &[Span]) -> Result<(), Inexpressible> {
    let adds = |(var, change): &(VarId, Change)| {
        Span::drift(*var, change, spans).is_some_and(|drift| !drift.is_point())
    };
    match problem.actions.iter().find(|action| action.changes.iter().any(adds)) {
        Some(action) => {
            Err(Inexpressible { operator: Some(action.operator), obstacle: Obstacle::Arithmetic })
        }
        None => Ok(()),
    }
}
