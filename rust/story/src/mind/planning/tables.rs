//! The variables and sites of a task in the making.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wagtongue_plan::{Condition, Cost, Operator, Task, Travel, VarId, Variable, Wish};

use super::changeable::Changeable;
use super::landmark::Landmark;
use super::packed::Packed;
use super::solving::{FEW_SITES, Frozen};
use crate::mind::BeliefView;
use crate::rules::{EntityId, Fact, Point, PropertyId, TypeId, View, Way};
use crate::world::{BoundAction, seconds_to_walk};

/// Room that spares most tasks from growing their tables.
pub(super) const USUAL_VARIABLES: usize = 14;
const USUAL_SITES: usize = 8;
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
    /// The first site is the character's own.
    pub fn beginning_at(place: EntityId, point: Point) -> Self {
        let mut sites = Vec::with_capacity(USUAL_SITES);
        sites.push((place, point));
        let variables = Packed(Vec::with_capacity(USUAL_VARIABLES));
        Self { variables, facts: Vec::with_capacity(USUAL_VARIABLES), sites }
    }

    pub fn is_empty(&self) -> bool {
        self.facts.is_empty()
    }

    pub fn count(&self) -> usize {
        self.facts.len()
    }

    /// A flag that is no fact of the world, and starts false.
    pub fn marker(&mut self) -> VarId {
        self.variables.push(Variable { start: 0, min: 0, max: 1, clamps: true });
        self.facts.push(None);
        VarId(self.facts.len() as u32 - 1)
    }

    pub fn site(&mut self, id: EntityId, point: Point) -> usize {
        self.sites.iter().position(|(other, _)| *other == id).unwrap_or_else(|| {
            self.sites.push((id, point));
            self.sites.len() - 1
        })
    }

    /// Where each site is, beginning with the character's own.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.sites.iter().map(|(_, point)| *point)
    }

    /// The places that have come up so far, to which a bare walk might be of use.
    pub fn places(&self, view: &BeliefView) -> Vec<EntityId> {
        self.sites.iter().map(|(id, _)| *id).filter(|&id| view.is(id, TypeId::PLACE)).collect()
    }

    /// A fact that some conditions ask to be other than it is, with its variable.
    pub fn landmark_of(&self, conditions: &[Condition]) -> Option<(Landmark, VarId)> {
        conditions.iter().find_map(|condition| {
            let (Condition::Within(var, ..) | Condition::Differs(var, _)) = *condition else {
                return None;
            };
            let fact = self.facts[var.index()].filter(|_| var != MY_PLACE)?;
            let start = self.variables[var.index()].start;
            let way = match *condition {
                Condition::Within(_, least, _) if start < least => Way::Up,
                Condition::Within(.., most) if start > most => Way::Down,
                Condition::Differs(_, value) if start == value => Way::Any,
                _ => return None,
            };
            Some((Landmark::Moving(fact, way), var))
        })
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

    /// What it costs to get to each site from where the character is.
    pub fn journeys_from_here(&self, view: &BeliefView) -> Vec<Cost> {
        let here = self.sites[0].1;
        self.points().map(|there| view.walking_time(here, there) as Cost).collect()
    }

    /// `bound_actions` holds what each operator stands for.
    pub fn freeze(
        &self,
        view: &BeliefView,
        operators: Vec<Operator>,
        goal: Vec<Condition>,
        bound_actions: Vec<BoundAction>,
    ) -> Frozen {
        let points: Vec<_> = self.points().collect();
        let has_passages = view.has_passages();
        let few = if has_passages { FEW_SITES / 4 } else { FEW_SITES };
        let count = if points.len() <= few { points.len() } else { 0 };
        let speed = view.fact(Fact::of(view.me, PropertyId::SPEED));
        let time = |from, to| seconds_to_walk(speed, view.walking_distance(from, to)) as Cost;
        let mut costs = vec![0; count * count];
        for (here, &from) in points[..count].iter().enumerate() {
            for (there, &to) in points[..here].iter().enumerate() {
                let cost = time(from, to);
                let back = if has_passages { time(to, from) } else { cost };
                (costs[here * count + there], costs[there * count + here]) = (cost, back);
            }
        }
        let task = Packed(Arc::new(self.task(operators, goal, costs)));
        let afar = points.iter().filter(|_| has_passages && count == 0);
        let distances = afar.map(|&to| view.walking_distance(points[0], to)).collect();
        Frozen { task, points, distances, speed, bound_actions }
    }

    fn task(&self, operators: Vec<Operator>, goal: Vec<Condition>, costs: Vec<Cost>) -> Task {
        let sites = self.sites.iter().map(|(id, _)| id.value()).collect();
        let travel = Some(Travel { var: MY_PLACE, sites, costs });
        Task { travel, variables: self.variables.0.clone(), operators, goal }
    }
}
