//! Compares bodies with their entities. A body says where its character is while it has one that
//! moves, and is brought to a character who has gone on without it. This only reads, and says who
//! should move.

use std::collections::BTreeSet;

use godot::prelude::*;
use wagtongue_story::{EntityId, Fact, Point, PropertyId, Site, Step, TypeId, Value, World, Zone};

use super::roster::Roster;
use super::spots::{Spots, own_corner};
use crate::mover::{Destination, Entry, Mover};
use crate::registry::{self, Marking};
use crate::scene::{Body, Cone, Scale, SightLines, ground_distance};

/// Thousandths of a metre within which a body counts as being where the simulation has it.
const SAME_SPOT: Value = 20;
/// The part of a place's radius, or of its own reach, that a walker is content to stop within.
const WELL_INSIDE: real = 0.8;
/// The metres from a passage's far end within which a body has come through it.
const THROUGH: real = 0.3;

pub(super) struct Bodies<'stage> {
    pub world: &'stage World,
    pub roster: &'stage Roster,
    pub spots: &'stage Spots,
    pub scale: Scale,
}

/// A senses node, with its settings.
pub struct View {
    pub eyes: Body,
    pub distance: Value,
    pub all_round: Value,
    pub degrees: real,
    /// The physics layers that block the view.
    pub mask: u32,
    /// How far above a body's origin it looks.
    pub target_height: Value,
}

struct Sighting {
    id: EntityId,
    body: Option<Body>,
    position: Vector3,
}

/// A move for a body. It can run the body's script, so it is made once nothing is locked.
pub(super) enum Jump {
    OverGround(Mover, Vector3),
    /// The same, and then on to walkable ground once the map is known.
    Enter(Mover, Entry),
    Exactly(Body, Vector3),
}

impl Jump {
    pub fn make(self) {
        match self {
            Self::OverGround(mut mover, to) => mover.jump_to(to),
            Self::Enter(mut mover, entry) => mover.enter_at(entry),
            Self::Exactly(mut body, to) => body.set_position(to),
        }
    }
}

