//! Noise on public facts: a sparse overlay, drawn within the author's guarantees.

use wagtongue_plan::Work;

use super::distortion::{another_value, is_protected, is_struck};
use crate::mind::{Drawing, Mind, Thought};
use crate::rules::{EntityId, Fact, Kind, Noise, PropertyId, Shape, Touches, Value, View};
use crate::world::World;

/// Replaces the illusions that one noise causes, or sets out to.
pub(super) fn draw_illusions(mind: &mut Mind, world: &World, noise: usize, thought: &mut Thought) {
    let drawing = Drawing { noise, ..Drawing::default() };
    mind.noise_mut().drawings.get_or_insert_default().push(drawing);
    draw_all(mind, world, thought);
}

/// Draws on, and forgets the drawing if that finishes it.
pub(super) fn draw_all(mind: &mut Mind, world: &World, thought: &mut Thought) {
    draw_on(mind, world, thought);
    mind.noise_mut().drawings.take_if(|left| left.is_empty());
}

/// Draws for as long as the thought has room.
pub(crate) fn draw_on(mind: &mut Mind, world: &World, thought: &mut Thought) {
    let Some(mut drawings) = mind.noise_mut().drawings.take() else { return };
    while let Some(drawing) = drawings.first_mut().filter(|_| thought.room() > 0) {
        if !std::mem::replace(&mut drawing.is_begun, true) {
            begin_drawing(mind, world, drawing, thought);
        } else if let Some(fact) = drawing.facts.pop_front() {
            garble(mind, world, drawing, fact, thought);
        }
        if drawing.facts.is_empty() {
            drawings.remove(0);
        }
    }
    mind.noise_mut().drawings = Some(drawings);
}

fn begin_drawing(mind: &mut Mind, world: &World, drawing: &mut Drawing, thought: &mut Thought) {
    let noise = &world.rules().noise[drawing.noise];
    let Touches::Property(property) = noise.touches else { return };
    mind.beliefs_mut().illusions.retain(|(.., blamed)| *blamed != drawing.noise);
    drawing.subjects = subjects(mind, world, property);
    let goals = noise.obtainable.iter().copied();
    drawing.obtainable =
        goals.filter(|&goal| mind.can_plan(world.public(), goal, thought)).collect();
    if noise.connected {
        drawing.islands = islands(mind, world, property, &drawing.subjects);
    }
    drawing.facts = facts_to_garble(world, noise, property, &drawing.subjects).into();
}

fn garble(mind: &mut Mind, world: &World, drawing: &Drawing, fact: Fact, thought: &mut Thought) {
    let Drawing { noise: number, ref subjects, ref obtainable, islands: before_noise, .. } =
        *drawing;
    let noise = &world.rules().noise[number];
    if mind.beliefs().illusion(fact).is_some()
        || !is_struck(mind, world, noise, [fact.subject, fact.toward])
    {
        return;
    }
    let before = mind.beliefs_mut().illusions.len();
    for (fact, value) in distortion(mind, world, noise, fact, subjects) {
        let back = Fact { subject: fact.toward, toward: fact.subject, ..fact };
        let facts = [fact].into_iter().chain(noise.connected.then_some(back));
        mind.beliefs_mut().illusions.extend(facts.map(|fact| (fact, value, number)));
    }
    thought.work += if noise.connected { subjects.len().pow(2) } else { subjects.len() } as Work;
    if noise.connected && islands(mind, world, fact.property, subjects) > before_noise
        || !obtainable.iter().all(|&goal| mind.can_plan(world.public(), goal, thought))
    {
        mind.beliefs_mut().illusions.truncate(before);
    }
}

fn subjects(mind: &Mind, world: &World, property: PropertyId) -> Vec<EntityId> {
    let owner = world.rules().properties[property].owner;
    let mut subjects = world.around(owner, world.position(mind.me()));
    subjects.retain(|&subject| subject != mind.me());
    subjects
}

/// The facts that say something: those that differ from their default.
fn facts_to_garble(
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
    mind: &mut Mind,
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
        mind.beliefs().illusion(*other).is_none()
            && !is_protected(mind, world, noise, [other.subject, other.toward])
    };
    let others = subjects.iter().filter(|&&other| other != fact.subject).map(|&other| moved(other));
    let others: Vec<_> =
        others.filter(|other| world.fact(*other) != value && is_free(other)).collect();
    match (row.kind, mind.stream().pick(&others)) {
        (Kind::Flag | Kind::Number, Some(other)) => {
            vec![(fact, world.fact(other)), (other, value)]
        }
        (Kind::Flag | Kind::Number, None) if subjects.len() > 1 => Vec::new(),
        _ => vec![(fact, another_value(mind, world, fact, value))],
    }
}

/// How many separate pieces the map seems to have.
fn islands(mind: &Mind, world: &World, path: PropertyId, places: &[EntityId]) -> usize {
    let (view, none) = (mind.view(world.public()), world.rules().properties[path].default);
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
