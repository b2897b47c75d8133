//! Where things are, and the journeys between.

use serde::{Deserialize, Serialize};

use super::grid::Area;
use super::{Entity, World, ZoneChange};
use crate::rules::{EntityId, Fact, Id, ONE, Point, PropertyId, Tick, TypeId, Value, Zone};

/// The zone of whatever has been taken away.
const OFFSTAGE: Zone = Zone::named("\0offstage");

/// Somewhere to stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Site {
    /// The place, or nobody for a spot on the road.
    pub place: EntityId,
    /// The position.
    pub point: Point,
}

impl Site {
    /// A spot that is no place.
    pub fn at(point: Point) -> Self {
        Self { place: EntityId::NOBODY, point }
    }
}

/// One straight leg of a walk.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Journey {
    to: Site,
    /// Where the whole walk leads, unless it is a chase.
    bound_for: Option<Site>,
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
        self.journey.as_ref().map(|journey| journey.to.point)
    }
}

/// The seconds that a walk takes, rounded up.
pub(crate) fn seconds_to_walk(speed: Value, distance: Value) -> Value {
    let seconds = (distance as u64).saturating_mul(ONE as u64).div_ceil(speed.max(1) as u64);
    Value::try_from(seconds).unwrap_or(Value::MAX)
}

impl World {
    /// Where an entity is now. A walker is taken to go straight, until the scene says otherwise.
    pub fn position(&self, id: EntityId) -> Point {
        self.known(id).map(|entity| self.position_of(entity)).unwrap_or_default()
    }

    #[inline]
    pub(super) fn position_of(&self, entity: &Entity) -> Point {
        match entity.journey.as_deref() {
            Some(&Journey { to, since, arrives, .. })
                if !self.is_passage_between(entity.point, to.point) =>
            {
                entity.point.toward(to.point, self.tick.saturating_sub(since), arrives - since)
            }
            _ => entity.point,
        }
    }

    /// The zone of [`Self::position`], which takes less work.
    #[inline]
    pub fn zone_of(&self, id: EntityId) -> Zone {
        match self.known(id) {
            Some(it) if it.destination().is_none_or(|to| to.is_in_zone_of(it.point)) => {
                it.point.zone()
            }
            _ => self.position(id).zone(),
        }
    }

    /// Whether only a passage joins two points, so that there is no ground between them to be on.
    #[inline]
    pub fn is_passage_between(&self, one: Point, other: Point) -> bool {
        !one.is_in_zone_of(other) && self.network().region(one) != self.network().region(other)
    }

    /// Where to go to meet an entity: where it is, or where it is heading.
    pub fn site(&self, id: EntityId) -> Site {
        match self.entity(id).and_then(|entity| entity.journey.as_ref()) {
            Some(journey) => journey.bound_for.unwrap_or_else(|| Site::at(self.position(id))),
            None if self.is(id, TypeId::PLACE) => Site { place: id, point: self.position(id) },
            None => Site { place: self.link(id, PropertyId::PLACE), point: self.position(id) },
        }
    }

    /// Takes an object out of everyone's sight and reach, until it is given a place again.
    pub(crate) fn take_offstage(&mut self, object: EntityId) {
        self.stand(
            object,
            Site { place: EntityId::NOBODY, point: self.position(object).with_zone(OFFSTAGE) },
        );
    }

    /// Whether an entity is in the world, and has not been taken away.
    pub fn is_onstage(&self, id: EntityId) -> bool {
        self.entity(id).is_some_and(|entity| entity.point.zone() != OFFSTAGE)
    }

    /// Where a walker was last known to be, and where this leg of its walk ends.
    pub fn leg_of(&self, id: EntityId) -> Option<[Point; 2]> {
        let entity = self.entity(id)?;
        Some([entity.point, entity.destination()?])
    }

    /// When a walker should arrive.
    pub(crate) fn arrival(&self, id: EntityId) -> Option<Tick> {
        Some(self.entity(id)?.journey.as_ref()?.arrives)
    }

    /// Where an entity is, as seen from a point. A passage has two ends, and is at the nearer.
    pub fn position_from(&self, point: Point, id: EntityId) -> Point {
        let is_apart = |end: &Point| (!end.is_in_zone_of(point), end.distance(point));
        let nearer = |[from, to]: [Point; 2]| std::cmp::min_by_key(from, to, is_apart);
        let ends = self.ends_of(id).filter(|_| self.is_onstage(id));
        ends.map_or_else(|| self.position(id), nearer)
    }

