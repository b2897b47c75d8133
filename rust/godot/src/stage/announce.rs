//! The queue between the simulation and scripts.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use godot::prelude::*;
use wagtongue_story::{EntityId, Notice, PropertyId, Step, StepId, StepOutcome};

use super::Stage;
use crate::script::{defer, release};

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
    items: RefCell<VecDeque<Item>>,
    /// How many dispatches are under way, one inside another.
    depth: Cell<u32>,
    is_call_booked: Cell<bool>,
}

impl Queue {
    pub fn push(&self, item: Item) {
        self.items.borrow_mut().push_back(item);
    }

    pub fn depth(&self) -> u32 {
        self.depth.get()
    }

    /// How a step ended, if that has yet to be announced.
    pub fn outcome_of(&self, id: StepId) -> Option<StepOutcome> {
        self.items.borrow().iter().find_map(|item| ending(item, id)).cloned()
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
                self.truth(|world| object.bind_mut().update(world, quest));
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
        let next = || self.queue.items.borrow_mut().pop_front_if(|item| may_pass(item));
        self.queue.depth.update(|depth| depth + 1);
        while let Some(item) = next() {
            self.dispatch(item);
        }
        self.queue.depth.update(|depth| depth - 1);
    }

    fn dispatch(&self, item: Item) {
        let items = match item {
            Item::Signal(mut object, signal, arguments) => {
                if object.is_instance_valid() {
                    object.emit_signal(signal, &arguments);
                }
                return;
            }
            Item::Spent(object) => return release(object),
            _ if self.is_closed.get() => return,
            Item::WalkOnOffer(step) => return self.take_up_walk(step),
            Item::Departed(id) => return self.forget(id),
            Item::Notice(notice) => self.signals_for(notice),
            Item::Resumed(step) => self.signals_for_resumed(&step),
        };
        // Going back through the queue keeps the order when a handler calls `advance`.
        let mut queue = self.queue.items.borrow_mut();
        items.into_iter().rev().for_each(|item| queue.push_front(item));
    }
}
