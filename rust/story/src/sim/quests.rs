//! Moves quests from offer to end.

use super::{Notice, Rejected, Simulation};
use crate::quest::{OFFER_STANDS, Quest, QuestId, QuestState, find_offer};
use crate::rules::{EntityId, EventKind, ONE, Phrase, Stock, Topic, Value};
use crate::world::Event;

/// The hours after a quest ends in which its giver offers no other.
const PAUSE: Value = 2 * ONE;

impl Simulation {
    /// The quests that are offered or active, oldest first.
    pub fn quests(&self) -> &[Quest] {
        &self.quests
    }

    pub(super) fn offer_quest(&mut self, giver: EntityId, player: EntityId) -> Option<Quest> {
        let has_one_open = self.quests.iter().any(|quest| quest.giver == giver);
        let person = self
            .people
            .get_mut(giver)
            .filter(|person| !has_one_open && person.offers_from <= self.world.tick())?;
        let quest =
            find_offer(&mut person.mind, &self.world, player, QuestId(self.quests_offered + 1))?;
        self.quests_offered += 1;
        Some(self.move_quest(quest, QuestState::Offered))
    }

    /// Accepts an offer. The giver leaves the goal to the player.
    pub fn accept_quest(&mut self, id: QuestId) -> Result<Quest, Rejected> {
        let mut quest = self.quest_that_is(id, QuestState::Offered)?;
        let changes = quest
            .acceptance(&self.world)
            .map_err(|why| Rejected::NotNow(self.world.words(&why)))?;
        let mind = &mut self.person_mut(quest.giver)?.mind;
        mind.entrusted.push(quest.goal);
        if mind
            .intention
            .as_ref()
            .and_then(|intention| intention.aim.as_ref())
            .is_some_and(|aim| aim.goal == quest.goal)
        {
            self.drop_plan(quest.giver);
        }
        self.world.commit(&changes);
        quest.deadline =
            self.world.tick().saturating_add(self.rules().quests[quest.rule].time_allowed);
        Ok(self.move_quest(quest, QuestState::Active))
    }

    /// Declines an offer.
    pub fn decline_quest(&mut self, id: QuestId) -> Result<Quest, Rejected> {
        let quest = self.quest_that_is(id, QuestState::Offered)?;
        Ok(self.move_quest(quest, QuestState::Declined))
    }

    /// Completes a quest whose needs are met, as talking to its receiver does.
    pub fn complete_quest(&mut self, id: QuestId) -> Result<Quest, Rejected> {
        let quest = self.quest_that_is(id, QuestState::Active)?;
        let unmet = || Rejected::NotNow("what the quest asks for has not been done".into());
        let (changes, reward) = quest.completion(&self.world).ok_or_else(unmet)?;
        self.world.commit(&changes);
        Ok(self.move_quest(Quest { reward, ..quest }, QuestState::Completed))
    }

    /// Gives up an active quest, which fails it.
    pub fn abandon_quest(&mut self, id: QuestId) -> Result<Quest, Rejected> {
        let quest = self.quest_that_is(id, QuestState::Active)?;
        Ok(self.fail_quest(quest, Stock::WhyAbandoned.with([])))
    }

    /// Ends each quest that cannot go on.
    pub(super) fn review_quests(&mut self) {
        for id in self.quests.iter().map(|quest| quest.id).collect::<Vec<_>>() {
            let renewed = self.world.tick() + self.rules().clock.seconds(OFFER_STANDS);
            let Some(quest) = self.quests.iter_mut().find(|quest| quest.id == id) else { continue };
            // A giver who is held is in conversation, and waits for the answer.
            if quest.state == QuestState::Offered
                && self.people.get(quest.giver).is_some_and(|giver| giver.held)
            {
                quest.deadline = renewed;
            }
            let Some(why) = quest.obstacle(&self.world) else { continue };
            match quest.clone() {
                quest @ Quest { state: QuestState::Offered, .. } => {
                    self.move_quest(quest, QuestState::Lapsed)
                }
                quest => self.fail_quest(quest, why),
            };
        }
    }

    fn fail_quest(&mut self, quest: Quest, why: Phrase) -> Quest {
        self.move_quest(Quest { failure: Some(why), ..quest }, QuestState::Failed)
    }

    fn quest_that_is(&mut self, id: QuestId, state: QuestState) -> Result<Quest, Rejected> {
        self.review_quests();
        let found = self.quests.iter().find(|quest| quest.id == id && quest.state == state);
        found
            .cloned()
            .ok_or_else(|| Rejected::NotNow(format!("quest {} is not {}", id.0, state.name())))
    }

    fn move_quest(&mut self, mut quest: Quest, state: QuestState) -> Quest {
        quest.state = state;
        if let Some((kind, phrase)) = self.quest_news(&quest) {
            let event =
                Event::new(kind, Topic::Quest(quest.rule), [quest.giver, quest.player], phrase);
            quest.cause = Some(self.happen(event.because(quest.cause)));
        }
        self.quests.retain(|other| other.id != quest.id);
        if matches!(state, QuestState::Offered | QuestState::Active) {
            self.quests
                .insert(self.quests.partition_point(|other| other.id < quest.id), quest.clone());
        } else if let Some(giver) = self.people.get_mut(quest.giver) {
            giver.mind.entrusted.retain(|&goal| goal != quest.goal);
            giver.offers_from = self.world.tick() + self.world.rules().clock.hours(PAUSE);
        }
        self.notices.push(Notice::Quest(quest.clone()));
        quest
    }

    fn quest_news(&self, quest: &Quest) -> Option<(EventKind, Phrase)> {
        let plain = |line: Stock| {
            line.with([quest.giver.into(), quest.player.into(), quest.title.clone().into()])
        };
        let with = |line: Stock, more: Phrase| {
            line.with([
                quest.giver.into(),
                quest.player.into(),
                quest.title.clone().into(),
                more.into(),
            ])
        };
        Some(match quest.state {
            QuestState::Offered => (EventKind::QuestOffered, plain(Stock::QuestOffered)),
            QuestState::Active => (EventKind::QuestAccepted, plain(Stock::QuestAccepted)),
            QuestState::Declined => (EventKind::QuestDeclined, plain(Stock::QuestDeclined)),
            QuestState::Lapsed => return None,
            QuestState::Failed => {
                (EventKind::QuestFailed, with(Stock::QuestFailed, quest.failure.clone()?))
            }
            QuestState::Completed => match self.rules().goods_phrase(quest.reward.as_slice()) {
                Some(reward) => (EventKind::QuestCompleted, with(Stock::QuestRewarded, reward)),
                None => (EventKind::QuestCompleted, plain(Stock::QuestCompleted)),
            },
        })
    }
}
