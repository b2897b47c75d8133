//! The checker's last stage: tries each goal from the start of the story.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::mind::{Cause, Help, Mind, Prospect};
use crate::rules::{EntityId, GoalId, Id, Planner, Starts, TypeId};
use crate::sim::story::Story;
use crate::sim::thinking;
use crate::sim::thinking::Budget;
use crate::source::{Problem, Storyworld};
use crate::world::World;

/// How many of those who have a goal it is tried for, so that a big cast takes no longer.
const MOST_TRIED: usize = 8;
/// Bounds the actions that bear on all the goals tried, so that checking stays quick. One that is
/// searched among counts several times.
const MOST_ACTIONS: usize = 100_000;
const WEIGHT_OF_A_SEARCH: usize = 4;

pub fn warnings(story: &Story, budget: Budget, source: &Storyworld) -> Vec<Problem> {
    let rules = story.rules();
    let mut warnings = rules.warnings(source, Starts::AsDeclared);
    let places = warnings.iter().map(|it| (it.at.file.clone(), it.at.line, it.at.column));
    let earlier: FxHashMap<_, _> = places.zip(0..).collect();
    // Of two goals with one name, the later has replaced the earlier.
    let written = source.declarations.iter().filter(|element| element.is("goal"));
    let positions: FxHashMap<_, _> = written
        .filter_map(|goal| Some((rules.goals.find(goal.attribute("name")?)?, goal.at())))
        .collect();
    let cast = story.world.all(TypeId::CHARACTER).iter();
    let cast = cast.filter(|&&who| !story.world.is(who, TypeId::PLAYER));
    let cast: Vec<_> = cast.filter_map(|&who| story.minds.get(who)).collect();
    let help = Help::new(rules, &cast);
    let mut allowance = MOST_ACTIONS;
    for ((id, goal), holders) in rules.goals.iter().zip(samples(&story.world, &cast)) {
        // A quest leaves the work to a player.
        let Some(at) = positions.get(&id).filter(|_| goal.quests.is_empty()) else { continue };
        if allowance == 0 && !holders.is_empty() {
            let message = "the storyworld is so large that this goal and those after it were \
                not tried; `wagtongue sweep` shows any that get stuck";
            warnings.push(Problem::new(at.clone(), message));
            break;
        }
        let Some((who, cause)) = stall(story, budget, id, &holders, &help, &mut allowance) else {
            continue;
        };
        let (who, name, why) = (story.world.key(who), rules.goals.name(id), cause.text);
        match earlier.get(&(at.file.clone(), at.line, at.column)) {
            None => {
                let message = format!("`{who}` finds no plan for the goal `{name}`: {why}");
                warnings.push(Problem::new(at.clone(), message));
            }
            // That warning names only the last action on the way.
            Some(&index) if cause.depth > 1 => {
                warnings[index].message += &format!(". For `{who}`, {why}");
            }
            Some(_) => {}
        }
    }
    warnings
}

/// For each goal, a few of those who have it: first one of each sort, and then others.
fn samples<'a>(world: &World, cast: &[&'a Mind]) -> Vec<Vec<&'a Mind>> {
    let mut sorts = FxHashSet::default();
    let (first, others): (Vec<_>, Vec<_>) = cast.iter().copied().partition(|mind| {
        let sort = world.entity(mind.me()).map(|it| (&it.types, it.stereotype));
        sorts.insert((sort, mind.goals(), mind.actions()))
    });
    let mut samples = vec![Vec::new(); world.rules().goals.count()];
    for mind in first.into_iter().chain(others).filter(|mind| world.is_alive(mind.me())) {
        for goal in mind.goals() {
            let sample = &mut samples[goal.index()];
            sample.extend((sample.len() < MOST_TRIED).then_some(mind));
        }
    }
    samples
}

fn stall(
    story: &Story,
    budget: Budget,
    goal: GoalId,
    holders: &[&Mind],
    help: &Help,
    allowance: &mut usize,
) -> Option<(EntityId, Cause)> {
    let mut may_search = true;
    holders.iter().find_map(|&mind| {
        let size = story.rules().goals[goal].relevant.len() + mind.goals().len() / 16;
        *allowance = allowance.saturating_sub(size);
        let mut mind = mind.with_only(goal, true);
        let bound_goals = mind.bound_goals(story.world.public(), goal);
        let prospects = bound_goals
            .iter()
            .map(|bound_goal| mind.prospect(story.world.public(), bound_goal, help, may_search));
        match prospects.max()? {
            Prospect::Hopeless => {}
            // A search is dear, so only one is made on the off chance.
            Prospect::OnItsOwn => may_search = false,
            Prospect::Open => return None,
        }
        // A task may well begin, and fail only on the way.
        let is_task = mind.planner_for(story.rules(), goal) == Planner::Htn;
        *allowance = allowance.saturating_sub(WEIGHT_OF_A_SEARCH * size);
        if !is_task
            && thinking::think_through(&mut mind, &story.world, story.senses.noises, budget)
                .stuck
                .is_empty()
        {
            return None;
        }
        Some((mind.me(), mind.cause(story.world.public(), bound_goals.first()?)))
    })
}
