//! Finding what a character could ask of a player.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use wagtongue_plan::Unary;

use super::{Inquiry, OFFER_STANDS, Quest, QuestId, QuestState};
use crate::mind::{Aim, Casting, Memory, Mind, priority};
use crate::rules::{EntityId, GoalId, Id, PATRON, QuestRuleId, Slots, Stock, Tick, Value, View};
use crate::world::{EventId, Source, World};

/// A quest that has ended, and is not to be offered again for now.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Lately {
    pub rule: QuestRuleId,
    /// Nobody, if no giver may offer it.
    pub giver: EntityId,
    /// If given, only this story is ruled out.
    pub story: Option<EventId>,
    pub until: Tick,
}

impl Lately {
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
    let (outlook, rules) = (mind.outlook(world), world.rules());
    let in_hand = mind.intention.as_ref().and_then(|intention| intention.aim.as_ref());
    let is_wanted = |goal: GoalId| {
        (mind.all_goals().any(|own| own == goal) || mind.urged == Some(goal))
            && !mind.is_delegated(goal)
    };
    let mut ranked = Vec::new();
    for (id, rule) in rules.quests.iter() {
        let is_giver =
            rule.giver.map_or(rule.by.iter().any(|&of| world.is(mind.me, of)), |it| it == mind.me);
        let (urgency, specificity) = match rule.goal {
            Some(goal) if is_wanted(goal) => {
                (priority(&outlook, goal), rules.goals[goal].specificity)
            }
            None if is_giver => {
                (rule.priority.value(&outlook, &[mind.me.value(), player.value()]), 0)
            }
            _ => continue,
        };
        let is_in_hand = in_hand.is_some_and(|aim| Some(aim.goal) == rule.goal);
        ranked.push((
            Reverse((urgency, specificity, is_in_hand)),
            outlook.whim(id.index() as Value),
            id,
        ));
    }
    ranked.sort_unstable();
    ranked.into_iter().flat_map(move |(.., id)| match rules.quests[id].goal {
        None => draft(mind, world, player, id, None, &[]),
        Some(goal) => {
            // A goal that concerns the player, such as being rid of them, is not for their ears.
            let is_open = |aim: &Aim| {
                rules.goals[goal].pattern.is_some() || aim.roles(rules).all(|(_, id)| id != player)
            };
            let aims = mind.aims(world, goal).into_iter().filter(is_open);
            aims.flat_map(|aim| draft(mind, world, player, id, Some(&aim), &[])).collect()
        }
    })
}

/// The forms that one quest could take.
pub(crate) fn draft(
    mind: &Mind,
    world: &World,
    player: EntityId,
    id: QuestRuleId,
    aim: Option<&Aim>,
    given: &[(&str, EntityId)],
) -> Vec<Quest> {
    let (outlook, rules) = (mind.outlook(world), world.rules());
    let rule = &rules.quests[id];
    let mut start = aim.map_or(Slots::from_slice(&[mind.me.value(); 2]), |aim| {
        Slots::from_slice(&aim.slots[..aim.slots.len() - rules.goals[aim.goal].frozen.len()])
    });
    start[PATRON] = player.value();
    let starts: Vec<_> = match &rule.story {
        None => vec![(start, None)],
        Some(story) => {
            let would_share = |Memory { claim, source, .. }: &&Memory| {
                story.about.contains(&claim.news)
                    && *source != Source::MadeUp
                    && ![claim.actor, claim.real_actor].contains(&mind.me)
                    && claim.actor != player
            };
            let with_story = |memory: &Memory| {
                let named = [memory.claim.actor.value(), memory.claim.target.value()];
                (start.iter().copied().chain(named).collect(), Some(memory.claim))
            };
            mind.memories().iter().rev().filter(would_share).map(with_story).collect()
        }
    };
    let casts = starts.into_iter().flat_map(|(start, claim)| {
        let casts = Casting::new(outlook).given(given).casts_when(&rule.when, &rule.roles, &start);
        casts.into_iter().map(move |slots| (slots, claim))
    });
    let quests = casts.filter_map(|(mut slots, claim)| {
        for (frozen, _) in &rule.frozen {
            slots.push(frozen.computed(&outlook, &slots)?);
        }
        let reward = match &rule.reward {
            Some((good, amount)) => {
                let is_whole = rules.properties[*good].whole;
                let rounding = if is_whole { Unary::RoundAmount } else { Unary::Settle };
                Some((*good, amount.unrounded(&outlook, &slots)?.unary(rounding).rounded().max(0)))
            }
            None => None,
        };
        let request = rule.says.fill(&outlook, &slots);
        let reason = match (&rule.reason, claim, aim) {
            (Some(reason), ..) => reason.fill(&outlook, &slots),
            (_, Some(claim), _) => {
                Stock::QuestBelief.with([mind.me.into(), claim.phrase(&outlook, mind.me).into()])
            }
            (.., Some(aim)) => {
                Stock::QuestReason.with([mind.me.into(), aim.label(&outlook).into()])
            }
            _ => request.clone(),
        };
        let inquiry = claim.zip(rule.story.as_ref());
        Some(Quest {
            id: QuestId(0),
            rule: id,
            state: QuestState::Offered,
            giver: mind.me,
            player,
            receiver: rule.receiver.entity(&outlook, &slots).some().unwrap_or(player),
            deadline: world.tick() + rules.clock.seconds(OFFER_STANDS),
            title: rule.title.fill(&outlook, &slots),
            inquiry: inquiry
                .map(|(claim, story)| Inquiry::new(claim, story.judge.entity(&outlook, &slots))),
            failure: None,
            routes: Vec::new(),
            steps_taken: Vec::new(),
            closed: Vec::new(),
            is_deed_done: false,
            was_met: rule
                .needs
                .as_ref()
                .is_some_and(|needs| needs.holds(&world.truth(mind.me), &slots)),
            was_ready: false,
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
