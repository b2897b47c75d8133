//! Offering, taking and ending quests.

use wagtongue_plan::Work;

use crate::mind::BeliefView;
use crate::quest::{Leg, Objective, PlayerModel, Quest, QuestId, QuestState, Route};
use crate::rules::{EntityId, QuestRuleId};
use crate::sim::arguments::{character, check_pair};
use crate::sim::notice::Rejected;
use crate::sim::{Simulation, quests};

impl Simulation {
    /// The quests that are offered or active, oldest first.
    pub fn quests(&self) -> &[Quest] {
        self.story.quest_log.open()
    }

    /// Each player's last hundred quests that were taken on, in the order that they ended.
    pub fn ended_quests(&self) -> &[Quest] {
        self.quests.ended()
    }

    /// How the latest quest of a name that a character gave or took stands, or how it ended.
    pub fn quest_state(&self, who: EntityId, name: &str) -> Result<Option<QuestState>, Rejected> {
        let wanted = self.story.rules().quests.lookup("quest", name)?;
        Ok(self.quests.state_of(who, wanted))
    }

    /// What a character would offer a player now, most pressing first, one for each rule. Nothing
    /// changes, and the quests have no number.
    pub fn possible_quests(
        &self,
        giver: EntityId,
        player: EntityId,
    ) -> impl Iterator<Item = Quest> {
        quests::possible_quests(&self.story, &self.quests, giver, player)
    }

    /// Why nobody would offer a quest to a player who has none, as far as that can be told.
    pub fn why_not_offered(&self, rule: QuestRuleId, player: EntityId) -> String {
        quests::why_not_offered(&self.story, &self.quests, rule, player)
    }

    /// Has a character offer the most pressing quest that it has for a player, whatever its mood.
    pub fn offer_best_quest(&mut self, giver: EntityId, player: EntityId) -> Option<Quest> {
        quests::match_patterns(&mut self.story, &mut self.quests);
        quests::offer_best(&mut self.story, &mut self.quests, giver, player)
    }

    /// Has a character offer one particular quest, whatever the cap and however lately it was given.
    pub fn offer_quest(
        &mut self,
        giver: EntityId,
        player: EntityId,
        name: &str,
        roles: &[(&str, EntityId)],
    ) -> Result<Quest, Rejected> {
        let id = self.story.rules().quests.lookup("quest", name)?;
        check_pair(&self.story, giver, player)?;
        quests::match_patterns(&mut self.story, &mut self.quests);
        quests::offer(&mut self.story, &mut self.quests, giver, player, id, roles)
    }

    /// Accepts an offer. The giver leaves the goal to the player.
    pub fn accept_quest(&mut self, id: QuestId) -> Result<Quest, Rejected> {
        self.review_quests();
        quests::accept(&mut self.story, &mut self.quests, id)
    }

    /// Declines an offer.
    pub fn decline_quest(&mut self, id: QuestId) -> Result<Quest, Rejected> {
        self.review_quests();
        quests::decline(&mut self.story, &mut self.quests, id)
    }

    /// Completes a quest whose needs are met, as talking to its receiver does.
    pub fn complete_quest(&mut self, id: QuestId) -> Result<Quest, Rejected> {
        self.review_quests();
        quests::complete(&mut self.story, &mut self.quests, id)
    }

    /// Gives up an active quest.
    pub fn abandon_quest(&mut self, id: QuestId) -> Result<Quest, Rejected> {
        self.review_quests();
        quests::abandon(&mut self.story, &mut self.quests, id)
    }

    /// Brings routes up to date, and ends each quest that cannot go on.
    pub fn review_quests(&mut self) {
        self.thinking.charge_work(quests::review(&mut self.story, &mut self.quests, Work::MAX));
    }

    /// Whether a route would work, going by what the giver and the player know.
    pub fn route_holds(&self, quest: &Quest, route: &Route) -> bool {
        quests::route_holds(&self.story, quest, route)
    }

    /// Has quests follow a change that the game has just made, without waiting for a tick.
    pub(super) fn follow_objectives(&mut self) {
        let world = &self.story.world;
        let has_moved = |quest: &Quest| {
            quest.is_in_doubt
                && (quest.count_objectives(world) != quest.counts
                    || quest.is_ready(world) != quest.was_ready)
        };
        if self.story.quest_log.open().iter().any(has_moved) {
            quests::review(&mut self.story, &mut self.quests, 0);
        }
    }

    /// A quest's own objectives, and then handing it in. If it has none, its steps so far, and
    /// then what is left of its first route.
    pub fn objectives(&self, quest: &Quest) -> Vec<Objective> {
        let (mut known, mut ahead) = (quest.own_objectives(&self.story.world), quest.legs_ahead());
        if known.is_empty() {
            known.extend(quest.objectives_done());
        } else {
            ahead.retain(|leg| *leg == Leg::Do(quest.reporting_back()));
        }
        known.extend(self.objectives_of(quest, &ahead));
        known
    }

    /// Some steps of a quest's routes, going by what its giver and its player know.
    pub fn objectives_of(&self, quest: &Quest, legs: &[Leg]) -> Vec<Objective> {
        let beliefs_of =
            |who| self.story.minds.get(who).map(|it| it.beliefs().clone()).unwrap_or_default();
        let pooled = beliefs_of(quest.giver)
            .pooled_with(&beliefs_of(quest.player), self.story.world.public());
        let mut view = BeliefView::new(self.story.world.public(), quest.player, &pooled);
        view.confidant = quest.giver;
        legs.iter().map(|leg| leg.objective(&view, quest)).collect()
    }

    /// What a player has succeeded and failed at.
    pub fn player_model(&self, player: EntityId) -> PlayerModel {
        self.story.quest_log.habits_of(player)
    }

    /// Replaces a player's record, as with one from another storyworld. Open quests follow it.
    pub fn set_player_model(
        &mut self,
        player: EntityId,
        model: PlayerModel,
    ) -> Result<(), Rejected> {
        character(&self.story, player)?;
        self.story.quest_log.set_habits(player, model);
        self.review_quests();
        Ok(())
    }
}
