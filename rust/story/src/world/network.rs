//! The graph that passages make, and the shortest ways over it.
//!
//! Within a region, any two points are joined by a straight walk. A street with hundreds of doors
//! would make that a large graph, so only the crossings that beat walking are kept: from a house,
//! the one way into the street is its own door. What lies beyond each crossing is worked out once.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::tiling::Tiling;
use crate::rules::{EntityId, PassageCondition, Point, Value, Zone};

/// With more passages than this, what lies beyond each would take too much memory to keep.
const MOST_CACHED: usize = 1024;

/// A passage whose ends are known.
#[derive(Debug)]
pub struct Link {
    /// Its object.
    pub passage: EntityId,
    /// Where it leads from, and to.
    pub ends: [Point; 2],
    pub(super) length: Value,
    pub(super) is_one_way: bool,
    pub(super) has_free_return: bool,
    pub(super) condition: Option<Arc<PassageCondition>>,
}

/// A link taken in one direction: twice its position, and one more for the way back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Hop(usize);

impl Hop {
    fn reversed(self) -> Self {
        Self(self.0 ^ 1)
    }

    fn is_back(self) -> bool {
        self.0 & 1 == 1
    }
}

/// How to get from one point to another.
#[derive(Default)]
pub(crate) struct Way {
    pub distance: Value,
    pub hops: SmallVec<[Hop; 4]>,
}

/// Ground that can be walked over with no passage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Region(usize);

impl Region {
    /// Outdoors, and every zone that no passage touches.
    const OPEN: Self = Self(0);
}

/// A hop that is the best way to where it leads.
#[derive(Clone, Copy, Debug)]
struct Arrival {
    region: Region,
    hop: Hop,
    distance: Value,
    after: Option<Hop>,
}

/// In order of region and hop.
type Arrivals = Vec<Arrival>;

/// Whether a search runs from where a way starts, or back from where it ends.
#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Forward,
    Backward,
}

#[derive(Debug, Default)]
pub(crate) struct Network {
    /// In order of id.
    pub links: Vec<Link>,
    /// The zones that only passages lead into.
    pub(super) enclosed: Arc<FxHashSet<Zone>>,
    /// The different conditions that an action could help to meet.
    pub workable: Vec<Arc<PassageCondition>>,
    /// Each settlement has its own copy of an enclosed zone.
    tiling: Option<Tiling>,
    regions: FxHashMap<(Zone, usize), Region>,
    /// For each hop, where it starts.
    starts_in: Vec<Region>,
    /// For each region, the hops that start there, and those that also end there.
    exits: Vec<Vec<Hop>>,
    short_cuts: Vec<Vec<Hop>>,
    beyond: Vec<[OnceLock<Arrivals>; 2]>,
}

impl Network {
    pub(super) fn new(mut links: Vec<Link>, tiling: Option<Tiling>) -> Self {
        links.sort_by_key(|link| link.passage);
        let joins_zones = |link: &&Link| !link.ends[0].is_in_zone_of(link.ends[1]);
        let zones = links.iter().filter(joins_zones).flat_map(|link| link.ends.map(Point::zone));
        let enclosed = Arc::new(zones.filter(|&zone| zone != Zone::OUTDOORS).collect());
        let mut network = Self { enclosed, tiling, ..Self::default() };
        for end in links.iter().flat_map(|link| link.ends) {
            let next = Region(network.regions.len() + 1);
            let key = network.key(end);
            let region =
                key.map_or(Region::OPEN, |key| *network.regions.entry(key).or_insert(next));
            network.starts_in.push(region);
        }
        // The last is for a copy of a zone that has lost its passages.
        network.exits = vec![Vec::new(); network.regions.len() + 2];
        network.short_cuts = network.exits.clone();
        for hop in (0..network.starts_in.len()).map(Hop) {
            let region = network.starts_in[hop.0];
            network.exits[region.0].push(hop);
            if network.leads_into(hop) == region {
                network.short_cuts[region.0].push(hop);
            }
        }
        let conditions = links.iter().filter_map(|link| link.condition.clone());
        network.workable = conditions.filter(|condition| condition.is_workable).collect();
        network.workable.sort_by(|a, b| a.clause.source.cmp(&b.clause.source));
        network.workable.dedup_by(|a, b| a.clause.source == b.clause.source);
        network.beyond.resize_with(network.starts_in.len(), Default::default);
        Self { links, ..network }
    }

    pub fn is_empty(&self) -> bool {
        self.links.is_empty()
    }

