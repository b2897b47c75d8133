//! Zones and passages, and what senses report.

use crate::rules::{EntityId, ONE, Passage, Point, Topic, Value, Zone};
use crate::sim::Simulation;
use crate::sim::arguments::character;
use crate::sim::knowledge::{self, Sound};
use crate::sim::notice::Rejected;
use crate::sim::story::Story;

/// The most that ears can multiply the distance that a sound carries.
const KEENEST: Value = 100 * ONE;

impl Simulation {
    /// Makes a zone's name known, so that it can be read back and is saved.
    pub fn name_zone(&mut self, name: &str) -> Result<Zone, Rejected> {
        Ok(self.story.world.name_zone(name)?)
    }

    /// Makes an object a passage, or changes what is given of one.
    pub fn lay_passage(&mut self, object: EntityId, passage: &Passage) -> Result<(), Rejected> {
        Ok(self.story.world.lay_passage(object, passage)?)
    }

    /// Whether a character can see someone or something now, given all that the game has reported.
    pub fn can_see(&self, who: EntityId, other: EntityId) -> bool {
        self.story.senses.can_see(&self.story.world, who, other)
    }

    /// Says which characters and objects one character sees, in place of all within its `sight`.
    /// It holds until it is changed. With nothing, the rule applies again.
    pub fn set_sight(
        &mut self,
        who: EntityId,
        seen: Option<Vec<EntityId>>,
    ) -> Result<(), Rejected> {
        character(&self.story, who)?;
        let is_reported = seen.is_some();
        if self.story.senses.set_sight(who, seen) && is_reported && self.world().is_alive(who) {
            self.story.look_around(who);
            self.story.settle(None);
        }
        Ok(())
    }

    /// Says that a character's senses will report from now on. Until they do, it sees nothing new.
    /// Gives what it sees meanwhile.
    pub fn await_sight(&mut self, who: EntityId) -> Result<Vec<EntityId>, Rejected> {
        character(&self.story, who)?;
        let Story { world, senses, .. } = &mut self.story;
        let seen = senses.await_report(who, world.tick()).iter();
        Ok(seen.copied().filter(|&other| world.is_onstage(other)).collect())
    }

    /// Multiplies the distance from which a character hears things, in thousandths. Zero is deaf.
    pub fn set_hearing(&mut self, who: EntityId, hearing: Value) -> Result<(), Rejected> {
        character(&self.story, who)?;
        if !(0..=KEENEST).contains(&hearing) {
            return Err(format!("hearing is from 0 to {}", KEENEST / ONE).into());
        }
        self.story.senses.set_hearing(who, hearing);
        Ok(())
    }

    /// Makes a sound that carries some way, and gives those who hear it. Its maker, who may be
    /// nobody, is not among them.
    pub fn make_noise(&mut self, point: Point, loudness: Value, maker: EntityId) -> Vec<EntityId> {
        let sound = Sound { point, loudness, maker, topic: Topic::None, cause: None };
        let hearers = sound.hearers(&self.story.world, &self.story.senses);
        knowledge::hear(&mut self.story.recorder(), sound, &hearers);
        self.story.settle(None);
        hearers
    }
}
