//! Where things are, and the journeys between.

use serde::{Deserialize, Serialize};

use super::grid::Area;
use super::{Entity, World};
use crate::rules::{EntityId, Fact, Id, ONE, Point, PropertyId, Tick, TypeId, Value};

/// The zone of whatever has been taken away.
const OFFSTAGE: &str = "\0offstage";

/// Somewhere to stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Site {
    /// The place, or nobody for a spot on the road.
    pub place: EntityId,
    /// The position.
    pub point: Point,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Journey {
    to: Site,
    /// When the walker was last known to be at its `point`.
    since: Tick,
    arrives: Tick,
}

impl Journey {
    pub fn is_under_way_by(self, now: Tick) -> bool {
        self.since <= now.min(self.arrives)
    }
}

impl Entity {
    /// Where it is walking to.
    pub(super) fn destination(&self) -> Option<Point> {
        self.journey.map(|journey| journey.to.point)
    }
}

/// The seconds that a walk between two points takes, rounded up.
pub(crate) fn walking_time(speed: Value, from: Point, to: Point) -> Value {
    let (speed, distance) = (speed.max(1), from.distance(to));
    let seconds = (distance as u64).saturating_mul(ONE as u64).div_ceil(speed as u64);
    Value::try_from(seconds).unwrap_or(Value::MAX)
}

impl World {
    /// Where an entity is now. A walker is taken to go straight, until the scene says otherwise.
    pub fn position(&self, id: EntityId) -> Point {
        let Some(entity) = self.known(id) else { return Point::default() };
        entity.journey.map_or(entity.point, |Journey { to, since, arrives }| {
            entity.point.toward(to.point, self.tick - since, arrives - since)
        })
    }

    /// Where to go to meet an entity: where it is, or where it is heading.
    pub fn site(&self, id: EntityId) -> Site {
        match self.entity(id).and_then(|entity| entity.journey) {
            Some(journey) => journey.to,
            None if self.is(id, TypeId::PLACE) => Site { place: id, point: self.position(id) },
            None => Site { place: self.link(id, PropertyId::PLACE), point: self.position(id) },
        }
    }

    /// Takes an object out of everyone's sight and reach, until it is given a place again.
    pub(crate) fn take_offstage(&mut self, object: EntityId) {
        self.stand(
            object,
            Site { place: EntityId::NOBODY, point: self.position(object).in_zone(OFFSTAGE) },
        );
    }

    /// Whether an entity is in the world, and has not been taken away.
    pub fn is_onstage(&self, id: EntityId) -> bool {
        self.entity(id).is_some_and(|entity| entity.point != entity.point.in_zone(OFFSTAGE))
    }

    /// When a walker should arrive.
    pub(crate) fn arrival(&self, id: EntityId) -> Option<Tick> {
        Some(self.entity(id)?.journey?.arrives)
    }

    /// Whether a spot is within a character's `sight`.
    pub(crate) fn is_in_sight(&self, who: EntityId, point: Point) -> bool {
        self.position(who).is_within(self.fact(Fact::of(who, PropertyId::SIGHT)), point)
    }

    /// The living characters within a character's reach.
    pub(crate) fn company(&self, who: EntityId) -> Vec<EntityId> {
        let mut company = self.in_range(who, TypeId::CHARACTER);
        company
            .retain(|&other| other != who && self.is_alive(other) && self.is_in_reach(who, other));
        company
    }

    /// Whether a character is at a place, or beside a character or object.
    pub fn is_in_reach(&self, who: EntityId, target: EntityId) -> bool {
        let here = self.link(who, PropertyId::PLACE);
        if self.is(target, TypeId::PLACE) {
            return here == target;
        }
        let reach = self.fact(Fact::of(who, PropertyId::REACH));
        let share_a_place =
            here != EntityId::NOBODY && here == self.link(target, PropertyId::PLACE);
        self.is_onstage(target)
            && (share_a_place || self.position(who).is_within(reach, self.position(target)))
    }

    /// The seconds that a character takes to walk between two points, rounded up.
    pub(crate) fn walking_time(&self, who: EntityId, from: Point, to: Point) -> Value {
        walking_time(self.fact(Fact::of(who, PropertyId::SPEED)), from, to)
    }

