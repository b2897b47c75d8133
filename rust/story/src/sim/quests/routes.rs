//! Finds the ways to do a quest, and keeps them true to what is known.

use std::cmp::Reverse;

use wagtongue_plan::Work;

use super::records::Quests;
use crate::mind::{QuestRemainder, QuestTask, WIDENING, WIDEST};
use crate::quest::{Found, Leg, MOST_LEGS, Quest, QuestState, Route, RouteSearch};
use crate::rules::{ActionId, EngineLine, Kind, ONE, Phrase, Tick, TypeId, Value, View};
use crate::sim::acting;
use crate::sim::notice::Notice;
use crate::sim::story::Story;
use crate::world::{BoundAction, World};

/// How many of those around are weighed as helpers at first.
const MOST_HELPERS: usize = 8;

pub fn route_holds(story: &Story, quest: &Quest, route: &Route) -> bool {
    let bound_actions: Vec<_> =
        route.bound_actions().filter(|it| it.action != ActionId::HAND_OVER).collect();
    match route.legs.last() {
        Some(Leg::Tell(..)) => route.legs.iter().all(|leg| {
            leg.destination(&story.world, quest.player).is_some_and(|who| story.world.is_alive(who))
        }),
        _ => quest_task(story, quest, 0, |mut quest_task, _| {
            quest_task.is_patient = bound_actions.is_empty() && is_up_to_the_game(story, quest);
            quest_task.would_work(&bound_actions, bound_actions.len() < MOST_LEGS)
        })
        .unwrap_or(false),
    }
}

/// `look` is also told whether there are more helpers than were weighed.
fn quest_task<T>(
    story: &Story,
    quest: &Quest,
    width: u8,
    look: impl FnOnce(QuestTask, bool) -> T,
) -> Option<T> {
    let (world, rule) = (&story.world, &story.rules().quests[quest.rule]);
    let mut helpers = world.neighbours(quest.giver, TypeId::CHARACTER);
    helpers.retain(|&who| {
        world.is_alive(who) && !world.is(who, TypeId::PLAYER) && !world.is_off_limits(who)
    });
    let from_giver = |who| world.usual_point(who).distance(world.usual_point(quest.giver));
    helpers.sort_by_key(|&who| (!quest.slots.contains(&who.value()), from_giver(who), who));
    let (most, count) = (MOST_HELPERS * WIDENING.pow(width.min(WIDEST).into()), helpers.len());
    let helpers = helpers.into_iter().take(most).filter_map(|who| story.minds.get(who));
    let remainder = QuestRemainder {
        rule,
        slots: &quest.slots,
        is_accepted: quest.state != QuestState::Offered,
        to_do: rule.action.filter(|_| !quest.is_action_done),
        hands: [story.minds.get(quest.player)?].into_iter().chain(helpers).collect(),
        is_closed: &|bound_action| quest.has_closed(bound_action),
    };
    let mut quest_task = QuestTask::new(world.public(), story.minds.get(quest.giver)?, remainder);
    quest_task.width = width;
    Some(look(quest_task, count > most))
}

/// The ways to do a quest that is about to be offered, the most suitable first. Whoever asks
/// needs them at once.
pub(super) fn first_routes(story: &Story, quest: &Quest) -> Vec<Route> {
    let mut work = 0;
    let search = route_search(story, quest, 0, false, &mut work);
    let may_wait = is_up_to_the_game(story, quest);
    let found = search
        .and_then(|mut it| search_routes(story, quest, &mut it, may_wait, Work::MAX, &mut work));
    found.and_then(|found| routes_from(story, quest, found)).unwrap_or_default()
}

/// Whether it may be done in ways that no route shows: it has objectives of its own, or turns on
/// an amount that the game sets, such as of fish that the player catches.
fn is_up_to_the_game(story: &Story, quest: &Quest) -> bool {
    let (rules, rule) = (story.rules(), &story.rules().quests[quest.rule]);
    let mut read = rule.reads.iter().map(|&property| &rules.properties[property]);
    !rule.objectives.is_empty() || read.any(|row| row.external && row.kind == Kind::Number)
}

/// The route by asking and telling, if the quest has one.
fn route_by_word(story: &Story, quest: &Quest) -> Option<Route> {
    let inquiry = quest.inquiry.as_ref().filter(|_| why_judge_is_deaf(story, quest).is_none())?;
    let player = story.minds.get(quest.player)?;
    quest_task(story, quest, 0, |quest_task, _| {
        inquiry.route(quest, &story.world, player, &quest_task.view())
    })?
}

