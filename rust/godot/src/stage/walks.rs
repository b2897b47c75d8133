//! The walks that movers have taken on. This runs for every walker in every frame, so a walk keeps
//! all that a stride needs, and the simulation hears where bodies are only once a tick.

use std::cell::{Cell, RefCell};
use std::ops::Bound;
use std::rc::Rc;

use godot::prelude::*;
use wagtongue_story::{EntityId, Fact, Point, PropertyId, Simulation, Step, StepId, TypeId, Value};

use super::Stage;
use super::announce::Item;
use crate::mover::{Mover, Progress, Route};
use crate::prefetch::prefetch;

const BATCH: usize = 64;

pub(super) struct Walk {
    step: StepId,
    /// Nothing while a script has the walk. The body is then followed, and not moved.
    lead: RefCell<Option<(Mover, Route)>>,
    speed: Cell<Value>,
    is_paused: Cell<bool>,
    is_over: Cell<bool>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pace {
    WithFrames,
    /// No frames pass, so there is no waiting for navigation.
    AtOnce,
}

impl Stage {
    /// Takes on a mover that has been added to a character that was already in the world.
    pub fn welcome_mover(&self, who: EntityId) {
        if self.walks.borrow().contains_key(&who) {
            return;
        }
        if !self.truth(|world| world.is(who, TypeId::PLAYER)) {
            self.bring_body_to_character(who);
        }
        if let Some(step) = self.current_step(who) {
            self.queue.push(Item::WalkOnOffer(step.id));
        }
    }

    pub(super) fn take_up_walk(&self, id: StepId) {
        let who = id.actor;
        let walk = self.read(|it| it.step(id).map(|step| (step.destination, step.is_claimed)));
        let Some((Some(site), is_claimed)) = walk else { return };
        let is_taken = self.walks.borrow().contains_key(&who);
        let Some(mover) = self.mover_of(who).filter(|_| !is_taken) else { return };
        let route = (!is_claimed).then(|| Route::to(self.destination(who, &mover, site)));
        self.begin_walk(id, route.map(|route| (mover, route)));
        self.change(|simulation| simulation.claim(id));
    }

    fn begin_walk(&self, step: StepId, lead: Option<(Mover, Route)>) {
        let speed = self.truth(|world| world.fact(Fact::of(step.actor, PropertyId::SPEED)));
        let is_paused = self.read(|it| it.step(step).is_some_and(Step::is_paused)).into();
        let walk =
            Walk { step, lead: lead.into(), speed: speed.into(), is_paused, is_over: false.into() };
        self.walks.borrow_mut().insert(step.actor, Rc::new(walk));
    }

    pub(super) fn change_speed(&self, who: EntityId, speed: Value) {
        self.walks.borrow().get(&who).inspect(|walk| walk.speed.set(speed));
    }

    /// Stops a mover, or sends it on by a fresh route, since its body may have been moved.
    pub(super) fn follow_pause(&self, step: &Step) {
        let who = step.id.actor;
        let walk = self.walks.borrow().get(&who).filter(|walk| walk.step == step.id).cloned();
        let Some((walk, site)) = walk.zip(step.destination) else { return };
        walk.is_paused.set(step.is_paused());
        if step.is_paused() {
            walk.stop_mover();
        } else if let Ok(Some((mover, route))) = walk.lead.try_borrow_mut().as_deref_mut()
            && !mover.has_left()
        {
            *route = Route::to(self.destination(who, mover, site));
        }
    }

    /// Leaves a walk to the script that has claimed it.
    pub(super) fn yield_walk(&self, step: StepId) {
        if self.end_walk(step) {
            self.begin_walk(step, None);
        }
    }

    /// Stops the mover, and returns whether it had this walk.
    pub(super) fn end_walk(&self, step: StepId) -> bool {
        let is_ours = self.walks.borrow().get(&step.actor).is_some_and(|walk| walk.step == step);
        let walk = is_ours.then(|| self.walks.borrow_mut().remove(&step.actor)).flatten();
        walk.inspect(|walk| walk.stop()).is_some()
    }

