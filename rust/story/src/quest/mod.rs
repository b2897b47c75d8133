//! Goals handed to a player, the routes to them, and the model of the player's habits.

mod habits;
mod inquiry;
mod log;
mod offer;
mod progress;
mod route;
mod route_search;

use serde::{Deserialize, Serialize};

pub use habits::{Experience, Personalisation, PlayerModel};
pub(crate) use inquiry::Inquiry;
pub(crate) use log::QuestLog;
pub(crate) use offer::{QuestCooldown, draft, drafts};
pub use progress::Objective;
pub use route::{Leg, Route};
pub(crate) use route_search::{Found, MOST_LEGS, RouteSearch};

use crate::rules::{ActionId, EntityId, ONE, Phrase, PropertyId, QuestRuleId, Slots, Tick, Value};
use crate::world::{EventId, World};

/// How many seconds an offer stands.
pub(crate) const OFFER_STANDS: Value = 60 * ONE;

/// Quests are numbered from 1, in the order that they are offered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct QuestId(pub u64);

/// How far a quest has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum QuestState {
    /// The giver awaits an answer.
    Offered,
    /// The player has accepted it.
    Active,
    /// The player said no.
    Declined,
    /// The offer was withdrawn with no answer given.
    Lapsed,
    /// The player did it.
    Done,
    /// There is no way left to do it.
    Impossible,
    /// Its time ran out.
    Expired,
    /// Someone else did it.
    Overtaken,
    /// The player gave it up.
    Abandoned,
}

impl QuestState {
    /// The state's name in scripts.
    pub fn name(self) -> &'static str {
        match self {
            Self::Offered => "offered",
            Self::Active => "active",
            Self::Declined => "declined",
            Self::Lapsed => "lapsed",
            Self::Done => "done",
            Self::Impossible => "impossible",
            Self::Expired => "expired",
            Self::Overtaken => "overtaken",
            Self::Abandoned => "abandoned",
        }
    }

    /// Whether it is offered or active.
    pub fn is_open(self) -> bool {
        matches!(self, Self::Offered | Self::Active)
    }
}

/// One character's goal or grievance, handed to one player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Quest {
    /// Its number.
    pub id: QuestId,
    /// The storyworld's rule for it.
    pub rule: QuestRuleId,
    /// How far it has got.
    pub state: QuestState,
    /// Who offered it. For a goal of the player's own, the player.
    pub giver: EntityId,
    /// To whom.
    pub player: EntityId,
    /// Whom the player talks to, to complete it. It is the player if it completes by itself.
    pub receiver: EntityId,
    /// When the offer lapses, or the active quest expires.
    pub deadline: Tick,
    /// The good and amount promised. Once it is done, what was really paid.
    pub reward: Option<(PropertyId, Value)>,
    /// A few words for a quest log.
    pub title: Phrase,
    /// The giver's request.
    pub request: Phrase,
    /// Why the giver wants it.
    pub reason: Phrase,
    /// Why it ended, if it ended undone.
    pub failure: Option<Phrase>,
    /// The distinct ways to do it from here. The first is the one that suits the player.
    pub routes: Vec<Route>,
    pub(crate) slots: Slots,
    pub(crate) inquiry: Option<Inquiry>,
    /// The steps of its routes that have been taken.
    pub(crate) steps_taken: Vec<Phrase>,
    /// The actions that have failed, each with one party or, for nobody, with any.
    pub(crate) closed: Vec<(ActionId, EntityId)>,
    /// Whether the player has done the action that it asks for.
    pub(crate) is_action_done: bool,
    /// Whether its needs held, and whether it was ready, when last looked at.
    pub(crate) was_met: bool,
    pub(crate) was_ready: bool,
    /// How far each of its objectives had got then.
    pub(crate) counts: Vec<Value>,
    /// Who else brought it about, or the world if nobody did.
    pub(crate) rival: Option<EntityId>,
    /// When its routes are next searched afresh, and whether to check them before then.
    pub(crate) reroute_at: Tick,
    pub(crate) is_in_doubt: bool,
    /// Its latest event.
    pub(crate) cause: Option<EventId>,
}

impl Quest {
    /// The name of each role, the goal's included, and who fills it.
    pub fn roles<'a>(&'a self, world: &'a World) -> impl Iterator<Item = (&'a str, EntityId)> {
        world.rules().quests[self.rule].roles_in(&self.slots)
    }

    /// The event whose account it turns on, if it comes of a story.
    pub fn story(&self) -> Option<EventId> {
        self.inquiry.as_ref().map(|inquiry| inquiry.claim.about)
    }
}
