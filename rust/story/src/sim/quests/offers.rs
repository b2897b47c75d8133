//! Which quest a character offers.

use super::prospects::is_a_dead_end;
use super::records::Quests;
use super::routes::{first_routes, next_rerouting};
use super::transitions::{move_quest, take_on};
use crate::mind::Given;
use crate::quest::{Inquiry, Quest, QuestId, QuestState, draft, drafts};
use crate::rules::{EngineLine, EntityId, QuestRuleId, TypeId};
use crate::sim::arguments::{filled_roles, living};
use crate::sim::notice::Rejected;
use crate::sim::story::Story;

pub fn possible_quests(
    story: &Story,
    quests: &Quests,
    giver: EntityId,
    player: EntityId,
) -> impl Iterator<Item = Quest> {
    let now = story.world.tick();
    let taken = story.quest_log.open().iter().filter(|quest| quest.player == player).count();
    let is_willing = giver != player
        && story.world.is_alive(player)
        && taken < story.rules().quest_limits.open
        && !story.world.is(giver, TypeId::PLAYER)
        && story.quest_log.open().iter().all(|quest| quest.giver != giver);
    let is_ready = quests.offers_from.get(&giver).is_none_or(|&from| from <= now);
    let mind = story.minds.get(giver).filter(|_| is_willing);
    let mut last = None;
    mind.into_iter().flat_map(move |mind| drafts(mind, &story.world, player)).filter_map(
        move |quest| {
            let is_once = story.rules().quests[quest.rule].again.is_none();
            let repeats = |open: &Quest| {
                open.rule == quest.rule
                    && (is_once || quest.story().is_some_and(|it| open.story() == Some(it)))
            };
            let is_stale = last == Some(quest.rule)
                || !is_ready && story.rules().quests[quest.rule].after.is_none()
                || story.quest_log.open().iter().any(repeats)
                || quests.cooldowns.iter().any(|it| it.rules_out(&quest, now));
            let quest = (!is_stale).then(|| made_ready(story, quests, quest).ok()).flatten()?;
            let quest = Some(quest).filter(|quest| !is_a_dead_end(story, quest))?;
            last = Some(quest.rule);
            Some(quest)
        },
    )
}

pub fn why_not_offered(
    story: &Story,
    quests: &Quests,
    rule: QuestRuleId,
    player: EntityId,
) -> String {
    let givers = story.minds.iter().filter(|it| !story.world.is(it.me(), TypeId::PLAYER));
    let drafts = givers.flat_map(|giver| drafts(giver, &story.world, player));
    let mut refusals = drafts.filter(|quest| quest.rule == rule).filter_map(|quest| {
        let giver = story.world.name(quest.giver);
        let why = match made_ready(story, quests, quest) {
            Ok(quest) if !is_a_dead_end(story, &quest) => return None,
            Ok(_) => "each route would meet a refusal, or nobody who could tell".into(),
            Err(why) => why,
        };
        Some(format!("from {giver}, {why}"))
    });
    let in_goal = story.rules().quests[rule].goal.map(|goal| story.rules().goals.name(goal));
    refusals.next().unwrap_or_else(|| match (&story.rules().quests[rule].after, in_goal) {
        (Some(after), _) => format!("it comes after {after}"),
        (_, Some(goal)) => {
            format!("nobody wants `{goal}`, or the quest's <when> or roles do not hold")
        }
        _ => "its <when>, roles or story hold for no giver, players aside".into(),
    })
}

