//! Paths from Godot's navigation servers.
//!
//! The servers are called by name: gdext binds them only as an experimental API, the same code
//! then serves 2D and 3D, and a game may be built without them.

use std::collections::VecDeque;
use std::time::Duration;

use godot::classes::{ClassDb, Engine};
use godot::prelude::*;

use super::{Destination, Mover};
use crate::scene::{Body, flat, ground_distance};

/// The physics frames before a server even lists a region that entered the tree with a mover.
const FRAMES_TO_LIST: u64 = 2;
/// A new mover waits for its map until both of these have passed. Maps are built on other
/// threads, and a region with no mesh never becomes ready.
const PATIENCE: (u64, Duration) = (60, Duration::from_secs(1));
/// How far above and below a destination the mesh is looked for.
const PLUMB_LINE: Vector3 = Vector3::new(0.0, 1000.0, 0.0);
/// The metres above or below a destination's own ground that are still its floor.
const HEADROOM: real = 2.0;
/// `PATH_SEGMENT_TYPE_LINK`, and the metadata flags for types and RIDs.
const LINK: i32 = 1;
const TYPES_AND_RIDS: i32 = 3;
/// Corners within this many metres of each other are one.
const SAME_CORNER: real = 0.05;

#[derive(Clone, Copy)]
pub struct Corner {
    pub at: Vector3,
    /// Whether a navigation link leads here from the corner before.
    pub ends_link: bool,
}

pub type Path = VecDeque<Corner>;

pub enum Way {
    NotKnownYet,
    Straight,
    Through(Path),
    Blocked,
}

/// What a mover can expect of its map.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mesh {
    Coming,
    Absent,
    Ready,
}

pub fn find_way(mover: &Mover, map: &Map, destination: Destination) -> Way {
    let from = mover.body.position();
    match map.mesh_for(mover) {
        Mesh::Coming => Way::NotKnownYet,
        Mesh::Absent => Way::Straight,
        Mesh::Ready => match map.path(from, destination) {
            Some(corners) => Way::Through(corners),
            None if is_new(mover) || (is_patient(mover) && !map.is_complete(from)) => {
                Way::NotKnownYet
            }
            None => Way::Blocked,
        },
    }
}

fn is_new(mover: &Mover) -> bool {
    mover.motion.age().0 < FRAMES_TO_LIST
}

pub fn is_patient(mover: &Mover) -> bool {
    let (frames, time) = mover.motion.age();
    frames < PATIENCE.0 || time < PATIENCE.1
}

pub fn length_of(path: &Path) -> real {
    path.iter().zip(path.iter().skip(1)).map(|(a, b)| a.at.distance_to(b.at)).sum()
}

/// What [`Map::iteration`] gave for each map, so that a crowd asks once.
#[derive(Default)]
pub struct Iterations(Vec<((bool, Rid), i64)>);

impl Iterations {
    pub fn of(&mut self, map: &Map) -> i64 {
        let known = self.0.iter().find(|(key, _)| *key == map.key).map(|(_, it)| *it);
        known.unwrap_or_else(|| {
            let iteration = map.iteration();
            self.0.push((map.key, iteration));
            iteration
        })
    }
}

#[derive(Clone)]
pub struct Map {
    server: Gd<Object>,
    pub(super) rid: Variant,
    /// Tells it from other maps without a call into the engine.
    key: (bool, Rid),
    layers: u32,
    is_flat: bool,
}

impl Map {
    pub fn for_mover(mover: &Mover) -> Option<Self> {
        let settings = Some(mover.settings()).filter(|settings| settings.use_navigation)?;
        Self::for_body(&mover.body, settings.navigation_layers)
    }

    pub fn for_body(body: &Body, layers: u32) -> Option<Self> {
        let (server, mut world): (_, Gd<Object>) = match body {
            Body::Flat(body) => ("NavigationServer2D", body.get_world_2d()?.upcast()),
            Body::Solid(body) => ("NavigationServer3D", body.get_world_3d()?.upcast()),
        };
        let engine = Some(Engine::singleton()).filter(|engine| engine.has_singleton(server))?;
        let (rid, is_flat) = (world.call("get_navigation_map", &[]), matches!(body, Body::Flat(_)));
        let key = (is_flat, rid.try_to().unwrap_or(Rid::Invalid));
        Some(Self { server: engine.get_singleton(server)?, rid, key, layers, is_flat })
    }

    pub fn mesh_for(&self, mover: &Mover) -> Mesh {
        match self.owner_near(mover.body.position()) {
            // Just after a change of scene, the map is still that of the scene before.
            Some(owner) if is_patient(mover) && !self.regions().contains(&owner) => Mesh::Coming,
            Some(_) => Mesh::Ready,
            None if is_new(mover) || (is_patient(mover) && !self.regions().is_empty()) => {
                Mesh::Coming
            }
            None => Mesh::Absent,
        }
    }

    /// A number that changes whenever the map does.
    pub fn iteration(&self) -> i64 {
        self.ask("map_get_iteration_id", std::slice::from_ref(&self.rid)).try_to().unwrap_or(0)
    }

    /// How much higher the mesh is at one position than at another, if there is a mesh.
    pub fn rise(&self, from: Vector3, to: Vector3) -> Option<real> {
        self.owner_near(from).map(|_| self.closest(to).y - self.closest(from).y)
    }

