//! Walking a body through the scene. The two node classes hold only settings: the world drives
//! those that are walking, so one that stands still costs nothing.

mod avoidance;
mod bend;
mod entry;
mod footing;
mod mover_2d;
mod mover_3d;
mod navigation;
mod physics;
mod route;
mod steering;

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::{Duration, Instant};

use godot::classes::Engine;
use godot::classes::node::ProcessMode;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

pub use entry::Entry;
pub use route::{Destination, Pass, Progress, Route};

use crate::brain::NpcBrain;
use crate::joining::{self, NodeKind};
use crate::prefetch::prefetch;
use crate::registry;
use crate::scene::{self, Body};
use crate::script::{live, may_use};
use avoidance::Agent;
use mover_2d::NpcMover2D;
use mover_3d::NpcMover3D;
use navigation::Mesh;

const DEFAULT_SPREAD: f64 = 1.5;
/// With no ground to go by, a jump changes a body's height only if it is by more than this.
const LOWEST_CEILING: real = 2.0;
const DEFAULT_RADIUS: f64 = 0.4;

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
    /// Whether it moves a character body by its velocity.
    is_driven: Cell<bool>,
    /// The metres that it keeps others at, if it avoids them.
    radius: Cell<Option<real>>,
    /// Its agent, and that radius in scene units.
    agent: RefCell<Option<(Agent, real)>>,
    entry: Cell<Option<Entry>>,
    /// Whether the mover has left the tree, or has been disabled.
    has_left: Cell<bool>,
    /// The physics frame and the moment in which the mover entered the tree.
    entered: Option<(u64, Instant)>,
}

/// The settings that a stride reads.
#[derive(Clone, Copy)]
struct Gait {
    face_movement: bool,
    use_physics: bool,
    use_avoidance: bool,
    radius: f64,
}

impl Motion {
    fn set_gait(&self, mover: &Gd<Node>, gait: Gait) {
        let can_drive = mover.get_parent().is_some_and(|body| scene::is_character_body(&body));
        self.faces_movement.set(gait.face_movement);
        self.is_driven.set(gait.use_physics && can_drive);
        self.radius.set(gait.use_avoidance.then_some(gait.radius.max(0.0) as real));
        self.agent.borrow_mut().take_if(|_| !gait.use_avoidance);
    }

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

#[derive(Clone)]
enum MoverNode {
    Flat(Gd<NpcMover2D>),
    Solid(Gd<NpcMover3D>),
}

/// A mover of either class, with its body.
#[derive(Clone)]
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

    /// Whether it has been disabled or has left the tree since it was found. If so, it or its body may have been freed.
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

    /// Its body, if it turns that the way that it goes.
    pub fn into_turned_body(self) -> Option<Body> {
        self.motion.faces_movement.get().then_some(self.body)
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
        let was_moving = self.motion.velocity.replace(Vector3::ZERO) != Vector3::ZERO;
        if !was_moving || self.has_left() {
            return;
        }
        if self.is_driven() {
            physics::halt(&self.body);
        }
        if let Some((agent, radius)) = &*self.motion.agent.borrow() {
            agent.stand(self.body.position(), *radius);
        }
    }

    /// Does what a body that is not walking needs now and then. `metre` is in scene units.
    /// Gives false while it is waiting for the map, to find its footing.
    pub fn stand(&mut self, metre: real, may_wait: bool) -> bool {
        self.with_agent(metre, |agent, radius| agent.stand(self.body.position(), radius));
        entry::find_footing(self, may_wait)
    }

    fn is_driven(&self) -> bool {
        self.motion.is_driven.get()
    }

    fn is_steered(&self) -> bool {
        self.is_driven() || self.motion.radius.get().is_some()
    }

    fn avoid_others(&self, wanted: Vector3, metre: real, squeeze: Option<real>) -> Vector3 {
        let steer =
            |agent: &Agent, radius| agent.steer(self.body.position(), wanted, radius, squeeze);
        self.with_agent(metre, steer).unwrap_or(wanted)
    }

    fn with_agent<T>(&self, metre: real, act: impl FnOnce(&Agent, real) -> T) -> Option<T> {
        let (radius, mut known) =
            (self.motion.radius.get()? * metre, self.motion.agent.borrow_mut());
        let agent = known.take().map(|(agent, _)| agent).or_else(|| Agent::new(&self.body))?;
        Some(act(&known.insert((agent, radius)).0, radius))
    }

    /// Moves the body on from wherever it is, unless it has left.
    fn shift(&self, by: Vector3) {
        if !self.has_left() {
            // SAFETY: a body leaves the tree before it is freed, and its mover with it.
            unsafe { scene::unchecked::shift(&self.body, by) }
        }
    }

    /// Notes the body's velocity for animations, and turns the body by up to an angle. Gives
    /// whether it has done turning.
    fn show_heading(&mut self, velocity: Vector3, most: real) -> bool {
        self.motion.velocity.set(velocity);
        let turns = self.motion.faces_movement.get() && (velocity.x != 0.0 || velocity.z != 0.0);
        !turns || self.body.turn_toward(velocity, most)
    }

