//! Moves quests from offer to end.

use wagtongue_plan::Work;

use super::{Notice, Rejected, Simulation};
use crate::mind::Telling;
use crate::quest::{OFFER_STANDS, Quest, QuestCooldown, QuestId, QuestState};
use crate::rules::{Argument, EngineLine, EntityId, EventKind, ONE, Phrase, Tick, Topic, Value};
use crate::world::Event;

/// The hours for which a giver does not bring up the same story again. Few are remembered longer.
const STORY_RESTS: Value = 30 * 24 * ONE;

impl Simulation {
    /// The quests that are offered or active, oldest first.
    pub fn quests(&self) -> &[Quest] {
        &self.quests
    }

    /// How the latest quest of a name that a character gave or took stands, or how it ended.
    pub fn quest_state(&self, who: EntityId, name: &str) -> Result<Option<QuestState>, Rejected> {
        let wanted = self.rules().quests.lookup("quest", name)?;
        let mut states = self.people.get(who).into_iter().flat_map(|person| &person.quest_states);
        Ok(states.find(|(rule, _)| *rule == wanted).map(|(_, state)| *state))
    }

    /// Accepts an offer. The giver leaves the goal to the player.
    pub fn accept_quest(&mut self, id: QuestId) -> Result<Quest, Rejected> {
        let quest = self.quest_that_is(id, QuestState::Offered)?;
        quest.acceptance(&self.world).map_err(|why| Rejected::NotNow(self.world.words(&why)))?;
        Ok(self.take_on(quest))
    }

    pub(super) fn take_on(&mut self, mut quest: Quest) -> Quest {
        let (giver, rule) = (quest.giver, &self.world.rules().quests[quest.rule]);
        quest.deadline = self.world.tick().saturating_add(rule.time_allowed);
        if let Some((goal, mind)) = rule.goal.zip(self.people.mind_mut(giver)) {
            mind.entrusted.push(goal);
            let bound_goal =
                mind.intention.as_ref().and_then(|intention| intention.bound_goal.as_ref());
            if bound_goal.is_some_and(|bound_goal| bound_goal.goal == goal) {
                self.drop_plan(giver);
            }
        }
        // The player cannot ask about what they have never heard of.
        let account = quest.inquiry.as_ref().zip(self.mind(giver)).and_then(|(inquiry, mind)| {
            mind.memories().iter().find(|memory| memory.claim == inquiry.claim).map(Telling::of)
        });
        if let Some(telling) = account.filter(|_| giver != quest.player) {
            self.say(giver, quest.player, telling, quest.cause);
        }
        self.world.commit(&quest.acceptance(&self.world).unwrap_or_default());
        (quest.was_met, quest.is_in_doubt) = (quest.are_needs_met(&self.world), true);
        self.move_quest(quest, QuestState::Active)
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
        self.hand_in(quest).ok_or_else(unmet)
    }

    fn hand_in(&mut self, quest: Quest) -> Option<Quest> {
        let (changes, reward) = quest.completion(&self.world)?;
        self.world.commit(&changes);
        Some(self.move_quest(Quest { reward, ..quest }, QuestState::Done))
    }

    /// Gives up an active quest.
    pub fn abandon_quest(&mut self, id: QuestId) -> Result<Quest, Rejected> {
        let quest = self.quest_that_is(id, QuestState::Active)?;
        Ok(self.end_quest(quest, (QuestState::Abandoned, EngineLine::WhyAbandoned.with([]))))
    }

    /// Brings routes up to date, and ends each quest that cannot go on.
    pub fn review_quests(&mut self) {
        self.review_quests_within(Work::MAX);
    }

    /// Every tick ends with this. Searches that do not fit in the work go on in the next.
    pub(super) fn review_quests_within(&mut self, most: Work) {
        let mut work = 0;
        self.match_patterns();
        self.watch_inquiries(None);
        for id in self.quests.iter().map(|quest| quest.id).collect::<Vec<_>>() {
            let renewed = self.world.tick() + self.rules().clock.seconds(OFFER_STANDS);
            let Some(index) = self.quests.iter().position(|quest| quest.id == id) else { continue };
            let quest = &mut self.quests[index];
            // A giver who is held is in conversation, and waits for the answer.
            if quest.state == QuestState::Offered
                && self.people.get(quest.giver).is_some_and(|giver| giver.held)
            {
                quest.deadline = renewed;
            }
            quest.was_met = quest.are_needs_met(&self.world);
            let ending =
                quest.obstacle(&self.world).or_else(|| self.reroute(index, most, &mut work).err());
            let quest = &self.quests[index];
            if let Some(ending) = ending {
                self.end_quest(quest.clone(), ending);
            } else if quest.was_ready && quest.receiver == quest.player {
                self.hand_in(quest.clone());
            } else {
                self.prompt_helper(index);
            }
        }
        self.route_searches.retain(|search| self.quests.iter().any(|it| it.id == search.quest));
        self.thinking.charge_work(work);
    }

    fn end_quest(&mut self, quest: Quest, (state, why): (QuestState, Phrase)) -> Quest {
        let state = if quest.state == QuestState::Offered { QuestState::Lapsed } else { state };
        self.move_quest(Quest { failure: Some(why), ..quest }, state)
    }

