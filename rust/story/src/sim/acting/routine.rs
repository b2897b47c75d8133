//! Keeping to a timetable, and letting go of a goal whose time is up.

use super::instant::carry_out;
use super::progress::giving_up;
use super::sequences::is_mid_sequence;
use crate::mind::Intention;
use crate::rules::{EngineLine, EntityId, Phrase, Row, Tick};
use crate::sim::story::Story;
use crate::world::{BoundAction, EventId};

/// The row whose own action this is.
fn row_for<'a>(story: &'a Story, bound_action: &BoundAction) -> Option<&'a Row> {
    let row = story.minds.get(bound_action.actor())?.row(story.world.public())?;
    (story.rules().goals[row.goal].action == Some(bound_action.action)).then_some(row)
}

/// Where a row has its action done.
pub(super) fn place_for(story: &Story, bound_action: &BoundAction) -> Option<EntityId> {
    let (who, row) = (bound_action.actor(), row_for(story, bound_action)?);
    let view = story.minds.get(who)?.view(story.world.public());
    row.place_for(who, &view).filter(|_| !bound_action.is_closing)
}

/// How long is left of the row that a planned action takes the whole of.
pub(super) fn ticks_left(story: &Story, bound_action: &BoundAction) -> Option<Tick> {
    let row = row_for(story, bound_action).filter(|row| row.is_one_step)?;
    Some(story.rules().clock.until(row.to, story.world.tick()))
}

/// Notes a shift that is more than half done, and has one count whose end the character has missed.
pub(super) fn keep_count_of_shift(story: &mut Story, who: EntityId) -> Option<()> {
    let (now, step) = (story.world.tick(), story.steps.of(who));
    if let Some(shift) = story.minds.get(who)?.shift() {
        let is_at_it =
            step.is_some_and(|it| it.bound_action == shift.bound_action && it.began < shift.ends);
        (shift.ends < now && !is_at_it).then_some(())?;
        let missed = shift.bound_action.clone();
        story.minds.get_mut(who)?.close_shift(&missed);
        return story.is_about(who).then(|| _ = carry_out(story, &missed));
    }
    let action = &step.filter(|step| step.follows_a_plan())?.bound_action;
    let (row, left) = (row_for(story, action)?, ticks_left(story, action)?);
    let is_late = 2 * left <= story.rules().clock.hours(row.length());
    let action = (is_late && !story.rules().actions[action.action].idle).then(|| action.clone())?;
    story.minds.get_mut(who).map(|mind| mind.note_shift(action, now + left))
}

/// Ends a goal whose time is up. Gives whether to think in mid-step, as a row and another goal compete.
pub(super) fn review(story: &mut Story, who: EntityId) -> bool {
    let (world, now) = (story.world.public(), story.world.tick());
    let Some(mind) = story.minds.get(who).filter(|_| !story.steps.is_stopped(who)) else {
        return false;
    };
    let step = story.steps.of(who).filter(|step| step.follows_a_plan());
    let is_over = mind.has_outlasted_goal(world);
    if is_mid_sequence(story, who) {
        return false;
    }
    match step.map(|step| (step.id, ticks_left(story, &step.bound_action).is_some())) {
        // A shift that is split by lunch is done once, at its end.
        Some((_, true)) if is_over && mind.is_taking_a_break(world) => story.drop_plan(who),
        // Leaving for the next row is how a row ends, so its action has been done.
        Some((id, true)) if is_over => {
            if let Some(step) = story.steps.get_mut(id) {
                (step.ends, step.is_claimed) = (now, false);
            }
            story.steps.schedule(id);
        }
        _ if is_over => let_go(story, who),
        _ if story.rules().timetables.is_empty() => {}
        Some(_) => return mind.has_better_to_do(world),
        // A nap would make it late.
        None if story.is_free(who)
            && mind.intention().is_none()
            && mind.has_better_to_do(world) =>
        {
            story.steps.agenda.wake(who, now)
        }
        None => {}
    }
    false
}

fn let_go(story: &mut Story, who: EntityId) {
    let Some(Intention { bound_goal: Some(goal), causes, .. }) = story.minds.intention(who) else {
        return;
    };
    let (label, why) =
        (goal.label(&story.world.truth(who)), EngineLine::WhyNoLongerWanted.with([]));
    let event = giving_up(who, goal.goal, label, Some(why.into())).because(causes.iter().copied());
    story.minds.get_mut(who).into_iter().for_each(|mind| mind.abandon_task());
    story.drop_plan(who);
    story.happen(event.quietly());
}

/// Says why a character leaves its timetable, if it is about to for what it has just decided on.
pub fn announce_break(story: &mut Story, who: EntityId, next: &Intention) -> Option<()> {
    story.minds.get(who)?.row(story.world.public())?;
    let better = match &next.bound_goal {
        Some(goal) if story.rules().row_of(goal.goal).is_some() => return None,
        Some(goal) => goal.label(&story.world.truth(who)),
        None => next.plan.front()?.label(&story.world.truth(who)),
    };
    announce_leaving(story, who, better, &next.causes)
}

/// The same for anything else that takes it away.
pub(super) fn announce_leaving(
    story: &mut Story,
    who: EntityId,
    better: Phrase,
    causes: &[EventId],
) -> Option<()> {
    let left = story.minds.get(who)?.bound_goal();
    let left = left.filter(|it| story.rules().row_of(it.goal).is_some())?;
    let why = EngineLine::WhyBetterWay.with([better.into()]);
    let event = giving_up(who, left.goal, left.label(&story.world.truth(who)), Some(why.into()));
    story.happen(event.because(causes.iter().copied()).quietly());
    Some(())
}