    pub(super) fn drop_walks(&self) {
        self.walks.take().into_values().for_each(|walk| walk.stop());
    }

    /// Where the walkers' bodies have got to.
    pub(super) fn footprints(&self) -> Footprints {
        let mut footprints = Vec::new();
        self.each_walk(|walk| footprints.extend(self.footprint(walk)));
        Footprints(footprints)
    }

    fn footprint(&self, walk: &Rc<Walk>) -> Option<(Rc<Walk>, Point)> {
        let (lead, scale) = (walk.lead.try_borrow().ok()?, self.units_per_metre.get());
        let point = match lead.as_ref().filter(|(mover, _)| !mover.has_left()) {
            Some((mover, _)) => mover.body().point(scale),
            None => self.body_of(walk.step.actor)?.point(scale),
        };
        Some((Rc::clone(walk), point))
    }

    /// Moves each walker on. If a tick is due, it gives their footprints, which are cheapest to
    /// take while each body is at hand.
    pub(super) fn drive_walkers(&self, seconds: f64, pace: Pace, is_tick_due: bool) -> Footprints {
        let mut footprints = Vec::new();
        self.each_walk(|walk| {
            self.drive(walk, seconds as real, pace);
            if is_tick_due && walk.is_moving() {
                footprints.extend(self.footprint(walk));
            }
        });
        Footprints(footprints)
    }

    /// Visits the walks in order of id. Moving a body can run its script, which may begin or end
    /// any walk, so they are taken a batch at a time.
    fn each_walk(&self, mut visit: impl FnMut(&Rc<Walk>)) {
        let (mut batch, mut after) = (Vec::new(), Bound::Unbounded);
        loop {
            let walks = self.walks.borrow();
            let later = walks.range((after, Bound::Unbounded)).take(BATCH).map(|(_, walk)| walk);
            later.clone().for_each(|walk| prefetch(Rc::as_ptr(walk), size_of::<Walk>()));
            batch.extend(later.cloned());
            drop(walks);
            let Some(last) = batch.last() else { return };
            after = Bound::Excluded(last.step.actor);
            for (index, walk) in batch.iter().enumerate().filter(|(_, it)| it.is_moving()) {
                batch.get(index + 2).inspect(|later| later.prefetch_body());
                visit(walk);
            }
            batch.clear();
        }
    }

    fn drive(&self, walk: &Walk, seconds: real, pace: Pace) {
        let (step, progress) = (walk.step, self.stride(walk, seconds, pace));
        match progress {
            _ if !walk.is_moving() => walk.stop_mover(),
            Some(Progress::OnTheWay) => {}
            Some(end) => {
                self.sync_bodies([step.actor]);
                self.change(|simulation| simulation.finish(step, end == Progress::Arrived));
                self.sync_bodies([step.actor]);
            }
            None => {
                self.end_walk(step);
                self.change(|simulation| simulation.unclaim(step));
            }
        }
    }

    /// Moves a body on, or gives nothing if it has lost its mover.
    fn stride(&self, walk: &Walk, seconds: real, pace: Pace) -> Option<Progress> {
        let mut lead = walk.lead.try_borrow_mut().ok();
        let Some(Some((mover, route))) = lead.as_deref_mut() else {
            return Some(Progress::OnTheWay);
        };
        if mover.has_left() {
            *mover = self.mover_of(walk.step.actor)?;
        }
        Some(route.follow(mover, self.units(walk.speed.get()), seconds, pace == Pace::WithFrames))
    }
}

impl Walk {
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
    /// Puts those who are still on the same walk where their bodies are.
    pub fn show_to(&self, simulation: &mut Simulation) {
        for (walk, point) in self.0.iter().filter(|(walk, _)| walk.is_moving()) {
            simulation.locate(walk.step.actor, *point);
        }
    }
}
