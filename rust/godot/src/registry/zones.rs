//! Which nodes mark zones. A zone covers all that is under a node, or all that is inside an area.

use std::collections::{BTreeMap, BTreeSet};

use godot::prelude::*;
use wagtongue_story::Zone;

use crate::scene::Bounds;

/// How the scene marks a zone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Marking {
    Subtree,
    Area,
}

struct Area {
    holder: InstanceId,
    zone: Zone,
    /// Read when first needed, since the shapes may enter the tree after the marker.
    bounds: Option<Vec<Bounds>>,
}

pub struct Zones {
    /// By the ids of the holder and of its marker.
    subtrees: BTreeMap<InstanceId, BTreeMap<InstanceId, Zone>>,
    /// By the id of the marker.
    areas: BTreeMap<InstanceId, Area>,
    names: BTreeMap<InstanceId, String>,
    /// Counts changes, so that a world can tell when there are new names.
    pub version: u64,
}

impl Zones {
    pub(super) const fn new() -> Self {
        Self {
            subtrees: BTreeMap::new(),
            areas: BTreeMap::new(),
            names: BTreeMap::new(),
            version: 0,
        }
    }

    /// Records the zone that a marker gives its parent. The empty name gives none.
    pub fn set(&mut self, marker: &Gd<Node>, name: &str, marking: Marking) {
        let Some(holder) = marker.get_parent().map(|holder| holder.instance_id()) else { return };
        let (marker, zone) = (marker.instance_id(), Zone::named(name));
        if self.names.remove(&marker).is_some() {
            self.areas.remove(&marker);
            self.subtrees.entry(holder).or_default().remove(&marker);
            self.subtrees.retain(|_, held| !held.is_empty());
        }
        if name.is_empty() {
            return;
        }
        self.names.insert(marker, name.to_owned());
        self.version += 1;
        match marking {
            Marking::Subtree => _ = self.subtrees.entry(holder).or_default().insert(marker, zone),
            Marking::Area => _ = self.areas.insert(marker, Area { holder, zone, bounds: None }),
        }
    }

    /// The zone of the node itself, or else of its nearest ancestor that has one.
    pub fn around(&self, node: impl FnOnce() -> Gd<Node>) -> Zone {
        if self.subtrees.is_empty() {
            return Zone::OUTDOORS;
        }
        let mut holders = std::iter::successors(Some(node()), |node| node.get_parent());
        let held = holders.find_map(|holder| self.subtrees.get(&holder.instance_id()));
        held.and_then(|held| held.values().next().copied()).unwrap_or_default()
    }

    /// The zone of the smallest shape that holds a position.
    pub fn at(&mut self, position: Vector3) -> Option<Zone> {
        let holding = self.areas.values_mut().filter_map(|area| {
            let bounds = area.bounds.get_or_insert_with(|| Bounds::of_area(area.holder)).iter();
            let sizes = bounds.filter(|it| it.contains(position)).map(Bounds::size);
            Some((sizes.min_by(real::total_cmp)?, area.zone))
        });
        holding.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, zone)| zone)
    }

    pub fn marking_of(&self, zone: Zone) -> Option<Marking> {
        let is_subtree = || self.subtrees.values().flat_map(BTreeMap::values).any(|it| *it == zone);
        let is_area = self.areas.values().any(|area| area.zone == zone);
        is_area.then_some(Marking::Area).or_else(|| is_subtree().then_some(Marking::Subtree))
    }

    /// Those that are marked in the tree.
    pub fn names(&self) -> BTreeSet<String> {
        self.names.values().cloned().collect()
    }
}
