//! What there is to say, before it is put into words.

use super::annals::{Annals, importance};
use super::phrases::last_clause;
use super::scenes::Plot;
use crate::rules::{EngineLine, EntityId, EventKind, ONE, Phrase, Tick, Topic, Value};
use crate::world::{Event, EventId};

/// A lesser arc is not summed up in a sentence of its own, since its events have just been told.
const WORTH_A_SENTENCE: Value = 5 * ONE;

/// One sentence to be.
#[derive(Clone)]
pub(super) struct Beat {
    pub what: Phrase,
    pub lead: Option<Lead>,
    /// When it happened. A remark on the beat before has no time of its own.
    pub tick: Option<Tick>,
    /// The events that it rests on.
    pub events: Vec<EventId>,
    /// For a beat that may be left out, what sort it is. Each sort is told only now and then.
    pub detail: Option<Topic>,
}

/// What a sentence may open with, to say why or how.
#[derive(Clone)]
pub(super) enum Lead {
    Wanting(Phrase),
    /// The teller.
    OnWord(EntityId),
    Often,
}

/// Some beats that are told together or not at all.
pub(super) struct Passage {
    pub beats: Vec<Beat>,
    pub weight: Value,
    /// The first of its events, which gives its place in the story.
    pub first: EventId,
    /// Nothing for an incident.
    pub matter: Option<usize>,
    /// The arcs that end in it.
    pub arcs: Vec<EventId>,
}

impl Beat {
    pub fn of(event: &Event) -> Self {
        Self::saying(event.phrase.clone(), &[event])
    }

    pub fn saying(what: Phrase, events: &[&Event]) -> Self {
        let (tick, events) = (events.first().map(|it| it.tick), events.iter().map(|it| it.id));
        Self { what, lead: None, tick, events: events.collect(), detail: None }
    }

    pub fn remark(what: Phrase, events: &[&Event]) -> Self {
        Self { tick: None, ..Self::saying(what, events) }
    }

    pub fn led_by(self, lead: Option<Lead>) -> Self {
        Self { lead, ..self }
    }
}

impl Lead {
    pub fn before(&self, what: Phrase) -> Phrase {
        let what = what.into();
        match self.clone() {
            Self::Wanting(goal) => EngineLine::StoryWanting.with([goal.into(), what]),
            Self::OnWord(teller) => EngineLine::StoryOnWord.with([teller.into(), what]),
            Self::Often => EngineLine::StoryOften.with([what]),
        }
    }
}

/// What an action was for, unless the goal is no more than the action itself.
pub(super) fn aim_of(annals: &Annals, event: &Event) -> Option<Phrase> {
    let (decision, rules) = (annals.decision(event)?, annals.world.rules());
    let (Topic::Goal(goal), aim) = (decision.topic, last_clause(&decision.phrase)?) else {
        return None;
    };
    // "Wanting to storm off, Juno stormed off" says nothing.
    let (words, deed) = (annals.world.words(&aim), annals.world.words(&event.phrase));
    let is_echoed =
        words.split(' ').next().is_some_and(|verb| verb.len() > 3 && deed.contains(verb));
    let is_the_deed = event.bound_action.as_ref().is_some_and(|deed| {
        rules.goals.name(goal) == rules.actions.name(deed.action)
            || annals.world.words(&deed.label(&annals.world.truth(event.actor))) == words
    });
    (!is_echoed && !is_the_deed).then_some(aim)
}

/// The storyworld's own words for the arcs that an event ends.
pub(super) fn morals(annals: &Annals, plot: &Plot, event: &Event) -> Vec<Beat> {
    let has_words = |arc: &&Event| {
        matches!(arc.topic, Topic::Arc(id) if annals.world.rules().arcs[id].has_words)
            && importance(annals, arc) >= WORTH_A_SENTENCE
    };
    let arcs = plot.arcs_ended_by(event).filter(has_words);
    arcs.map(|arc| Beat::remark(arc.phrase.clone(), &[arc])).collect()
}

/// Whether an event is one character telling another something.
pub(super) fn is_telling(event: &Event) -> bool {
    matches!(event.kind, EventKind::Told | EventKind::Lied)
}
