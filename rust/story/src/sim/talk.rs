//! A player talking to a character.

use std::sync::Arc;

use super::{Rejected, Simulation};
use crate::mind::{Casting, Occasion};
use crate::quest::{Quest, QuestState};
use crate::rules::{EngineLine, EntityId, EventKind, Phrase, ReplyId, Topic, Value};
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

impl Simulation {
    /// Has `player` talk to `who`. The game decides whether they are near enough.
    pub fn interact(&mut self, who: EntityId, player: EntityId) -> Result<Conversation, Rejected> {
        self.check_pair(who, player)?;
        self.look_around(who);
        let person = self.living(who)?;
        let next = person.mind.intention.as_ref().and_then(|intention| intention.plan.front());
        let doing = next.or(person.step.as_ref().map(|step| &step.bound_action));
        let was_busy =
            doing.is_some_and(|bound_action| !self.rules().actions[bound_action.action].idle);
        let view = person.mind.view(&self.world);
        let mood = self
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
        let answer =
            self.speak_of_quests(who, player).or_else(|| self.choose_reply(who, player, &slots));
        self.ask_for_help(who, player);
        let Answer { kind, phrase, quest, topic } = answer.unwrap_or_else(nothing);
        let told = EngineLine::Talked.with([who.into(), player.into(), phrase.clone().into()]);
        self.happen(Event::new(EventKind::Talked, topic, [who, player], told));
        Ok(Conversation { kind, phrase, mood, was_busy, quest })
    }

    /// Business that is already open between the two comes before small talk.
    fn speak_of_quests(&mut self, who: EntityId, player: EntityId) -> Option<Answer> {
        self.review_quests();
        let theirs = || self.quests.iter().filter(|quest| quest.player == player);
        let ready = theirs().find(|quest| quest.receiver == who && quest.is_ready(&self.world));
        let quest = ready.or_else(|| theirs().find(|quest| quest.giver == who))?.clone();
        let (rule, truth) = (&self.rules().quests[quest.rule], self.world.truth(who));
        let (kind, line) = match (ready, quest.state) {
            (Some(_), _) => {
                let story = rule.story.as_ref().filter(|_| quest.is_settled_by_word());
                let own_words = story.map(|story| &story.thanks).filter(|thanks| thanks.is_some());
                ("quest_completed", own_words.unwrap_or(&rule.thanks))
            }
            (None, QuestState::Active) => ("quest_reminder", &rule.reminder),
            (None, _) => ("quest_offer", &None),
        };
        let phrase = line.as_ref().map(|line| line.fill(&truth, &quest.slots));
        if ready.is_none() {
            return Some(Answer::about(quest.clone(), kind, phrase.unwrap_or(quest.request)));
        }
        let completed = self.complete_quest(quest.id).ok()?;
        Some(Answer::about(
            completed,
            kind,
            phrase.unwrap_or_else(|| EngineLine::QuestThanks.with([])),
        ))
    }

    fn choose_reply(&mut self, who: EntityId, player: EntityId, slots: &[Value]) -> Option<Answer> {
        let rules = Arc::clone(self.rules());
        // A storyworld that does not say when quests are offered has them offered at once.
        let says_when = rules.replies.iter().any(|(_, it)| it.says.is_none() && !it.tells_news);
        if !says_when && let Some(offer) = self.propose(who, player) {
            return Some(offer);
        }
        let mind = self.people.mind_mut(who)?;
        let view = mind.view(&self.world);
        let mut ranked: Vec<_> = rules
            .replies
            .iter()
            .map(|(id, reply)| (reply.priority.value(&view, slots), id))
            .collect();
        mind.stream.rank(&mut ranked);
        ranked.into_iter().find_map(|(_, id)| self.try_reply(id, [who, player], slots))
    }

    fn share_news(&mut self, who: EntityId, player: EntityId, kind: String) -> Option<Answer> {
        let claim = self
            .recount(who, &Occasion { listener: player, ..Occasion::default() }, 1, None)
            .pop()?
            .claim?;
        Some(Answer { kind, phrase: self.spoken(who, &claim), quest: None, topic: Topic::None })
    }

    fn try_reply(
        &mut self,
        id: ReplyId,
        [who, player]: [EntityId; 2],
        slots: &[Value],
    ) -> Option<Answer> {
        let reply = &self.rules().replies[id];
        let view = self.mind(who)?.view(&self.world);
        let cast =
            Casting::new(view).casts_when(&reply.when, &reply.roles, slots).into_iter().next()?;
        let topic = Topic::Reply(id);
        if reply.tells_news {
            return self
                .share_news(who, player, reply.kind.clone())
                .map(|answer| Answer { topic, ..answer });
        }
        match &reply.says {
            Some(says) => Some(Answer {
                kind: reply.kind.clone(),
                phrase: says.fill(&view, &cast),
                quest: None,
                topic,
            }),
            None => self.propose(who, player).map(|answer| Answer { topic, ..answer }),
        }
    }

    fn propose(&mut self, who: EntityId, player: EntityId) -> Option<Answer> {
        let quest = self.offer_best_quest(who, player)?;
        Some(Answer::about(quest.clone(), "quest_offer", quest.request))
    }
}
