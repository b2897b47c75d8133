//! Work that belongs to a thing. It stays when a worker leaves, and several can share it.

use super::progress::advance_plan;
use crate::rules::{Duration, Fact, ONE, Tick, Value};
use crate::sim::notice::{Notice, StepOutcome};
use crate::sim::step::Step;
use crate::sim::story::Story;
use crate::world::{BoundAction, EventId, StepId, World};

/// Adds a tick's work to each thing, and has each worker's step end when its thing will be done.
pub fn advance_work(story: &mut Story) {
    let now = story.world.tick();
    let mut shifts: Vec<(Fact, StepId, Tick)> = Vec::new();
    for who in story.steps.at_work().collect::<Vec<_>>() {
        let Some(step) = story.steps.of(who).filter(|step| step.is_under_way()) else { continue };
        let Some(work) = step.bound_action.progress(&story.world.truth(who)) else { continue };
        let (alone, spent) =
            (ticks_alone(&story.world, &step.bound_action), now.saturating_sub(step.began));
        let [before, after] =
            [spent.saturating_sub(1), spent].map(|it| done_in(&story.world, work, it, alone));
        shifts.push((work, step.id, alone));
        let most = story.rules().properties[work.property].max;
        story.world.write(work, story.world.fact(work).saturating_add(after - before).min(most));
    }
    shifts.sort_unstable_by_key(|(work, id, _)| (*work, id.actor));
    for crew in shifts.chunk_by(|a, b| a.0 == b.0) {
        let (work, mean) =
            (crew[0].0, crew.iter().map(|it| it.2 / crew.len() as Tick).sum::<Tick>());
        let left = ticks_left(&story.world, work, mean.max(1)).div_ceil(crew.len() as Tick);
        for &(_, id, _) in crew {
            story
                .steps
                .get_mut(id)
                .into_iter()
                .for_each(|step| step.ends = now.saturating_add(left));
            story.steps.schedule(id);
        }
    }
    story.settle(None);
}

/// The ticks that all of the work would take one worker.
fn ticks_alone(world: &World, bound_action: &BoundAction) -> Tick {
    let (Duration::Seconds(seconds) | Duration::UntilHour(seconds)) =
        &world.rules().actions[bound_action.action].duration;
    let seconds = seconds.value(&world.truth(bound_action.actor()), &bound_action.slots);
    world.rules().clock.seconds(seconds).max(1)
}

/// How much one worker has added after some ticks. Differences of this lose nothing to rounding.
fn done_in(world: &World, work: Fact, ticks: Tick, alone: Tick) -> Value {
    let row = &world.rules().properties[work.property];
    let done = i128::from(row.max - row.min) * i128::from(ticks) / i128::from(alone);
    let done = Value::try_from(done).unwrap_or(Value::MAX);
    if row.whole { done - done % ONE } else { done }
}

/// How long one worker would take over what is left. On a thing that is gone, the step ends at once.
pub(super) fn ticks_left(world: &World, work: Fact, alone: Tick) -> Tick {
    if world.entity(work.subject).is_none() {
        return 0;
    }
    let row = &world.rules().properties[work.property];
    let [left, all] = [world.fact(work), row.min].map(|from| u128::from(row.max.abs_diff(from)));
    (u128::from(alone) * left).div_ceil(all).try_into().unwrap_or(Tick::MAX)
}

/// Sets finished work back to its start, for the next time. Gives the steps of the others who had a
/// hand in it, which are over.
pub(super) fn clear_work(story: &mut Story, done: &BoundAction) -> Vec<Step> {
    let work_of = |it: &BoundAction| it.progress(&story.world.truth(it.actor()));
    let Some(work) = work_of(done) else { return Vec::new() };
    let steps = story.steps.at_work().filter_map(|who| story.steps.of(who));
    let crew =
        steps.filter(|step| step.is_under_way() && work_of(&step.bound_action) == Some(work));
    let crew: Vec<_> = crew.map(|step| step.id).collect();
    story.world.write(work, story.rules().properties[work.property].min);
    let crew: Vec<_> =
        crew.into_iter().filter_map(|id| story.steps.take(&story.world, id)).collect();
    story
        .notices
        .extend(crew.iter().map(|it| Notice::StepEnded(it.clone(), StepOutcome::Succeeded)));
    crew
}

/// The effects came about once, for the one who finished. A plan that counted on them starts afresh.
pub(super) fn dismiss_crew(story: &mut Story, crew: Vec<Step>, event: EventId) {
    for step in crew.into_iter().filter(|step| step.is_planned) {
        let who = step.id.actor;
        match story.minds.intention(who).is_some_and(|it| it.plan.len() == 1) {
            true => advance_plan(story, &step.bound_action, event),
            false => story.drop_plan(who),
        }
    }
}