impl Bodies<'_> {
    /// A character's mover, unless the character is where its body cannot follow.
    pub fn mover_of(&self, who: EntityId) -> Option<Mover> {
        let is_with_it = |mover: &Mover| self.can_show(mover.body(), who);
        self.roster
            .mover_of(who)
            .filter(|it| self.world.is(who, TypeId::CHARACTER) && is_with_it(it))
    }

    /// Whether an entity is on stage, and in a body's own scene.
    pub fn can_show(&self, body: &Body, id: EntityId) -> bool {
        self.world.is_onstage(id) && self.is_in_scene_of(body, self.world.position(id))
    }

    /// Whether a point is on ground that a body could be put on.
    pub fn is_in_scene_of(&self, body: &Body, point: Point) -> bool {
        self.world.passages().is_empty()
            || !self.world.is_passage_between(point.with_zone(body.scene_zone()), point)
            || marking_of(point.zone()).is_some()
    }

    /// Where a character's body is, if the simulation should hear of it.
    pub fn point_to_report(&self, who: EntityId, is_walking: bool) -> Option<Point> {
        let body = self.roster.body_of(who).filter(|_| self.world.is_onstage(who))?;
        let point = as_reported(self.world, who, self.world.zone_of(who), body.point(self.scale));
        let has_strayed = || !self.is_at(who, point) && self.world.leg_of(who).is_none();
        let is_followed = is_walking || self.roster.is_player(who);
        (is_followed || has_strayed() && self.mover_of(who).is_some()).then_some(point)
    }

    /// Where a walk's present leg leads, unless that is out of the mover's scene.
    pub fn end_of_leg(&self, mover: &Mover, step: &Step) -> Option<Destination> {
        let (who, mut site) = (step.id.actor, step.destination?);
        // A level that has just been loaded may have moved either.
        if let Some(crossing) = step.crossing {
            let ends = self.world.ends_of(crossing.passage);
            site.point = ends.map(|_| self.world.position_from(site.point, crossing.passage))?;
        } else if self.world.entity(site.place).is_some() {
            site.point = self.world.position(site.place);
        }
        self.is_in_scene_of(mover.body(), site.point).then_some(())?;
        let spread_out = self.destination(who, mover, site);
        let exact = Destination { spot: spread_out.centre, ..spread_out };
        // A chase picks its own spot, from where the body is. An offset would lead it round in a circle.
        let Some(crossing) = step.crossing else {
            return Some(if step.is_chase() { exact } else { spread_out });
        };
        if !crossing.is_inside {
            return Some(exact);
        }
        // Where walking is no way to get there, as with a ladder or a ferry, the story takes over.
        let seconds = step.ends.saturating_sub(self.world.tick()) as real
            / self.world.rules().clock.ticks_per_second as real;
        let length = seconds * self.length(who, PropertyId::SPEED);
        let longest = 3.0 * length + self.length(who, PropertyId::REACH);
        Some(Destination { leeway: THROUGH * exact.metre, longest, ..exact })
    }

    fn destination(&self, who: EntityId, mover: &Mover, site: Site) -> Destination {
        let leeway = match site.place.some() {
            Some(place) => self.length(place, PropertyId::RADIUS),
            None => self.length(who, PropertyId::REACH),
        };
        let metre = self.scale.units_per_metre as real;
        let spread = (mover.settings().spread as real * metre).min(leeway * WELL_INSIDE);
        let offset = match site.place.some() {
            Some(place) => self.spots.at(self.world, place, who, spread),
            None => own_corner(who) * spread,
        };
        let centre = self.in_scene(site.point, mover.body());
        Destination {
            centre,
            has_height: site.point.height().is_some(),
            spot: centre + offset,
            leeway: leeway.max(self.scale.units(SAME_SPOT / 2)),
            longest: real::INFINITY,
            metre,
        }
    }

    /// Puts a body with a mover where its character is, which may have walked on without it.
    /// One that `is_new` to its character finds its own spot even if it is already there.
    pub fn to_character(&self, who: EntityId, is_new: bool) -> Option<Jump> {
        let mover = self.mover_of(who).filter(|it| is_new || !self.is_with(who, it.body()))?;
        let (point, place) = (self.world.position(who), self.world.link(who, PropertyId::PLACE));
        let is_at_centre = place.some().is_some_and(|place| self.world.position(place) == point);
        let at = if is_at_centre {
            self.destination(who, &mover, Site { place, point }).spot
        } else {
            self.in_scene(point, mover.body())
        };
        let is_level = |[from, to]: &[Point; 2]| !self.world.is_passage_between(*from, *to);
        let leg = self.world.leg_of(who).filter(is_level);
        let leg = leg.map(|ends| ends.map(|end| self.in_scene(end, mover.body())));
        Some(if is_at_centre || leg.is_some() {
            Jump::Enter(mover, Entry { at, leg, metre: self.scale.units_per_metre as real })
        } else {
            Jump::OverGround(mover, at)
        })
    }

    /// Puts a player's body somewhere. The world would otherwise follow the body, and undo a load
    /// or a move. It keeps its height, unless that would leave it on another floor.
    pub fn to_point(&self, who: EntityId, point: Point) -> Option<Jump> {
        let body = self.roster.body_of(who)?;
        let beneath = point.at_height(body.point(self.scale).height());
        let to = self.in_scene(if beneath.is_on_floor_of(point) { beneath } else { point }, &body);
        Some(Jump::Exactly(body, to))
    }

    /// Follows a character whom the story has put at a place. A player's body goes even with no
    /// mover.
    pub fn to_place(&self, who: EntityId, place: EntityId) -> Option<Jump> {
        let (body, point) = (self.roster.body_of(who)?, self.world.position(place));
        let (radius, stands) = (self.length(place, PropertyId::RADIUS), body.point(self.scale));
        let distance = ground_distance(body.position(), self.scale.in_scene(point));
        let is_moved = self.world.position(who) == point;
        if distance <= radius + self.scale.units(SAME_SPOT) && stands.is_on_floor_of(point) {
            return None;
        }
        if let Some(mover) = self.mover_of(who) {
            let spot = self.destination(who, &mover, Site { place, point }).spot;
            return Some(Jump::OverGround(mover, spot));
        }
        let can_follow =
            body.point_at(self.in_scene(point, &body), self.scale).is_in_zone_of(point);
        self.to_point(who, point).filter(|_| self.roster.is_player(who) && is_moved && can_follow)
    }

    /// The other characters and objects in a living character's cone that nothing hides.
    pub fn in_sight(&self, who: EntityId, view: &View) -> Vec<EntityId> {
        let can_look = |body: &Body| self.world.is_alive(who) && self.can_show(body, who);
        let Some(looker) = self.roster.body_of(who).filter(can_look) else { return Vec::new() };
        let in_cone = self.in_cone(who, &looker, view);
        let lines = (!in_cone.is_empty()).then(|| SightLines::new(&view.eyes, &looker, view.mask));
        let Some(mut lines) = lines.flatten() else { return Vec::new() };
        let rise = Vector3::UP * self.scale.units(view.target_height);
        let is_clear = |it: &Sighting| lines.is_clear(it.position + rise, it.body.as_ref());
        in_cone.into_iter().filter(is_clear).map(|it| it.id).collect()
    }

    /// Those of another zone count only if they have a body, since its coordinates may be those of
    /// another scene.
    fn in_cone(&self, who: EntityId, looker: &Body, view: &View) -> Vec<Sighting> {
        let [distance, all_round] = [view.distance, view.all_round].map(|it| self.scale.units(it));
        let cone = Cone::new(&view.eyes, looker, distance, all_round, view.degrees);
        let (here, own) = (looker.point(self.scale), self.world.position(who).zone());
        let marked =
            registry::with(|it| it.zones.names()).into_iter().map(|name| Zone::named(&name));
        let zones: BTreeSet<_> = marked.chain([own, looker.scene_zone()]).collect();
        let sighting = |zone: Zone, id: EntityId| {
            let body = self.roster.body_of(id);
            let position = match &body {
                Some(body) => body.position(),
                None if zone == own => self.in_scene(self.world.position(id), looker),
                None => return None,
            };
            cone.covers(position).then_some(Sighting { id, body, position })
        };
        let mut seen = Vec::new();
        for (zone, of) in
            zones.into_iter().flat_map(|it| [(it, TypeId::CHARACTER), (it, TypeId::OBJECT)])
        {
            let near =
                self.world.within(of, here.with_zone(zone), view.distance.max(view.all_round));
            let others = near.into_iter().filter(|&id| id != who);
            seen.extend(others.filter_map(|id| sighting(zone, id)));
        }
        seen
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

    pub fn is_with(&self, id: EntityId, body: &Body) -> bool {
        body.point(self.scale).distance(self.world.position(id)) <= SAME_SPOT
    }

    fn is_at(&self, id: EntityId, point: Point) -> bool {
        self.world.position(id).is_within(SAME_SPOT, point)
    }

    /// A point with no height is taken to be level with a body.
    fn in_scene(&self, point: Point, body: &Body) -> Vector3 {
        let height = point.height().filter(|_| matches!(body, Body::Solid(_)));
        let y = height.map_or_else(|| body.position().y, |height| self.scale.units(height));
        Vector3 { y, ..self.scale.in_scene(point) }
    }

    fn length(&self, of: EntityId, property: PropertyId) -> real {
        self.scale.units(self.world.fact(Fact::of(of, property)))
    }
}

/// What to tell the simulation of where a character's body is. A walk can end in a zone without the
/// body being moved under that zone's node, so only an area takes a walker out of one.
pub(super) fn as_reported(world: &World, who: EntityId, believed: Zone, point: Point) -> Point {
    if believed == point.zone() || world.is(who, TypeId::PLAYER) {
        return point;
    }
    let stays = match marking_of(believed) {
        Some(marking) => marking == Marking::Subtree,
        None => point.zone() == Zone::OUTDOORS,
    };
    let is_in_area = marking_of(point.zone()) == Some(Marking::Area);
    if stays && !is_in_area { point.with_zone(believed) } else { point }
}

fn marking_of(zone: Zone) -> Option<Marking> {
    registry::with(|it| it.zones.marking_of(zone))
}
