//! Goals handed to a player.

mod offer;

use serde::{Deserialize, Serialize};

pub(crate) use offer::find_offer;

use crate::rules::{
    EntityId, Fact, GoalId, ONE, Phrase, PropertyId, QuestRuleId, Slots, Stock, Tick, Value,
};
use crate::world::{Changes, EventId, World, outcome};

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
    Completed,
    /// The player did not, or no longer can.
    Failed,
}

impl QuestState {
    /// The state's name in scripts.
    pub fn name(self) -> &'static str {
        match self {
            Self::Offered => "offered",
            Self::Active => "active",
            Self::Declined => "declined",
            Self::Lapsed => "lapsed",
            Self::Completed => "completed",
            Self::Failed => "failed",
        }
    }
}

/// One character's goal, offered to one player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Quest {
    /// Its number.
    pub id: QuestId,
    /// The storyworld's rule for it.
    pub rule: QuestRuleId,
    /// The giver's goal that it serves.
    pub goal: GoalId,
    /// How far it has got.
    pub state: QuestState,
    /// Who offered it.
    pub giver: EntityId,
    /// To whom.
    pub player: EntityId,
    /// Whom the player talks to, to complete it.
    pub receiver: EntityId,
    /// When the offer lapses, or the active quest fails.
    pub deadline: Tick,
    /// The good and amount promised. Once it is completed, what was really paid.
    pub reward: Option<(PropertyId, Value)>,
    /// A few words for a quest log.
    pub title: Phrase,
    /// The giver's request.
    pub request: Phrase,
    /// Why it failed, if it did.
    pub failure: Option<Phrase>,
    pub(crate) slots: Slots,
    /// Its latest event.
    pub(crate) cause: Option<EventId>,
}

impl Quest {
    /// The name of each role, the goal's included, and who fills it.
    pub fn roles<'a>(&'a self, world: &'a World) -> impl Iterator<Item = (&'a str, EntityId)> {
        let rules = world.rules();
        let roles = rules.goals[self.goal].roles.iter().chain(&rules.quests[self.rule].roles);
        roles.map(|role| (role.name.as_str(), EntityId::from_value(self.slots[role.slot])))
    }

    /// Whether talking to the receiver now would complete it.
    pub fn is_ready(&self, world: &World) -> bool {
        self.completion(world).is_some()
    }

    /// What accepting changes, or why it cannot be accepted.
    pub(crate) fn acceptance(&self, world: &World) -> Result<Changes, Phrase> {
        let starts = &world.rules().quests[self.rule].starts;
        outcome(starts, &world.truth(self.giver), &self.slots)
            .within_limits(world)
            .map_err(|(_, why)| why)
    }

    /// What completing it now changes, and the reward. A giver who has fallen on hard times pays
    /// what it can.
    pub(crate) fn completion(
        &self,
        world: &World,
    ) -> Option<(Changes, Option<(PropertyId, Value)>)> {
        let (rule, truth) = (&world.rules().quests[self.rule], world.truth(self.giver));
        if self.state != QuestState::Active || !rule.needs.holds(&truth, &self.slots) {
            return None;
        }
        let mut changes = outcome(&rule.effects, &truth, &self.slots);
        let paid = self.reward.map(|(good, promised)| {
            (good, changes.transfer_up_to(&truth, good, promised, [self.giver, self.player]))
        });
        Some((changes.within_limits(world).ok()?, paid))
    }

    /// Why the quest cannot go on, if it cannot.
    pub(crate) fn obstacle(&self, world: &World) -> Option<Phrase> {
        let fails = world.rules().quests[self.rule].fails.as_ref();
        if let Some(lost) =
            [self.giver, self.receiver, self.player].into_iter().find(|&id| !world.is_alive(id))
        {
            return Some(world.why_missing(lost));
        }
        if fails.is_some_and(|fails| fails.holds(&world.truth(self.giver), &self.slots)) {
            return Some(Stock::WhyPointless.with([]));
        }
        (world.tick() >= self.deadline).then(|| Stock::WhyLate.with([]))
    }

    fn is_affordable(&self, world: &World) -> bool {
        self.reward.is_none_or(|(good, amount)| world.fact(Fact::of(self.giver, good)) >= amount)
    }
}

/// How many seconds an offer stands.
pub(crate) const OFFER_STANDS: Value = 60 * ONE;
