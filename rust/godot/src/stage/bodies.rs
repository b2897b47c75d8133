//! Keeps bodies and characters in the same spot: the simulation follows players, and bodies with
//! movers follow the simulation.

use godot::prelude::*;
use wagtongue_story::{EntityId, Fact, Point, PropertyId, Site, TypeId, Value};

use super::Stage;
use crate::mover::{Destination, Mover};
use crate::scene::{Body, ground_distance};
use crate::script::values;

/// Thousandths of a metre within which a body counts as being where the simulation has it.
const SAME_SPOT: Value = 20;
/// The part of a place's radius, or of its own reach, that a walker is content to stop within.
const WELL_INSIDE: real = 0.8;

impl Stage {
    pub(super) fn mover_of(&self, who: EntityId) -> Option<Mover> {
        Mover::on(self.body_of(who)?).filter(|_| self.is_character(who))
    }

    /// Tells the simulation where the bodies of players, and those with movers, really are.
    pub fn sync_bodies(&self, characters: impl IntoIterator<Item = EntityId>) {
        for who in characters {
            let Some(body) = self.body_of(who) else { continue };
            let point = body.point(self.units_per_metre.get());
            let believed = self.truth(|world| world.position(who));
            let is_followed = self.roster.borrow().players.contains(&who)
                || self.walks.borrow().contains_key(&who);
            // A walk can end in a zone without the body being moved under that zone's node.
            let stays_in_zone = is_outdoors(point) && !is_outdoors(believed);
            let has_strayed = !stays_in_zone && point.distance(believed) > SAME_SPOT;
            if is_followed || (has_strayed && self.mover_of(who).is_some()) {
                self.change(|simulation| simulation.locate(who, point));
            }
        }
    }

    /// A position in scene units, on the ground.
    pub fn in_scene(&self, point: Point) -> Vector3 {
        let [x, z] = point.coordinates().map(|axis| self.units(axis));
        Vector3::new(x, 0.0, z)
    }

    pub(super) fn units(&self, metres: Value) -> real {
        (values::to_float(metres) * self.units_per_metre.get()) as real
    }

    fn length(&self, of: EntityId, property: PropertyId) -> real {
        self.units(self.truth(|world| world.fact(Fact::of(of, property))))
    }

    pub(super) fn destination(&self, who: EntityId, mover: &Mover, site: Site) -> Destination {
        let leeway = match site.place.some() {
            Some(place) => self.length(place, PropertyId::RADIUS),
            None => self.length(who, PropertyId::REACH),
        };
        let spread = (mover.settings().spread * self.units_per_metre.get()) as real;
        let mut centre = self.in_scene(site.point);
        centre.y = self.body_of(site.place).as_ref().unwrap_or(mover.body()).position().y;
        Destination {
            centre,
            spot: centre + own_corner(who) * spread.min(leeway * WELL_INSIDE),
            leeway: leeway.max(self.units(SAME_SPOT / 2)),
        }
    }

    /// Puts a body with a mover where its character is, which may have walked on without it.
    pub(super) fn bring_body_to_character(&self, who: EntityId) {
        let Some(mut mover) = self.mover_of(who) else { return };
        let (point, place) = self.truth(|it| (it.position(who), it.link(who, PropertyId::PLACE)));
        if mover.body().point(self.units_per_metre.get()).distance(point) <= SAME_SPOT {
            return;
        }
        if place.some().is_some_and(|place| self.truth(|world| world.position(place)) == point) {
            mover.jump_to(self.destination(who, &mover, Site { place, point }).spot);
        } else {
            let height = Vector3::UP * mover.body().position().y;
            mover.jump_to(self.in_scene(point) + height);
        }
    }

    pub(super) fn follow_teleport(&self, who: EntityId, place: EntityId) {
        let Some(place) = place.some() else { return };
        let Some(mut mover) = self.mover_of(who) else { return self.teleport_player(who, place) };
        let site = Site { place, point: self.truth(|world| world.position(place)) };
        let Destination { centre, spot, leeway } = self.destination(who, &mover, site);
        if ground_distance(mover.body().position(), centre) > leeway + self.units(SAME_SPOT) {
            mover.jump_to(spot);
        }
    }

    /// The world follows a player's body, so it would undo a move that left the body behind.
    fn teleport_player(&self, who: EntityId, place: EntityId) {
        let is_player = self.roster.borrow().players.contains(&who);
        let Some(mut body) = is_player.then(|| self.body_of(who)).flatten() else { return };
        let (here, there) =
            (body.point(self.units_per_metre.get()), self.truth(|world| world.position(place)));
        let radius = self.truth(|world| world.fact(Fact::of(place, PropertyId::RADIUS)));
        let is_moved = self.truth(|world| world.position(who)) == there;
        if is_moved && here.is_in_zone_of(there) && here.distance(there) > radius + SAME_SPOT {
            let height = Vector3::UP * body.position().y;
            body.set_position(self.in_scene(there) + height);
        }
    }

    /// Makes a change to what scene positions mean, and keeps each entity with its body. One that
    /// the story has taken elsewhere stays there.
    pub fn keeping_to_bodies(&self, change: impl FnOnce()) {
        let mut ids: Vec<_> = self.roster.borrow().nodes.keys().copied().collect();
        // Moving a place gathers everyone there, so places go first.
        ids.sort_by_key(|&id| (!self.truth(|world| world.is(id, TypeId::PLACE)), id));
        let (people, things): (Vec<_>, Vec<_>) = ids.iter().partition(|&&id| self.is_character(id));
        let is_followed = |who: &EntityId| {
            self.roster.borrow().players.contains(who) || self.mover_of(*who).is_some()
        };
        let people: Vec<_> = people.into_iter().filter(is_followed).collect();
        self.sync_bodies(people.iter().copied());
        let is_with_body = |id: EntityId| {
            let body = self.body_of(id)?;
            let point = body.point(self.units_per_metre.get());
            (self.truth(|world| world.position(id)).distance(point) <= SAME_SPOT)
                .then_some((id, body))
        };
        let kept: Vec<_> = things.into_iter().chain(people).filter_map(is_with_body).collect();
        change();
        kept.iter().for_each(|(id, body)| self.locate(*id, body));
        self.announce_later();
    }

    /// Tells the simulation where a place or an object is.
    pub fn locate(&self, id: EntityId, body: &Body) {
        let point = body.point(self.units_per_metre.get());
        // Moving a place gathers everyone there at its centre.
        if self.truth(|world| world.position(id)) != point {
            self.change(|simulation| simulation.locate(id, point));
        }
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
