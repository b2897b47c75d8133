//! Who did what to whom, as one event has it.

use crate::rules::{EntityId, EventKind, NewsId, Phrase, Value};
use crate::world::{Claim, Event, EventId, World};

/// A newsworthy deed as it happened, or as someone saw or told it.
#[derive(Clone, Copy)]
pub(super) struct Account<'a> {
    /// The deed, or the lie that invented it.
    pub about: EventId,
    pub news: NewsId,
    /// Nobody, if the account has no name.
    pub actor: EntityId,
    pub target: EntityId,
    pub is_true: bool,
    source: &'a Event,
}

impl<'a> Account<'a> {
    /// What was seen, told or seen through in an event.
    pub fn given_in(source: &'a Event) -> Option<Self> {
        let claim = source.claim.as_ref()?;
        let &Claim { about, news, actor, target, .. } = claim;
        // A lie may hit on the truth.
        let is_true = claim.is_true() || (actor == claim.real_actor && !claim.is_distorted);
        Some(Self { about, news, actor, target, is_true, source })
    }

    /// The truth of an event that made some news.
    pub fn of_deed(news: NewsId, source: &'a Event) -> Self {
        let [actor, target] = match source.kind {
            EventKind::Died => [source.target, source.actor],
            _ => [source.actor, source.target],
        };
        Self { about: source.id, news, actor, target, is_true: true, source }
    }

    /// "Corvin stole from Bram".
    pub fn clause(self, world: &World) -> Phrase {
        self.claim(world).phrase(&world.truth(self.source.actor), self.source.actor)
    }

    /// How much it matters to someone.
    pub fn importance(self, world: &World, to: EntityId) -> Value {
        let view = world.truth(to);
        world.rules().news[self.news].importance.value(&view, &self.claim(world).slots(&view, to))
    }

    fn claim(self, world: &World) -> Claim {
        let Self { news, actor, target, source, .. } = self;
        let roles = source.bound_action.as_ref();
        let of_deed = || Claim::of_event(&world.truth(actor), news, source, [actor, target], roles);
        source.claim.clone().unwrap_or_else(of_deed)
    }
}