    fn quest_that_is(&mut self, id: QuestId, state: QuestState) -> Result<Quest, Rejected> {
        self.review_quests();
        let found = self.quests.iter().find(|quest| quest.id == id && quest.state == state);
        found
            .cloned()
            .ok_or_else(|| Rejected::NotNow(format!("quest {} is not {}", id.0, state.name())))
    }

    pub(super) fn move_quest(&mut self, mut quest: Quest, state: QuestState) -> Quest {
        let was_taken_on = std::mem::replace(&mut quest.state, state) == QuestState::Active;
        self.quests.retain(|other| other.id != quest.id);
        if let Some((kind, phrase)) = self.quest_news(&quest) {
            let event =
                Event::new(kind, Topic::Quest(quest.rule), [quest.giver, quest.player], phrase);
            quest.cause = Some(self.happen(event.because(quest.cause)));
        }
        for party in [quest.giver, quest.player] {
            let Some(person) = self.people.get_mut(party) else { continue };
            person.quest_states.retain(|(rule, _)| *rule != quest.rule);
            person.quest_states.push((quest.rule, state));
        }
        if state.is_open() {
            let place = self.quests.partition_point(|other| other.id < quest.id);
            self.quests.insert(place, quest.clone());
        } else {
            quest.routes.clear();
            self.lay_to_rest(&quest, was_taken_on);
        }
        self.notices.push(Notice::Quest(Box::new(quest.clone())));
        quest
    }

    /// Gives the goal back to the giver, and keeps the same quest from coming straight round again.
    fn lay_to_rest(&mut self, quest: &Quest, was_taken_on: bool) {
        let (rules, now) = (self.world.rules(), self.world.tick());
        let (rule, in_hours) =
            (&rules.quests[quest.rule], |hours| now.saturating_add(rules.clock.hours(hours)));
        if let Some(giver) = self.people.get_mut(quest.giver) {
            giver.mind.entrusted.retain(|&goal| Some(goal) != rule.goal);
            giver.mind.given.retain(|given| {
                let is_this = given
                    .roles
                    .iter()
                    .all(|(name, id)| quest.roles(&self.world).any(|it| it == (name, *id)));
                !(quest.state == QuestState::Done && Some(given.goal) == rule.goal && is_this)
            });
            giver.offers_from = in_hours(rules.quest_limits.pause);
        }
        self.quest_cooldowns.retain(|lately| lately.until > now);
        if was_taken_on {
            let (giver, until) = match rule.again {
                Some(again) => (quest.giver, now.saturating_add(again)),
                None => (EntityId::NOBODY, Tick::MAX),
            };
            let lately = QuestCooldown { rule: quest.rule, giver, story: None, until };
            let story = quest.story().map(|it| QuestCooldown {
                story: Some(it),
                until: in_hours(STORY_RESTS),
                ..lately
            });
            self.quest_cooldowns.extend([lately].into_iter().chain(story));
        }
    }

    fn quest_news(&self, quest: &Quest) -> Option<(EventKind, Phrase)> {
        let is_own = quest.giver == quest.player;
        let (giver, player) = (Argument::from(quest.giver), Argument::from(quest.player));
        let (title, why) =
            (Argument::from(quest.title.clone()), quest.failure.clone().map(Argument::from));
        let reward = self.rules().goods_phrase(quest.reward.as_slice());
        let kind = match quest.state {
            QuestState::Offered => EventKind::QuestOffered,
            QuestState::Active => EventKind::QuestAccepted,
            QuestState::Declined => EventKind::QuestDeclined,
            QuestState::Lapsed => return None,
            QuestState::Done => EventKind::QuestCompleted,
            QuestState::Expired | QuestState::Abandoned => EventKind::QuestFailed,
            QuestState::Impossible | QuestState::Overtaken => EventKind::QuestDropped,
        };
        let phrase = match (kind, why, reward) {
            (EventKind::QuestAccepted, ..) if is_own => {
                EngineLine::OwnQuestBegun.with([player, title])
            }
            (_, None, _) if is_own => EngineLine::OwnQuestCompleted.with([player, title]),
            (_, Some(why), _) if is_own => EngineLine::OwnQuestEnded.with([player, title, why]),
            (EventKind::QuestFailed, Some(why), _) => {
                EngineLine::QuestFailed.with([giver, player, title, why])
            }
            (_, Some(why), _) => EngineLine::QuestDropped.with([giver, player, title, why]),
            (EventKind::QuestOffered, ..) => EngineLine::QuestOffered.with([giver, player, title]),
            (EventKind::QuestAccepted, ..) => {
                EngineLine::QuestAccepted.with([giver, player, title])
            }
            (EventKind::QuestDeclined, ..) => {
                EngineLine::QuestDeclined.with([giver, player, title])
            }
            (.., Some(reward)) => {
                EngineLine::QuestRewarded.with([giver, player, title, reward.into()])
            }
            (.., None) => EngineLine::QuestCompleted.with([giver, player, title]),
        };
        Some((kind, phrase))
    }
}
