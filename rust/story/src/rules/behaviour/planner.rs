//! Which planner serves a goal, and what Graphplan cannot express.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::rules::{ActionId, Assignment, Change, Expr, GoalId, Kind, PropertyId, Rules};
use crate::schema;
use crate::source::unknown;

/// A way of finding what to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Planner {
    /// The cheapest plan, over flags, places and numbers.
    Goap,
    /// The cheapest of several routes from a planning graph, over flags and places.
    Graphplan,
    /// The author's tasks and methods, a step at a time.
    Htn,
}

impl Planner {
    /// Its name in files and scripts.
    pub fn name(self) -> &'static str {
        schema::behaviour::PLANNERS[self as usize]
    }

    /// The planner of a name, or a message that suggests one.
    pub fn named(name: &str) -> Result<Self, String> {
        let all = [Self::Goap, Self::Graphplan, Self::Htn];
        let found = all.into_iter().find(|planner| planner.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| unknown("planner", name, schema::behaviour::PLANNERS))
    }
}

impl Rules {
    /// Says why Graphplan cannot serve a goal, if it cannot.
    pub(crate) fn check_graphplan(&self, goal: GoalId) -> Result<(), String> {
        let rule = &self.goals[goal];
        let Some((action, property)) = self.arithmetic_for(&rule.wants, &rule.relevant) else {
            return Ok(());
        };
        let (goal, action, property) =
            (self.goals.name(goal), self.actions.name(action), self.properties.name(property));
        Err(format!(
            "Graphplan does no arithmetic, but for `{goal}` it would have to follow `{property}` through `{action}`; use `goap` for this goal"
        ))
    }

    /// An action, and a number that it changes by an amount, on which a plan could depend.
    fn arithmetic_for(
        &self,
        wants: &Expr,
        relevant: &[ActionId],
    ) -> Option<(ActionId, PropertyId)> {
        let mut read = BTreeSet::new();
        let conditions = relevant.iter().flat_map(|&id| self.actions[id].conditions());
        conditions
            .chain([wants])
            .for_each(|expr| expr.each_fact(|fact| _ = read.insert(fact.property)));
        let counted = |effect: &Assignment| {
            let (id, property) = (effect.target.property, &self.properties[effect.target.property]);
            let mut feeds_on_itself = false;
            effect.value.each_fact(|fact| feeds_on_itself |= fact.property == id);
            let is_arithmetic =
                property.kind == Kind::Number && (effect.change != Change::Set || feeds_on_itself);
            let tally = self.tallies_of(id).find(|tally| read.contains(tally));
            tally.or((is_arithmetic && (read.contains(&id) || !property.clamps)).then_some(id))
        };
        relevant
            .iter()
            .find_map(|&id| Some((id, self.actions[id].conceivable_effects().find_map(counted)?)))
    }
}
