//! What the director has done.

use serde::{Deserialize, Serialize};

use crate::rules::{BeatId, EntityId, GoalId, Tick};
use crate::world::EventId;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct BeatsPlayed {
    played: Vec<Played>,
    /// The event in which each character was last given each goal.
    gifts: Vec<(EntityId, GoalId, EventId)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Played {
    beat: BeatId,
    tick: Tick,
}

impl BeatsPlayed {
    pub fn last_played(&self, beat: BeatId) -> Option<Tick> {
        self.played.iter().find(|it| it.beat == beat).map(|it| it.tick)
    }

    pub fn note_played(&mut self, beat: BeatId, tick: Tick) {
        self.played.retain(|it| it.beat != beat);
        self.played.push(Played { beat, tick });
    }

    pub fn note_gift(&mut self, who: EntityId, goal: GoalId, event: EventId) {
        self.gifts.retain(|it| (it.0, it.1) != (who, goal));
        self.gifts.push((who, goal, event));
    }

    pub fn gift_of(&self, who: EntityId, goal: GoalId) -> Option<EventId> {
        self.gifts.iter().find(|it| (it.0, it.1) == (who, goal)).map(|it| it.2)
    }

    pub fn events(&self) -> impl Iterator<Item = EventId> {
        self.gifts.iter().map(|it| it.2)
    }

    pub fn forget(&mut self, who: EntityId) {
        self.gifts.retain(|it| it.0 != who);
    }
}
