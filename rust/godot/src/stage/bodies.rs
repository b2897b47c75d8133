//! Compares bodies with their entities: the simulation follows players, and bodies with movers
//! follow the simulation. It only reads, and says who should move.

use godot::prelude::*;
use wagtongue_story::{EntityId, Fact, Point, PropertyId, Site, TypeId, Value, World};

use super::roster::Roster;
use crate::mover::{Destination, Mover};
use crate::scene::{Body, Scale, ground_distance};

/// Thousandths of a metre within which a body counts as being where the simulation has it.
const SAME_SPOT: Value = 20;
/// The part of a place's radius, or of its own reach, that a walker is content to stop within.
const WELL_INSIDE: real = 0.8;

pub(super) struct Bodies<'stage> {
    pub world: &'stage World,
    pub roster: &'stage Roster,
    pub scale: Scale,
}

/// A move for a body. It can run the body's script, so it is made once nothing is locked.
pub(super) enum Jump {
    OverGround(Mover, Vector3),
    /// The body keeps its height.
    Level(Body, Vector3),
}

impl Jump {
    pub fn make(self) {
        match self {
            Self::OverGround(mut mover, to) => mover.jump_to(to),
            Self::Level(mut body, to) => body.set_position(Vector3 { y: body.position().y, ..to }),
        }
    }
}

impl Bodies<'_> {
    pub fn mover_of(&self, who: EntityId) -> Option<Mover> {
        self.roster.mover_of(who).filter(|_| self.world.is(who, TypeId::CHARACTER))
    }

    /// Where a character's body is, if the simulation should hear of it.
    pub fn point_to_report(&self, who: EntityId, is_walking: bool) -> Option<Point> {
        let (point, believed) =
            (self.roster.body_of(who)?.point(self.scale), self.world.position(who));
        // A walk can end in a zone without the body being moved under that zone's node.
        let stays_in_zone = is_outdoors(point) && !is_outdoors(believed);
        let has_strayed = !stays_in_zone && point.distance(believed) > SAME_SPOT;
        let is_followed = is_walking || self.roster.is_player(who);
        (is_followed || (has_strayed && self.mover_of(who).is_some())).then_some(point)
    }

    pub fn destination(&self, who: EntityId, mover: &Mover, site: Site) -> Destination {
        let leeway = match site.place.some() {
            Some(place) => self.length(place, PropertyId::RADIUS),
            None => self.length(who, PropertyId::REACH),
        };
        let spread = (mover.settings().spread * self.scale.units_per_metre) as real;
        let mut centre = self.scale.in_scene(site.point);
        centre.y = self.roster.body_of(site.place).as_ref().unwrap_or(mover.body()).position().y;
        Destination {
            centre,
            spot: centre + own_corner(who) * spread.min(leeway * WELL_INSIDE),
            leeway: leeway.max(self.scale.units(SAME_SPOT / 2)),
        }
    }

    /// Puts a body with a mover where its character is, which may have walked on without it.
    pub fn to_character(&self, who: EntityId) -> Option<Jump> {
        let mover = self.mover_of(who).filter(|it| !self.is_with(who, it.body()))?;
        let (point, place) = (self.world.position(who), self.world.link(who, PropertyId::PLACE));
        let to = if place.some().is_some_and(|place| self.world.position(place) == point) {
            self.destination(who, &mover, Site { place, point }).spot
        } else {
            Vector3 { y: mover.body().position().y, ..self.scale.in_scene(point) }
        };
        Some(Jump::OverGround(mover, to))
    }

    /// Puts a player's body where a save has it. The world would otherwise follow the body, and
    /// undo the load.
    pub fn to_saved_position(&self, who: EntityId, saved: Point) -> Option<Jump> {
        Some(Jump::Level(self.roster.body_of(who)?, self.scale.in_scene(saved)))
    }

    /// Follows a character whom the story has put at a place. A player's body goes even with no
    /// mover, since the world follows it and would undo the move.
    pub fn to_place(&self, who: EntityId, place: EntityId) -> Option<Jump> {
        let (body, point) = (self.roster.body_of(who)?, self.world.position(place));
        let radius = self.length(place, PropertyId::RADIUS);
        let distance = ground_distance(body.position(), self.scale.in_scene(point));
        if distance <= radius + self.scale.units(SAME_SPOT) {
            return None;
        }
        if let Some(mover) = self.mover_of(who) {
            let spot = self.destination(who, &mover, Site { place, point }).spot;
            return Some(Jump::OverGround(mover, spot));
        }
        let is_moved = self.roster.is_player(who) && self.world.position(who) == point;
        let can_follow = is_moved && body.point(self.scale).is_in_zone_of(point);
        can_follow.then(|| Jump::Level(body, self.scale.in_scene(point)))
    }

    /// The players, and the characters with movers.
    pub fn followed_characters(&self) -> Vec<EntityId> {
        let ids = self.roster.all().into_iter().map(|(id, _)| id);
        ids.filter(|&who| self.roster.is_player(who) || self.mover_of(who).is_some()).collect()
    }

    /// The bodies of things, and of followed characters, that stand where their entities do.
    pub fn with_their_entities(&self) -> Vec<(EntityId, Body)> {
        let mut ids: Vec<_> = self.roster.all().into_iter().map(|(id, _)| id).collect();
        ids.retain(|&id| !self.world.is(id, TypeId::CHARACTER));
        // Moving a place gathers everyone there, so places go first.
        ids.sort_by_key(|&id| !self.world.is(id, TypeId::PLACE));
        ids.extend(self.followed_characters());
        let bodies = ids.into_iter().filter_map(|id| Some((id, self.roster.body_of(id)?)));
        bodies.filter(|(id, body)| self.is_with(*id, body)).collect()
    }

    fn is_with(&self, id: EntityId, body: &Body) -> bool {
        body.point(self.scale).distance(self.world.position(id)) <= SAME_SPOT
    }

    fn length(&self, of: EntityId, property: PropertyId) -> real {
        self.scale.units(self.world.fact(Fact::of(of, property)))
    }
}

fn is_outdoors(point: Point) -> bool {
    point == point.in_zone("")
}

/// A character's own offset within a circle of radius 1. Ids that are near get offsets that are
/// not, like the seeds of a sunflower.
fn own_corner(who: EntityId) -> Vector3 {
    const GOLDEN_ANGLE: real = 2.399_963;
    let seed = who.value().rem_euclid(1 << 12) as real;
    let (sin, cos) = (seed * GOLDEN_ANGLE).sin_cos();
    Vector3::new(cos, 0.0, sin) * (0.5 + 0.5 * (seed * 0.754_877_7).fract())
}
