//! The variables and sites of a task in the making.

use serde::{Deserialize, Serialize};
use wagtongue_plan::{Condition, Cost, Operator, Task, Travel, VarId, Variable, Wish};

use super::changeable::Changeable;
use super::packed::Packed;
use crate::rules::{EntityId, Fact, Point, Way};

/// The character's own place is always the first variable.
pub(super) const MY_PLACE: VarId = VarId(0);

/// What a formulator has built up, which outlasts its look at the world.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Tables {
    pub variables: Packed<Vec<Variable>>,
    /// What each variable stands for, unless it is a marker.
    pub facts: Vec<Option<Fact>>,
    /// A spot on the road goes by the id of whoever stands there.
    pub sites: Vec<(EntityId, Point)>,
}

impl Tables {
    pub fn is_empty(&self) -> bool {
        self.facts.is_empty()
    }

    pub fn count(&self) -> usize {
        self.facts.len()
    }

    /// Whether tables from a save have all that these operators and markers name.
    pub fn suit(&self, operators: Vec<Operator>, goal: Vec<Condition>, markers: usize) -> bool {
        self.variables.len() == self.facts.len()
            && self.facts.len() > markers
            && !self.sites.is_empty()
            && self.task(operators, goal, Vec::new()).is_sound()
    }

    /// Whether a condition asks for a value that its variable cannot take.
    pub fn rules_out(&self, condition: &Condition, changeable: &Changeable) -> bool {
        let (Condition::Within(var, ..) | Condition::Differs(var, _)) = *condition else {
            return false;
        };
        let Variable { start, min, max, .. } = self.variables[var.index()];
        // What a plan creates starts afresh with each that is made.
        let fact = self.facts[var.index()].filter(|fact| !fact.subject.is_unborn());
        let is_out_of_reach =
            |value| fact.is_some_and(|fact| !changeable.may_become(fact.property, value));
        match *condition {
            Condition::Within(_, least, most) if most < min || max < least => true,
            Condition::Within(_, least, most) => {
                least == most && least != start && is_out_of_reach(least)
            }
            _ => *condition == Condition::Differs(var, 0) && start == 0 && is_out_of_reach(1),
        }
    }

    /// The facts that a task has a use for a change in. `links` are those of which any value may do.
    pub fn wanted_by(&self, task: &Task, links: impl Iterator<Item = VarId>) -> Vec<(Fact, Way)> {
        let mut wishes = task.demand();
        links.for_each(|link| wishes[link.index()] = Wish { more: true, less: true });
        let way = |wish: Wish| match (wish.more, wish.less) {
            (true, true) => Some(Way::Any),
            (true, false) => Some(Way::Up),
            (false, true) => Some(Way::Down),
            (false, false) => None,
        };
        let mut wanted = Vec::with_capacity(self.facts.len());
        wanted.extend(self.facts.iter().zip(wishes).filter_map(|(fact, wish)| fact.zip(way(wish))));
        wanted
    }

    /// Looks at the operators and goal so far as a task, without copying them.
    pub fn as_task<T>(
        &self,
        (operators, goal): (&mut Vec<Operator>, &mut Vec<Condition>),
        costs: Vec<Cost>,
        look: impl FnOnce(&Task) -> T,
    ) -> T {
        let task = self.task(std::mem::take(operators), std::mem::take(goal), costs);
        let seen = look(&task);
        (*operators, *goal) = (task.operators, task.goal);
        seen
    }

    pub fn task(&self, operators: Vec<Operator>, goal: Vec<Condition>, costs: Vec<Cost>) -> Task {
        let sites = self.sites.iter().map(|(id, _)| id.value()).collect();
        let travel = Some(Travel { var: MY_PLACE, sites, costs });
        Task { travel, variables: self.variables.0.clone(), operators, goal }
    }
}
