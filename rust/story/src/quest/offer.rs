//! Finding what a character could ask of a player.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use wagtongue_plan::Unary;

use super::{Inquiry, OFFER_STANDS, Quest, QuestId, QuestState};
use crate::mind::{BoundGoal, Casting, Memory, Mind};
use crate::rules::{
    EngineLine, EntityId, GoalId, Id, PATRON, QuestRuleId, Slots, Tick, Value, View,
};
use crate::world::{EventId, Source, World};

/// A quest that has ended, and is not to be offered again for now.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct QuestCooldown {
    pub rule: QuestRuleId,
    /// Nobody, if no giver may offer it.
    pub giver: EntityId,
    /// If given, only this story is ruled out.
    pub story: Option<EventId>,
    pub until: Tick,
}

impl QuestCooldown {
    pub fn rules_out(&self, quest: &Quest, now: Tick) -> bool {
        self.rule == quest.rule
            && self.until > now
            && self.giver.some().is_none_or(|giver| giver == quest.giver)
            && self.story.is_none_or(|story| Some(story) == quest.story())
    }
}

/// All that a character has cause to ask, most pressing first. Routes are yet to be found.
pub(crate) fn drafts<'a>(
    mind: &'a Mind,
    world: &'a World,
    player: EntityId,
) -> impl Iterator<Item = Quest> {
    let (view, rules) = (mind.view(world.public()), world.rules());
    let in_hand = mind.bound_goal();
    let is_wanted = |goal: GoalId| {
        (mind.all_goals().any(|own| own == goal) || mind.urged() == Some(goal))
            && !mind.is_delegated(goal)
    };
    let mut ranked = Vec::new();
    for (id, rule) in rules.quests.iter() {
        let is_giver = rule
            .giver
            .map_or(rule.by.iter().any(|&of| world.is(mind.me(), of)), |it| it == mind.me());
        let (urgency, specificity) = match rule.goal {
            Some(goal) if is_wanted(goal) => {
                (mind.priority(world.public(), goal), rules.goals[goal].specificity)
            }
            None if is_giver => {
                (rule.priority.value(&view, &[mind.me().value(), player.value()]), 0)
            }
            _ => continue,
        };
        let is_in_hand = in_hand.is_some_and(|bound_goal| Some(bound_goal.goal) == rule.goal);
        ranked.push((
            Reverse((urgency, specificity, is_in_hand)),
            view.whim(id.index() as Value),
            id,
        ));
    }
    ranked.sort_unstable();
    ranked.into_iter().flat_map(move |(.., id)| match rules.quests[id].goal {
        None => draft(mind, world, player, id, None, &[]),
        Some(goal) => {
            // A goal that concerns the player, such as being rid of them, is not for their ears.
            let is_open = |bound_goal: &BoundGoal| {
                rules.goals[goal].pattern.is_some()
                    || bound_goal.roles(rules).all(|(_, id)| id != player)
            };
            let bound_goals = mind.bound_goals(world.public(), goal).into_iter().filter(is_open);
            bound_goals
                .flat_map(|bound_goal| draft(mind, world, player, id, Some(&bound_goal), &[]))
                .collect()
        }
    })
}

/// The forms that one quest could take.
pub(crate) fn draft(
    mind: &Mind,
    world: &World,
    player: EntityId,
    id: QuestRuleId,
    bound_goal: Option<&BoundGoal>,
    given: &[(&str, EntityId)],
) -> Vec<Quest> {
    let (view, rules) = (mind.view(world.public()), world.rules());
    let rule = &rules.quests[id];
    let mut start = bound_goal.map_or(Slots::from_slice(&[mind.me().value(); 2]), |bound_goal| {
        Slots::from_slice(
            &bound_goal.slots[..bound_goal.slots.len() - rules.goals[bound_goal.goal].frozen.len()],
        )
    });
    start[PATRON] = player.value();
    let starts: Vec<_> = match &rule.story {
        None => vec![(start, None)],
        Some(story) => {
            let would_share = |Memory { claim, source, .. }: &&Memory| {
                story.about.contains(&claim.news)
                    && *source != Source::MadeUp
                    && ![claim.actor, claim.real_actor].contains(&mind.me())
                    && claim.actor != player
            };
            let with_story = |memory: &Memory| {
                let named = [memory.claim.actor.value(), memory.claim.target.value()];
                (start.iter().copied().chain(named).collect(), Some(memory.claim.clone()))
            };
            mind.memories().iter().rev().filter(would_share).map(with_story).collect()
        }
    };
    let casts = starts.into_iter().flat_map(|(start, claim)| {
        let casts = Casting::new(view).given(given).casts_when(&rule.when, &rule.roles, &start);
        casts.into_iter().map(move |slots| (slots, claim.clone()))
    });
    let quests = casts.filter_map(|(mut slots, claim)| {
        for (frozen, _) in &rule.frozen {
            slots.push(frozen.computed(&view, &slots)?);
        }
        let reward = match &rule.reward {
            Some((good, amount)) => {
                let is_whole = rules.properties[*good].whole;
                let rounding = if is_whole { Unary::RoundAmount } else { Unary::Settle };
                Some((*good, amount.unrounded(&view, &slots)?.unary(rounding).rounded().max(0)))
            }
            None => None,
        };
        let request = rule.says.fill(&view, &slots);
        let reason = match (&rule.reason, &claim, bound_goal) {
            (Some(reason), ..) => reason.fill(&view, &slots),
            (_, Some(claim), _) => EngineLine::QuestBelief
                .with([mind.me().into(), claim.phrase(&view, mind.me()).into()]),
            (.., Some(bound_goal)) => {
                EngineLine::QuestReason.with([mind.me().into(), bound_goal.label(&view).into()])
            }
            _ => request.clone(),
        };
        let inquiry = claim.zip(rule.story.as_ref());
        Some(Quest {
            id: QuestId(0),
            rule: id,
            state: QuestState::Offered,
            giver: mind.me(),
            player,
            receiver: rule.receiver.entity(&view, &slots).some().unwrap_or(player),
            deadline: world.tick() + rules.clock.seconds(OFFER_STANDS),
            title: rule.title.fill(&view, &slots),
            inquiry: inquiry
                .map(|(claim, story)| Inquiry::new(claim, story.judge.entity(&view, &slots))),
            failure: None,
            routes: Vec::new(),
            steps_taken: Vec::new(),
            closed: Vec::new(),
            is_action_done: false,
            was_met: rule
                .needs
                .as_ref()
                .is_some_and(|needs| needs.holds(&world.truth(mind.me()), &slots)),
            was_ready: false,
            counts: Vec::new(),
            rival: None,
            reroute_at: 0,
            is_in_doubt: false,
            cause: None,
            reward,
            request,
            reason,
            slots,
        })
    });
    quests.collect()
}
