//! Confronting, showing and unmasking, and what a notebook lists.

use crate::mind::{Memory, Mind};
use crate::rules::{EntityId, Phrase, Tick, Value};
use crate::sim::arguments::living;
use crate::sim::notice::Rejected;
use crate::sim::{Simulation, conversation, knowledge};
use crate::world::{Claim, Event, EventId};

impl Simulation {
    /// Has `asker` put to `who` whatever contradicts its accounts, or its account of one event. Gives
    /// the answers: the same again, a new lie or a confession. With nothing against it there are none.
    pub fn confront(
        &mut self,
        who: EntityId,
        asker: EntityId,
        about: Option<EventId>,
    ) -> Result<Vec<(Phrase, Option<Claim>)>, Rejected> {
        conversation::confront(&mut self.story, who, asker, about)
    }

    /// Has a character show a thing to another, or examine it if it is the viewer itself. Gives what
    /// its traces tell. A place is searched, with the objects and bodies in it.
    pub fn show(
        &mut self,
        who: EntityId,
        viewer: EntityId,
        thing: EntityId,
    ) -> Result<Vec<Claim>, Rejected> {
        conversation::show(&mut self.story, who, viewer, thing)
    }

    /// What a character is disguised as.
    pub fn guise_of(&self, who: EntityId) -> Option<EntityId> {
        knowledge::guise_of(&self.story.world, who)
    }

    /// Has all who can see a character learn who is behind its guise. Returns whether it has one.
    pub fn unmask(&mut self, who: EntityId) -> Result<bool, Rejected> {
        living(&self.story, who)?;
        let guise = self.guise_of(who);
        Ok(guise.map(|guise| conversation::unmask(&mut self.story, who, guise, None)).is_some())
    }

    /// Each pair of accounts that a character holds, and that cannot both be true.
    pub fn contradictions(&self, who: EntityId) -> Vec<[&Memory; 2]> {
        let pairs = |mind| Mind::accounts(mind).contradictions(self.story.world.public());
        self.story.minds.get(who).map(pairs).unwrap_or_default()
    }

    /// The events in which a character drew the conclusions that it still holds, in order.
    pub fn conclusions(&self, who: EntityId) -> Vec<Event> {
        let standing = self.story.conclusions.of(who).iter();
        standing.filter_map(|it| self.story.history.chronicle.get(it.event)).collect()
    }

    /// Whether a character goes along with an account that it holds.
    pub fn accepts(&self, who: EntityId, memory: &Memory) -> bool {
        self.story.minds.get(who).is_some_and(|mind| mind.accounts().accepts(memory))
    }

    /// The account that a character believes of the latest event of some news or tag.
    pub fn latest_known(&self, who: EntityId, news: &str) -> Result<Option<Claim>, Rejected> {
        let known = &self.rules().knowledge.news;
        Ok(conversation::latest_known(&self.story, who, &known[known.lookup("news", news)?]))
    }

    /// The stretch between two hours of the day that began most lately. One that has not yet come
    /// round begins with the story.
    pub fn last_time_between(&self, hours: [Value; 2]) -> [Tick; 2] {
        let (clock, now) = (self.rules().clock, self.story.world.tick());
        let ago = (clock.ticks_per_day - clock.until(hours[0], now)) % clock.ticks_per_day;
        let length = clock.until(hours[1], now + clock.ticks_per_day - ago);
        [now.saturating_sub(ago), (now + length).saturating_sub(ago)]
    }
}
