//! Where a save has put each player, kept until a body in that level has taken it.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use wagtongue_story::{EntityId, Point, TypeId, World};

#[derive(Default)]
pub struct SavedPlayers {
    /// The scene file of the level that each player's body was last in.
    pub levels: RefCell<BTreeMap<EntityId, String>>,
    waiting: RefCell<BTreeMap<EntityId, SavedPosition>>,
    is_following_body: Cell<bool>,
}

struct SavedPosition {
    point: Point,
    /// Any level will do if the save does not say.
    level: Option<String>,
    /// Whether any body has been put there. One that the load found may be about to go.
    is_shown: bool,
    /// Whether a body that came after the load has been put there.
    is_taken: bool,
}

/// How a brain comes to its character.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entrance {
    /// It was in the tree when the save was loaded.
    WithLoad,
    /// It stood for the character before it left the tree.
    Back,
    /// The character has been in the story without this brain.
    ToKnownCharacter,
    New,
}

/// What it means that a player's body has joined.
pub(super) enum Verdict {
    StaysPut,
    GoesTo(Point),
    /// The player has gone on from the saved level to another.
    HasMovedOn,
}

impl SavedPlayers {
    /// Has the players' next bodies go to where they now are, since a level may follow a load.
    pub fn await_bodies(&self, world: &World) {
        let saved = |&who: &EntityId| {
            let (point, level) = (world.position(who), self.levels.borrow().get(&who).cloned());
            (who, SavedPosition { point, level, is_shown: false, is_taken: false })
        };
        self.waiting.replace(world.all(TypeId::PLAYER).iter().map(saved).collect());
    }

    pub(super) fn receive(&self, who: EntityId, level: String, entrance: Entrance) -> Verdict {
        self.levels.borrow_mut().insert(who, level.clone());
        let mut waiting = self.waiting.borrow_mut();
        let Some(saved) = waiting.get_mut(&who) else { return Verdict::StaysPut };
        let is_elsewhere = saved.level.as_ref().is_some_and(|saved| *saved != level);
        if is_elsewhere && saved.is_shown {
            waiting.remove(&who);
            return Verdict::HasMovedOn;
        }
        if is_elsewhere || (entrance == Entrance::Back && saved.is_shown) {
            return Verdict::StaysPut;
        }
        saved.is_shown = true;
        if entrance != Entrance::WithLoad {
            (saved.is_taken, saved.level) = (true, Some(level));
        }
        Verdict::GoesTo(saved.point)
    }

    /// A body that is on its way out does not count as the story moving the player.
    pub(super) fn while_following_body(&self, follow: impl FnOnce()) {
        let before = self.is_following_body.replace(true);
        follow();
        self.is_following_body.set(before);
    }

    pub(super) fn note_put_at_place(&self, who: EntityId) {
        if !self.is_following_body.get() {
            self.waiting.borrow_mut().remove(&who);
        }
    }

    pub(super) fn note_tick(&self, is_load_recent: bool, has_body: impl Fn(EntityId) -> bool) {
        let mut waiting = self.waiting.borrow_mut();
        waiting.retain(|who, saved| !has_body(*who) || (is_load_recent && !saved.is_taken));
    }
}
