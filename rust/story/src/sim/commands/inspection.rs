//! Questions that change nothing.

use crate::mind::{Explanation, Intention};
use crate::rules::{EndingId, EntityId, Tick, Value};
use crate::sim::history::Statistics;
use crate::sim::inspection::{ComparedBelief, Hop, Link, Reserved, Trial};
use crate::sim::notice::Rejected;
use crate::sim::{Simulation, inspection};
use crate::source::{Problem, Storyworld};
use crate::world::{Claim, Event, EventId};

impl Simulation {
    /// A character's goal, plan and beliefs, and why it passes over its other goals and actions.
    pub fn explanation(&self, who: EntityId) -> Option<Explanation> {
        self.story.minds.get(who).map(|mind| mind.explain(self.story.world.public()))
    }

    /// The same in words.
    pub fn explain(&self, who: EntityId) -> Option<String> {
        self.explanation(who).map(|explanation| explanation.to_string())
    }

    /// An event and its causes, each event once, to a greatest depth. With a `knower`, it holds
    /// only what that character knows, as it knows it.
    pub fn why(
        &self,
        id: EventId,
        knower: Option<EntityId>,
        most_depth: usize,
    ) -> Result<Vec<Link>, Rejected> {
        inspection::why(&self.story, id, knower, most_depth)
    }

    /// What a character would set out to do if it were free now. Nothing is changed.
    pub fn preview(&self, who: EntityId) -> Option<Intention> {
        inspection::afterthought(&self.story, self.budget(), who)?.choice
    }

    /// The searches and nodes that it would cost a character to decide afresh. Nothing is changed.
    pub fn cost_of_deciding(&self, who: EntityId) -> Option<(u64, u64)> {
        inspection::afterthought(&self.story, self.budget(), who)
            .map(|thought| (thought.searches, thought.nodes))
    }

    /// Has a character plan for a goal, wanted or not. With an `hour`, the clock is put on to it
    /// and nothing else moves. The simulation itself is left as it is.
    pub fn trial(&self, who: EntityId, goal: &str, hour: Option<Value>) -> Result<Trial, Rejected> {
        inspection::trial(&self.story, self.budget(), who, goal, hour)
    }

    /// [`crate::Rules::warnings`], and the goals for which one of the cast has no plan and nothing
    /// can come to help. Ask it of a story that has its cast and has not begun.
    pub fn warnings(&self, source: &Storyworld) -> Vec<Problem> {
        inspection::warnings(&self.story, self.budget(), source)
    }

    /// The stories that a character believes, newest first, and then the facts that it has learnt
    /// or misperceives.
    pub fn beliefs_beside_truth(&self, who: EntityId) -> Vec<ComparedBelief> {
        inspection::beliefs_beside_truth(&self.story, who)
    }

    /// The events that some characters have accounts of, newest first: the earliest account of each
    /// that is still held, and how many of them hold any.
    pub fn rumours_among(&self, holders: &[EntityId]) -> Vec<(&Claim, usize)> {
        inspection::rumours_among(&self.story, holders)
    }

    /// Every account of an event that anyone holds, as a tree of who told whom. One whose teller
    /// has forgotten it starts a tree of its own.
    pub fn rumour_path(&self, about: EventId) -> Vec<Hop<'_>> {
        inspection::rumour_path(&self.story, about)
    }

    /// What each character's plan keeps from others, in order of holder.
    pub fn reservations(&self) -> Vec<Reserved> {
        inspection::reservations(&self.story.world)
    }

    /// How open a character is to a player, if the storyworld has a `<mood>`.
    pub fn mood(&self, who: EntityId, player: EntityId) -> Option<Value> {
        let view = self.story.minds.get(who)?.view(self.story.world.public());
        Some(self.story.rules().mood.as_ref()?.value(&view, &[who.value(), player.value()]))
    }

    /// The latest thousand or so events, oldest first.
    pub fn recent_events(&self) -> impl DoubleEndedIterator<Item = &Event> {
        self.story.history.chronicle.recent()
    }

    /// Every event that is still kept, oldest first: the latest, and those that something rests on.
    pub fn kept_events(&self) -> impl DoubleEndedIterator<Item = Event> {
        self.story.history.chronicle.kept()
    }

    /// If a journal is kept, the tick at which it was begun, and its events, oldest first.
    pub fn journal(&self) -> Option<(Tick, Vec<Event>)> {
        self.story.history.chronicle.journal()
    }

    /// The arcs and deaths since a tick that matter most, in the order that they happened.
    pub fn summary(&self, since: Tick, most: usize) -> Vec<Event> {
        self.story.history.summary(self.story.rules(), since, most)
    }

    /// The ending that the story has reached. Once it has one, ticks do nothing.
    pub fn ending(&self) -> Option<EndingId> {
        self.story.ending
    }

    /// How much planning has been done.
    pub fn statistics(&self) -> Statistics {
        self.story.history.statistics
    }

    /// How many characters are waiting for their turn to think, or to be woken for it.
    pub fn waiting_to_think(&self) -> usize {
        self.thinking.waiting(&self.story)
    }

    /// How many times an entity has been tried in a pattern's role.
    pub fn pattern_tries(&self) -> u64 {
        self.story.unmatched.tries()
    }
}