    /// Where an entity is usually to be found: at its home, or else where it began.
    pub(crate) fn usual_point(&self, id: EntityId) -> Point {
        self.known(id).map(|entity| entity.anchor).unwrap_or_default()
    }

    pub(super) fn covers(&self, place: EntityId, point: Point) -> bool {
        let radius = self.fact(Fact::of(place, PropertyId::RADIUS));
        self.entity(place).is_some() && point.is_within(radius, self.position(place))
    }

    pub(crate) fn set_out(&mut self, who: EntityId, to: Site, ticks: Tick) {
        let (point, since) = (self.position(who), self.tick);
        self.stand(who, Site { place: EntityId::NOBODY, point });
        if let Some(entity) = self.entity_mut(who) {
            entity.journey = Some(Journey { to, since, arrives: since.saturating_add(ticks) });
            self.track(who);
        }
    }

    pub(crate) fn arrive(&mut self, who: EntityId) {
        let to = self.site(who);
        // The place may have been moved or removed meanwhile.
        let place = self.entity(to.place).map(|place| Site { place: place.id, point: place.point });
        self.stand(who, place.unwrap_or(Site { place: EntityId::NOBODY, ..to }));
    }

    /// Ends a journey wherever it has got to.
    pub(crate) fn halt(&mut self, who: EntityId) {
        if self.arrival(who).is_some() {
            let point = self.position(who);
            self.stand(who, Site { place: self.place_at(point), point });
        }
    }

    /// Takes the scene's word for where an entity is.
    pub(crate) fn locate(&mut self, id: EntityId, point: Point) {
        let now = self.tick;
        let Some(entity) = self.entity_mut(id) else { return };
        if let Some(journey) = &mut entity.journey {
            // A scene reports every walker in every tick, and few have left their cell.
            let has_left_cell = Area::at(entity.point) != Area::at(point);
            (entity.point, journey.since, journey.arrives) =
                (point, now, journey.arrives.max(now + 1));
            if has_left_cell {
                self.track(id);
            }
        } else if entity.types.contains(&TypeId::PLACE) {
            self.move_place(id, point);
        } else {
            let here = self.link(id, PropertyId::PLACE);
            let place = if self.covers(here, point) { here } else { self.place_at(point) };
            self.stand(id, Site { place, point });
        }
    }

    fn move_place(&mut self, place: EntityId, point: Point) {
        self.entities[place.index()].point = point;
        self.track(place);
        self.refile(place);
        for occupant in self.linked(PropertyId::PLACE, place).to_vec() {
            self.settle(occupant, place);
        }
        for resident in self.linked(PropertyId::HOME, place).to_vec() {
            self.refile(resident);
        }
    }

    fn stand(&mut self, id: EntityId, site: Site) {
        self.write(Fact::of(id, PropertyId::PLACE), site.place.value());
        self.put(id, site.point);
    }

    /// Brings an entity's position into line with its new `place`.
    pub(super) fn settle(&mut self, id: EntityId, place: EntityId) {
        // A place inside another keeps its own position.
        if self.entity(place).is_some() && !self.is(id, TypeId::PLACE) {
            self.put(id, self.position(place));
        }
    }

    fn put(&mut self, id: EntityId, point: Point) {
        let Some(entity) = self.entity_mut(id) else { return };
        (entity.point, entity.journey) = (point, None);
        // Minds find things by their anchors, which must not give a hidden object away.
        if !entity.types.contains(&TypeId::CHARACTER)
            && self.rules.properties[PropertyId::PLACE].assumed.is_none()
        {
            self.refile(id);
        }
        self.track(id);
    }

    /// Tells the index that an entity which is in the world has moved, or has another range.
    pub(super) fn track(&mut self, id: EntityId) {
        self.index.track(&self.entities[id.index()]);
    }

    pub(super) fn refile(&mut self, id: EntityId) {
        let follows_home = self.is(id, TypeId::CHARACTER)
            || self.rules.properties[PropertyId::PLACE].assumed.is_some();
        let home = self
            .link(id, PropertyId::HOME)
            .some()
            .filter(|_| follows_home && !self.is(id, TypeId::PLACE));
        let anchor = self.position(home.unwrap_or(id));
        let entity = &mut self.entities[id.index()];
        self.index.unfile(entity);
        entity.anchor = anchor;
        self.index.file(entity);
    }
}