    pub fn link_of(&self, passage: EntityId) -> Option<&Link> {
        self.hops_of(passage).map(|[hop, _]| self.link(hop))
    }

    /// The way through a passage, and the way back.
    pub fn hops_of(&self, passage: EntityId) -> Option<[Hop; 2]> {
        let found = self.links.binary_search_by_key(&passage, |link| link.passage).ok()?;
        Some([Hop(2 * found), Hop(2 * found + 1)])
    }

    fn link(&self, hop: Hop) -> &Link {
        &self.links[hop.0 / 2]
    }

    pub fn passage(&self, hop: Hop) -> EntityId {
        self.link(hop).passage
    }

    pub fn start(&self, hop: Hop) -> Point {
        self.link(hop).ends[hop.0 & 1]
    }

    pub fn end(&self, hop: Hop) -> Point {
        self.start(hop.reversed())
    }

    pub fn length(&self, hop: Hop) -> Value {
        self.link(hop).length
    }

    pub fn condition(&self, hop: Hop) -> Option<&PassageCondition> {
        let link = self.link(hop);
        link.condition.as_deref().filter(|_| !(hop.is_back() && link.has_free_return))
    }

    /// Whether it does not go against a one-way passage.
    pub fn allows(&self, hop: Hop) -> bool {
        !(hop.is_back() && self.link(hop).is_one_way)
    }

    fn key(&self, point: Point) -> Option<(Zone, usize)> {
        let tile = || self.tiling.map_or(0, |tiling| tiling.tile_at(point));
        self.enclosed.contains(&point.zone()).then(|| (point.zone(), tile()))
    }

    pub fn region(&self, point: Point) -> Region {
        let Some(key) = self.key(point) else { return Region::OPEN };
        // A body may stray over the edge of its settlement's tile.
        let found = self.regions.get(&key).or_else(|| self.regions.get(&(key.0, 0)));
        found.copied().unwrap_or(Region(self.regions.len() + 1))
    }

    pub fn leads_from(&self, hop: Hop) -> Region {
        self.starts_in[hop.0]
    }

    fn leads_into(&self, hop: Hop) -> Region {
        self.leads_from(hop.reversed())
    }

    /// The hops that start in a region, whether or not they may be taken.
    pub fn exits(&self, region: Region) -> &[Hop] {
        self.exits.get(region.0).map_or(&[], Vec::as_slice)
    }

    /// The hops that may be taken into a region.
    pub fn entrances(&self, region: Region) -> impl Iterator<Item = Hop> {
        self.exits(region).iter().map(|hop| hop.reversed()).filter(|&hop| self.allows(hop))
    }

    /// The shortest way, if every passage is open.
    pub fn shortest(&self, from: Point, to: Point) -> Option<Way> {
        let (direction, [near, far], firsts) = self.outset(from, to);
        let target = self.region(far);
        let mut best = (self.region(near) == target).then(|| from.distance(to));
        let mut found = None;
        for &first in firsts {
            let lead = near.distance(self.start(first));
            if best.is_some_and(|best| best <= lead) {
                continue;
            }
            if let Some((distance, last)) =
                self.best_of(&self.beyond(first, direction), target, far)
                && best.is_none_or(|best| lead + distance < best)
            {
                (best, found) = (Some(lead + distance), Some((first, last)));
            }
        }
        let trace = |(first, last)| self.trace(&self.beyond(first, direction), last, direction);
        Some(Way { distance: best?, hops: found.map(trace).unwrap_or_default() })
    }

    /// The shortest way that takes no hop which is shut.
    pub fn shortest_open(
        &self,
        from: Point,
        to: Point,
        is_shut: impl Fn(Hop) -> bool,
    ) -> Option<Way> {
        let hoped_for = self.shortest(from, to)?;
        if !hoped_for.hops.iter().any(|&hop| is_shut(hop)) {
            return Some(hoped_for);
        }
        let is_level = self.region(from) == self.region(to);
        if !is_level && self.entrances(self.region(to)).all(&is_shut) {
            return None;
        }
        let (direction, [near, far], firsts) = self.outset(from, to);
        let firsts = firsts.iter().map(|&hop| (near.distance(self.start(hop)), hop));
        let is_open = |hop| self.allows_going(hop, direction) && !is_shut(forward(hop, direction));
        let arrivals = self.spread(firsts, Value::MAX, is_open);
        let through = self
            .best_of(&arrivals, self.region(far), far)
            .map(|(distance, last)| Way { distance, hops: self.trace(&arrivals, last, direction) });
        let straight = is_level.then(|| Way { distance: from.distance(to), ..Way::default() });
        straight.into_iter().chain(through).min_by_key(|way| way.distance)
    }