    /// Puts the body where the story has its character, and on walkable ground as soon as it can.
    pub fn enter_at(&mut self, entry: Entry) {
        self.jump_to(entry.at);
        if !self.has_left() {
            self.motion.entry.set(Some(entry));
            entry::find_footing(self, true);
        }
    }

    /// Puts the body somewhere at once, as high above the ground as it was. The height of `to`
    /// only says which floor is meant.
    pub fn jump_to(&mut self, to: Vector3) {
        self.motion.entry.set(None);
        if let Body::Flat(_) = self.body {
            return self.body.set_position(to);
        }
        let from = self.body.position();
        let map = navigation::Map::for_mover(self).filter(|it| it.mesh_for(self) == Mesh::Ready);
        let rise = map
            .and_then(|map| map.rise(from, to))
            .or_else(|| footing::felt_rise(&self.body, from, to));
        let rise = rise.unwrap_or(if (to.y - from.y).abs() > LOWEST_CEILING {
            to.y - from.y
        } else {
            0.0
        });
        self.body.set_position(Vector3::new(to.x, from.y + rise, to.z));
    }
}

/// Follows a mover into and out of the tree. A disabled one is as good as gone.
fn notice(mover: &Gd<Node>, motion: &mut Rc<Motion>, gait: Gait, what: NodeNotification) {
    let (id, body) = (mover.instance_id(), || mover.get_parent().map(|body| body.instance_id()));
    match what {
        NodeNotification::ENTER_TREE | NodeNotification::ENABLED => {
            body().into_iter().for_each(|body| registry::with(|it| it.movers.add(body, id)));
            joining::wait_to_join(NodeKind::Mover, id);
            let entered = Some((Engine::singleton().get_physics_frames(), Instant::now()));
            motion.has_left.set(true);
            *motion = Rc::new(Motion {
                entered,
                has_left: is_disabled(mover).into(),
                ..Motion::default()
            });
            motion.set_gait(mover, gait);
        }
        NodeNotification::EXIT_TREE | NodeNotification::DISABLED => {
            let body = body().filter(|_| what == NodeNotification::EXIT_TREE);
            body.into_iter().for_each(|body| registry::with(|it| it.movers.remove(body, id)));
            motion.has_left.set(true);
            motion.velocity.set(Vector3::ZERO);
            motion.agent.take();
        }
        _ => {}
    }
}

/// Others come while the node is being made or freed, when it cannot be asked anything.
fn is_heeded(what: NodeNotification) -> bool {
    use NodeNotification as It;
    [It::ENTER_TREE, It::EXIT_TREE, It::ENABLED, It::DISABLED, It::INTERNAL_PHYSICS_PROCESS]
        .contains(&what)
}

fn is_disabled(node: &Gd<Node>) -> bool {
    let modes = std::iter::once(node.clone()).chain(scene::ancestors(node));
    let mut modes = modes.map(|node| node.get_process_mode());
    modes.find(|&mode| mode != ProcessMode::INHERIT) == Some(ProcessMode::DISABLED)
}

pub fn warn_if_misplaced(mover: &Gd<Node>) {
    let is_flat = mover.clone().try_cast::<NpcMover2D>().is_ok();
    let misplaced =
        if is_flat { misplacement::<Node2D>(mover) } else { misplacement::<Node3D>(mover) };
    if let Some(remedy) = misplaced {
        godot_warn!("{}: it will move nothing. {remedy}", scene::describe(mover));
    } else if let Some(why) = undrivable(mover, mover.get("use_physics").booleanize()) {
        godot_warn!("{}: {why}", scene::describe(mover));
    }
}

fn undrivable(mover: &Gd<Node>, use_physics: bool) -> Option<String> {
    let is_unfit = use_physics && !scene::is_character_body(&mover.get_parent()?);
    is_unfit
        .then(|| "Use Physics needs a CharacterBody as the parent, so it does nothing.".to_owned())
}

fn misplacement<B: Inherits<Node>>(mover: &Gd<Node>) -> Option<String> {
    let is_misplaced = mover.get_parent()?.try_cast::<B>().is_err();
    is_misplaced.then(|| format!("Put this under the {} that it moves.", B::class_id()))
}

/// A running game is not warned of a missing brain, since a script may add one later.
fn warnings<B: Inherits<Node>>(mover: &Gd<Node>, use_physics: bool) -> PackedStringArray {
    let lacks_brain =
        mover.get_parent().is_some_and(|body| scene::child_of_class::<NpcBrain>(&body).is_none());
    let add_brain =
        || lacks_brain.then(|| "Add an NpcBrain beside this, under the same body.".to_owned());
    crate::script::packed(
        misplacement::<B>(mover)
            .or_else(add_brain)
            .into_iter()
            .chain(undrivable(mover, use_physics)),
    )
}