/// A draft with its routes, or why it cannot be offered.
fn made_ready(story: &Story, quests: &Quests, mut quest: Quest) -> Result<Quest, String> {
    let world = &story.world;
    let parties = || quest.roles(world).map(|(_, id)| id).chain([quest.giver, quest.receiver]);
    if let Some(shielded) = parties().find(|&id| world.is_off_limits(id)) {
        return Err(format!("`{}` is off limits", world.key(shielded)));
    }
    if let Some(reward) = story.rules().goods_phrase(quest.reward.as_slice())
        && !quest.is_affordable(world)
    {
        return Err(format!("the giver cannot afford {}", world.words(&reward)));
    }
    if let Some(why) = quest.obstacle(world).map(|(_, why)| why).or(quest.acceptance(world).err()) {
        return Err(world.words(&why));
    }
    let stands = |it: &Inquiry| story.minds.get(it.judge).and_then(|judge| it.is_overturned(judge));
    if quest.inquiry.as_ref().is_some_and(|inquiry| stands(inquiry) != Some(false)) {
        return Err(world.words(&EngineLine::WhySettled.with([])));
    }
    quest.id = QuestId(quests.offered + 1);
    quest.routes = first_routes(story, &quest);
    quest.id = QuestId(0);
    if quest.routes.is_empty() {
        Err("the giver knows of no way to do it".into())
    } else {
        Ok(quest)
    }
}

/// Has a character offer the most pressing quest that it has for a player, whatever its mood.
pub fn offer_best(
    story: &mut Story,
    quests: &mut Quests,
    giver: EntityId,
    player: EntityId,
) -> Option<Quest> {
    let quest = possible_quests(story, quests, giver, player).next()?;
    Some(put_forward(story, quests, quest))
}

pub(super) fn put_forward(story: &mut Story, quests: &mut Quests, quest: Quest) -> Quest {
    quests.offered += 1;
    let counts = quest.count_objectives(&story.world);
    let quest = Quest {
        id: QuestId(quests.offered),
        counts,
        reroute_at: next_rerouting(&story.world),
        ..quest
    };
    if quest.giver == quest.player {
        take_on(story, quests, quest)
    } else {
        move_quest(story, quests, quest, QuestState::Offered)
    }
}

/// Has a character offer one particular quest, whatever the cap and however lately it was given.
pub fn offer(
    story: &mut Story,
    quests: &mut Quests,
    giver: EntityId,
    player: EntityId,
    id: QuestRuleId,
    roles: &[(&str, EntityId)],
) -> Result<Quest, Rejected> {
    let name = story.rules().quests.name(id);
    if story.quest_log.open().iter().any(|open| (open.rule, open.giver) == (id, giver)) {
        return Err(Rejected::NotNow(format!("`{name}` is already open")));
    }
    let (mind, rule) = (living(story, giver)?, &story.rules().quests[id]);
    let of_goal = rule.goal.iter().flat_map(|&goal| &story.rules().goals[goal].roles);
    let all_roles: Vec<_> = of_goal.chain(&rule.roles).cloned().collect();
    let roles = filled_roles(&story.world, &all_roles, roles)?;
    let given: Vec<_> = roles.iter().map(|(name, id)| (name.as_str(), *id)).collect();
    let bound_goals: Vec<_> = match rule.goal {
        Some(goal)
            if roles.is_empty() && !mind.bound_goals(story.world.public(), goal).is_empty() =>
        {
            mind.bound_goals(story.world.public(), goal).into_iter().map(Some).collect()
        }
        Some(goal) => {
            let given = Given { goal, roles: roles.clone(), is_from_pattern: false };
            mind.bound_goals_from(story.world.public(), &given).into_iter().map(Some).collect()
        }
        None => vec![None],
    };
    let drafts = bound_goals
        .iter()
        .flat_map(|bound_goal| draft(mind, &story.world, player, id, bound_goal.as_ref(), &given));
    let quest = first_ready(story, quests, drafts)?;
    Ok(put_forward(story, quests, quest))
}

pub(super) fn first_ready(
    story: &Story,
    quests: &Quests,
    drafts: impl IntoIterator<Item = Quest>,
) -> Result<Quest, Rejected> {
    let mut why = "its <when> does not hold, or nobody suits its roles".to_owned();
    let ready = drafts
        .into_iter()
        .find_map(|it| made_ready(story, quests, it).map_err(|not| why = not).ok());
    ready.ok_or(Rejected::NotNow(why))
}
