//! The queue between the simulation and scripts.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use godot::prelude::*;
use wagtongue_story::{EntityId, Notice, PropertyId, Step, StepId, StepOutcome};

use super::Stage;
use super::feedback::{Feedback, Generation};
use crate::script::{defer, frame, release};

/// Handlers that each cause several signals never catch up, and would fill the memory.
const MOST_ECHOES_WAITING: usize = 100_000;

pub(super) enum Item {
    /// Becomes signals when its turn comes, if anyone listens by then.
    Notice(Notice),
    /// One signal from one object.
    Signal(Gd<Object>, &'static str, Vec<Variant>),
    /// A step or a quest has emitted its last signal.
    Spent(Gd<Object>),
    /// A running step, for a brain that was not there when it began.
    Resumed(Step),
    /// Scripts have had their chance to claim this walk, so a mover may.
    WalkOnOffer(StepId),
    /// The last signals about a removed character have reached its brain.
    Departed(EntityId),
}

#[derive(Default)]
pub(super) struct Queue {
    items: RefCell<VecDeque<(Item, Generation)>>,
    pub feedback: Feedback,
    /// Whether all that is queued waits for the next frame.
    is_put_off: Cell<bool>,
    /// How many dispatches are under way, one inside another.
    depth: Cell<u32>,
    is_call_booked: Cell<bool>,
}

impl Queue {
    pub fn push(&self, item: Item) {
        self.items.borrow_mut().push_back((item, self.feedback.count(self.is_put_off.get())));
    }

    pub fn depth(&self) -> u32 {
        self.depth.get()
    }

    /// How a step ended, if that has yet to be announced.
    pub fn outcome_of(&self, id: StepId) -> Option<StepOutcome> {
        self.items.borrow().iter().find_map(|(item, _)| ending(item, id)).cloned()
    }

    /// Lets go of the scripts that await a step or a quest of a stage that has closed.
    fn emit_last_signals(&self) {
        for (item, _) in self.items.take() {
            match item {
                Item::Signal(object, signal, arguments) => emit(object, signal, &arguments),
                Item::Spent(object) => release(object),
                _ => {}
            }
        }
    }
}

fn emit(mut object: Gd<Object>, signal: &str, arguments: &[Variant]) {
    if object.is_instance_valid() {
        object.emit_signal(signal, arguments);
    }
}

fn ending(item: &Item, id: StepId) -> Option<&StepOutcome> {
    match item {
        Item::Notice(Notice::StepEnded(step, outcome)) if step.id == id => Some(outcome),
        _ => None,
    }
}

impl Stage {
    /// Queues a notice. What scripts can read is brought up to date at once, ahead of its signals.
    pub(super) fn take_note(&self, notice: Notice) {
        match notice {
            Notice::StepEnded(ref step, ref outcome) => {
                self.requests.borrow_mut().remove(&step.id.number);
                self.end_walk(step.id);
                self.record_outcome(step.id, outcome);
            }
            Notice::StepPaused(ref step) | Notice::StepResumed(ref step) => self.follow_pause(step),
            Notice::Changed(change) if change.fact.property == PropertyId::PLACE => {
                self.follow_teleport(change.fact.subject, EntityId::from_value(change.new));
            }
            Notice::Changed(change) if change.fact.property == PropertyId::SPEED => {
                self.change_speed(change.fact.subject, change.new);
            }
            Notice::ConsentAsked { player, step, .. } => {
                self.requests.borrow_mut().insert(step.number, (player, step));
            }
            Notice::Delivered(ref message) => {
                self.message_log.borrow_mut().push_back(message.clone());
                self.trim_log();
            }
            Notice::Quest(ref quest) | Notice::Rerouted(ref quest) => {
                let mut object = self.quest_object(quest);
                self.read(|simulation| object.bind_mut().update(simulation, quest));
            }
            _ => {}
        }
        self.queue.push(Item::Notice(notice));
    }

    /// Emits all that is queued, unless a handler further up the stack will get to it.
    pub fn announce(&self) {
        if self.queue.depth() == 0 {
            self.drain();
        }
    }

