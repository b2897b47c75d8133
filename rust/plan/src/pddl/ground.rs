//! Grounding by reachability: only actions that could apply if nothing were ever deleted.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::action::Schema;
use super::domain::Domain;
use super::join::{Atoms, Join, MOST_MATCHES};
use super::literal::{Atom, Conjunction};
use super::problem::Problem;
use super::{PddlTask, Reading};
use crate::{Condition, Cost, Effect, Formula, Operator, Task, VarId, Variable};

const MOST_ACTIONS: usize = 100_000;
/// How many preconditions and effects all ground actions may have between them.
const MOST_LITERALS: usize = 2_000_000;

pub fn ground(domain: &Domain, problem: &Problem) -> Reading<PddlTask> {
    let mut changes = vec![false; domain.vocabulary.predicates.count()];
    for action in 0..domain.actions.count() {
        let effects = &domain.actions[action].effects;
        effects.adds.iter().chain(&effects.deletes).for_each(|atom| changes[atom.symbol] = true);
    }
    let mut grounder = Grounder {
        domain,
        problem,
        changes,
        atoms: Atoms::default(),
        actions: BTreeMap::new(),
        literals: 0,
        matches_left: MOST_MATCHES,
    };
    problem.start.iter().for_each(|atom| grounder.atoms.insert(atom.clone()));
    let start_count = grounder.atoms.all.len();
    grounder.explore()?;
    Ok(grounder.task(start_count))
}

struct Grounder<'files> {
    domain: &'files Domain,
    problem: &'files Problem,
    /// For each predicate, whether any action changes it.
    changes: Vec<bool>,
    atoms: Atoms,
    /// The cost of each action with each list of arguments.
    actions: BTreeMap<(usize, Vec<usize>), Cost>,
    literals: usize,
    matches_left: u32,
}