    /// The corners of a path that ends at the destination, as high above the mesh as the body is.
    fn path(&self, from: Vector3, to: Destination) -> Option<Path> {
        let arrives = |path: &Path| {
            let is_level = |end: Vector3, y: real| (end.y - y).abs() <= HEADROOM * to.metre;
            path.back().is_some_and(|&Corner { at, .. }| {
                ground_distance(at, to.centre) <= to.leeway
                    && (!to.has_height
                        || is_level(at, to.centre.y)
                        || is_level(at, self.closest(to.centre).y))
            })
        };
        let path_to = |end| Some(self.corners(from, end)).filter(arrives);
        let mut path = path_to(to.spot);
        // A spot of its own is not worth going round a wall for.
        if to.spot != to.centre && path.as_ref().is_none_or(|path| path.len() > 2) {
            let detour = 2.0 * to.spot.distance_to(to.centre);
            let is_better = |direct: &Path| {
                path.as_ref().is_none_or(|path| length_of(direct) + detour < length_of(path))
            };
            path = path_to(to.centre).filter(is_better).or(path);
        }
        // On a slope the nearest point of the mesh is not the one below.
        let mut path = Vec::from(path.or_else(|| path_to(self.plumb(to.spot)?))?);
        // Godot may give a corner twice where polygons meet, which would hide how sharp it is.
        path.dedup_by(|it, last| {
            !it.ends_link && it.at.distance_to(last.at) < SAME_CORNER * to.metre
        });
        let clearance = from.y - path[0].at.y;
        path.iter_mut().for_each(|corner| corner.at.y += clearance);
        Some(path.into())
    }

    /// `map_get_path` would stop after 4,096 polygons.
    pub fn corners(&self, from: Vector3, to: Vector3) -> Path {
        let make = |class: &str| {
            let class =
                format!("NavigationPathQuery{class}{}", if self.is_flat { "2D" } else { "3D" });
            ClassDb::singleton().instantiate(class.as_str()).try_to::<Gd<RefCounted>>().ok()
        };
        let Some((mut query, result)) = make("Parameters").zip(make("Result")) else {
            return Path::new();
        };
        query.set("map", &self.rid);
        query.set("start_position", &self.encode(from));
        query.set("target_position", &self.encode(to));
        query.set("navigation_layers", &self.layers.to_variant());
        query.set("metadata_flags", &TYPES_AND_RIDS.to_variant());
        // Godot 4.4 has neither the limit nor the property.
        query.set("path_search_max_polygons", &0.to_variant());
        self.ask("query_path", &[query.to_variant(), result.to_variant()]);
        let types = result.get("path_types").try_to::<PackedInt32Array>().unwrap_or_default();
        let rids = result.get("path_rids").try_to::<Array<Rid>>().unwrap_or_default();
        let link = |index: usize| rids.get(index).filter(|_| types.get(index) == Some(LINK));
        let points = result.get("path").try_to_relaxed::<VarArray>().unwrap_or_default();
        let corner = |(index, at): (usize, Variant)| Corner {
            at: decode(&at),
            ends_link: index > 0 && link(index).is_some() && link(index) == link(index - 1),
        };
        points.iter_shared().enumerate().map(corner).collect()
    }

    fn plumb(&self, at: Vector3) -> Option<Vector3> {
        let query =
            [self.rid.clone(), (at + PLUMB_LINE).to_variant(), (at - PLUMB_LINE).to_variant()];
        (!self.is_flat).then(|| decode(&self.ask("map_get_closest_point_to_segment", &query)))
    }

    pub fn closest(&self, to: Vector3) -> Vector3 {
        decode(&self.ask("map_get_closest_point", &[self.rid.clone(), self.encode(to)]))
    }

    fn regions(&self) -> Vec<Rid> {
        let regions = self.ask("map_get_regions", std::slice::from_ref(&self.rid));
        regions.try_to::<Array<Rid>>().unwrap_or_default().iter_shared().collect()
    }

    /// The region that is nearest to a position, if the map has any mesh.
    fn owner_near(&self, near: Vector3) -> Option<Rid> {
        // Godot complains of any query before the map's first sync.
        (self.iteration() != 0).then_some(())?;
        let owner = self.ask("map_get_closest_point_owner", &[self.rid.clone(), self.encode(near)]);
        owner.try_to().ok().filter(Rid::is_valid)
    }

    /// Whether the map has taken in each of its regions.
    fn is_complete(&self, near: Vector3) -> bool {
        // Regions have been built on other threads since Godot 4.5.
        let builds_apart = self.server.has_method("region_get_iteration_id");
        self.regions().into_iter().map(|region| region.to_variant()).all(|region| {
            let has = |method| self.ask(method, std::slice::from_ref(&region)).booleanize();
            let is_on_map = || {
                let query = [region.clone(), self.encode(near)];
                let point = decode(&self.ask("region_get_closest_point", &query));
                self.closest(point).distance_to(point) < 0.01
            };
            !has("region_get_enabled")
                || ((!builds_apart || has("region_get_iteration_id")) && is_on_map())
        })
    }

    pub(super) fn ask(&self, method: &str, arguments: &[Variant]) -> Variant {
        self.server.clone().call(method, arguments)
    }

    pub(super) fn encode(&self, at: Vector3) -> Variant {
        if self.is_flat { flat(at).to_variant() } else { at.to_variant() }
    }
}

pub(super) fn decode(position: &Variant) -> Vector3 {
    let flat = position.try_to::<Vector2>().map(|at| Vector3::new(at.x, 0.0, at.y));
    flat.or_else(|_| position.try_to()).unwrap_or_default()
}
