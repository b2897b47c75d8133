//! Noise on public facts: a sparse overlay, drawn within the author's guarantees.

use wagtongue_plan::{Outcome, goap};

use super::Mind;
use super::ground::{Extent, ground};
use crate::rules::{EntityId, Fact, GoalId, Kind, Noise, PropertyId, Shape, Value, View};
use crate::world::World;

impl Mind {
    /// Replaces the illusions that one noise causes.
    pub(super) fn draw_illusions(
        &mut self,
        world: &World,
        property: PropertyId,
        number: usize,
        node_budget: u32,
    ) {
        let noise = &world.rules().noise[number];
        self.beliefs.illusions.retain(|(.., blamed)| *blamed != number);
        let subjects = self.subjects(world, property);
        let goals = noise.obtainable.iter().copied();
        let obtainable: Vec<_> =
            goals.filter(|&goal| self.can_plan(world, goal, node_budget)).collect();
        let reachable = |mind: &Self| {
            if noise.connected { mind.islands(world, property, &subjects) } else { 0 }
        };
        let islands = reachable(self);

        for fact in self.facts_to_garble(world, noise, property, &subjects) {
            if self.beliefs.illusion(fact).is_some()
                || !self.is_struck(world, noise, [fact.subject, fact.toward])
            {
                continue;
            }
            let before = self.beliefs.illusions.len();
            for (fact, value) in self.distortion(world, noise, fact, &subjects) {
                let back = noise.connected.then_some(Fact {
                    subject: fact.toward,
                    toward: fact.subject,
                    ..fact
                });
                self.beliefs
                    .illusions
                    .extend([fact].into_iter().chain(back).map(|fact| (fact, value, number)));
            }
            if reachable(self) > islands
                || !obtainable.iter().all(|&goal| self.can_plan(world, goal, node_budget))
            {
                self.beliefs.illusions.truncate(before);
            }
        }
    }

    fn subjects(&self, world: &World, property: PropertyId) -> Vec<EntityId> {
        let owner = world.rules().properties[property].owner;
        let mut subjects = world.around(owner, world.position(self.me));
        subjects.retain(|&subject| subject != self.me);
        subjects
    }

    /// The facts that say something: those that differ from their default.
    fn facts_to_garble(
        &self,
        world: &World,
        noise: &Noise,
        property: PropertyId,
        subjects: &[EntityId],
    ) -> Vec<Fact> {
        let row = &world.rules().properties[property];
        let mut facts = Vec::new();
        for entity in subjects.iter().filter_map(|&subject| world.entity(subject)) {
            let ends = entity
                .relations()
                .filter(|(relation, ..)| *relation == property)
                .map(|(_, toward, _)| toward);
            let ends = ends.chain((row.shape != Shape::Relation).then_some(EntityId::NOBODY));
            facts.extend(ends.map(|toward| Fact { subject: entity.id, property, toward }));
        }
        // A path that runs both ways is struck once.
        let is_way_back = |fact: &Fact| {
            let back = Fact { subject: fact.toward, toward: fact.subject, property };
            noise.connected && fact.toward < fact.subject && world.fact(back) != row.default
        };
        facts.retain(|fact| world.fact(*fact) != row.default && !is_way_back(fact));
        facts
    }

    /// An omitted fact reads as its default. A divergent one moves: a link leads elsewhere, and any
    /// other value changes places with a neighbour's, so that as much of it seems to exist.
    fn distortion(
        &mut self,
        world: &World,
        noise: &Noise,
        fact: Fact,
        subjects: &[EntityId],
    ) -> Vec<(Fact, Value)> {
        let (row, value) = (&world.rules().properties[fact.property], world.fact(fact));
        if !noise.diverges {
            return vec![(fact, row.default)];
        }
        let moved = |other| {
            if row.shape == Shape::Relation {
                Fact { toward: other, ..fact }
            } else {
                Fact { subject: other, ..fact }
            }
        };
        let is_free = |other: &Fact| {
            self.beliefs.illusion(*other).is_none()
                && !self.is_protected(world, noise, [other.subject, other.toward])
        };
        let others =
            subjects.iter().filter(|&&other| other != fact.subject).map(|&other| moved(other));
        let others: Vec<_> =
            others.filter(|other| world.fact(*other) != value && is_free(other)).collect();
        match (row.kind, self.stream.pick(&others)) {
            (Kind::Flag | Kind::Number, Some(other)) => {
                vec![(fact, world.fact(other)), (other, value)]
            }
            (Kind::Flag | Kind::Number, None) if subjects.len() > 1 => Vec::new(),
            _ => vec![(fact, self.another_value(world, fact, value))],
        }
    }

    /// How many separate pieces the map seems to have.
    fn islands(&self, world: &World, path: PropertyId, places: &[EntityId]) -> usize {
        let (outlook, none) = (self.outlook(world), world.rules().properties[path].default);
        let leads =
            |subject, toward| outlook.fact(Fact { subject, property: path, toward }) != none;
        let (mut unvisited, mut islands) = (places.to_vec(), 0);
        while let Some(start) = unvisited.pop() {
            islands += 1;
            let mut shore = vec![start];
            while let Some(here) = shore.pop() {
                shore.extend(
                    unvisited.extract_if(.., |&mut there| leads(here, there) || leads(there, here)),
                );
            }
        }
        islands
    }

    fn can_plan(&self, world: &World, goal: GoalId, node_budget: u32) -> bool {
        self.aims(world, goal).iter().any(|aim| {
            let (task, _) =
                ground(self.outlook(world), &self.actions, aim, false, Extent::CheapestPlan);
            matches!(goap(&task, node_budget).outcome, Outcome::Found(_))
        })
    }
}
