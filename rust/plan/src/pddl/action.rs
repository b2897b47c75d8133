//! `(:action ...)`: parameters, a precondition, effects and a cost.

use super::literal::{Atom, Conjunction, Scope, cost};
use super::syntax::{Form, Node};
use super::unsupported::refusal;
use super::vocabulary::{Either, Names, Vocabulary, unknown};
use super::{Position, Reading, together};
use crate::Cost;

/// The one function that may change.
pub const TOTAL_COST: &str = "total-cost";

const PARTS: [&str; 3] = [":parameters", ":precondition", ":effect"];

/// An action before grounding.
pub struct Schema {
    pub at: Position,
    pub parameters: Names<Either>,
    pub precondition: Conjunction,
    pub effects: Effects,
}

#[derive(Default)]
pub struct Effects {
    pub adds: Vec<Atom>,
    pub deletes: Vec<Atom>,
    pub fixed_cost: Cost,
    /// Static functions whose values are paid too.
    pub cost_functions: Vec<Atom>,
}

/// Reads what follows an action's name, which stands at `at`.
pub fn read(at: Position, body: &[Node], vocabulary: &Vocabulary) -> Reading<Schema> {
    let mut parts = [None; 3];
    for pair in body.chunks(2) {
        let key = pair[0].word("`:parameters`, `:precondition` or `:effect`")?;
        let stranger = || unknown(pair[0].at, "part of an action", key, PARTS.into_iter());
        let index = PARTS.iter().position(|part| *part == key).ok_or_else(stranger)?;
        let value =
            pair.get(1).ok_or_else(|| pair[0].at.mistake(format!("a list must follow `{key}`")))?;
        if parts[index].replace(value).is_some() {
            return Err(pair[0].at.mistake(format!("`{key}` is given twice; merge the two")));
        }
    }
    let [parameters, precondition, effect] = parts;
    let parameters = parameters.map(|node| node.list("a list of parameters")).transpose()?;
    let parameters = vocabulary.parameters(parameters.unwrap_or_default())?;
    let scope = Scope { vocabulary, parameters: &parameters };
    let (mut conditions, mut effects) = (Conjunction::default(), Effects::default());
    let readings = [
        precondition.map(|node| scope.condition(node).map(|read| conditions = read)),
        effect.map(|node| effects.add(node, &scope)),
    ];
    together(readings.into_iter().flatten())?;
    Ok(Schema { at, parameters, precondition: conditions, effects })
}

/// Whether it is `(total-cost)`.
pub fn is_total_cost(node: &Node) -> bool {
    node.function("").is_ok_and(|form| form.head == TOTAL_COST && form.rest.is_empty())
}

impl Effects {
    fn add(&mut self, node: &Node, scope: &Scope) -> Reading<()> {
        if node.is_empty_list() {
            return Ok(());
        }
        let form = node.form("an effect such as `(at ?x ?y)`")?;
        match form.head {
            "and" => together(form.rest.iter().map(|part| self.add(part, scope)))?,
            "not" => {
                let [atom] = form.exactly("(not (at ?x ?y))")?;
                self.deletes.push(scope.predicate(atom.form("an atom such as `(at ?x ?y)`")?)?);
            }
            "forall" => {
                return Err(refusal(form.at, "`forall` in an effect", ":conditional-effects"));
            }
            "increase" => self.add_cost(form, scope)?,
            _ => self.adds.push(scope.predicate(form)?),
        }
        Ok(())
    }

    fn add_cost(&mut self, form: Form, scope: &Scope) -> Reading<()> {
        let [target, amount] = form.exactly("(increase (total-cost) 1)")?;
        if !is_total_cost(target) {
            let what = "`increase` on anything but `(total-cost)`";
            return Err(refusal(form.at, what, ":numeric-fluents"));
        }
        if is_total_cost(amount) {
            return Err(refusal(amount.at, "a cost that reads `(total-cost)`", ":numeric-fluents"));
        }
        match amount.function("a cost") {
            Ok(function) => self.cost_functions.push(scope.function(function)?),
            Err(_) => self.fixed_cost += cost(amount)?,
        }
        Ok(())
    }
}
