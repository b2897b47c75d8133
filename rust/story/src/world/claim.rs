//! Accounts of past events, and how a character came by one.

use serde::{Deserialize, Serialize};

use super::EventId;
use crate::rules::{EntityId, NewsId, Phrase, Tick, Value, View};

/// That someone did something to someone. It may be false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Claim {
    /// The event that it is an account of. For an invention, the lie that began it. All rival
    /// accounts share it, and so does the news that one of them was a lie.
    pub about: EventId,
    /// What was done.
    pub news: NewsId,
    /// Who did it, or nobody if that is not known.
    pub actor: EntityId,
    /// To whom.
    pub target: EntityId,
    /// Where.
    pub place: EntityId,
    /// When.
    pub tick: Tick,
    /// Its figure, such as the worth of what was stolen, or 0.
    pub amount: Value,
    /// On whose word it rests: the one who says that they saw it, or worked it out.
    pub witness: EntityId,
    /// Who really did it, or nobody if it never happened. A mind uses this only to know its own
    /// part, which it cannot be wrong about.
    pub(crate) real_actor: EntityId,
    /// The lie that it comes from. No mind looks at this.
    pub(crate) lie: Option<EventId>,
}

impl Claim {
    /// Whether it is so. An account that names no culprit is true if the thing happened.
    pub fn is_true(&self) -> bool {
        self.lie.is_none() && (self.actor == self.real_actor || self.actor == EntityId::NOBODY)
    }

    /// Whether two claims say the same thing, on whoever's word.
    pub(crate) fn agrees_with(&self, other: &Self) -> bool {
        (self.about, self.news, self.actor) == (other.about, other.news, other.actor)
    }

    /// The slots of its news rule, for one who holds it.
    pub(crate) fn slots(&self, holder: EntityId) -> [Value; 4] {
        [holder.value(), self.actor.value(), self.target.value(), self.amount]
    }

    /// The claim as a clause: "Corvin stole from Bram".
    pub(crate) fn phrase(&self, view: &impl View, holder: EntityId) -> Phrase {
        let actor = self.actor.some().unwrap_or(EntityId::SOMEONE);
        view.rules().news[self.news].says.fill(view, &Self { actor, ..*self }.slots(holder))
    }
}

/// How a character came to hold a belief.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    /// It saw it, or did it.
    Seen,
    /// It worked it out.
    Inferred,
    /// Someone told it.
    Told(EntityId),
    /// It made it up, and remembers so as to keep its story straight.
    MadeUp,
}

impl Source {
    /// `seen`, `inferred`, `told` or `made_up`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Seen => "seen",
            Self::Inferred => "inferred",
            Self::Told(_) => "told",
            Self::MadeUp => "made_up",
        }
    }

    /// Who told it, or nobody.
    pub fn teller(self) -> EntityId {
        if let Self::Told(teller) = self { teller } else { EntityId::NOBODY }
    }
}
