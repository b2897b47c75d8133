//! The shape of a story: turns and endings.

use super::Simulation;
use crate::rules::{EndingId, EntityId, EventKind, Topic, TypeId};
use crate::world::Event;

impl Simulation {
    /// The ending that the story has reached. Once it has one, ticks do nothing.
    pub fn ending(&self) -> Option<EndingId> {
        self.ending
    }

    pub(super) fn check_endings(&mut self) {
        let truth = self.world.truth(EntityId::WORLD);
        let Some((id, ending)) =
            self.rules().endings.iter().find(|(_, ending)| ending.when.holds(&truth, &[]))
        else {
            return;
        };
        let mut causes = Vec::new();
        ending.when.each_fact(|fact| {
            causes.extend(self.last_changed.get(&fact.fact(&truth, &[])).copied())
        });
        causes.sort();
        causes.dedup();
        let event = Event::new(
            EventKind::Ended,
            Topic::Ending(id),
            [EntityId::NOBODY; 2],
            ending.says.fill(&truth, &[]),
        );
        self.ending = Some(id);
        for who in self.world.all(TypeId::CHARACTER).to_vec() {
            self.interrupt(who);
        }
        self.happen(event.because(causes));
    }

    /// In a storyworld of turns, each character in order plans afresh and takes one step.
    pub(super) fn pass_turn(&mut self) {
        let is_playing = self.people.get(self.turn).is_some_and(|person| {
            person.step.is_some() || person.queued || person.mind.is_lost_in_thought(&self.world)
        });
        if !self.rules().takes_turns || is_playing {
            return;
        }
        let cast = self.world.all(TypeId::CHARACTER);
        let (earlier, later) = cast.split_at(cast.partition_point(|&who| who <= self.turn));
        let Some(&next) = later.iter().chain(earlier).find(|&&who| self.is_free(who)) else {
            return;
        };
        self.turn = next;
        self.resume(next, None);
        self.rouse(next);
        self.look_around(next);
        self.queue_to_think(next, self.world.tick());
    }
}
