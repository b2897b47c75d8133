//! Paths from Godot's navigation servers.
//!
//! The servers are called by name: gdext binds them only as an experimental API, the same code
//! then serves 2D and 3D, and a game may be built without them.

use std::collections::VecDeque;
use std::time::Duration;

use godot::classes::Engine;
use godot::prelude::*;

use super::{Destination, Mover};
use crate::scene::{Body, ground_distance};

/// The physics frames before a server even lists a region that entered the tree with a mover.
const FRAMES_TO_LIST: u64 = 2;
/// A new mover waits for its map until both of these have passed. Maps are built on other
/// threads, and a region with no mesh never becomes ready.
const PATIENCE: (u64, Duration) = (60, Duration::from_secs(1));
/// How far above and below a destination the mesh is looked for.
const PLUMB_LINE: Vector3 = Vector3::new(0.0, 1000.0, 0.0);

pub enum Way {
    NotKnownYet,
    Straight,
    Through(VecDeque<Vector3>),
    Blocked,
}

pub fn find_way(mover: &Mover, destination: Destination) -> Way {
    let Some(map) = Map::for_mover(mover) else { return Way::Straight };
    let (frames, time) = mover.motion.age();
    let is_patient = frames < PATIENCE.0 || time < PATIENCE.1;
    let from = mover.body.position();
    if !map.has_mesh(from) {
        let is_coming = frames < FRAMES_TO_LIST || (is_patient && !map.regions().is_empty());
        return if is_coming { Way::NotKnownYet } else { Way::Straight };
    }
    match map.path(from, destination) {
        Some(corners) => Way::Through(corners),
        None if frames < FRAMES_TO_LIST || (is_patient && !map.is_complete(from)) => {
            Way::NotKnownYet
        }
        None => Way::Blocked,
    }
}

pub struct Map {
    server: Gd<Object>,
    rid: Variant,
    layers: u32,
    is_flat: bool,
}

impl Map {
    pub fn for_mover(mover: &Mover) -> Option<Self> {
        let settings = Some(mover.settings()).filter(|settings| settings.use_navigation)?;
        let (server, mut world): (_, Gd<Object>) = match &mover.body {
            Body::Flat(body) => ("NavigationServer2D", body.get_world_2d()?.upcast()),
            Body::Solid(body) => ("NavigationServer3D", body.get_world_3d()?.upcast()),
        };
        let engine = Some(Engine::singleton()).filter(|engine| engine.has_singleton(server))?;
        Some(Self {
            server: engine.get_singleton(server)?,
            rid: world.call("get_navigation_map", &[]),
            layers: settings.navigation_layers,
            is_flat: matches!(mover.body, Body::Flat(_)),
        })
    }

    /// How much higher the mesh is at one position than at another, if there is a mesh.
    pub fn rise(&self, from: Vector3, to: Vector3) -> Option<real> {
        self.has_mesh(from).then(|| self.closest(to).y - self.closest(from).y)
    }

    /// The corners of a path that ends at the destination, as high above the mesh as the body is.
    fn path(&self, from: Vector3, to: Destination) -> Option<VecDeque<Vector3>> {
        // On a slope the nearest point of the mesh is not the one below.
        let below = std::iter::once_with(|| self.plumb(to.spot)).flatten();
        let arrives = |corners: &Vec<Vector3>| {
            corners.last().is_some_and(|&end| ground_distance(end, to.centre) <= to.leeway)
        };
        let ends = [to.spot, to.centre].into_iter().chain(below);
        let corners = ends.map(|end| self.corners(from, end)).find(arrives)?;
        let clearance = Vector3::UP * (from.y - corners[0].y);
        Some(corners.into_iter().map(|corner| corner + clearance).collect())
    }

    fn corners(&self, from: Vector3, to: Vector3) -> Vec<Vector3> {
        let [from, to] = [from, to].map(|end| self.encode(end));
        let query = [self.rid.clone(), from, to, true.to_variant(), self.layers.to_variant()];
        let path = self.ask("map_get_path", &query).try_to_relaxed::<VarArray>();
        path.unwrap_or_default().iter_shared().map(|corner| decode(&corner)).collect()
    }

    fn plumb(&self, at: Vector3) -> Option<Vector3> {
        let query =
            [self.rid.clone(), (at + PLUMB_LINE).to_variant(), (at - PLUMB_LINE).to_variant()];
        (!self.is_flat).then(|| decode(&self.ask("map_get_closest_point_to_segment", &query)))
    }

    fn closest(&self, to: Vector3) -> Vector3 {
        decode(&self.ask("map_get_closest_point", &[self.rid.clone(), self.encode(to)]))
    }

    fn regions(&self) -> Vec<Variant> {
        let regions = self.ask("map_get_regions", std::slice::from_ref(&self.rid));
        let regions = regions.try_to::<Array<Rid>>().unwrap_or_default();
        regions.iter_shared().map(|region| region.to_variant()).collect()
    }

    fn has_mesh(&self, near: Vector3) -> bool {
        let owner =
            || self.ask("map_get_closest_point_owner", &[self.rid.clone(), self.encode(near)]);
        // Godot complains of any query before the map's first sync.
        self.ask("map_get_iteration_id", std::slice::from_ref(&self.rid)).booleanize()
            && owner().booleanize()
    }

    /// Whether the map has taken in each of its regions.
    fn is_complete(&self, near: Vector3) -> bool {
        // Regions have been built on other threads since Godot 4.5.
        let builds_apart = self.server.has_method("region_get_iteration_id");
        self.regions().into_iter().all(|region| {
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

    fn ask(&self, method: &str, arguments: &[Variant]) -> Variant {
        self.server.clone().call(method, arguments)
    }

    fn encode(&self, at: Vector3) -> Variant {
        if self.is_flat { Vector2::new(at.x, at.z).to_variant() } else { at.to_variant() }
    }
}

fn decode(position: &Variant) -> Vector3 {
    let flat = position.try_to::<Vector2>().map(|at| Vector3::new(at.x, 0.0, at.y));
    flat.or_else(|_| position.try_to()).unwrap_or_default()
}
