//! Goals that a pattern or the game gives out. A player gets one as a quest.

use std::sync::Arc;

use super::offers::{first_ready, put_forward};
use super::records::Quests;
use crate::mind::{BoundGoal, Given, Mind};
use crate::quest::{Quest, draft};
use crate::rules::{EntityId, Pattern, Slots, TypeId};
use crate::sim::arguments::{filled_roles, living};
use crate::sim::notice::Rejected;
use crate::sim::story::Story;

/// Matches patterns around whatever has changed, and gives out their goals.
pub fn match_patterns(story: &mut Story, quests: &mut Quests) {
    if story.rules().patterns.is_empty() {
        return;
    }
    let (rules, round) = (Arc::clone(story.rules()), story.unmatched.take_round(&story.world));
    for pattern in &rules.patterns {
        for cast in story.unmatched.matches(&story.world, pattern, &round) {
            give_goals(story, quests, pattern, &cast);
        }
    }
}

fn give_goals(story: &mut Story, quests: &mut Quests, pattern: &Pattern, cast: &Slots) {
    let filler = |slot: usize| EntityId::from_value(cast[slot]);
    for &(goal, slot) in &pattern.gives {
        let roles = pattern.roles.iter().map(|role| (role.name.clone(), filler(role.slot)));
        let given = Given { goal, roles: roles.collect(), is_from_pattern: true };
        // A player who knows of no way to do it gets no quest.
        _ = hand_goal(story, quests, filler(slot), given);
    }
}

pub fn give_goal(
    story: &mut Story,
    quests: &mut Quests,
    who: EntityId,
    goal: &str,
    roles: &[(&str, EntityId)],
) -> Result<(), Rejected> {
    let id = story.rules().goals.lookup("goal", goal)?;
    let roles = filled_roles(&story.world, &story.rules().goals[id].roles, roles)?;
    living(story, who)?;
    if story.world.is(who, TypeId::PLAYER) && story.rules().goals[id].quests.is_empty() {
        return Err(format!("a player pursues a goal as a quest; add a <quest> to `{goal}`").into());
    }
    hand_goal(story, quests, who, Given { goal: id, roles, is_from_pattern: false })
}

fn hand_goal(
    story: &mut Story,
    quests: &mut Quests,
    who: EntityId,
    given: Given,
) -> Result<(), Rejected> {
    if story.world.is(who, TypeId::PLAYER) {
        let quest = own_quest(story, quests, living(story, who)?, &given)?;
        put_forward(story, quests, quest);
    } else if story.minds.get_mut(who).is_some_and(|mind| mind.give(given)) {
        story.rouse(who);
    }
    Ok(())
}

fn own_quest(
    story: &Story,
    quests: &Quests,
    mind: &Mind,
    given: &Given,
) -> Result<Quest, Rejected> {
    let (world, me) = (&story.world, mind.me());
    let is_full = story.quest_log.open().iter().filter(|open| open.player == me).count()
        >= story.rules().quest_limits.open;
    let is_fresh = |quest: &Quest| {
        let is_same =
            |open: &Quest| open.rule == quest.rule && open.roles(world).eq(quest.roles(world));
        let is_barred =
            is_full || quests.cooldowns.iter().any(|it| it.rules_out(quest, world.tick()));
        !(story.quest_log.open().iter().any(is_same) || given.is_from_pattern && is_barred)
    };
    let of_goal = |bound_goal: BoundGoal| {
        let rules = story.rules().goals[bound_goal.goal].quests.iter();
        rules.flat_map(move |&rule| draft(mind, world, me, rule, Some(&bound_goal), &[]))
    };
    let bound_goals = mind
        .bound_goals_from(world.public(), given)
        .into_iter()
        .filter(|bound_goal| !bound_goal.is_met(&mind.view(world.public())));
    first_ready(story, quests, bound_goals.flat_map(of_goal).filter(is_fresh))
}
