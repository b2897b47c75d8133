//! Where a quest stands against the truth.

use super::{Leg, Quest, QuestState};
use crate::rules::{ActionId, EngineLine, EntityId, Fact, Phrase, PropertyId, Value};
use crate::world::{BoundAction, Changes, World, outcome};

/// A line of a quest log.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Objective {
    /// What to do.
    pub label: Phrase,
    /// Whether it has been done.
    pub is_done: bool,
    /// Whom or what to go to, if it is still to do.
    pub destination: Option<EntityId>,
}

impl Quest {
    /// Whether talking to the receiver now would complete it.
    pub fn is_ready(&self, world: &World) -> bool {
        self.completion(world).is_some()
    }

    /// Whether it was ready when its routes were last looked at.
    pub fn is_marked_ready(&self) -> bool {
        self.was_ready
    }

    pub(crate) fn objectives_done(&self) -> impl Iterator<Item = Objective> {
        let taken =
            |label: &Phrase| Objective { label: label.clone(), is_done: true, destination: None };
        self.steps_taken.iter().map(taken)
    }

    /// What is left of the first route.
    pub(crate) fn legs_ahead(&self) -> Vec<Leg> {
        let mut legs = self.routes.first().map(|route| route.legs.clone()).unwrap_or_default();
        let report = Leg::Do(self.reporting_back());
        if self.state.is_open() && self.receiver != self.player && legs.last() != Some(&report) {
            legs.push(report);
        }
        legs
    }

    pub(crate) fn reporting_back(&self) -> BoundAction {
        BoundAction::toward(ActionId::HAND_OVER, self.player, self.receiver)
    }

    pub(crate) fn is_settled_by_word(&self) -> bool {
        self.inquiry.as_ref().is_some_and(|inquiry| inquiry.is_settled)
    }

    pub(crate) fn are_needs_met(&self, world: &World) -> bool {
        let needs = world.rules().quests[self.rule].needs.as_ref();
        needs.is_some_and(|needs| needs.holds(&world.truth(self.giver), &self.slots))
    }

    pub(crate) fn has_closed(&self, bound_action: &BoundAction) -> bool {
        self.closed.iter().any(|&(action, party)| {
            action == bound_action.action
                && party.some().is_none_or(|it| bound_action.slots.contains(&it.value()))
        })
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
        let mut changes = match self.state {
            QuestState::Active if self.is_settled_by_word() => Changes::default(),
            QuestState::Active
                if (rule.action.is_none() || self.is_action_done) && self.are_needs_met(world) =>
            {
                outcome(&rule.effects, &truth, &self.slots)
            }
            _ => return None,
        };
        let paid = self.reward.map(|(good, promised)| {
            (good, changes.transfer_up_to(&truth, good, promised, [self.giver, self.player]))
        });
        Some((changes.within_limits(world).ok()?, paid))
    }

    /// How the quest ends and why, if it cannot go on. Its routes are another matter.
    pub(crate) fn obstacle(&self, world: &World) -> Option<(QuestState, Phrase)> {
        let fails = world.rules().quests[self.rule].fails.as_ref();
        let lost =
            [self.giver, self.receiver, self.player].into_iter().find(|&id| !world.is_alive(id));
        Some(match (self.rival, lost) {
            (Some(EntityId::WORLD), _) => (QuestState::Overtaken, EngineLine::WhySettled.with([])),
            (Some(rival), _) => {
                (QuestState::Overtaken, EngineLine::WhyOvertaken.with([rival.into()]))
            }
            (_, Some(lost)) => (QuestState::Impossible, world.why_missing(lost)),
            _ if fails.is_some_and(|fails| fails.holds(&world.truth(self.giver), &self.slots)) => {
                (QuestState::Impossible, EngineLine::WhyPointless.with([]))
            }
            _ if world.tick() >= self.deadline => {
                (QuestState::Expired, EngineLine::WhyLate.with([]))
            }
            _ => return None,
        })
    }

    pub(crate) fn is_affordable(&self, world: &World) -> bool {
        self.reward.is_none_or(|(good, amount)| world.fact(Fact::of(self.giver, good)) >= amount)
    }
}
