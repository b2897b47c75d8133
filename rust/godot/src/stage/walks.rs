//! The walks that movers have taken on. This runs for every walker in every frame, so a walk keeps
//! all that a stride needs, and the simulation hears where bodies are only once a tick.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, VecDeque};
use std::ops::Bound;
use std::rc::Rc;

use godot::prelude::*;
use wagtongue_story::{EntityId, Fact, Point, PropertyId, Step, StepId, Value, World};

use super::bodies::{Bodies, as_reported};
use super::roster::Roster;
use crate::mover::{Mover, Pass, Progress, Route};
use crate::prefetch::prefetch;
use crate::scene::Scale;

const BATCH: usize = 64;

#[derive(Default)]
pub(super) struct Walks(RefCell<BTreeMap<EntityId, Rc<Walk>>>);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pace {
    WithFrames,
    /// No frames pass, so there is no waiting for navigation.
    AtOnce,
}

impl Walks {
    pub fn has(&self, who: EntityId) -> bool {
        self.0.borrow().contains_key(&who)
    }

    /// Gives a leg of a walk to its character's mover, or follows the body if a script has claimed
    /// it. Returns whether it did either.
    pub fn take_up(&self, bodies: &Bodies, step: &Step) -> bool {
        let who = step.id.actor;
        if step.destination.is_none() || self.has(who) {
            return false;
        }
        let lead = || {
            let mover = bodies.mover_of(who)?;
            let route = Route::to(bodies.end_of_leg(&mover, step)?);
            Some((mover, route))
        };
        let lead = if step.is_claimed { None } else { lead() };
        let is_followed = || bodies.roster.body_of(who).is_some_and(|it| bodies.can_show(&it, who));
        let is_taken = lead.is_some() || step.is_claimed && is_followed();
        if is_taken {
            self.begin(bodies.world, step, lead);
        }
        is_taken
    }

    fn begin(&self, world: &World, step: &Step, lead: Option<(Mover, Route)>) {
        let walk = Walk {
            step: step.id,
            is_inside_passage: step.crossing.is_some_and(|crossing| crossing.is_inside),
            lead: lead.into(),
            speed: world.fact(Fact::of(step.id.actor, PropertyId::SPEED)).into(),
            is_paused: step.is_paused().into(),
            is_over: false.into(),
        };
        self.0.borrow_mut().insert(step.id.actor, Rc::new(walk));
    }

    pub fn set_speed(&self, who: EntityId, speed: Value) {
        self.0.borrow().get(&who).inspect(|walk| walk.speed.set(speed));
    }

    /// Stops a mover whose step is paused, or else sends it by a fresh route to where the step now
    /// leads.
    pub fn follow_step(&self, bodies: &Bodies, step: &Step) {
        let Some(walk) = self.get(step.id) else { return };
        walk.is_paused.set(step.is_paused());
        if step.is_paused() {
            walk.stop_mover();
        } else if let Ok(Some((mover, route))) = walk.lead.try_borrow_mut().as_deref_mut()
            && !mover.has_left()
            && let Some(destination) = bodies.end_of_leg(mover, step)
        {
            *route = Route::to(destination);
        }
    }

    /// Stops the mover, and returns whether it had this walk.
    pub fn end(&self, step: StepId) -> bool {
        let walk = self.get(step).and_then(|_| self.0.borrow_mut().remove(&step.actor));
        walk.inspect(|walk| walk.stop()).is_some()
    }

    pub fn stand_still(&self) {
        self.moving().for_each(|walk| walk.stop_mover());
    }

    pub fn end_all(&self) {
        self.0.take().into_values().for_each(|walk| walk.stop());
    }

    /// Where the walkers' bodies have got to.
    pub fn footprints(&self, roster: &Roster, scale: Scale) -> Footprints {
        Footprints(self.moving().filter_map(|walk| walk.footprint(roster, scale, None)).collect())
    }

    /// Begins moving each walker on. If a tick is due, their footprints are taken too, which is
    /// cheapest while each body is at hand.
    pub fn stride<'stage>(
        &'stage self,
        roster: &'stage Roster,
        scale: &'stage Cell<Scale>,
        seconds: f64,
        pace: Pace,
        is_tick_due: bool,
    ) -> Strides<'stage> {
        let (seconds, has_frames) = (seconds as real, pace == Pace::WithFrames);
        let pass = Pass { seconds, has_frames, is_tick_due, iterations: Default::default() };
        let room = if is_tick_due { self.0.borrow().len() } else { 0 };
        let footprints = Footprints(Vec::with_capacity(room));
        Strides { walks: self.moving(), roster, scale, pass, footprints }
    }

    fn get(&self, step: StepId) -> Option<Rc<Walk>> {
        self.0.borrow().get(&step.actor).filter(|walk| walk.step == step).cloned()
    }

    fn moving(&self) -> Moving<'_> {
        Moving { walks: self, batch: VecDeque::new(), after: Bound::Unbounded }
    }
}

/// The walks in order of id. Moving a body can run its script, which may begin or end any walk, so
/// they are taken a batch at a time.
struct Moving<'stage> {
    walks: &'stage Walks,
    batch: VecDeque<Rc<Walk>>,
    after: Bound<EntityId>,
}

