//! Whether anyone listens to a signal. Every notice asks, and in a crowd the answer is mostly no.

use std::cell::RefCell;

use godot::prelude::*;
use rustc_hash::FxHashMap;
use wagtongue_story::EntityId;

use super::roster::Roster;
use crate::script::live;

/// What would emit a signal.
#[derive(Clone, Copy)]
pub(super) enum Emitter {
    World,
    NodeOf(EntityId),
    Object(InstanceId),
}

/// Finding an object, or making a `StringName`, costs more than the question, so each is done once.
pub(super) struct Listeners {
    world: Option<Gd<Node>>,
    names: RefCell<FxHashMap<&'static str, StringName>>,
}

impl Listeners {
    pub fn new(world: InstanceId) -> Self {
        Self { world: live(world), names: RefCell::default() }
    }

    /// The object to emit a signal from, if it has a listener.
    pub fn if_heard(
        &self,
        roster: &Roster,
        from: Emitter,
        signal: &'static str,
    ) -> Option<Gd<Object>> {
        let is_heard = |from: &Object| {
            from.has_connections(
                &*self.names.borrow_mut().entry(signal).or_insert_with(|| signal.into()),
            )
        };
        let if_heard = |node: &Gd<Node>| is_heard(node).then(|| node.clone().upcast());
        match from {
            Emitter::World => {
                self.world.as_ref().filter(|it| it.is_instance_valid()).and_then(if_heard)
            }
            Emitter::NodeOf(id) => roster.with_node(id, if_heard),
            Emitter::Object(id) => live::<Object>(id).filter(|it| is_heard(it)),
        }
    }
}
