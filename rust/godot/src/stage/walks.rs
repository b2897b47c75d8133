//! The walks that movers have taken on. This runs for every walker in every frame, so a walk keeps
//! all that a stride needs, and the simulation hears where bodies are only once a tick.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::prelude::*;
use wagtongue_story::{EntityId, Fact, Point, PropertyId, Step, StepId, Value, World};

use super::bodies::{Bodies, as_reported};
use super::roster::Roster;
use crate::mover::{Mover, Pass, Progress, Route};
use crate::prefetch::prefetch;
use crate::scene::Scale;

/// With more walkers than this, they take turns to be asked where they are.
const MANY_WALKERS: usize = 100;
/// How many walkers ahead of its stride a walk is fetched, and then its body.
const AHEAD: [usize; 2] = [8, 2];

/// In order of id.
#[derive(Default)]
pub(super) struct Walks(RefCell<Vec<(EntityId, Rc<Walk>)>>);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pace {
    WithFrames,
    /// No frames pass, so there is no waiting for navigation.
    AtOnce,
}

impl Walks {
    pub fn has(&self, who: EntityId) -> bool {
        self.index_of(who).is_ok()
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
        if let Err(index) = self.index_of(step.id.actor) {
            self.0.borrow_mut().insert(index, (step.id.actor, Rc::new(walk)));
        }
    }

    pub fn set_speed(&self, who: EntityId, speed: Value) {
        self.of(who).inspect(|walk| walk.speed.set(speed));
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
        let index = self.index_of(step.actor).ok().filter(|&it| self.0.borrow()[it].1.step == step);
        let walk = index.map(|index| self.0.borrow_mut().remove(index).1);
        walk.inspect(|walk| walk.stop()).is_some()
    }

    pub fn stand_still(&self) {
        self.moving().for_each(|walk| walk.stop_mover());
    }

    pub fn end_all(&self) {
        self.0.take().into_iter().for_each(|(_, walk)| walk.stop());
    }

    /// Where the walkers' bodies have got to.
    pub fn footprints(&self, roster: &Roster, scale: Scale) -> Footprints {
        let footprint = |walk: Rc<Walk>| walk.point(roster, scale).map(|point| (walk, point));
        Footprints(self.moving().filter_map(footprint).collect())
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
        let is_crowded = self.0.borrow().len() > MANY_WALKERS;
        let pass =
            Pass { seconds, has_frames, is_tick_due, is_crowded, iterations: Default::default() };
        let room = if is_tick_due { self.0.borrow().len() } else { 0 };
        let footprints = Footprints(Vec::with_capacity(room));
        Strides { walks: self.moving(), roster, scale, pass, footprints }
    }

    fn index_of(&self, who: EntityId) -> Result<usize, usize> {
        self.0.borrow().binary_search_by_key(&who, |(other, _)| *other)
    }

    fn of(&self, who: EntityId) -> Option<Rc<Walk>> {
        self.index_of(who).ok().map(|index| Rc::clone(&self.0.borrow()[index].1))
    }

    fn get(&self, step: StepId) -> Option<Rc<Walk>> {
        self.of(step.actor).filter(|walk| walk.step == step)
    }

    fn moving(&self) -> Moving<'_> {
        Moving { walks: self, last: None }
    }
}

/// The walks in order of id. Moving a body can run its script, which may begin or end any walk.
struct Moving<'stage> {
    walks: &'stage Walks,
    /// The latest walker, and its index at the time.
    last: Option<(EntityId, usize)>,
}

impl Iterator for Moving<'_> {
    type Item = Rc<Walk>;

    fn next(&mut self) -> Option<Rc<Walk>> {
        let walks = self.walks.0.borrow();
        let first = match self.last {
            None => 0,
            Some((who, index)) if walks.get(index).is_some_and(|it| it.0 == who) => index + 1,
            Some((who, _)) => walks.partition_point(|(other, _)| *other <= who),
        };
        let index = (first..walks.len()).find(|&index| walks[index].1.is_moving())?;
        let [far, near] = AHEAD.map(|ahead| walks.get(index + ahead).map(|(_, walk)| walk));
        far.inspect(|walk| prefetch(Rc::as_ptr(walk), size_of::<Walk>()));
        near.inspect(|walk| walk.prefetch_body());
        let (who, walk) = &walks[index];
        self.last = Some((*who, index));
        Some(Rc::clone(walk))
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
                    let point = walk.placed_point(self.scale.get());
                    let point = point.or_else(|| walk.point(self.roster, self.scale.get()));
                    self.footprints.0.extend(point.map(|point| (walk, point)));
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

    /// Where the stride has just put the body, if it has.
    fn placed_point(&self, scale: Scale) -> Option<Point> {
        let lead = self.lead.try_borrow().ok()?;
        let (mover, route) = lead.as_ref().filter(|(mover, _)| !mover.has_left())?;
        Some(mover.body().point_at(route.placed_at()?, scale))
    }

    /// Asks the body where it is.
    fn point(&self, roster: &Roster, scale: Scale) -> Option<Point> {
        match self.lead.try_borrow().ok()?.as_ref() {
            Some((mover, _)) if !mover.has_left() => Some(mover.body().point(scale)),
            _ => Some(roster.body_of(self.step.actor)?.point(scale)),
        }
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
