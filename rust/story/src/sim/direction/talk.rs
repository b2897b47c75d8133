//! A player talking to a character.

use std::sync::Arc;

use wagtongue_plan::Work;

use crate::mind::{Casting, Occasion};
use crate::quest::{Quest, QuestState};
use crate::rules::{EngineLine, EntityId, EventKind, Phrase, ReplyId, Topic, Value};
use crate::sim::arguments::{check_pair, living};
use crate::sim::notice::Rejected;
use crate::sim::quests::Quests;
use crate::sim::story::Story;
use crate::sim::thinking::Thinking;
use crate::sim::{conversation, quests};
use crate::world::Event;

/// What came of talking to a character.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conversation {
    /// The `kind` of the storyworld's reply. For a quest it is `quest_offer`, `quest_reminder` or
    /// `quest_completed`, and it is `nothing` if no reply fits.
    pub kind: String,
    /// What the character said.
    pub phrase: Phrase,
    /// How open it was to being talked to, in thousandths.
    pub mood: Value,
    /// Whether it was in the middle of something.
    pub was_busy: bool,
    /// The quest that was offered, recalled or completed.
    pub quest: Option<Quest>,
}

struct Answer {
    kind: String,
    phrase: Phrase,
    quest: Option<Quest>,
    topic: Topic,
}

impl Answer {
    fn about(quest: Quest, kind: &str, phrase: Phrase) -> Self {
        Self { kind: kind.to_owned(), phrase, quest: Some(quest), topic: Topic::None }
    }
}

pub fn interact(
    story: &mut Story,
    quests: &mut Quests,
    thinking: &mut Thinking,
    who: EntityId,
    player: EntityId,
) -> Result<Conversation, Rejected> {
    check_pair(story, who, player)?;
    story.look_around(who);
    let mind = living(story, who)?;
    let next = mind.intention().and_then(|intention| intention.plan.front());
    let doing = next.or(story.steps.of(who).map(|step| &step.bound_action));
    let was_busy =
        doing.is_some_and(|bound_action| !story.rules().actions[bound_action.action].idle);
    let view = mind.view(story.world.public());
    let mood = story
        .rules()
        .mood
        .as_ref()
        .map_or(0, |mood| mood.value(&view, &[who.value(), player.value()]));

    let nothing = || Answer {
        kind: "nothing".into(),
        phrase: EngineLine::NoReply.with([]),
        quest: None,
        topic: Topic::None,
    };
    let slots = [who.value(), player.value(), was_busy.into(), mood];
    let answer = speak_of_quests(story, quests, thinking, who, player)
        .or_else(|| choose_reply(story, quests, who, player, &slots));
    quests::ask_for_help(story, who, player);
    let Answer { kind, mut phrase, quest, topic } = answer.unwrap_or_else(nothing);
    story.world.utter(who, &mut phrase);
    let told = EngineLine::Talked.with([who.into(), player.into(), phrase.clone().into()]);
    story.happen(Event::new(EventKind::Talked, topic, [who, player], told));
    Ok(Conversation { kind, phrase, mood, was_busy, quest })
}

/// Business that is already open between the two comes before small talk.
fn speak_of_quests(
    story: &mut Story,
    quests: &mut Quests,
    thinking: &mut Thinking,
    who: EntityId,
    player: EntityId,
) -> Option<Answer> {
    thinking.charge_work(quests::review(story, quests, Work::MAX));
    let theirs = || story.quest_log.open().iter().filter(|quest| quest.player == player);
    let ready = theirs().find(|quest| quest.receiver == who && quest.is_ready(&story.world));
    let quest = ready.or_else(|| theirs().find(|quest| quest.giver == who))?.clone();
    let (rule, truth) = (&story.rules().quests[quest.rule], story.world.truth(who));
    let (kind, line) = match (ready, quest.state) {
        (Some(_), _) => {
            let tale = rule.story.as_ref().filter(|_| quest.is_settled_by_word());
            let own_words = tale.map(|tale| &tale.thanks).filter(|thanks| thanks.is_some());
            ("quest_completed", own_words.unwrap_or(&rule.thanks))
        }
        (None, QuestState::Active) => ("quest_reminder", &rule.reminder),
        (None, _) => ("quest_offer", &None),
    };
    let phrase = line.as_ref().map(|line| line.fill(&truth, &quest.slots));
    if ready.is_none() {
        return Some(Answer::about(quest.clone(), kind, phrase.unwrap_or(quest.request)));
    }
    thinking.charge_work(quests::review(story, quests, Work::MAX));
    let completed = quests::complete(story, quests, quest.id).ok()?;
    Some(Answer::about(completed, kind, phrase.unwrap_or_else(|| EngineLine::QuestThanks.with([]))))
}

fn choose_reply(
    story: &mut Story,
    quests: &mut Quests,
    who: EntityId,
    player: EntityId,
    slots: &[Value],
) -> Option<Answer> {
    let rules = Arc::clone(story.rules());
    // A storyworld that does not say when quests are offered has them offered at once.
    let says_when = rules.replies.iter().any(|(_, it)| it.says.is_none() && !it.tells_news);
    if !says_when && let Some(offer) = propose(story, quests, who, player) {
        return Some(offer);
    }
    let mind = story.minds.get_mut(who)?;
    let view = mind.view(story.world.public());
    let mut ranked: Vec<_> =
        rules.replies.iter().map(|(id, reply)| (reply.priority.value(&view, slots), id)).collect();
    mind.stream().rank(&mut ranked);
    ranked.into_iter().find_map(|(_, id)| try_reply(story, quests, id, [who, player], slots))
}

fn share_news(story: &mut Story, who: EntityId, player: EntityId, kind: String) -> Option<Answer> {
    let claim = conversation::recount(
        story,
        who,
        &Occasion { listener: player, ..Occasion::default() },
        1,
        None,
    )
    .pop()?
    .claim?;
    Some(Answer {
        kind,
        phrase: conversation::spoken(&story.world, who, &claim),
        quest: None,
        topic: Topic::None,
    })
}

fn try_reply(
    story: &mut Story,
    quests: &mut Quests,
    id: ReplyId,
    [who, player]: [EntityId; 2],
    slots: &[Value],
) -> Option<Answer> {
    let reply = &story.rules().replies[id];
    let view = story.minds.get(who)?.view(story.world.public());
    let cast =
        Casting::new(view).casts_when(&reply.when, &reply.roles, slots).into_iter().next()?;
    let topic = Topic::Reply(id);
    if reply.tells_news {
        return share_news(story, who, player, reply.kind.clone())
            .map(|answer| Answer { topic, ..answer });
    }
    match &reply.says {
        Some(says) => Some(Answer {
            kind: reply.kind.clone(),
            phrase: says.fill(&view, &cast),
            quest: None,
            topic,
        }),
        None => propose(story, quests, who, player).map(|answer| Answer { topic, ..answer }),
    }
}

fn propose(
    story: &mut Story,
    quests: &mut Quests,
    who: EntityId,
    player: EntityId,
) -> Option<Answer> {
    quests::match_patterns(story, quests);
    let quest = quests::offer_best(story, quests, who, player)?;
    Some(Answer::about(quest.clone(), "quest_offer", quest.request))
}
