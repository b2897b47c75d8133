//! A problem file: objects, a start, a goal and a metric.

use rustc_hash::{FxHashMap, FxHashSet};

use super::action::is_total_cost;
use super::domain::{Definition, Domain};
use super::literal::{Conjunction, GroundAtom, Scope, cost};
use super::syntax::{Form, Node};
use super::unsupported::refusal;
use super::vocabulary::Names;
use super::{Reading, together};
use crate::Cost;

/// `:length` is only a hint to a planner, which may pass over it.
const SECTIONS: [&str; 7] =
    [":domain", ":requirements", ":objects", ":init", ":goal", ":metric", ":length"];

#[derive(Default)]
pub struct Problem {
    /// The atoms that hold at the start.
    pub start: Vec<GroundAtom>,
    /// The values of the static functions.
    pub prices: FxHashMap<GroundAtom, Cost>,
    /// The value that `:init` gives `total-cost`.
    pub start_cost: Option<Cost>,
    pub goal: Conjunction,
    /// Without a metric, every action costs 1.
    pub has_metric: bool,
}

/// Reads a problem, and adds its objects to the domain's.
pub fn read(tree: &Node, domain: &mut Domain) -> Reading<Problem> {
    let file = Definition::read(tree, "problem", &SECTIONS)?;
    let required = |head: &str| {
        let missing = || tree.at.mistake(format!("the problem has no `({head} ...)`; add one"));
        file.section(head).ok_or_else(missing)
    };
    let [node] = required(":domain")?.exactly("(:domain NAME)")?;
    let (wanted, given) = (node.word("the domain's name")?, &domain.name);
    if wanted != given {
        return Err(node.at.mistake(format!(
            "this problem is for the domain `{wanted}`, but the domain file defines `{given}`"
        )));
    }
    domain.vocabulary.declare_objects(file.contents(":objects"))?;
    let scope = Scope { vocabulary: &domain.vocabulary, parameters: &Names::new("parameter") };
    let mut problem = Problem::default();
    let start = required(":init").and_then(|init| problem.read_start(init.rest, &scope));
    let goal = required(":goal").and_then(|goal| {
        problem.goal = scope.condition(&goal.exactly::<1>("(:goal (and ...))")?[0])?;
        Ok(())
    });
    together([start, goal])?;
    if let Some(metric) = file.section(":metric") {
        problem.has_metric = matches!(metric.rest, [direction, measure]
            if direction.as_word() == Some("minimize") && is_total_cost(measure));
        if !problem.has_metric {
            return Err(metric.at.mistake(
                "this `:metric` is not supported; write `(:metric minimize (total-cost))`",
            ));
        }
    }
    Ok(problem)
}

impl Problem {
    fn read_start(&mut self, nodes: &[Node], scope: &Scope) -> Reading<()> {
        let wanted = "an atom such as `(at ann home)`";
        let mut denied = Vec::new();
        together(nodes.iter().map(|node| {
            let form = node.form(wanted)?;
            match (form.head, form.rest) {
                ("=", _) => self.read_price(form, scope)?,
                ("not", [atom]) => {
                    denied.push((form.at, scope.predicate(atom.form(wanted)?)?.ground(&[])))
                }
                ("at", [_, literal]) if literal.as_word().is_none() => {
                    return Err(refusal(form.at, "`at` with a time", ":timed-initial-literals"));
                }
                _ => self.start.push(scope.predicate(form)?.ground(&[])),
            }
            Ok(())
        }))?;
        let asserted: FxHashSet<_> = self.start.iter().collect();
        match denied.iter().find(|(_, atom)| asserted.contains(atom)) {
            Some((at, _)) => Err(at.mistake("`:init` also says that this holds; remove one")),
            None => Ok(()),
        }
    }

    fn read_price(&mut self, form: Form, scope: &Scope) -> Reading<()> {
        let [function, value] = form.exactly("(= (distance home mill) 3)")?;
        let price = cost(value)?;
        let earlier = if is_total_cost(function) {
            self.start_cost.replace(price)
        } else {
            let function = function.function("a function such as `(total-cost)`")?;
            self.prices.insert(scope.function(function)?.ground(&[]), price)
        };
        match earlier {
            Some(earlier) if earlier != price => {
                Err(value.at.mistake(format!("this already has the value {earlier}; remove one")))
            }
            _ => Ok(()),
        }
    }
}
