//! A mover's agent in Godot's avoidance, which also knows of `NavigationObstacle` nodes and of the
//! game's own `NavigationAgent` nodes.

use std::sync::Arc;

use godot::prelude::*;
use parking_lot::Mutex;

use super::navigation::{Map, decode};
use crate::scene::Body;
use crate::script::for_any_thread;

/// How many of its own radii away an agent minds others from.
const LOOK_AROUND: real = 20.0;
/// An agent does not mind those of a lower priority. Obstacles and the game's own agents have 1.
const WALKING: real = 0.5;
const STANDING: real = 0.8;
/// One who squeezes through rises from standing toward this, so the first to begin gets through.
const SQUEEZING: real = 0.99;

pub struct Agent {
    map: Map,
    rid: Variant,
    /// What the server made of the velocity that it was last given.
    safe: Arc<Mutex<Option<Vector3>>>,
}

impl Agent {
    pub fn new(body: &Body) -> Option<Self> {
        let map = Map::for_body(body, 0)?;
        let agent = Self { rid: map.ask("agent_create", &[]), map, safe: Arc::default() };
        let safe = Arc::clone(&agent.safe);
        let note =
            move |arguments: &[&Variant]| *safe.lock() = arguments.first().map(|it| decode(it));
        agent.set("agent_set_map", agent.map.rid.clone());
        agent.set("agent_set_avoidance_enabled", true);
        agent.set("agent_set_avoidance_callback", for_any_thread(note));
        agent.set("agent_set_max_neighbors", 10);
        agent.set("agent_set_time_horizon_agents", 1.0);
        agent.set("agent_set_time_horizon_obstacles", 0.5);
        Some(agent)
    }

    /// Has others go round it, and expect nothing of it.
    pub fn stand(&self, at: Vector3, radius: real) {
        self.report(at, Vector3::ZERO, radius);
        self.set("agent_set_avoidance_priority", STANDING);
        *self.safe.lock() = None;
    }

    /// The velocity to take in place of the one that is wanted. It is a frame behind. `squeeze` is
    /// how far it has got, from 0 to 1, in pushing past other movers.
    pub fn steer(
        &self,
        at: Vector3,
        wanted: Vector3,
        radius: real,
        squeeze: Option<real>,
    ) -> Vector3 {
        // Two who meet head on would stop nose to nose, unless both keep to one side.
        self.report(at, wanted.rotated(Vector3::UP, -0.02), radius);
        let priority = squeeze.map_or(WALKING, |part| STANDING.lerp(SQUEEZING, part));
        self.set("agent_set_avoidance_priority", priority);
        let safe = self.safe.lock().map_or(wanted, |safe| Vector3 { y: 0.0, ..safe });
        // In a throng the safest way is often back, and a walker that lost ground would give up.
        let ahead = wanted.normalized_or_zero();
        safe - ahead * safe.dot(ahead).min(0.0)
    }

    fn report(&self, at: Vector3, velocity: Vector3, radius: real) {
        self.set("agent_set_position", self.map.encode(at));
        self.set("agent_set_velocity", self.map.encode(velocity));
        self.set("agent_set_max_speed", velocity.length());
        self.set("agent_set_radius", radius);
        self.set("agent_set_neighbor_distance", radius * LOOK_AROUND);
    }

    fn set(&self, method: &str, value: impl ToGodot) {
        self.map.ask(method, &[self.rid.clone(), value.to_variant()]);
    }
}

impl Drop for Agent {
    fn drop(&mut self) {
        self.map.ask("free_rid", std::slice::from_ref(&self.rid));
    }
}