fn route_search(
    story: &Story,
    quest: &Quest,
    width: u8,
    is_patient: bool,
    work: &mut Work,
) -> Option<RouteSearch> {
    let (rules, has_word) = (story.rules(), route_by_word(story, quest).is_some());
    let has_needs = rules.quests[quest.rule].needs.is_some();
    let most = if has_needs { rules.quest_limits.routes - usize::from(has_word) } else { 0 };
    quest_task(story, quest, width, |mut quest_task, has_more_helpers| {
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
    story: &Story,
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
            .and_then(|(width, is_patient)| route_search(story, quest, width, is_patient, work))
        {
            Some(next) => *search = next,
            None => return Some(found),
        }
    }
}

/// The ways to do a quest, the most suitable first, or nothing if there is proved to be none.
fn routes_from(
    story: &Story,
    quest: &Quest,
    Found { plans, gave_up }: Found,
) -> Option<Vec<Route>> {
    let (rules, rule) = (story.rules(), &story.rules().quests[quest.rule]);
    let report = || Leg::Do(quest.reporting_back());
    let hands_over = (!rule.effects.is_empty() && quest.receiver != quest.player).then(report);
    let route = |plan: Vec<BoundAction>| {
        let end = hands_over.clone().filter(|_| plan.len() < MOST_LEGS);
        Route { legs: plan.into_iter().map(Leg::Do).chain(end).collect() }
    };
    let mut routes: Vec<_> =
        plans.into_iter().map(route).chain(route_by_word(story, quest)).collect();
    let model = story.quest_log.habits_of(quest.player);
    let rank = |(index, route): &(usize, &Route)| {
        let is_begun = quest.routes.first().is_some_and(|followed| route.continues(followed));
        let luck =
            story.world.truth(quest.player).whim((quest.id.0 << 8) as Value + *index as Value);
        (is_begun, model.fit(rules, quest.player, route), Reverse(luck))
    };
    if let Some((best, _)) = routes.iter().enumerate().max_by_key(rank) {
        routes[..=best].rotate_right(1);
    }
    (gave_up || !routes.is_empty()).then_some(routes)
}

/// Why no word could settle a quest's story any more, if none could.
fn why_judge_is_deaf(story: &Story, quest: &Quest) -> Option<Phrase> {
    let inquiry = quest.inquiry.as_ref()?;
    match story.minds.get(inquiry.judge).filter(|_| story.world.is_alive(inquiry.judge)) {
        Some(judge) => {
            inquiry.is_overturned(judge).is_none().then(|| EngineLine::WhyForgotten.with([]))
        }
        None => Some(story.world.why_missing(inquiry.judge)),
    }
}

/// Beliefs drift, so routes are found afresh within every hour. The search may take a while.
pub(super) fn next_rerouting(world: &World) -> Tick {
    world.tick().saturating_add(world.rules().clock.hours(ONE * 9 / 10))
}

/// Searches again if a route has stopped working, or it is time, until `work` reaches `most`.
/// The error is how the quest ends.
pub(super) fn reroute(
    story: &mut Story,
    quests: &mut Quests,
    index: usize,
    most: Work,
    work: &mut Work,
) -> Result<(), (QuestState, Phrase)> {
    let quest = &story.quest_log.open()[index];
    // Half way through a sequence, things are not as any route expects.
    if quest.hands().any(|who| acting::is_mid_sequence(story, who)) {
        return Ok(());
    }
    let under_way = quests.route_searches.iter().position(|search| search.quest == quest.id);
    let under_way = under_way.map(|at| quests.route_searches.remove(at));
    let is_ready = quest.is_ready(&story.world);
    let is_broken = || quest.routes.iter().any(|route| !route_holds(story, quest, route));
    let is_due = quest.reroute_at <= story.world.tick() || is_ready != quest.was_ready;
    if !(is_due || under_way.is_some() || quest.is_in_doubt && !is_ready && is_broken()) {
        story.quest_log.open_mut()[index].is_in_doubt = false;
        return Ok(());
    }
    let no_way = || {
        let why = why_judge_is_deaf(story, quest).unwrap_or(EngineLine::WhyNoRoute.with([]));
        (QuestState::Impossible, why)
    };
    let (mut routes, mut reroute_at) = (Vec::new(), next_rerouting(&story.world));
    if !is_ready {
        let is_fresh = under_way.is_none();
        let search = under_way.or_else(|| route_search(story, quest, 0, false, work));
        let mut search = search.ok_or_else(no_way)?;
        // The routes that it has stand in until there are new ones. With none, it cannot wait.
        let most = if quest.routes.is_empty() { Work::MAX } else { most };
        let Some(found) = search_routes(story, quest, &mut search, true, most, work) else {
            quests.route_searches.push(search);
            return Ok(());
        };
        routes = routes_from(story, quest, found).ok_or_else(no_way)?;
        if !is_fresh && !routes.iter().all(|route| route_holds(story, quest, route)) {
            reroute_at = 0;
        }
    }
    let quest = &mut story.quest_log.open_mut()[index];
    let has_changed = (&quest.routes, quest.was_ready) != (&routes, is_ready);
    (quest.routes, quest.was_ready, quest.reroute_at, quest.is_in_doubt) =
        (routes, is_ready, reroute_at, false);
    story.notices.extend(has_changed.then(|| Notice::Rerouted(Box::new(quest.clone()))));
    Ok(())
}
