//! Walking a body through the scene. The two node classes hold only settings: the world drives
//! those that are walking, so one that stands still costs nothing.

mod footing;
mod mover_2d;
mod mover_3d;
mod navigation;
mod route;

use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use godot::classes::Engine;
use godot::prelude::*;

pub use route::{Destination, Progress, Route};

use crate::brain::NpcBrain;
use crate::joining::{self, NodeKind};
use crate::prefetch::prefetch;
use crate::registry;
use crate::scene::{self, Body};
use crate::script::{live, may_use};
use mover_2d::NpcMover2D;
use mover_3d::NpcMover3D;

const DEFAULT_SPREAD: f64 = 1.5;

/// What both classes let a designer choose.
pub struct Settings {
    use_navigation: bool,
    navigation_layers: u32,
    pub spread: f64,
}

/// What both classes keep while the game runs, afresh each time that they enter the tree. A walk
/// shares it, which spares binding the node in every frame.
#[derive(Default)]
struct Motion {
    velocity: Cell<Vector3>,
    faces_movement: Cell<bool>,
    has_left: Cell<bool>,
    /// The physics frame and the moment in which the mover entered the tree.
    entered: Option<(u64, Instant)>,
}

impl Motion {
    /// For a script's call, which gets zero and an error if it is on the wrong thread.
    fn velocity(&self, mover: &Gd<Node>, call: &str) -> Vector3 {
        if may_use(call, mover.is_inside_tree()) { self.velocity.get() } else { Vector3::ZERO }
    }

    /// The physics frames and the real time since the mover entered the tree.
    fn age(&self) -> (u64, Duration) {
        let now = Engine::singleton().get_physics_frames();
        self.entered.map(|(frame, moment)| (now - frame, moment.elapsed())).unwrap_or_default()
    }
}

enum MoverNode {
    Flat(Gd<NpcMover2D>),
    Solid(Gd<NpcMover3D>),
}

/// A mover of either class, with its body.
pub struct Mover {
    node: MoverNode,
    body: Body,
    motion: Rc<Motion>,
}

impl Mover {
    pub fn on(body: Body) -> Option<Self> {
        let id = registry::with(|it| it.movers.of(body.id()))?;
        let node = match body {
            Body::Flat(_) => MoverNode::Flat(live(id)?),
            Body::Solid(_) => MoverNode::Solid(live(id)?),
        };
        let motion = match &node {
            MoverNode::Flat(node) => Rc::clone(&node.bind().motion),
            MoverNode::Solid(node) => Rc::clone(&node.bind().motion),
        };
        Some(Self { node, body, motion })
    }

    /// Whether it has left the tree since it was found. If so, it or its body may have been freed.
    pub fn has_left(&self) -> bool {
        self.motion.has_left.get()
    }

    pub fn prefetch(&self) {
        prefetch(Rc::as_ptr(&self.motion), size_of::<Motion>());
        self.body.prefetch();
    }

    pub fn body(&self) -> &Body {
        &self.body
    }

    pub fn settings(&self) -> Settings {
        let settings = match &self.node {
            MoverNode::Flat(node) => node.bind().settings(),
            MoverNode::Solid(node) => node.bind().settings(),
        };
        // `max` also turns NaN into zero.
        Settings { spread: settings.spread.max(0.0), ..settings }
    }

    pub fn stop(&self) {
        self.motion.velocity.set(Vector3::ZERO);
    }

    /// Puts the body somewhere at once, as high above the ground as it was. The height of `to`
    /// only says which floor is meant.
    pub fn jump_to(&mut self, to: Vector3) {
        let from = self.body.position();
        let rise = navigation::Map::for_mover(self).and_then(|map| map.rise(from, to));
        let rise = rise.unwrap_or_else(|| footing::rise(&self.body, from, to));
        self.body.set_position(Vector3::new(to.x, from.y + rise, to.z));
    }
}

fn enter_tree(mover: &Gd<Node>, faces_movement: bool) -> Rc<Motion> {
    if let Some(body) = mover.get_parent() {
        registry::with(|it| it.movers.add(body.instance_id(), mover.instance_id()));
    }
    joining::wait_to_join(NodeKind::Mover, mover.instance_id());
    let entered = Some((Engine::singleton().get_physics_frames(), Instant::now()));
    Rc::new(Motion { entered, faces_movement: faces_movement.into(), ..Motion::default() })
}

fn exit_tree(mover: &Gd<Node>, motion: &Motion) {
    if let Some(body) = mover.get_parent() {
        registry::with(|it| it.movers.remove(body.instance_id(), mover.instance_id()));
    }
    motion.has_left.set(true);
    motion.velocity.set(Vector3::ZERO);
}

pub fn warn_if_misplaced(mover: &Gd<Node>) {
    let is_flat = mover.clone().try_cast::<NpcMover2D>().is_ok();
    let misplaced =
        if is_flat { misplacement::<Node2D>(mover) } else { misplacement::<Node3D>(mover) };
    if let Some(remedy) = misplaced {
        godot_warn!("{}: it will move nothing. {remedy}", scene::describe(mover));
    }
}

fn misplacement<B: Inherits<Node>>(mover: &Gd<Node>) -> Option<String> {
    let is_misplaced = mover.get_parent()?.try_cast::<B>().is_err();
    is_misplaced.then(|| format!("Put this under the {} that it moves.", B::class_id()))
}

/// A running game is not warned of a missing brain, since a script may add one later.
fn warnings<B: Inherits<Node>>(mover: &Gd<Node>) -> PackedStringArray {
    let lacks_brain =
        mover.get_parent().is_some_and(|body| scene::child_of_class::<NpcBrain>(&body).is_none());
    let add_brain =
        || lacks_brain.then(|| "Add an NpcBrain beside this, under the same body.".to_owned());
    crate::script::packed(misplacement::<B>(mover).or_else(add_brain))
}
