//! Settles where a place or an object is when a node comes to stand for it. A node's position is a
//! starting value: it holds until the story moves the entity, and after that the story wins.

use godot::prelude::*;
use wagtongue_story::{EntityId, Fact, LaidOut, Point, PropertyId, TypeId, World};

use crate::scene::Body;
use crate::stage::Stage;

/// Where a node's body has stood, in scene units.
#[derive(Clone, Copy)]
pub struct Standing {
    /// When the node first joined a world.
    pub first: Vector3,
    /// When a world last took its word.
    pub last: Vector3,
}

impl Standing {
    pub fn at(body: &Body) -> Self {
        Self { first: body.position(), last: body.position() }
    }
}

/// How a node comes to its entity.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arrival {
    /// It stood for it before it left the tree.
    Back,
    /// A scene file has placed it.
    Placed,
    Spawned,
}

/// What is left to do to the node.
pub enum Outcome {
    /// The entity is where the body is.
    Agreed,
    Nothing,
    MoveBody(Vector3),
    /// The story has put it at another place, or taken it away.
    TellOfPlace,
}

pub fn settle(
    stage: &Stage,
    id: EntityId,
    body: &Body,
    standing: Standing,
    arrival: Arrival,
) -> Outcome {
    let (scale, is_loading) = (stage.scale.get(), stage.roster.is_loading());
    let [first, last] = [standing.first, standing.last].map(|at| body.point_at(at, scale));
    let is_place = stage.truth(|world| world.is(id, TypeId::PLACE));
    let known = stage.layout.get(id).or_else(|| {
        let place = stage.truth(|world| place_moved_from(stage, world, id))?;
        Some(LaidOut { entity: id, start: first, shown: first, place })
    });
    let follow_body = || {
        stage.locate(id, body.point(scale));
        Outcome::Agreed
    };
    let Some(mut laid_out) = known else {
        // Format 1 kept an object's position, and nothing of what had put it there.
        return if is_loading && !is_place && is_furnished(stage, id) {
            Outcome::Nothing
        } else {
            follow_body()
        };
    };
    stage.layout.insert(laid_out);
    let is_elsewhere = !is_same(first, laid_out.start);
    // A script that spawns a node somewhere new, as to drop a sword, means it to be there.
    if arrival == Arrival::Spawned && is_elsewhere && !is_loading {
        return follow_body();
    }
    if !is_place && stage.truth(|world| has_been_moved(world, laid_out)) {
        return if arrival == Arrival::Back { Outcome::Nothing } else { Outcome::TellOfPlace };
    }
    if arrival == Arrival::Back {
        return if body.position() == standing.last { Outcome::Nothing } else { follow_body() };
    }
    // An update has moved the node, and play has not moved the entity.
    if laid_out.shown == laid_out.start && (is_place || arrival == Arrival::Placed) {
        (laid_out.start, laid_out.shown) = (first, first);
        stage.layout.insert(laid_out);
    }
    stage.locate(id, laid_out.shown);
    if is_same(last, laid_out.shown) || !last.is_in_zone_of(laid_out.shown) {
        return Outcome::Nothing;
    }
    let y = laid_out.shown.height().map_or(body.position().y, |height| scale.units(height));
    Outcome::MoveBody(Vector3 { y, ..scale.in_scene(laid_out.shown) })
}

/// A save of format 1 has no heights.
fn is_same(node: Point, known: Point) -> bool {
    node == known || node.at_height(None) == known
}

fn has_been_moved(world: &World, LaidOut { entity, shown, place, .. }: LaidOut) -> bool {
    world.link(entity, PropertyId::PLACE) != place || !world.position(entity).is_in_zone_of(shown)
}

fn is_furnished(stage: &Stage, id: EntityId) -> bool {
    !stage.roster.is_unfurnished(&stage.rules, id)
}

/// Where an object began, if the story has moved it before any node was known to have put it.
fn place_moved_from(stage: &Stage, world: &World, id: EntityId) -> Option<EntityId> {
    let (place, home) = (Fact::of(id, PropertyId::PLACE), world.link(id, PropertyId::HOME));
    if world.is(id, TypeId::PLACE) {
        None
    } else if !world.is_onstage(id) {
        Some(home)
    } else if is_furnished(stage, id) {
        Some(home).filter(|home| home.value() != world.fact(place))
    } else {
        stage.layout.changed_from(world, place).map(EntityId::from_value)
    }
}