impl Grounder<'_> {
    /// Takes each atom in turn, and grounds the actions for which it was the last one missing.
    fn explore(&mut self) -> Reading<()> {
        let Domain { vocabulary, actions, .. } = self.domain;
        let mut members = FxHashMap::default();
        let types_of = |action: usize| {
            let parameters = &actions[action].parameters;
            (0..parameters.count()).map(move |parameter| &parameters[parameter])
        };
        for types in (0..actions.count()).flat_map(types_of) {
            let fits = |object: &usize| vocabulary.fits(&vocabulary.objects[*object], types);
            members
                .entry(types)
                .or_insert_with(|| Vec::from_iter((0..vocabulary.objects.count()).filter(fits)));
        }
        let objects_of = |action| types_of(action).map(|types| &members[types][..]).collect();
        let objects: Vec<Vec<_>> = (0..actions.count()).map(objects_of).collect();

        let mut watchers = vec![Vec::new(); self.changes.len()];
        for (action, objects) in objects.iter().enumerate() {
            let patterns = &actions[action].precondition.positive;
            for (pattern, atom) in patterns.iter().enumerate() {
                watchers[atom.symbol].push((action, pattern));
            }
            if patterns.is_empty() {
                self.instantiate(action, objects, |join| join.unconditionally())?;
            }
        }
        let mut next = 0;
        while let Some(atom) = self.atoms.all.get(next) {
            for &(action, pattern) in &watchers[atom.symbol] {
                self.instantiate(action, &objects[action], |join| join.around(pattern, next))?;
            }
            next += 1;
        }
        Ok(())
    }

    fn instantiate(
        &mut self,
        action: usize,
        objects: &[&[usize]],
        search: impl FnOnce(&mut Join) -> Option<()>,
    ) -> Reading<()> {
        let schema = &self.domain.actions[action];
        let Schema { precondition, effects, .. } = schema;
        let lists =
            [&precondition.positive, &precondition.negative, &effects.adds, &effects.deletes];
        let size: usize = lists.into_iter().map(Vec::len).sum();
        let mut added = Vec::new();
        let mut found = |arguments: &[usize]| {
            let is_stuck = |atom: &Atom| {
                !self.changes[atom.symbol] && self.atoms.number(&atom.ground(arguments)).is_some()
            };
            if precondition.equalities_hold(arguments)
                && !precondition.negative.iter().any(is_stuck)
                && let Some(cost) = cost(schema, arguments, self.problem)
                && self.actions.insert((action, arguments.to_vec()), cost).is_none()
            {
                self.literals += size;
                added.extend(effects.adds.iter().map(|atom| atom.ground(arguments)));
            }
            (self.actions.len() <= MOST_ACTIONS && self.literals <= MOST_LITERALS).then_some(())
        };
        let finished = search(&mut Join {
            atoms: &self.atoms,
            patterns: &precondition.positive,
            objects,
            matches_left: &mut self.matches_left,
            found: &mut found,
        });
        added.into_iter().for_each(|atom| self.atoms.insert(atom));
        finished.ok_or_else(|| {
            let limit = match self.matches_left {
                0 => format!("{MOST_MATCHES} matches"),
                _ if self.literals > MOST_LITERALS => format!("{MOST_LITERALS} preconditions and effects"),
                _ => format!("{MOST_ACTIONS} actions"),
            };
            let name = self.domain.actions.name(action);
            schema.at.mistake(format!("grounding `{name}` passes the limit of {limit}; use fewer objects, or narrower types"))
        })
    }

    /// The task, given that the first `start_count` atoms are those that hold at the start.
    fn task(&self, start_count: usize) -> PddlTask {
        let mut variables = Vec::new();
        let mut vars = vec![None; self.atoms.all.len()];
        for (number, atom) in self.atoms.all.iter().enumerate() {
            if self.changes[atom.symbol] {
                vars[number] = Some(VarId(variables.len() as u32));
                variables.push(Variable {
                    start: (number < start_count).into(),
                    min: 0,
                    max: 1,
                    clamps: false,
                });
            }
        }
        let (mut operators, mut names) = (Vec::new(), Vec::new());
        for ((action, arguments), &cost) in &self.actions {
            let Schema { precondition, effects, .. } = &self.domain.actions[*action];
            let set = |atom: &Atom, value| {
                let var = vars[self.atoms.number(&atom.ground(arguments))?]?;
                Some(Effect::Set(var, Formula::Constant(value)))
            };
            // Adds come last, so that an atom which is both deleted and added holds.
            let deletes = effects.deletes.iter().filter_map(|atom| set(atom, 0));
            let effects =
                deletes.chain(effects.adds.iter().filter_map(|atom| set(atom, 1))).collect();
            let conditions = self.conditions(precondition, arguments, &vars);
            operators.push(Operator { cost, site: None, conditions, effects });
            let objects =
                arguments.iter().map(|&object| self.domain.vocabulary.objects.name(object));
            let words: Vec<_> =
                [self.domain.actions.name(*action)].into_iter().chain(objects).collect();
            names.push(format!("({})", words.join(" ")));
        }
        let goal = self.conditions(&self.problem.goal, &[], &vars);
        let start_cost = self.problem.start_cost.filter(|_| self.problem.has_metric).unwrap_or(0);
        PddlTask { task: Task { variables, operators, goal, travel: None }, names, start_cost }
    }

    fn conditions(
        &self,
        all: &Conjunction,
        arguments: &[usize],
        vars: &[Option<VarId>],
    ) -> Vec<Condition> {
        let positive = all.positive.iter().map(|atom| (atom, true));
        let literals = positive.chain(all.negative.iter().map(|atom| (atom, false)));
        let condition = |(atom, wanted): (&Atom, bool)| {
            let number = self.atoms.number(&atom.ground(arguments));
            match number.and_then(|number| vars[number]) {
                Some(var) => Some(Condition::Within(var, wanted.into(), wanted.into())),
                // An atom with no variable holds always if it was reached, and otherwise never.
                None => (number.is_some() != wanted).then_some(Condition::NEVER),
            }
        };
        let unequal = (!all.equalities_hold(arguments)).then_some(Condition::NEVER);
        literals.filter_map(condition).chain(unequal).collect()
    }
}

/// As PDDL has it, an action whose cost has no value does not apply.
fn cost(schema: &Schema, arguments: &[usize], problem: &Problem) -> Option<Cost> {
    let prices = schema.effects.cost_functions.iter();
    let priced: Cost =
        prices.map(|atom| problem.prices.get(&atom.ground(arguments))).sum::<Option<_>>()?;
    Some(if problem.has_metric { schema.effects.fixed_cost + priced } else { 1 })
}
