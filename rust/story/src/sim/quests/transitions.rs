//! Moves a quest from one state to the next, with all that follows from that.

use super::announcements::quest_news;
use super::records::Quests;
use crate::mind::Telling;
use crate::quest::{Quest, QuestCooldown, QuestId, QuestState};
use crate::rules::{EngineLine, EntityId, Fact, ONE, Phrase, Tick, Topic, Value};
use crate::sim::conversation;
use crate::sim::notice::{Notice, Rejected};
use crate::sim::story::Story;
use crate::world::Event;

/// The hours for which a giver does not bring up the same story again. Few are remembered longer.
const STORY_RESTS: Value = 30 * 24 * ONE;

pub fn accept(story: &mut Story, quests: &mut Quests, id: QuestId) -> Result<Quest, Rejected> {
    let quest = quest_that_is(story, id, QuestState::Offered)?;
    quest.acceptance(&story.world).map_err(|why| Rejected::NotNow(story.world.words(&why)))?;
    Ok(take_on(story, quests, quest))
}

pub(super) fn take_on(story: &mut Story, quests: &mut Quests, mut quest: Quest) -> Quest {
    let (giver, rule) = (quest.giver, &story.world.rules().quests[quest.rule]);
    quest.deadline = story.world.tick().saturating_add(rule.time_allowed);
    if let Some((goal, mind)) = rule.goal.zip(story.minds.get_mut(giver)) {
        mind.entrust(goal);
        if mind.bound_goal().is_some_and(|bound_goal| bound_goal.goal == goal) {
            story.drop_plan(giver);
        }
    }
    // The player cannot ask about what they have never heard of.
    let account = quest.inquiry.as_ref().zip(story.minds.get(giver)).and_then(|(inquiry, mind)| {
        mind.memories().iter().find(|memory| memory.claim == inquiry.claim).map(Telling::of)
    });
    if let Some(telling) = account.filter(|_| giver != quest.player) {
        conversation::say(story, giver, quest.player, telling, quest.cause);
    }
    story.world.commit(&quest.acceptance(&story.world).unwrap_or_default());
    (quest.was_met, quest.is_in_doubt) = (quest.are_needs_met(&story.world), true);
    quest.counts = quest.count_objectives(&story.world);
    move_quest(story, quests, quest, QuestState::Active)
}

pub fn decline(story: &mut Story, quests: &mut Quests, id: QuestId) -> Result<Quest, Rejected> {
    let quest = quest_that_is(story, id, QuestState::Offered)?;
    Ok(move_quest(story, quests, quest, QuestState::Declined))
}

pub fn complete(story: &mut Story, quests: &mut Quests, id: QuestId) -> Result<Quest, Rejected> {
    let quest = quest_that_is(story, id, QuestState::Active)?;
    let unmet = || Rejected::NotNow("what the quest asks for has not been done".into());
    hand_in(story, quests, quest).ok_or_else(unmet)
}

pub(super) fn hand_in(story: &mut Story, quests: &mut Quests, mut quest: Quest) -> Option<Quest> {
    let (changes, reward) = quest.completion(&story.world)?;
    quest.counts = quest.count_objectives(&story.world);
    story.world.commit(&changes);
    if let Some(flag) = story.rules().quests[quest.rule].done_flag {
        story.world.write(Fact::of(quest.player, flag), 1);
    }
    Some(move_quest(story, quests, Quest { reward, ..quest }, QuestState::Done))
}

pub fn abandon(story: &mut Story, quests: &mut Quests, id: QuestId) -> Result<Quest, Rejected> {
    let quest = quest_that_is(story, id, QuestState::Active)?;
    Ok(end_quest(story, quests, quest, (QuestState::Abandoned, EngineLine::WhyAbandoned.with([]))))
}

pub(super) fn end_quest(
    story: &mut Story,
    quests: &mut Quests,
    quest: Quest,
    (state, why): (QuestState, Phrase),
) -> Quest {
    let state = if quest.state == QuestState::Offered { QuestState::Lapsed } else { state };
    move_quest(story, quests, Quest { failure: Some(why), ..quest }, state)
}

fn quest_that_is(story: &Story, id: QuestId, state: QuestState) -> Result<Quest, Rejected> {
    let found = story.quest_log.open().iter().find(|quest| quest.id == id && quest.state == state);
    found
        .cloned()
        .ok_or_else(|| Rejected::NotNow(format!("quest {} is not {}", id.0, state.name())))
}

pub(super) fn move_quest(
    story: &mut Story,
    quests: &mut Quests,
    mut quest: Quest,
    state: QuestState,
) -> Quest {
    let was_taken_on = std::mem::replace(&mut quest.state, state) == QuestState::Active;
    story.quest_log.remove(quest.id);
    if let Some((kind, phrase)) = quest_news(&story.world, &quest) {
        let event = Event::new(kind, Topic::Quest(quest.rule), [quest.giver, quest.player], phrase);
        quest.cause = Some(story.happen(event.because(quest.cause)));
    }
    for party in [quest.giver, quest.player].into_iter().filter(|&it| story.minds.has(it)) {
        quests.note_state(party, quest.rule, state);
    }
    if state.is_open() {
        story.quest_log.insert(quest.clone());
    } else {
        quest.routes.clear();
        lay_to_rest(story, quests, &quest, was_taken_on);
        if was_taken_on && story.minds.has(quest.player) {
            quests.note_ended(&quest);
        }
    }
    story.notices.push(Notice::Quest(Box::new(quest.clone())));
    quest
}

/// Gives the goal back to the giver, and keeps the same quest from coming straight round again.
fn lay_to_rest(story: &mut Story, quests: &mut Quests, quest: &Quest, was_taken_on: bool) {
    let (rules, now) = (story.world.rules(), story.world.tick());
    let (rule, in_hours) =
        (&rules.quests[quest.rule], |hours| now.saturating_add(rules.clock.hours(hours)));
    if let Some(giver) = story.minds.get_mut(quest.giver) {
        let roles: Vec<_> = quest.roles(&story.world).collect();
        let done_for = (quest.state == QuestState::Done).then_some(&roles[..]);
        rule.goal.into_iter().for_each(|goal| giver.take_back(goal, done_for));
        quests.offers_from.insert(quest.giver, in_hours(rules.quest_limits.pause));
    }
    quests.cooldowns.retain(|cooldown| cooldown.until > now);
    if was_taken_on {
        let (giver, until) = match rule.again {
            Some(again) => (quest.giver, now.saturating_add(again)),
            None => (EntityId::NOBODY, Tick::MAX),
        };
        let cooldown = QuestCooldown { rule: quest.rule, giver, story: None, until };
        let of_story = quest.story().map(|it| QuestCooldown {
            story: Some(it),
            until: in_hours(STORY_RESTS),
            ..cooldown
        });
        quests.cooldowns.extend([cooldown].into_iter().chain(of_story));
    }
}