    /// Emits what is queued at the end of the frame, for callers that are themselves borrowed.
    pub fn announce_later(&self) {
        if self.queue.items.borrow().is_empty() || self.queue.is_call_booked.replace(true) {
            return;
        }
        let world = self.world;
        defer(move || {
            if let Ok(stage) = Self::of(world) {
                stage.queue.is_call_booked.set(false);
                stage.announce();
            }
        });
    }

    /// Stops short of a step's end, so that whoever asked for the step can still await it.
    pub(super) fn announce_all_but_end_of(&self, step: StepId) {
        if self.queue.depth() == 0 {
            self.drain_while(|item| ending(item, step).is_none());
            self.announce_later();
        }
    }

    /// Emits all that is queued, even from inside a handler.
    pub(super) fn drain(&self) {
        self.drain_while(|_| true);
    }

    fn drain_while(&self, may_pass: impl Fn(&Item) -> bool) {
        let queue = &self.queue;
        let is_due = |item: &Item| !queue.is_put_off.get() && may_pass(item);
        let next = || queue.items.borrow_mut().pop_front_if(|(item, _)| is_due(item));
        queue.depth.update(|depth| depth + 1);
        while let Some((item, generation)) = next() {
            if let Item::Signal(_, signal, _) = item
                && let Some(culprit) = queue.feedback.objection_to(signal)
            {
                queue.items.borrow_mut().push_front((item, generation));
                self.put_off(culprit);
            } else {
                queue.feedback.handle(generation, || self.dispatch(item, generation));
            }
        }
        queue.depth.update(|depth| depth - 1);
        if queue.depth() == 0 {
            queue.feedback.reset();
        }
    }

    /// Keeps the order of the signals, so those of later calls and ticks wait too.
    fn put_off(&self, culprit: &'static str) {
        let (queue, world) = (Rc::clone(&self.queue), self.world);
        queue.is_put_off.set(true);
        frame::put_off(culprit, move || {
            queue.is_put_off.set(false);
            queue.feedback.reset();
            match Self::of(world).ok().filter(|stage| Rc::ptr_eq(&stage.queue, &queue)) {
                Some(stage) => {
                    stage.shed_echoes(culprit);
                    stage.announce();
                }
                None => queue.emit_last_signals(),
            }
        });
    }

    fn shed_echoes(&self, culprit: &str) {
        let is_echo = |(_, generation): &&(Item, Generation)| generation.is_echo();
        if self.queue.items.borrow().iter().filter(is_echo).count() <= MOST_ECHOES_WAITING {
            return;
        }
        let mut items = self.queue.items.take();
        items.retain(|(item, generation)| !generation.is_echo() || self.is_awaited(item));
        self.queue.items.replace(items);
        godot_error!(
            "Wagtongue: handlers of `{culprit}` cause signals faster than they can be emitted, so \
             those that were waiting are dropped. Stop the handlers from causing their own signal."
        );
    }

    /// Whether dropping an item would leave a script waiting. If not, its step is let go of.
    fn is_awaited(&self, item: &Item) -> bool {
        match item {
            Item::Notice(Notice::StepBegan(step)) => self.read(|it| it.step(step.id).is_some()),
            Item::Notice(Notice::StepEnded(step, _)) => {
                let object = self.steps.borrow().get(&step.id).cloned();
                let is_awaited = object.is_some_and(|it| {
                    it.has_connections("finished") || it.has_connections("cancelled")
                });
                if !is_awaited {
                    self.steps.borrow_mut().remove(&step.id);
                }
                is_awaited
            }
            Item::Notice(notice) => {
                matches!(notice, Notice::Quest(_) | Notice::ConsentAsked { .. })
            }
            _ => true,
        }
    }

    fn dispatch(&self, item: Item, generation: Generation) {
        let items = match item {
            Item::Signal(object, signal, arguments) => return emit(object, signal, &arguments),
            Item::Spent(object) => return release(object),
            _ if self.is_closed.get() => return,
            Item::WalkOnOffer(step) => return self.take_up_walk(step),
            Item::Departed(id) => return self.forget(id),
            Item::Notice(notice) => self.signals_for(notice),
            Item::Resumed(step) => self.signals_for_resumed(&step),
        };
        // Going back through the queue keeps the order when a handler calls `advance`.
        let mut queue = self.queue.items.borrow_mut();
        items.into_iter().rev().for_each(|item| queue.push_front((item, generation)));
    }
}