    /// A point, and the far end of each passage that is within a distance of it, each with how
    /// much of the distance is left there. It goes both ways through any passage, as sound does.
    pub fn within(&self, point: Point, distance: Value) -> Vec<(Point, Value)> {
        let exits = self.exits(self.region(point)).iter();
        let firsts = exits.map(|&hop| (point.distance(self.start(hop)), hop));
        let arrivals = self.spread(firsts, distance, |_| true).into_iter();
        let beyond = arrivals.map(|it| (self.end(it.hop), distance - it.distance));
        [(point, distance)].into_iter().chain(beyond).collect()
    }

    /// A search starts at the end with fewer passages to try. Nobody leaves a region only to come
    /// back to it, as by cutting through a house.
    fn outset(&self, from: Point, to: Point) -> (Direction, [Point; 2], &[Hop]) {
        let [here, there] = [from, to].map(|point| self.region(point));
        if here == there {
            (Direction::Forward, [from, to], self.short_cuts.get(here.0).map_or(&[], Vec::as_slice))
        } else if self.exits(here).len() <= self.exits(there).len() {
            (Direction::Forward, [from, to], self.exits(here))
        } else {
            (Direction::Backward, [to, from], self.exits(there))
        }
    }

    fn allows_going(&self, hop: Hop, direction: Direction) -> bool {
        self.allows(forward(hop, direction))
    }

    fn beyond(&self, first: Hop, direction: Direction) -> Cow<'_, [Arrival]> {
        let allows = |hop| self.allows_going(hop, direction);
        let work_out = || self.spread([(0, first)].into_iter(), Value::MAX, allows);
        if self.links.len() > MOST_CACHED {
            return work_out().into();
        }
        self.beyond[first.0][direction as usize].get_or_init(work_out).into()
    }

    /// Dijkstra's search, from some hops and the distance to the start of each.
    fn spread(
        &self,
        firsts: impl Iterator<Item = (Value, Hop)>,
        most: Value,
        is_open: impl Fn(Hop) -> bool,
    ) -> Arrivals {
        let (mut to_start, mut queue) = (Vec::new(), BinaryHeap::new());
        let reach = |distance: Value, hop: Hop, after, to_start: &mut Vec<Value>| {
            (distance <= most).then_some(())?;
            to_start.resize(self.starts_in.len(), Value::MAX);
            (distance < to_start[hop.0]).then(|| to_start[hop.0] = distance)?;
            let through = distance + self.length(hop);
            (through <= most && is_open(hop)).then_some(Reverse((through, hop, after)))
        };
        queue
            .extend(firsts.filter_map(|(distance, hop)| reach(distance, hop, None, &mut to_start)));
        let mut arrivals = Arrivals::new();
        while let Some(Reverse((distance, hop, after))) = queue.pop() {
            if to_start[hop.reversed().0] <= distance {
                continue;
            }
            let region = self.leads_into(hop);
            arrivals.push(Arrival { region, hop, distance, after });
            for &next in self.exits(region) {
                let further = distance + self.end(hop).distance(self.start(next));
                queue.extend(reach(further, next, Some(hop), &mut to_start));
            }
        }
        arrivals.sort_unstable_by_key(|it| (it.region, it.hop));
        arrivals
    }

    /// The distance to a point, and the last hop on the way.
    fn best_of(&self, arrivals: &[Arrival], region: Region, to: Point) -> Option<(Value, Hop)> {
        let later = &arrivals[arrivals.partition_point(|it| it.region < region)..];
        let there = later.iter().take_while(|it| it.region == region);
        there.map(|it| (it.distance + self.end(it.hop).distance(to), it.hop)).min()
    }

    /// The hops that lead to one, in the order that a walker takes them.
    fn trace(&self, arrivals: &[Arrival], last: Hop, direction: Direction) -> SmallVec<[Hop; 4]> {
        let before = |&hop: &Hop| {
            let key = (self.leads_into(hop), hop);
            arrivals[arrivals.binary_search_by_key(&key, |it| (it.region, it.hop)).ok()?].after
        };
        let hops = std::iter::successors(Some(last), before);
        let mut hops: SmallVec<_> = hops.map(|hop| forward(hop, direction)).collect();
        if direction == Direction::Forward {
            hops.reverse();
        }
        hops
    }
}

/// The hop that a walker takes, for one that a search has taken.
fn forward(hop: Hop, direction: Direction) -> Hop {
    if direction == Direction::Forward { hop } else { hop.reversed() }
}
