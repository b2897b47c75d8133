//! Which quest a character offers, and the ways in which a game can hand one out itself.

use super::{Rejected, Simulation};
use crate::mind::{BoundGoal, Given, Mind};
use crate::quest::{Inquiry, Quest, QuestId, QuestState, draft, drafts};
use crate::rules::{EngineLine, EntityId, QuestRuleId, Role, TypeId};

impl Simulation {
    /// What a character would offer a player now, most pressing first, one for each rule. Nothing
    /// changes, and the quests have no number.
    pub fn possible_quests(
        &self,
        giver: EntityId,
        player: EntityId,
    ) -> impl Iterator<Item = Quest> {
        let now = self.world.tick();
        let taken = self.quests.iter().filter(|quest| quest.player == player).count();
        let is_willing = giver != player
            && self.world.is_alive(player)
            && taken < self.rules().quest_limits.open
            && !self.world.is(giver, TypeId::PLAYER)
            && self.quests.iter().all(|quest| quest.giver != giver);
        let person =
            self.people.get(giver).filter(|person| is_willing && person.offers_from <= now);
        let mut last = None;
        person.into_iter().flat_map(move |it| drafts(&it.mind, &self.world, player)).filter_map(
            move |quest| {
                let is_once = self.rules().quests[quest.rule].again.is_none();
                let repeats = |open: &Quest| {
                    open.rule == quest.rule
                        && (is_once || quest.story().is_some_and(|it| open.story() == Some(it)))
                };
                let is_stale = last == Some(quest.rule)
                    || self.quests.iter().any(repeats)
                    || self.quest_cooldowns.iter().any(|lately| lately.rules_out(&quest, now));
                let quest = (!is_stale).then(|| self.made_ready(quest).ok()).flatten()?;
                last = Some(quest.rule);
                Some(quest)
            },
        )
    }

    /// Why nobody would offer a quest to a player who has none, as far as that can be told.
    pub fn why_not_offered(&self, rule: QuestRuleId, player: EntityId) -> String {
        let givers = self.people.iter().filter(|it| !self.world.is(it.id, TypeId::PLAYER));
        let drafts = givers.flat_map(|giver| drafts(&giver.mind, &self.world, player));
        let mut refusals = drafts.filter(|quest| quest.rule == rule).filter_map(|quest| {
            let giver = self.world.name(quest.giver);
            self.made_ready(quest).err().map(|why| format!("from {giver}, {why}"))
        });
        let in_goal = self.rules().quests[rule].goal.map(|goal| self.rules().goals.name(goal));
        refusals.next().unwrap_or_else(|| match in_goal {
            Some(goal) => {
                format!("nobody wants `{goal}`, or the quest's <when> or roles do not hold")
            }
            None => "its <when>, roles or story hold for no giver, players aside".into(),
        })
    }

    /// A draft with its routes, or why it cannot be offered.
    fn made_ready(&self, mut quest: Quest) -> Result<Quest, String> {
        let world = &self.world;
        let parties = || quest.roles(world).map(|(_, id)| id).chain([quest.giver, quest.receiver]);
        if let Some(shielded) = parties().find(|&id| world.is_off_limits(id)) {
            return Err(format!("`{}` is off limits", world.key(shielded)));
        }
        if let Some(reward) = self.rules().goods_phrase(quest.reward.as_slice())
            && !quest.is_affordable(world)
        {
            return Err(format!("the giver cannot afford {}", world.words(&reward)));
        }
        if let Some(why) =
            quest.obstacle(world).map(|(_, why)| why).or(quest.acceptance(world).err())
        {
            return Err(world.words(&why));
        }
        let stands = |it: &Inquiry| self.mind(it.judge).and_then(|judge| it.is_overturned(judge));
        if quest.inquiry.as_ref().is_some_and(|inquiry| stands(inquiry) != Some(false)) {
            return Err(world.words(&EngineLine::WhySettled.with([])));
        }
        quest.id = QuestId(self.quests_offered + 1);
        quest.routes = self.first_routes(&quest);
        quest.id = QuestId(0);
        if quest.routes.is_empty() {
            Err("the giver knows of no way to do it".into())
        } else {
            Ok(quest)
        }
    }

    /// Has a character offer the most pressing quest that it has for a player, whatever its mood.
    pub fn offer_best_quest(&mut self, giver: EntityId, player: EntityId) -> Option<Quest> {
        self.match_patterns();
        let quest = self.possible_quests(giver, player).next()?;
        Some(self.put_forward(quest))
    }

    fn put_forward(&mut self, quest: Quest) -> Quest {
        self.quests_offered += 1;
        let quest =
            Quest { id: QuestId(self.quests_offered), reroute_at: self.next_rerouting(), ..quest };
        if quest.giver == quest.player {
            self.take_on(quest)
        } else {
            self.move_quest(quest, QuestState::Offered)
        }
    }