impl Iterator for Moving<'_> {
    type Item = Rc<Walk>;

    fn next(&mut self) -> Option<Rc<Walk>> {
        loop {
            if self.batch.is_empty() {
                let walks = self.walks.0.borrow();
                let later = walks.range((self.after, Bound::Unbounded)).take(BATCH).map(|it| it.1);
                later.clone().for_each(|walk| prefetch(Rc::as_ptr(walk), size_of::<Walk>()));
                self.batch.extend(later.cloned());
                self.after = Bound::Excluded(self.batch.back()?.step.actor);
            }
            if let Some(walk) = self.batch.pop_front().filter(|walk| walk.is_moving()) {
                self.batch.get(1).inspect(|later| later.prefetch_body());
                return Some(walk);
            }
        }
    }
}

/// What the simulation has to be told before the next walker moves.
pub(super) enum WalkEnd {
    Finished {
        step: StepId,
        has_arrived: bool,
    },
    /// Its mover has gone, or cannot walk through a passage.
    LeftToStory(StepId),
}

/// One stride for each walker.
pub(super) struct Strides<'stage> {
    walks: Moving<'stage>,
    roster: &'stage Roster,
    /// A body's script may change it between two strides.
    scale: &'stage Cell<Scale>,
    pass: Pass,
    pub footprints: Footprints,
}

impl Strides<'_> {
    /// Moves walkers on until one's walk ends, or all have moved.
    pub fn next_end(&mut self) -> Option<WalkEnd> {
        for walk in &mut self.walks {
            let step = walk.step;
            match walk.stride(self.roster, self.scale.get(), &mut self.pass) {
                _ if !walk.is_moving() => walk.stop_mover(),
                Some(Progress::OnTheWay) if self.pass.is_tick_due => {
                    let (scale, placed_at) = (self.scale.get(), walk.placed_at());
                    self.footprints.0.extend(walk.footprint(self.roster, scale, placed_at));
                }
                Some(Progress::OnTheWay) => {}
                Some(Progress::Blocked) if walk.is_inside_passage => {
                    return Some(WalkEnd::LeftToStory(step));
                }
                Some(end) => {
                    return Some(WalkEnd::Finished { step, has_arrived: end == Progress::Arrived });
                }
                None => return Some(WalkEnd::LeftToStory(step)),
            }
        }
        None
    }
}

struct Walk {
    step: StepId,
    is_inside_passage: bool,
    /// Nothing while a script has the walk. The body is then followed, and not moved.
    lead: RefCell<Option<(Mover, Route)>>,
    speed: Cell<Value>,
    is_paused: Cell<bool>,
    is_over: Cell<bool>,
}

impl Walk {
    /// Moves the body on, or gives nothing if it has lost its mover.
    fn stride(&self, roster: &Roster, scale: Scale, pass: &mut Pass) -> Option<Progress> {
        let mut lead = self.lead.try_borrow_mut().ok();
        let Some(Some((mover, route))) = lead.as_deref_mut() else {
            return Some(Progress::OnTheWay);
        };
        if mover.has_left() {
            *mover = roster.mover_of(self.step.actor)?;
        }
        Some(route.follow(mover, scale.units(self.speed.get()), pass))
    }

    fn placed_at(&self) -> Option<Vector3> {
        self.lead.try_borrow().ok()?.as_ref()?.1.placed_at()
    }

    /// The body is asked where it is, unless it has just been placed.
    fn footprint(
        self: Rc<Self>,
        roster: &Roster,
        scale: Scale,
        placed_at: Option<Vector3>,
    ) -> Option<(Rc<Self>, Point)> {
        let point = match self.lead.try_borrow().ok()?.as_ref() {
            Some((mover, _)) if !mover.has_left() => {
                mover.body().point_at(placed_at.unwrap_or_else(|| mover.body().position()), scale)
            }
            _ => roster.body_of(self.step.actor)?.point(scale),
        };
        Some((self, point))
    }

    fn prefetch_body(&self) {
        if let Ok(Some((mover, _))) = self.lead.try_borrow().as_deref() {
            mover.prefetch();
        }
    }

    fn is_moving(&self) -> bool {
        !self.is_over.get() && !self.is_paused.get()
    }

    fn stop(&self) {
        self.is_over.set(true);
        self.stop_mover();
    }

    /// In the middle of a stride, the mover is stopped once the stride is over.
    fn stop_mover(&self) {
        if let Ok(Some((mover, _))) = self.lead.try_borrow().as_deref() {
            mover.stop();
        }
    }
}

pub(super) struct Footprints(Vec<(Rc<Walk>, Point)>);

impl Footprints {
    /// Where those who are still on the same walk are.
    pub fn to_report(&self, world: &World) -> Vec<(EntityId, Point)> {
        let walking = self.0.iter().filter(|(walk, _)| walk.is_moving());
        let mut points: Vec<_> = walking.map(|(walk, point)| (walk.step.actor, *point)).collect();
        // In a loop this short, the waits for each walker's memory overlap.
        let zones: Vec<_> = points.iter().map(|(who, _)| world.zone_of(*who)).collect();
        for ((who, point), zone) in points.iter_mut().zip(zones) {
            *point = as_reported(world, *who, zone, *point);
        }
        points
    }
}
