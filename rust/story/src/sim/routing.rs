//! Keeps each quest's routes true to what is known, and has others do their part in them.

use std::cmp::Reverse;

use super::{Notice, Rejected, Simulation};
use crate::mind::{Commission, Intention, Survey};
use crate::quest::{Leg, PlayerModel, Quest, QuestState, Route, find_routes};
use crate::rules::{ActionId, EntityId, ONE, Phrase, Stock, Tick, TypeId, Value, View};
use crate::world::Deed;

/// How many of those around are weighed as helpers.
const MOST_HELPERS: usize = 8;
/// A helper leaves only lesser business than this.
const HELPING: Value = 2 * ONE;

impl Simulation {
    /// What a player has succeeded and failed at.
    pub fn player_model(&self, player: EntityId) -> PlayerModel {
        self.people.get(player).and_then(|it| it.habits.as_deref().cloned()).unwrap_or_default()
    }

    /// Replaces a player's record, as with one from another storyworld. Open quests follow it.
    pub fn set_player_model(
        &mut self,
        player: EntityId,
        model: PlayerModel,
    ) -> Result<(), Rejected> {
        self.person_mut(player)?.habits = Some(Box::new(model));
        for quest in self.quests.iter_mut().filter(|quest| quest.player == player) {
            (quest.routes, quest.reroute_at) = (Vec::new(), 0);
        }
        self.review_quests();
        Ok(())
    }

    /// Whether a route would work, going by what the giver and the player know.
    pub fn route_holds(&self, quest: &Quest, route: &Route) -> bool {
        let deeds: Vec<_> = route.deeds().filter(|it| it.action != ActionId::HAND_OVER).collect();
        match route.legs.last() {
            Some(Leg::Tell(..)) => route.legs.iter().all(|leg| {
                leg.destination(&self.world, quest.player)
                    .is_some_and(|who| self.world.is_alive(who))
            }),
            _ => self.survey(quest, |survey| survey.would_work(&deeds)).unwrap_or(false),
        }
    }

    fn survey<T>(&self, quest: &Quest, look: impl FnOnce(&mut Survey) -> T) -> Option<T> {
        let (world, rule) = (&self.world, &self.rules().quests[quest.rule]);
        let mut helpers = world.neighbours(quest.giver, TypeId::CHARACTER);
        helpers.retain(|&who| {
            world.is_alive(who) && !world.is(who, TypeId::PLAYER) && !world.is_off_limits(who)
        });
        let from_giver = |who| world.usual_point(who).distance(world.usual_point(quest.giver));
        helpers.sort_by_key(|&who| (!quest.slots.contains(&who.value()), from_giver(who), who));
        let helpers = helpers.into_iter().take(MOST_HELPERS).filter_map(|who| self.mind(who));
        let commission = Commission {
            rule,
            slots: &quest.slots,
            is_accepted: quest.state != QuestState::Offered,
            to_do: rule.action.filter(|_| !quest.is_deed_done),
            hands: [self.mind(quest.player)?].into_iter().chain(helpers).collect(),
            is_closed: &|deed| quest.has_closed(deed),
        };
        Some(look(&mut Survey::new(world, self.mind(quest.giver)?, commission)))
    }

    /// The ways to do a quest, the most suitable first, or nothing if there is proved to be none.
    pub(super) fn routes_for(&self, quest: &Quest, may_wait: bool) -> Option<Vec<Route>> {
        let (rules, player) = (self.rules(), self.mind(quest.player)?);
        let (rule, most) = (&rules.quests[quest.rule], rules.quest_limits.routes);
        let report = || Leg::Do(quest.reporting_back());
        let hands_over = (!rule.effects.is_empty() && quest.receiver != quest.player).then(report);
        let (mut routes, gave_up) = self.survey(quest, |survey| {
            let inquiry =
                quest.inquiry.as_ref().filter(|_| self.why_judge_is_deaf(quest).is_none());
            let by_word =
                inquiry.and_then(|it| it.route(quest, &self.world, player, &survey.outlook()));
            let room = if rule.needs.is_some() { most - by_word.iter().len() } else { 0 };
            let mut found = find_routes(survey, room);
            if may_wait && found.plans.is_empty() && by_word.is_none() {
                survey.is_patient = true;
                found = find_routes(survey, room);
            }
            let route = |plan: Vec<Deed>| Route {
                legs: plan.into_iter().map(Leg::Do).chain(hands_over.clone()).collect(),
            };
            (found.plans.into_iter().map(route).chain(by_word).collect::<Vec<_>>(), found.gave_up)
        })?;
        let model = self.player_model(quest.player);
        let rank = |(index, route): &(usize, &Route)| {
            let is_begun = quest.routes.first().is_some_and(|followed| route.continues(followed));
            let luck =
                self.world.truth(quest.player).whim((quest.id.0 << 8) as Value + *index as Value);
            (is_begun, model.fit(rules, quest.player, route), Reverse(luck))
        };
        if let Some((best, _)) = routes.iter().enumerate().max_by_key(rank) {
            routes[..=best].rotate_right(1);
        }
        (gave_up || !routes.is_empty()).then_some(routes)
    }

