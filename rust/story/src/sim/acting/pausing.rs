//! Stopping a character: held, with its step cancelled, or paused, with its step kept.

use super::timing::closing_hour;
use super::walking;
use crate::rules::EntityId;
use crate::sim::arguments::character;
use crate::sim::notice::{Notice, Rejected};
use crate::sim::story::Story;

pub fn set_held(story: &mut Story, who: EntityId, held: bool) -> Result<(), Rejected> {
    character(story, who)?;
    match (story.steps.set_held(who, held), held) {
        (false, true) => story.interrupt(who),
        (true, false) if story.steps.of(who).is_none() => {
            story.steps.agenda.wake(who, story.world.tick())
        }
        _ => {}
    }
    Ok(())
}

pub fn set_paused(story: &mut Story, who: EntityId, paused: bool) -> Result<(), Rejected> {
    character(story, who)?;
    let was_paused = story.steps.set_paused(who, paused);
    match (story.steps.of(who).is_some(), paused) {
        (true, true) => _ = pause_step(story, who),
        (true, false) => _ = resume_step(story, who),
        (false, false) if was_paused => story.steps.agenda.wake(who, story.world.tick()),
        (false, _) => {}
    }
    story.settle(None);
    Ok(())
}

fn pause_step(story: &mut Story, who: EntityId) -> Option<()> {
    let id = story.steps.of(who).filter(|step| !step.is_paused())?.id;
    let step = story.steps.get_mut(id)?;
    step.paused_at = Some(story.world.tick());
    story.notices.push(Notice::StepPaused(step.clone()));
    story.steps.agenda.cancel(who);
    story.world.halt(who);
    Some(())
}

fn resume_step(story: &mut Story, who: EntityId) -> Option<()> {
    let (mut step, now) = (story.steps.of(who)?.clone(), story.world.tick());
    let paused_at = step.paused_at.take()?;
    let later = |tick: u64| tick.saturating_add(now.saturating_sub(paused_at));
    if let Some(site) = step.destination {
        // The walker may have been moved meanwhile.
        let is_over = !step.is_claimed && step.ends <= paused_at;
        let goal = step.crossing.map_or(site, |crossing| crossing.goal);
        step.chase.iter_mut().for_each(|chase| chase.begin_afresh(now));
        if is_over {
            story.world.set_out(who, site, step.chase.is_none().then_some(goal), 0);
            step.ends = now;
        } else {
            walking::set_out(story, &mut step, goal);
        }
    } else if closing_hour(&story.world, &step.bound_action).is_none() {
        step.ends = later(step.ends);
    }
    step.began = later(step.began).min(step.ends);
    step.awaiting = step.awaiting.map(|(other, deadline)| (other, later(deadline)));
    story.steps.put(step.clone());
    story.notices.push(Notice::StepResumed(step));
    Some(())
}
