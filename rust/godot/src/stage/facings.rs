//! Which way bodies and eyes face, where walking turns them. What a guard sees depends on it, so a
//! save keeps it.

use std::cell::RefCell;
use std::collections::BTreeMap;

use godot::prelude::*;
use wagtongue_story::{EntityId, Facing};

use super::roster::Roster;
use crate::mover::Mover;
use crate::scene::Body;
use crate::script::live;

/// A save keeps an angle in so many parts of a radian.
const PARTS: real = 10_000.0;

#[derive(Default)]
pub struct Facings {
    /// The senses nodes that turn by themselves.
    eyes: RefCell<BTreeMap<EntityId, InstanceId>>,
    /// What a save said, until a node takes it up. True is for the eyes.
    saved: RefCell<BTreeMap<(EntityId, bool), i32>>,
}

impl Facings {
    pub fn all(&self, roster: &Roster) -> Vec<Facing> {
        let mut all = self.saved.borrow().clone();
        for (who, _) in roster.all() {
            let body = roster.mover_of(who).and_then(Mover::into_turned_body);
            let eyes = self.eyes.borrow().get(&who).and_then(|&eyes| Body::of(live(eyes)?));
            for (is_of_eyes, turned) in [(false, body), (true, eyes)] {
                let angle = turned.map(|it| (it.facing() * PARTS).round() as i32);
                all.extend(angle.map(|angle| ((who, is_of_eyes), angle)));
            }
        }
        let facing = |((entity, is_of_eyes), angle)| Facing { entity, is_of_eyes, angle };
        all.into_iter().map(facing).collect()
    }

    pub fn restore(&self, all: Vec<Facing>) {
        self.saved.replace(all.iter().map(|it| ((it.entity, it.is_of_eyes), it.angle)).collect());
    }

    /// Turns the body of a brain that has joined, if a save says how. That may run its script.
    pub(super) fn take_up_body(&self, roster: &Roster, who: EntityId) {
        let Some(angle) = self.take(who, false) else { return };
        if let Some(mut body) = roster.mover_of(who).and_then(Mover::into_turned_body) {
            body.face(angle);
        }
    }

    /// The same for senses that turn by themselves, which later saves then take in.
    pub fn take_up_eyes(&self, who: EntityId, mut eyes: Body) {
        self.eyes.borrow_mut().insert(who, eyes.id());
        self.take(who, true).into_iter().for_each(|angle| eyes.face(angle));
    }

    pub(super) fn forget(&self, who: EntityId) {
        self.eyes.borrow_mut().remove(&who);
        self.take(who, true);
        self.take(who, false);
    }

    fn take(&self, who: EntityId, is_of_eyes: bool) -> Option<real> {
        self.saved.borrow_mut().remove(&(who, is_of_eyes)).map(|angle| angle as real / PARTS)
    }
}