    /// Why no word could settle a quest's story any more, if none could.
    fn why_judge_is_deaf(&self, quest: &Quest) -> Option<Phrase> {
        let inquiry = quest.inquiry.as_ref()?;
        match self.mind(inquiry.judge).filter(|_| self.world.is_alive(inquiry.judge)) {
            Some(judge) => {
                inquiry.is_overturned(judge).is_none().then(|| Stock::WhyForgotten.with([]))
            }
            None => Some(self.world.why_missing(inquiry.judge)),
        }
    }

    /// Beliefs drift, so routes are searched afresh every hour.
    pub(super) fn next_rerouting(&self) -> Tick {
        self.world.tick().saturating_add(self.rules().clock.hours(ONE))
    }

    /// Searches again if a route has stopped working, or it is time. The error is how the quest ends.
    pub(super) fn reroute(&mut self, index: usize) -> Result<(), (QuestState, Phrase)> {
        let quest = &self.quests[index];
        // Half way through a sequence, things are not as any route expects.
        if quest.hands().any(|who| self.is_mid_sequence(who)) {
            return Ok(());
        }
        let is_ready = quest.is_ready(&self.world);
        let is_broken = || quest.routes.iter().any(|route| !self.route_holds(quest, route));
        let is_due = quest.reroute_at <= self.world.tick() || is_ready != quest.was_ready;
        if !(is_due || quest.is_in_doubt && !is_ready && is_broken()) {
            self.quests[index].is_in_doubt = false;
            return Ok(());
        }
        let routes = match is_ready {
            true => Ok(Vec::new()),
            false => self
                .routes_for(quest, true)
                .ok_or_else(|| self.why_judge_is_deaf(quest).unwrap_or(Stock::WhyNoRoute.with([]))),
        };
        let (routes, reroute_at) =
            (routes.map_err(|why| (QuestState::Impossible, why))?, self.next_rerouting());
        let quest = &mut self.quests[index];
        let has_changed = (&quest.routes, quest.was_ready) != (&routes, is_ready);
        (quest.routes, quest.was_ready, quest.reroute_at, quest.is_in_doubt) =
            (routes, is_ready, reroute_at, false);
        self.notices.extend(has_changed.then(|| Notice::Rerouted(Box::new(quest.clone()))));
        Ok(())
    }

    /// Sends for whoever has the next step of the route that the player is on.
    pub(super) fn prompt_helper(&mut self, index: usize) {
        let quest = &self.quests[index];
        if let Some(deed) = quest.routes.first().and_then(|route| quest.help_due(route)).cloned()
            && self.check_needs(&deed).is_ok()
        {
            self.set_to_help(deed);
        }
    }

    /// Has a character do its part in any route, now that the player has come to ask.
    pub(super) fn ask_for_help(&mut self, helper: EntityId, player: EntityId) {
        let theirs = self.quests.iter().filter(|quest| quest.player == player);
        let mut due =
            theirs.flat_map(|quest| quest.routes.iter().filter_map(|route| quest.help_due(route)));
        let Some(deed) = due.find(|deed| deed.actor() == helper).cloned() else { return };
        match self.check_needs(&deed) {
            Ok(_) => self.set_to_help(deed),
            Err(_) => self.close_routes(&deed, helper),
        }
    }

    fn set_to_help(&mut self, deed: Deed) {
        let helper = deed.actor();
        let is_free = self.mind(helper).is_some_and(|mind| {
            mind.errand.is_none()
                && mind.intention.as_ref().is_none_or(|own| own.priority < HELPING)
                && !mind.outlook(&self.world).avoids(deed.action, deed.target(self.rules()))
        });
        if is_free {
            self.drop_plan(helper);
            self.resume(helper, Some(Intention::new(None, [deed], HELPING)));
        }
    }
}

impl Quest {
    /// The player, and whoever has a step in a route.
    pub(super) fn hands(&self) -> impl Iterator<Item = EntityId> {
        self.routes.iter().flat_map(Route::deeds).map(Deed::actor).chain([self.player])
    }

    fn help_due<'a>(&self, route: &'a Route) -> Option<&'a Deed> {
        let first = route.deeds().next().filter(|_| self.state == QuestState::Active);
        first.filter(|deed| deed.actor() != self.player)
    }
}
