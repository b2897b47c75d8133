//! Paces the story by playing beats. It changes facts and offers goals, and never touches a plan.

use std::sync::Arc;

use crate::mind::Given;
use crate::rules::{
    Argument, BeatId, EngineLine, EntityId, EventKind, Pacing, Slots, StoryBeat, Topic, TypeId,
    Value,
};
use crate::sim::population;
use crate::sim::story::Story;
use crate::world::{Changes, Event, EventId, outcome};

/// The slots before a beat's roles.
const START: [Value; 1] = [EntityId::WORLD.value()];

pub fn run(story: &mut Story) {
    let now = story.world.tick();
    if story.rules().pacing.as_ref().is_none_or(|it| !now.is_multiple_of(it.period)) {
        return;
    }
    let rules = Arc::clone(story.rules());
    let Some(pacing) = &rules.pacing else { return };
    let truth = story.world.truth(EntityId::WORLD);
    let [tension, target] = [&pacing.tension, &pacing.target].map(|it| it.value(&truth, &[]));
    let miss = |by: Value| target.saturating_sub(tension).saturating_sub(by).saturating_abs();
    let mut beats: Vec<_> =
        rules.beats.iter().filter(|(_, it)| miss(it.raises) <= miss(0)).collect();
    beats.sort_by_key(|(_, it)| miss(it.raises));
    let chosen = beats.into_iter().find_map(|(id, beat)| Some((id, beat, ready(story, id, beat)?)));
    if let Some((id, beat, (cast, changes))) = chosen {
        let decision = announce(story, pacing, (id, beat), &cast, [tension, target]);
        play(story, (id, beat), &cast, &changes, decision);
    }
}

/// The first cast with which a beat can be played now, and what it would change.
fn ready(story: &Story, id: BeatId, beat: &StoryBeat) -> Option<(Slots, Changes)> {
    let (world, truth) = (&story.world, story.world.truth(EntityId::WORLD));
    let has_rested =
        |last| beat.again.is_some_and(|again| world.tick().saturating_sub(last) >= again);
    story.beats.last_played(id).is_none_or(has_rested).then_some(())?;
    beat.when.iter().all(|it| it.holds(&truth, &START)).then_some(())?;
    world.casts(&truth, &beat.roles, &START).into_iter().find_map(|cast| {
        let changes = outcome(&beat.effects, &truth, &cast).imposed(world).ok()?;
        Some((cast, changes))
    })
}

fn parties(cast: &Slots) -> [EntityId; 2] {
    [1, 2].map(|slot| cast.get(slot).copied().map(EntityId::from_value).unwrap_or_default())
}

fn announce(
    story: &mut Story,
    pacing: &Pacing,
    (id, beat): (BeatId, &StoryBeat),
    cast: &Slots,
    figures: [Value; 2],
) -> EventId {
    let (truth, mut causes) = (story.world.truth(EntityId::WORLD), Vec::new());
    for expr in beat.when.iter().chain([&pacing.tension]) {
        expr.each_fact(|fact| causes.extend(story.history.last_change_to(fact.fact(&truth, cast))));
    }
    causes.sort_unstable();
    causes.dedup();
    let [tension, target] = figures.map(Argument::Number);
    let phrase = EngineLine::Directed.with([beat.label.fill(&truth, cast).into(), tension, target]);
    let event = Event::new(EventKind::Directed, Topic::Beat(id), [EntityId::NOBODY; 2], phrase);
    story.happen(event.because(causes).quietly())
}

fn play(
    story: &mut Story,
    (id, beat): (BeatId, &StoryBeat),
    cast: &Slots,
    changes: &Changes,
    decision: EventId,
) {
    let truth = story.world.truth(EntityId::WORLD);
    let mut phrase = beat.says.as_ref().unwrap_or(&beat.label).fill(&truth, cast);
    let gifts: Vec<_> =
        beat.gives.iter().map(|(goal, to)| (*goal, to.entity(&truth, cast))).collect();
    story.world.commit(changes);
    let made = population::create_pending(story);
    phrase.rename(&made);
    let event = Event::new(EventKind::Happened, Topic::Beat(id), parties(cast), phrase);
    let event = story.happen(Event { quiet: beat.says.is_none(), ..event.because([decision]) });
    story.beats.note_played(id, story.world.tick());
    for (goal, who) in gifts {
        let who = made.iter().find(|(unborn, _)| *unborn == who).map_or(who, |(_, made)| *made);
        let is_shared =
            |name: &str| story.rules().goals[goal].roles.iter().any(|it| it.name == name);
        let shared = beat.roles.iter().filter(|role| is_shared(&role.name));
        let roles =
            shared.map(|it| (it.name.clone(), EntityId::from_value(cast[it.slot]))).collect();
        if let Some(mind) =
            story.minds.get_mut(who).filter(|_| !story.world.is(who, TypeId::PLAYER))
        {
            mind.give(Given { goal, roles, is_from_pattern: false });
            story.beats.note_gift(who, goal, event);
            story.rouse(who);
        }
    }
    population::meet_fates(story);
}
