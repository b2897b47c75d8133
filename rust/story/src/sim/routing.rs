//! Keeps each quest's routes true to what is known, and has others do their part in them.

use std::cmp::Reverse;

use wagtongue_plan::Work;

use super::{Notice, Rejected, Simulation};
use crate::mind::{Intention, QuestRemainder, QuestTask, WIDENING, WIDEST};
use crate::quest::{Found, Leg, MOST_LEGS, PlayerModel, Quest, QuestState, Route, RouteSearch};
use crate::rules::{ActionId, EngineLine, EntityId, ONE, Phrase, Tick, TypeId, Value, View};
use crate::world::BoundAction;

/// How many of those around are weighed as helpers at first.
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
        let bound_actions: Vec<_> =
            route.bound_actions().filter(|it| it.action != ActionId::HAND_OVER).collect();
        match route.legs.last() {
            Some(Leg::Tell(..)) => route.legs.iter().all(|leg| {
                leg.destination(&self.world, quest.player)
                    .is_some_and(|who| self.world.is_alive(who))
            }),
            _ => self
                .quest_task(quest, 0, |quest_task, _| {
                    quest_task.would_work(&bound_actions, bound_actions.len() < MOST_LEGS)
                })
                .unwrap_or(false),
        }
    }

    /// `look` is also told whether there are more helpers than were weighed.
    fn quest_task<T>(
        &self,
        quest: &Quest,
        width: u8,
        look: impl FnOnce(QuestTask, bool) -> T,
    ) -> Option<T> {
        let (world, rule) = (&self.world, &self.rules().quests[quest.rule]);
        let mut helpers = world.neighbours(quest.giver, TypeId::CHARACTER);
        helpers.retain(|&who| {
            world.is_alive(who) && !world.is(who, TypeId::PLAYER) && !world.is_off_limits(who)
        });
        let from_giver = |who| world.usual_point(who).distance(world.usual_point(quest.giver));
        helpers.sort_by_key(|&who| (!quest.slots.contains(&who.value()), from_giver(who), who));
        let (most, count) = (MOST_HELPERS * WIDENING.pow(width.min(WIDEST).into()), helpers.len());
        let helpers = helpers.into_iter().take(most).filter_map(|who| self.mind(who));
        let remainder = QuestRemainder {
            rule,
            slots: &quest.slots,
            is_accepted: quest.state != QuestState::Offered,
            to_do: rule.action.filter(|_| !quest.is_action_done),
            hands: [self.mind(quest.player)?].into_iter().chain(helpers).collect(),
            is_closed: &|bound_action| quest.has_closed(bound_action),
        };
        let mut quest_task = QuestTask::new(world, self.mind(quest.giver)?, remainder);
        quest_task.width = width;
        Some(look(quest_task, count > most))
    }

    /// The ways to do a quest that is about to be offered, the most suitable first. Whoever asks
    /// needs them at once.
    pub(super) fn first_routes(&self, quest: &Quest) -> Vec<Route> {
        let mut work = 0;
        let search = self.route_search(quest, 0, false, &mut work);
        let found = search
            .and_then(|mut it| self.search_routes(quest, &mut it, false, Work::MAX, &mut work));
        found.and_then(|found| self.routes_from(quest, found)).unwrap_or_default()
    }

    /// The route by asking and telling, if the quest has one.
    fn route_by_word(&self, quest: &Quest) -> Option<Route> {
        let inquiry = quest.inquiry.as_ref().filter(|_| self.why_judge_is_deaf(quest).is_none())?;
        let player = self.mind(quest.player)?;
        self.quest_task(quest, 0, |quest_task, _| {
            inquiry.route(quest, &self.world, player, &quest_task.view())
        })?
    }

    fn route_search(
        &self,
        quest: &Quest,
        width: u8,
        is_patient: bool,
        work: &mut Work,
    ) -> Option<RouteSearch> {
        let (rules, has_word) = (self.rules(), self.route_by_word(quest).is_some());
        let has_needs = rules.quests[quest.rule].needs.is_some();
        let most = if has_needs { rules.quest_limits.routes - usize::from(has_word) } else { 0 };
        self.quest_task(quest, width, |mut quest_task, has_more_helpers| {
            quest_task.is_patient = is_patient;
            let (frozen, omissions) = quest_task.task();
            *work += omissions.work;
            let width = if omissions.work > QuestTask::MOST_WORK { WIDEST } else { width };
            let mut search = RouteSearch::new(quest.id, frozen, most);
            (search.width, search.is_patient, search.has_word) = (width, is_patient, has_word);
            search.has_more = most > 0 && (omissions.has_more || has_more_helpers);
            search
        })
    }

    /// Searches until `work` reaches `most`. Finding nothing, it weighs more candidates, and then
    /// what time will mend if `may_wait`.
    fn search_routes(
        &self,
        quest: &Quest,
        search: &mut RouteSearch,
        may_wait: bool,
        most: Work,
        work: &mut Work,
    ) -> Option<Found> {
        loop {
            let before = search.spent;
            let found = search.work_until(before.saturating_add(most.saturating_sub(*work)));
            *work += search.spent - before;
            let mut found = found?;
            let next = match &*search {
                _ if !found.plans.is_empty() || search.has_word => None,
                RouteSearch { has_more: true, width: ..WIDEST, .. } => {
                    Some((search.width + 1, search.is_patient))
                }
                RouteSearch { is_patient: false, .. } if may_wait => Some((0, true)),
                _ => None,
            };
            found.gave_up |= search.has_more;
            match next
                .and_then(|(width, is_patient)| self.route_search(quest, width, is_patient, work))
            {
                Some(next) => *search = next,
                None => return Some(found),
            }
        }
    }

    /// The ways to do a quest, the most suitable first, or nothing if there is proved to be none.
    fn routes_from(&self, quest: &Quest, Found { plans, gave_up }: Found) -> Option<Vec<Route>> {
        let (rules, rule) = (self.rules(), &self.rules().quests[quest.rule]);
        let report = || Leg::Do(quest.reporting_back());
        let hands_over = (!rule.effects.is_empty() && quest.receiver != quest.player).then(report);
        let route = |plan: Vec<BoundAction>| {
            let end = hands_over.clone().filter(|_| plan.len() < MOST_LEGS);
            Route { legs: plan.into_iter().map(Leg::Do).chain(end).collect() }
        };
        let mut routes: Vec<_> =
            plans.into_iter().map(route).chain(self.route_by_word(quest)).collect();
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
                inquiry.is_overturned(judge).is_none().then(|| EngineLine::WhyForgotten.with([]))
            }
            None => Some(self.world.why_missing(inquiry.judge)),
        }
    }

    /// Beliefs drift, so routes are found afresh within every hour. The search may take a while.
    pub(super) fn next_rerouting(&self) -> Tick {
        self.world.tick().saturating_add(self.rules().clock.hours(ONE * 9 / 10))
    }

    /// Searches again if a route has stopped working, or it is time, until `work` reaches `most`.
    /// The error is how the quest ends.
    pub(super) fn reroute(
        &mut self,
        index: usize,
        most: Work,
        work: &mut Work,
    ) -> Result<(), (QuestState, Phrase)> {
        let quest = &self.quests[index];
        // Half way through a sequence, things are not as any route expects.
        if quest.hands().any(|who| self.is_mid_sequence(who)) {
            return Ok(());
        }
        let under_way = self.route_searches.iter().position(|search| search.quest == quest.id);
        let under_way = under_way.map(|at| self.route_searches.remove(at));
        let is_ready = quest.is_ready(&self.world);
        let is_broken = || quest.routes.iter().any(|route| !self.route_holds(quest, route));
        let is_due = quest.reroute_at <= self.world.tick() || is_ready != quest.was_ready;
        if !(is_due || under_way.is_some() || quest.is_in_doubt && !is_ready && is_broken()) {
            self.quests[index].is_in_doubt = false;
            return Ok(());
        }
        let no_way = || {
            let why = self.why_judge_is_deaf(quest).unwrap_or(EngineLine::WhyNoRoute.with([]));
            (QuestState::Impossible, why)
        };
        let (mut routes, mut reroute_at) = (Vec::new(), self.next_rerouting());
        if !is_ready {
            let is_fresh = under_way.is_none();
            let search = under_way.or_else(|| self.route_search(quest, 0, false, work));
            let mut search = search.ok_or_else(no_way)?;
            // The routes that it has stand in until there are new ones. With none, it cannot wait.
            let most = if quest.routes.is_empty() { Work::MAX } else { most };
            let Some(found) = self.search_routes(quest, &mut search, true, most, work) else {
                self.route_searches.push(search);
                return Ok(());
            };
            routes = self.routes_from(quest, found).ok_or_else(no_way)?;
            if !is_fresh && !routes.iter().all(|route| self.route_holds(quest, route)) {
                reroute_at = 0;
            }
        }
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
        if let Some(bound_action) =
            quest.routes.first().and_then(|route| quest.help_due(route)).cloned()
            && self.check_needs(&bound_action).is_ok()
        {
            self.set_to_help(bound_action);
        }
    }

    /// Has a character do its part in any route, now that the player has come to ask.
    pub(super) fn ask_for_help(&mut self, helper: EntityId, player: EntityId) {
        let theirs = self.quests.iter().filter(|quest| quest.player == player);
        let mut due =
            theirs.flat_map(|quest| quest.routes.iter().filter_map(|route| quest.help_due(route)));
        let Some(bound_action) = due.find(|bound_action| bound_action.actor() == helper).cloned()
        else {
            return;
        };
        match self.check_needs(&bound_action) {
            Ok(_) => self.set_to_help(bound_action),
            Err(_) => self.close_routes(&bound_action, helper),
        }
    }

    fn set_to_help(&mut self, bound_action: BoundAction) {
        let helper = bound_action.actor();
        let is_free = self.mind(helper).is_some_and(|mind| {
            mind.errand.is_none()
                && mind.intention.as_ref().is_none_or(|own| own.priority < HELPING)
                && !mind
                    .view(&self.world)
                    .avoids(bound_action.action, bound_action.target(self.rules()))
        });
        if is_free {
            self.drop_plan(helper);
            self.resume(helper, Some(Intention::new(None, [bound_action], HELPING)));
        }
    }
}

impl Quest {
    /// The player, and whoever has a step in a route.
    pub(super) fn hands(&self) -> impl Iterator<Item = EntityId> {
        self.routes
            .iter()
            .flat_map(Route::bound_actions)
            .map(BoundAction::actor)
            .chain([self.player])
    }

    fn help_due<'a>(&self, route: &'a Route) -> Option<&'a BoundAction> {
        let first = route.bound_actions().next().filter(|_| self.state == QuestState::Active);
        first.filter(|bound_action| bound_action.actor() != self.player)
    }
}