    /// Has a character offer one particular quest, whatever the cap and however lately it was given.
    pub fn offer_quest(
        &mut self,
        giver: EntityId,
        player: EntityId,
        name: &str,
        roles: &[(&str, EntityId)],
    ) -> Result<Quest, Rejected> {
        let id = self.rules().quests.lookup("quest", name)?;
        self.check_pair(giver, player)?;
        self.match_patterns();
        if self.quests.iter().any(|open| (open.rule, open.giver) == (id, giver)) {
            return Err(Rejected::NotNow(format!("`{name}` is already open")));
        }
        let (mind, rule) = (&self.living(giver)?.mind, &self.rules().quests[id]);
        let of_goal = rule.goal.iter().flat_map(|&goal| &self.rules().goals[goal].roles);
        let all_roles: Vec<_> = of_goal.chain(&rule.roles).cloned().collect();
        let roles = self.settled(&all_roles, roles)?;
        let given: Vec<_> = roles.iter().map(|(name, id)| (name.as_str(), *id)).collect();
        let bound_goals: Vec<_> = match rule.goal {
            Some(goal) if roles.is_empty() && !mind.bound_goals(&self.world, goal).is_empty() => {
                mind.bound_goals(&self.world, goal).into_iter().map(Some).collect()
            }
            Some(goal) => {
                let given = Given { goal, roles: roles.clone(), is_from_pattern: false };
                mind.bound_goals_from(&self.world, &given).into_iter().map(Some).collect()
            }
            None => vec![None],
        };
        let drafts = bound_goals.iter().flat_map(|bound_goal| {
            draft(mind, &self.world, player, id, bound_goal.as_ref(), &given)
        });
        let quest = self.first_ready(drafts)?;
        Ok(self.put_forward(quest))
    }

    fn first_ready(&self, drafts: impl IntoIterator<Item = Quest>) -> Result<Quest, Rejected> {
        let mut why = "its <when> does not hold, or nobody suits its roles".to_owned();
        let ready =
            drafts.into_iter().find_map(|it| self.made_ready(it).map_err(|not| why = not).ok());
        ready.ok_or(Rejected::NotNow(why))
    }

    pub(super) fn settled(
        &self,
        all: &[Role],
        given: &[(&str, EntityId)],
    ) -> Result<Vec<(String, EntityId)>, String> {
        given.iter().map(|&(role, id)| Ok((self.role_for(all, role, id)?.to_owned(), id))).collect()
    }

    /// Gives a character a goal until it is achieved, at the goal's own priority and whatever its
    /// `<when>`. A player gets it as a quest.
    pub fn give_goal(
        &mut self,
        who: EntityId,
        goal: &str,
        roles: &[(&str, EntityId)],
    ) -> Result<(), Rejected> {
        let id = self.rules().goals.lookup("goal", goal)?;
        let roles = self.settled(&self.rules().goals[id].roles, roles)?;
        self.living(who)?;
        if self.world.is(who, TypeId::PLAYER) && self.rules().goals[id].quests.is_empty() {
            return Err(
                format!("a player pursues a goal as a quest; add a <quest> to `{goal}`").into()
            );
        }
        self.hand_goal(who, Given { goal: id, roles, is_from_pattern: false })
    }

    pub(super) fn hand_goal(&mut self, who: EntityId, given: Given) -> Result<(), Rejected> {
        if self.world.is(who, TypeId::PLAYER) {
            let quest = self.own_quest(&self.living(who)?.mind, &given)?;
            self.put_forward(quest);
        } else if self.people.mind_mut(who).is_some_and(|mind| mind.give(given)) {
            self.rouse(who);
        }
        Ok(())
    }

    fn own_quest(&self, mind: &Mind, given: &Given) -> Result<Quest, Rejected> {
        let (world, me) = (&self.world, mind.me);
        let is_full = self.quests.iter().filter(|open| open.player == me).count()
            >= self.rules().quest_limits.open;
        let is_fresh = |quest: &Quest| {
            let is_same =
                |open: &Quest| open.rule == quest.rule && open.roles(world).eq(quest.roles(world));
            let is_barred =
                is_full || self.quest_cooldowns.iter().any(|it| it.rules_out(quest, world.tick()));
            !(self.quests.iter().any(is_same) || given.is_from_pattern && is_barred)
        };
        let of_goal = |bound_goal: BoundGoal| {
            let rules = self.rules().goals[bound_goal.goal].quests.iter();
            rules.flat_map(move |&rule| draft(mind, world, me, rule, Some(&bound_goal), &[]))
        };
        let bound_goals = mind
            .bound_goals_from(world, given)
            .into_iter()
            .filter(|bound_goal| !bound_goal.is_met(&mind.view(world)));
        self.first_ready(bound_goals.flat_map(of_goal).filter(is_fresh))
    }
}
