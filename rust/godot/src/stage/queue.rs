//! The queue between the simulation and scripts.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use godot::prelude::*;
use wagtongue_story::{EntityId, Notice, Step, StepId, StepOutcome};

use super::feedback::{Feedback, Generation, Scope};
use crate::script::release;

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
    /// The last signals about a removed entity have reached its node.
    Departed(EntityId),
}

impl Item {
    /// How a step ended, if this is the notice of that.
    pub fn outcome_of(&self, id: StepId) -> Option<&StepOutcome> {
        match self {
            Self::Notice(Notice::StepEnded(step, outcome)) if step.id == id => Some(outcome),
            _ => None,
        }
    }

    /// Emits a signal, or lets go of a spent object. Other items need a simulation.
    pub fn deliver(self) {
        match self {
            Self::Signal(mut object, signal, arguments) if object.is_instance_valid() => {
                object.emit_signal(signal, &arguments);
            }
            Self::Spent(object) => release(object),
            _ => {}
        }
    }
}

#[derive(Default)]
pub(super) struct SignalQueue {
    items: RefCell<VecDeque<(Item, Generation)>>,
    pub feedback: Feedback,
    /// Whether all that is queued waits for the next frame.
    is_put_off: Cell<bool>,
    depth: Cell<u32>,
    is_call_booked: Cell<bool>,
}

impl SignalQueue {
    pub fn push(&self, item: Item) {
        self.items.borrow_mut().push_back((item, self.feedback.count(self.is_put_off.get())));
    }

    /// How many drains are under way, one inside another.
    pub fn depth(&self) -> u32 {
        self.depth.get()
    }

    /// How a step ended, if that has yet to be announced.
    pub fn outcome_of(&self, id: StepId) -> Option<StepOutcome> {
        self.items.borrow().iter().find_map(|(item, _)| item.outcome_of(id)).cloned()
    }

    /// Whether a deferred call is needed to drain it. If so, one is expected from now on.
    pub fn book_call(&self) -> bool {
        !self.items.borrow().is_empty() && !self.is_call_booked.replace(true)
    }

    pub fn take_call(&self) {
        self.is_call_booked.set(false);
    }

    pub fn begin_draining(&self) -> Draining<'_> {
        self.depth.update(|depth| depth + 1);
        Draining(self)
    }

    /// Lets items out again, in the frame after [`Next::TooMany`].
    pub fn reopen(&self) {
        self.is_put_off.set(false);
        self.feedback.reset();
    }

    /// If far too many echoes are waiting, drops those that no script awaits.
    pub fn shed_echoes(&self, culprit: &str, is_awaited: impl Fn(&Item) -> bool) {
        let is_echo = |(_, generation): &&(Item, Generation)| generation.is_echo();
        if self.items.borrow().iter().filter(is_echo).count() <= MOST_ECHOES_WAITING {
            return;
        }
        let mut items = self.items.take();
        items.retain(|(item, generation)| !generation.is_echo() || is_awaited(item));
        self.items.replace(items);
        godot_error!(
            "Wagtongue: handlers of `{culprit}` cause signals faster than they can be emitted, so \
             those that were waiting are dropped. Stop the handlers from causing their own signal."
        );
    }

    /// Lets go of the scripts that await a step or a quest of a stage that has closed.
    pub fn emit_last_signals(&self) {
        self.items.take().into_iter().for_each(|(item, _)| item.deliver());
    }
}

#[expect(clippy::large_enum_variant, reason = "it is matched at once, and never stored")]
pub(super) enum Next<'queue> {
    Item(Item, Turn<'queue>),
    /// Handlers keep causing signals. Nothing more comes out until [`SignalQueue::reopen`].
    TooMany {
        culprit: &'static str,
    },
}

/// One pass over the queue. A handler may begin another.
pub(super) struct Draining<'queue>(&'queue SignalQueue);

impl<'queue> Draining<'queue> {
    pub fn next(&self, may_pass: impl Fn(&Item) -> bool) -> Option<Next<'queue>> {
        let queue = self.0;
        let is_due = |item: &Item| !queue.is_put_off.get() && may_pass(item);
        let (item, generation) = queue.items.borrow_mut().pop_front_if(|(it, _)| is_due(it))?;
        if let Item::Signal(_, signal, _) = item
            && let Some(culprit) = queue.feedback.objection_to(signal)
        {
            queue.items.borrow_mut().push_front((item, generation));
            queue.is_put_off.set(true);
            return Some(Next::TooMany { culprit });
        }
        let _scope = queue.feedback.begin_handling(generation);
        Some(Next::Item(item, Turn { queue, generation, _scope }))
    }
}

impl Drop for Draining<'_> {
    fn drop(&mut self) {
        self.0.depth.update(|depth| depth - 1);
        if self.0.depth() == 0 {
            self.0.feedback.reset();
        }
    }
}

/// Lasts while an item is dealt with. What is queued meanwhile counts as caused by it.
pub(super) struct Turn<'queue> {
    queue: &'queue SignalQueue,
    generation: Generation,
    _scope: Scope<'queue>,
}

impl Turn<'_> {
    /// Going back through the queue keeps the order when a handler calls `advance`.
    pub fn follow_with(self, items: Vec<Item>) {
        let mut queue = self.queue.items.borrow_mut();
        items.into_iter().rev().for_each(|item| queue.push_front((item, self.generation)));
    }
}
