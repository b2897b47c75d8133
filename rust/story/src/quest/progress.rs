//! Where a quest stands against the truth.

use super::{Leg, Quest, QuestState};
use crate::rules::{
    ActionId, EngineLine, EntityId, Fact, ObjectiveRule, Phrase, PropertyId, Tick, Value,
};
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
    /// For one that is counted, how many the player has and how many it takes.
    pub count: Option<[Value; 2]>,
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

    /// When it lapses or expires, unless the player has all the time in the world.
    pub fn due(&self) -> Option<Tick> {
        (self.deadline != Tick::MAX).then_some(self.deadline)
    }

    /// The objectives that its author wrote. Once it has ended, they stand as they last did.
    pub(crate) fn own_objectives(&self, world: &World) -> Vec<Objective> {
        let (rules, truth) = (&world.rules().quests[self.rule].objectives, world.truth(self.giver));
        let counts =
            if self.state.is_open() { self.count_objectives(world) } else { self.counts.clone() };
        let objectives = rules.iter().zip(counts).map(|(rule, has)| {
            let of = rule.of.as_ref().map(|of| of.value(&truth, &self.slots));
            Objective {
                label: rule.label.fill(&truth, &self.slots),
                is_done: has >= of.unwrap_or(1),
                destination: None,
                count: of.map(|of| [has, of]),
            }
        });
        objectives.collect()
    }

    /// How many the player has for each objective, up to what it takes.
    pub(crate) fn count_objectives(&self, world: &World) -> Vec<Value> {
        let (rules, truth) = (&world.rules().quests[self.rule].objectives, world.truth(self.giver));
        let count = |rule: &ObjectiveRule| {
            let of = rule.of.as_ref().map_or(1, |of| of.value(&truth, &self.slots));
            rule.has.computed(&truth, &self.slots).unwrap_or(0).min(of).max(0)
        };
        rules.iter().map(count).collect()
    }

    pub(crate) fn objectives_done(&self) -> impl Iterator<Item = Objective> {
        let taken = |label: &Phrase| Objective {
            label: label.clone(),
            is_done: true,
            destination: None,
            count: None,
        };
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
