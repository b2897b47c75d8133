//! Noise on public facts: a sparse overlay, drawn within the author's guarantees.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use wagtongue_plan::{NODE, Work};

use super::planning::{Extent, Scope, Search};
use super::{Mind, Thought};
use crate::rules::{
    EntityId, Fact, GoalId, Kind, Noise, PropertyId, Rules, Shape, Touches, Value, View,
};
use crate::world::World;

/// One noise's illusions, part way through being drawn. Each may take searches to check.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Drawing {
    noise: usize,
    is_begun: bool,
    subjects: Vec<EntityId>,
    /// The goals that must keep a plan.
    obtainable: Vec<GoalId>,
    islands: usize,
    facts: VecDeque<Fact>,
}

impl Drawing {
    pub fn suits(&self, rules: &Rules) -> bool {
        let touches = rules.noise.get(self.noise).map(|noise| &noise.touches);
        matches!(touches, Some(&Touches::Property(id)) if self.facts.iter().all(|it| it.property == id))
    }
}

impl Mind {
    /// Replaces the illusions that one noise causes, or sets out to.
    pub(super) fn draw_illusions(&mut self, world: &World, noise: usize, thought: &mut Thought) {
        let (subjects, obtainable, facts) = Default::default();
        let drawing = Drawing { noise, is_begun: false, subjects, obtainable, islands: 0, facts };
        self.drawings.get_or_insert_default().push(drawing);
        self.draw_all(world, thought);
    }

    /// Draws on, and forgets the drawing if that finishes it.
    pub(super) fn draw_all(&mut self, world: &World, thought: &mut Thought) {
        self.draw_on(world, thought);
        self.drawings.take_if(|left| left.is_empty());
    }

    /// Draws for as long as the thought has room.
    pub(super) fn draw_on(&mut self, world: &World, thought: &mut Thought) {
        let Some(mut drawings) = self.drawings.take() else { return };
        while let Some(drawing) = drawings.first_mut().filter(|_| thought.room() > 0) {
            if !std::mem::replace(&mut drawing.is_begun, true) {
                self.begin_drawing(world, drawing, thought);
            } else if let Some(fact) = drawing.facts.pop_front() {
                self.garble(world, drawing, fact, thought);
            }
            if drawing.facts.is_empty() {
                drawings.remove(0);
            }
        }
        self.drawings = Some(drawings);
    }

    fn begin_drawing(&mut self, world: &World, drawing: &mut Drawing, thought: &mut Thought) {
        let noise = &world.rules().noise[drawing.noise];
        let Touches::Property(property) = noise.touches else { return };
        self.beliefs.illusions.retain(|(.., blamed)| *blamed != drawing.noise);
        drawing.subjects = self.subjects(world, property);
        let goals = noise.obtainable.iter().copied();
        drawing.obtainable = goals.filter(|&goal| self.can_plan(world, goal, thought)).collect();
        if noise.connected {
            drawing.islands = self.islands(world, property, &drawing.subjects);
        }
        drawing.facts = self.facts_to_garble(world, noise, property, &drawing.subjects).into();
    }

    fn garble(&mut self, world: &World, drawing: &Drawing, fact: Fact, thought: &mut Thought) {
        let Drawing { noise: number, ref subjects, ref obtainable, islands, .. } = *drawing;
        let noise = &world.rules().noise[number];
        if self.beliefs.illusion(fact).is_some()
            || !self.is_struck(world, noise, [fact.subject, fact.toward])
        {
            return;
        }
        let before = self.beliefs.illusions.len();
        for (fact, value) in self.distortion(world, noise, fact, subjects) {
            let back = Fact { subject: fact.toward, toward: fact.subject, ..fact };
            let facts = [fact].into_iter().chain(noise.connected.then_some(back));
            self.beliefs.illusions.extend(facts.map(|fact| (fact, value, number)));
        }
        thought.work +=
            if noise.connected { subjects.len().pow(2) } else { subjects.len() } as Work;
        if noise.connected && self.islands(world, fact.property, subjects) > islands
            || !obtainable.iter().all(|&goal| self.can_plan(world, goal, thought))
        {
            self.beliefs.illusions.truncate(before);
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
        let (view, none) = (self.view(world), world.rules().properties[path].default);
        let leads = |subject, toward| view.fact(Fact { subject, property: path, toward }) != none;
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

    /// Whether the quick searches find a plan. Any plan will do.
    fn can_plan(&self, world: &World, goal: GoalId, thought: &mut Thought) -> bool {
        let bound_goals = self.bound_goals(world, goal);
        if bound_goals.is_empty() {
            return false;
        }
        let scope =
            Scope { may_send: false, is_deep: false, slow_nodes: 0, has_more_bindings: false };
        let mut search = Search::new(bound_goals, scope, world.tick(), world.tick());
        search.most_suitable = None;
        let mut own = Thought::new(0, thought.nodes_per_search);
        while !search.is_over() && !search.has_plan() {
            own.share = own.work + 16 * NODE;
            search.advance(self, world, &mut own);
        }
        thought.work += own.work;
        search.has_plan() && search.take_found().is_none_or(|found| found.extent != Extent::Nearer)
    }
}
