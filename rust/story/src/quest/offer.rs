//! Finding a goal that a character could hand to a player.

use wagtongue_plan::Unary;

use super::{OFFER_STANDS, Quest, QuestId, QuestState};
use crate::mind::{Aim, Casting, Mind, Outlook};
use crate::rules::{EntityId, PATRON, QuestRuleId, Slots, View};
use crate::world::World;

/// The goal in hand is offered first, and then any other that the character wants.
pub(crate) fn find_offer(
    mind: &mut Mind,
    world: &World,
    player: EntityId,
    id: QuestId,
) -> Option<Quest> {
    let ranked = mind.ranked_goals(world);
    let goals = &world.rules().goals;
    let in_hand = mind.intention.as_ref().and_then(|intention| intention.aim.clone());
    let offerable =
        ranked.into_iter().map(|(_, goal)| goal).filter(|&goal| !goals[goal].quests.is_empty());
    let aims = in_hand.into_iter().chain(offerable.flat_map(|goal| mind.aims(world, goal)));
    let outlook = mind.outlook(world);
    aims.filter(|aim| !mind.is_delegated(aim.goal))
        .flat_map(|aim| goals[aim.goal].quests.iter().map(move |&rule| (aim.clone(), rule)))
        .flat_map(|(aim, rule)| drafts(&outlook, &aim, rule, player, id))
        .find(|quest| {
            quest.is_affordable(world)
                && quest.obstacle(world).is_none()
                && quest.acceptance(world).is_ok()
        })
}

fn drafts(
    outlook: &Outlook,
    aim: &Aim,
    rule_id: QuestRuleId,
    player: EntityId,
    id: QuestId,
) -> Vec<Quest> {
    let rules = outlook.rules();
    let rule = &rules.quests[rule_id];
    let mut start =
        Slots::from_slice(&aim.slots[..aim.slots.len() - rules.goals[aim.goal].frozen.len()]);
    // A goal that concerns the player, such as being rid of them, is not for their ears.
    if start.contains(&player.value()) {
        return Vec::new();
    }
    start[PATRON] = player.value();
    let draft = |mut slots: Slots| {
        for (frozen, _) in &rule.frozen {
            slots.push(frozen.value(outlook, &slots));
        }
        let reward = rule.reward.as_ref().map(|(good, amount)| {
            let amount = amount.value(outlook, &slots).max(0);
            (
                *good,
                if rules.properties[*good].whole { Unary::Truncate.apply(amount) } else { amount },
            )
        });
        Quest {
            id,
            rule: rule_id,
            goal: aim.goal,
            state: QuestState::Offered,
            giver: outlook.me,
            player,
            receiver: rule.receiver.entity(outlook, &slots),
            deadline: outlook.tick() + rules.clock.seconds(OFFER_STANDS),
            reward,
            title: rule.title.fill(outlook, &slots),
            request: rule.says.fill(outlook, &slots),
            failure: None,
            slots,
            cause: None,
        }
    };
    Casting::new(*outlook)
        .casts_when(&rule.when, &rule.roles, &start)
        .into_iter()
        .map(draft)
        .collect()
}
