//! What to say of the events that belong to no matter, which in some storyworlds is all of them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::annals::{Annals, NOTABLE, importance, job_of};
use super::beat::{Beat, Lead, Passage, aim_of, morals};
use super::phrases::{can_be_led, can_lead, holds};
use super::scenes::Plot;
use crate::rules::{EngineLine, EventKind, ONE, Phrase, Topic, Value};
use crate::world::Event;

/// The weight of something that happened only once.
pub(super) const UNIQUE: Value = 5 * ONE / 2;
/// What weighs this much is told if there is room. Anything less is routine.
pub(super) const UNUSUAL: Value = ONE;
/// Something that is done this often is a habit.
const HABIT: usize = 5;
/// How many of one character's first steps and last steps are told, on the way to an ending.
const STEPS: usize = 2;

pub(super) fn passages(annals: &Annals, plot: &Plot, has_ended: bool) -> Vec<Passage> {
    let mut by_doer = FxHashMap::<_, Vec<&Event>>::default();
    let sort = |event: &Event| (event.kind.name(), event.topic, event.actor);
    plot.incidents.iter().for_each(|event| by_doer.entry(sort(event)).or_default().push(event));
    let (mut times, mut passages) = (FxHashMap::<_, Value>::default(), Vec::new());
    let mut said = FxHashSet::default();
    for event in &plot.incidents {
        let in_arcs = plot
            .arcs_of(event)
            .filter(|arc| !annals.is_routine(event) || arc.causes.last() == Some(&event.id));
        let in_arcs = in_arcs.map(|arc| importance(annals, arc)).max();
        let Some(weight) = in_arcs.max(weight_of(annals, event)) else { continue };
        let (is_routine, alike) = (weight < UNUSUAL, &by_doer[&sort(event)]);
        let place = alike.partition_point(|it| it.id < event.id);
        let stands_for_the_rest =
            place == 0 || (has_ended && place.min(alike.len() - 1 - place) < STEPS);
        let plainly = || annals.world.sentence(&Phrase { saying: 1, ..event.phrase.clone() });
        if (is_routine && !stands_for_the_rest) || (!said.insert(plainly()) && weight < NOTABLE) {
            continue;
        }
        let repeats =
            || alike.iter().filter(|it| it.phrase.arguments == event.phrase.arguments).count();
        let beat = match is_routine && !has_ended && repeats() >= HABIT {
            true => Beat::remark(event.phrase.clone(), &[event]).led_by(Some(Lead::Often)),
            false => Beat::of(event),
        };
        // Each repeat counts for less, so that every sort of thing has a turn.
        let before = times.entry((event.kind.name(), event.topic)).or_default();
        let weight = weight - (weight / 16).saturating_mul(*before).min(weight / 2);
        *before += 1;
        passages.push(Passage {
            beats: [beat].into_iter().chain(morals(annals, plot, event)).collect(),
            weight,
            first: event.id,
            matter: None,
            arcs: plot.arcs_ended_by(event).map(|arc| arc.id).collect(),
        });
    }
    passages
}

/// Nothing for an event that is never told.
fn weight_of(annals: &Annals, event: &Event) -> Option<Value> {
    use EventKind::*;
    let is_routine = annals.is_routine(event);
    // One who is followed is shown no arcs, but what can end one is still worth telling.
    let ends_an_arc = || {
        let mut last = annals.world.rules().arcs.iter().filter_map(|(_, arc)| arc.beats.last());
        last.any(|beat| beat.on == event.kind && beat.to.contains(&event.topic))
    };
    let sends_for_news =
        || job_of(event).is_some_and(|job| annals.world.rules().may_be_news(Did, job));
    let is_built_in = matches!(event.topic, Topic::Action(id) if id.is_built_in());
    let is_unasked = matches!(event.topic, Topic::Action(id) if annals.world.rules().actions[id].consent.is_none());
    Some(match event.kind {
        Did if annals.follower.is_some() && sends_for_news() => 5 * ONE,
        _ if is_built_in => ONE / 4,
        Ended => 100 * ONE,
        Died => 15 * ONE,
        Advised | Deduced | Intervened | Lied | QuestCompleted | QuestFailed => 4 * ONE,
        Failed if holds(&event.phrase, EngineLine::WhyUnmet) => return None,
        Did if !is_routine && annals.follower.is_some() && ends_an_arc() => 4 * ONE,
        Did if !is_routine && annals.follower == Some(event.target) && is_unasked => 13 * ONE / 4,
        Did | Happened | Talked if is_routine => ONE / 2,
        Did | Happened if annals.count(event) == 1 => UNIQUE,
        Did | Happened | Told | QuestAccepted => 2 * ONE,
        Refused | Failed | Balked if is_routine => ONE / 4,
        Decided | Achieved | Stuck | QuestOffered | Heard | Spotted | LostSight => return None,
        _ => 3 * ONE / 2,
    })
}

/// Names each goal at the first of the told incidents that served it.
pub(super) fn add_aims(annals: &Annals, passages: &mut [Passage]) {
    let mut told = FxHashSet::default();
    for passage in passages.iter_mut().filter(|passage| passage.matter.is_none()) {
        let Some(event) = annals.get(passage.first) else { continue };
        let Some((decision, aim)) = annals.decision(event).zip(aim_of(annals, event)) else {
            continue;
        };
        if !told.insert(decision.topic) {
            continue;
        }
        let beat = &mut passage.beats[0];
        let rules = annals.world.rules();
        let has_room = beat.lead.is_none()
            && can_be_led(rules, &beat.what)
            && can_lead(rules, &aim, &beat.what, event.actor);
        if event.kind == EventKind::Did && decision.actor == event.actor && has_room {
            beat.lead = Some(Lead::Wanting(aim));
        } else {
            let what = EngineLine::StoryWanted.with([decision.actor.into(), aim.into()]);
            passage.beats.insert(0, Beat::remark(what, &[decision]));
        }
    }
}