    /// Whether a spot is within a character's `sight`.
    pub(crate) fn is_in_sight(&self, who: EntityId, point: Point) -> bool {
        self.position(who).is_within(self.fact(Fact::of(who, PropertyId::SIGHT)), point)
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
        let is_beside = |here: Point| here.is_within(reach, self.position_from(here, target));
        self.is_onstage(target) && (share_a_place || is_beside(self.position(who)))
    }

    pub(crate) fn speed(&self, who: EntityId) -> Value {
        self.fact(Fact::of(who, PropertyId::SPEED))
    }

    /// Where an entity is usually to be found: at its home, or else where it began.
    pub(crate) fn usual_point(&self, id: EntityId) -> Point {
        self.known(id).map(|entity| entity.anchor).unwrap_or_default()
    }

    pub(super) fn covers(&self, place: EntityId, point: Point) -> bool {
        let radius = self.fact(Fact::of(place, PropertyId::RADIUS));
        self.entity(place).is_some() && point.is_within(radius, self.position(place))
    }

    pub(crate) fn set_out(
        &mut self,
        who: EntityId,
        to: Site,
        bound_for: Option<Site>,
        ticks: Tick,
    ) {
        let (point, since) = (self.position(who), self.tick);
        self.stand(who, Site { place: EntityId::NOBODY, point });
        if let Some(entity) = self.entity_mut(who) {
            let arrives = since.saturating_add(ticks);
            entity.journey = Some(Box::new(Journey { to, bound_for, since, arrives }));
            self.track(who);
        }
    }

    /// Ends one leg of a walk. The walker is at no place, since it is about to go on.
    pub(crate) fn step_to(&mut self, who: EntityId, point: Point) {
        self.stand(who, Site::at(point));
    }

    /// Ends a walk at its goal, or a chase wherever it has got to.
    pub(crate) fn arrive(&mut self, who: EntityId) {
        let Some(to) = self.entity(who).and_then(|entity| entity.journey.as_ref()?.bound_for)
        else {
            return self.halt(who);
        };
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
        self.locate_until(id, point, self.tick);
    }

    /// The same, and a walker is not taken to have gone on before some tick.
    pub(crate) fn locate_until(&mut self, id: EntityId, point: Point, until: Tick) {
        let Some(entity) = self.entity_mut(id) else { return };
        if let Some(journey) = &mut entity.journey {
            // A scene reports every walker in every tick, and few have left their cell.
            let from = entity.point;
            let has_left_cell = Area::at(entity.point) != Area::at(point);
            (entity.point, journey.since, journey.arrives) =
                (point, until, journey.arrives.max(until + 1));
            if has_left_cell {
                self.note_zone(id, from, point);
                self.track(id);
            }
        } else if entity.types.contains(&TypeId::PLACE) {
            self.move_place(id, point);
        } else {
            let here = self.link(id, PropertyId::PLACE);
            // Whoever has got to a place is on its floor, however high its marker is.
            let (before, centre) = (self.position(id), self.position(here));
            let has_kept_floor = before == centre || before.is_on_floor_of(point);
            let level = if has_kept_floor { point.at_height(None) } else { point };
            let place = if self.covers(here, level) { here } else { self.place_at(point) };
            self.stand(id, Site { place, point });
        }
    }

    fn move_place(&mut self, place: EntityId, point: Point) {
        let from = std::mem::replace(&mut self.entities[place.index()].point, point);
        self.note_zone(place, from, point);
        self.track(place);
        self.refile(place);
        for occupant in self.linked(PropertyId::PLACE, place).to_vec() {
            self.settle(occupant, place);
        }
        for resident in self.linked(PropertyId::HOME, place).to_vec() {
            self.refile(resident);
        }
        self.follow_place(place);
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
        let from = entity.point;
        (entity.point, entity.journey) = (point, None);
        // Minds find things by their anchors, which must not give a hidden object away.
        if !entity.types.contains(&TypeId::CHARACTER)
            && self.rules.properties[PropertyId::PLACE].assumed.is_none()
        {
            self.refile(id);
        }
        self.note_zone(id, from, point);
        self.track(id);
    }

    fn note_zone(&mut self, entity: EntityId, from: Point, to: Point) {
        if !from.is_in_zone_of(to) {
            self.zone_changes.push(ZoneChange { entity, from: from.zone(), to: to.zone() });
        }
    }

    pub(crate) fn take_zone_changes(&mut self) -> Vec<ZoneChange> {
        std::mem::take(&mut self.zone_changes)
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
