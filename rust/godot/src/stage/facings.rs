//! Which way bodies and eyes face, where walking turns them. What a guard sees depends on it, so a
//! save keeps it and a restart undoes it.

use std::cell::RefCell;
use std::collections::BTreeMap;

use godot::prelude::*;
use rustc_hash::FxHashMap;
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
    /// For each node that is turned.
    first: RefCell<FxHashMap<InstanceId, FirstFacing>>,
}

struct FirstFacing {
    angle: real,
    /// Whether the node is to face so again when it next joins.
    is_due: bool,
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

    /// Notes the body of a character whose mover turns it, and turns it as a save says. That may run
    /// its script.
    pub(super) fn take_up_body(&self, roster: &Roster, who: EntityId) {
        let angle = self.take(who, false);
        let body = roster.mover_of(who).and_then(Mover::into_turned_body);
        body.into_iter().for_each(|body| self.take_up(body, angle));
    }

    /// The same for senses that turn by themselves, which later saves then take in.
    pub fn take_up_eyes(&self, who: EntityId, eyes: Body) {
        self.eyes.borrow_mut().insert(who, eyes.id());
        self.take_up(eyes, self.take(who, true));
    }

    fn take_up(&self, mut turned: Body, saved: Option<real>) {
        let first = self.due_facing(&turned);
        saved.or(first).into_iter().for_each(|angle| turned.face(angle));
    }

    fn due_facing(&self, turned: &Body) -> Option<real> {
        let mut all = self.first.borrow_mut();
        // Nodes come and go, so the freed are dropped whenever the table is about to grow.
        if all.len() == all.capacity() {
            all.retain(|node, _| node.lookup_validity());
        }
        let note = || FirstFacing { angle: turned.facing(), is_due: false };
        let first = all.entry(turned.id()).or_insert_with(note);
        std::mem::take(&mut first.is_due).then_some(first.angle)
    }

    /// Has all face as they first did, as they join again. Any sooner, and senses would turn to
    /// follow their body's jump.
    pub fn begin_again(&self) {
        self.first.borrow_mut().values_mut().for_each(|first| first.is_due = true);
    }

    pub(super) fn take_over_from(&self, earlier: &Self) {
        self.first.replace(earlier.first.take());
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
