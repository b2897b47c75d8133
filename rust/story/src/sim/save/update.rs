//! Mends a loaded simulation where an update to the storyworld has left gaps in it.

use std::sync::Arc;

use super::{SaveError, corrupt};
use crate::quest::QuestState;
use crate::rules::{EntityId, Rules, TypeId};
use crate::sim::story::Story;
use crate::sim::{Simulation, Step, population};
use crate::source::Problems;
use crate::world::{Baseline, Update};

/// Under the rules that it was saved with, this changes nothing.
pub(super) fn apply(
    Simulation { story, quests, thinking, .. }: &mut Simulation,
    rules: Arc<Rules>,
    update: &Update,
    report: &mut Vec<String>,
) -> Result<(), SaveError> {
    let has_changed = !report.is_empty() || update.then != update.now;
    story.world.check_saved(update).map_err(corrupt)?;
    story.world.apply_update(Arc::clone(&rules), update, report).map_err(SaveError::Unsuited)?;
    let characters = story.world.all(TypeId::CHARACTER).to_vec();
    let matches = |mut found: Vec<EntityId>| {
        found.sort();
        found == characters
    };
    if !matches(story.minds.iter().map(|mind| mind.me()).collect())
        || !matches(story.steps.characters().collect())
    {
        return Err(corrupt("its minds and characters do not match"));
    }
    story.minds.refile();
    story.steps.refile(&rules);
    story.senses.reindex();
    thinking.reindex();
    for &who in &characters {
        let Some((mind, entity)) = story.minds.get_mut(who).zip(story.world.entity(who)) else {
            continue;
        };
        let is_own = |step: &Step| step.id.actor == who && step.bound_action.actor() == who;
        if !story.steps.of(who).is_none_or(is_own) || !mind.fit_to(&rules, who) {
            return Err(corrupt(format!("the mind of `{}` is unsound", entity.key)));
        }
    }
    quests.drop_unsound_searches(has_changed);
    if has_changed {
        story.world.reservations = Default::default();
        story.history.forget_routine_changes(&rules);
        follow_storyworld(story, update, &characters);
        characters.iter().for_each(|&who| tie_loose_ends(story, who));
    }
    // A pattern that is new has yet to see anyone.
    if rules.goals.iter().any(|(id, goal)| goal.pattern.is_some() && !update.then.has_goal(id)) {
        story
            .world
            .all(TypeId::THING)
            .iter()
            .for_each(|&it| story.unmatched.add_newcomer(&rules, it));
    }
    add_new_things(story, update).map_err(|problems| SaveError::Unsuited(problems.to_string()))?;
    story.watch_knowledge();
    Ok(())
}

/// What play has not changed follows the storyworld: facts first, and then goals and actions.
fn follow_storyworld(
    story: &mut Story,
    Update { then, now, added, .. }: &Update,
    characters: &[EntityId],
) {
    let usual = |story: &Story, baseline: &Baseline, who| {
        Some(baseline.repertoire(story.world.entity(who)?, then))
    };
    let before: Vec<_> = characters.iter().map(|&who| usual(story, then, who)).collect();
    story.world.merge(then, now, added);
    for (&who, before) in characters.iter().zip(before) {
        let Some(((before, after), mind)) =
            before.zip(usual(story, now, who)).zip(story.minds.get_mut(who))
        else {
            continue;
        };
        let goals = merged(mind.goals(), &before.goals, &after.goals);
        let actions = merged(mind.actions(), &before.actions, &after.actions);
        let lost_its_goal = goals != mind.goals() && mind.set_goals(goals);
        let lost_an_action = actions != mind.actions() && mind.set_actions(actions);
        if lost_its_goal || lost_an_action || !story.world.is_alive(who) {
            story.drop_plan(who);
        }
    }
    // No host has heard of the steps that this ended.
    story.notices.clear();
}

/// A list with what an update has added and taken away.
fn merged<I: Copy + Ord>(own: &[I], before: &[I], after: &[I]) -> Vec<I> {
    let kept = own.iter().filter(|id| after.contains(id) || !before.contains(id));
    let mut all: Vec<_> =
        kept.chain(after.iter().filter(|id| !before.contains(id))).copied().collect();
    all.sort();
    all.dedup();
    all
}

fn add_new_things(story: &mut Story, update: &Update) -> Result<(), Problems> {
    for family in [TypeId::PLACE, TypeId::OBJECT] {
        population::join_declared(story, |id, declared| {
            declared.family == family && update.added.contains(&id)
        })?;
    }
    let mut neighbours = (1..story.world.settlement_count()).filter(|_| !update.added.is_empty());
    neighbours.try_for_each(|settlement| story.world.furnish(settlement))
}

fn tie_loose_ends(story: &mut Story, who: EntityId) {
    let Some(mind) = story.minds.get_mut(who) else { return };
    mind.tie_loose_ends(|goal| {
        let mut active = story.quest_log.open().iter().filter(|it| it.state == QuestState::Active);
        active.any(|it| it.giver == who && story.world.rules().quests[it.rule].goal == Some(goal))
    });
    story.renew_reservation(who);
    if story.steps.of(who).is_none() {
        story.world.halt(who);
        story.steps.agenda.wake(who, story.world.tick());
    }
}
