//! Reading and writing facts.

use crate::rules::{EntityId, Fact, Kind, Point, Value};
use crate::sim::notice::Rejected;
use crate::sim::{Simulation, direction};

impl Simulation {
    /// The fact that a script means by a name: a property, or a relation `toward` someone.
    pub fn fact_named(
        &self,
        subject: EntityId,
        name: &str,
        toward: Option<EntityId>,
    ) -> Result<Fact, Rejected> {
        direction::fact_named(&self.story.world, subject, name, toward)
    }

    /// Sets a fact. A value that does not suit it is rejected, never adjusted.
    pub fn set_fact(&mut self, fact: Fact, value: Value) -> Result<(), Rejected> {
        self.set_fact_finely(fact, value, 0)
    }

    /// The same, with what rounding the number left over, which `World::remainder` gives back.
    pub fn set_fact_finely(
        &mut self,
        fact: Fact,
        value: Value,
        remainder: i32,
    ) -> Result<(), Rejected> {
        direction::set_fact_finely(&mut self.story, fact, value, remainder)?;
        self.follow_objectives();
        Ok(())
    }

    /// Evaluates an expression against the truth. In it, `self` is the given entity.
    pub fn evaluate(&self, expression: &str, subject: EntityId) -> Result<(Value, Kind), Rejected> {
        direction::evaluate(&self.story, expression, subject)
    }

    /// Says where an entity stands in the scene. A character is at whichever place covers the point.
    pub fn locate(&mut self, id: EntityId, point: Point) {
        if !self.story.steps.is_offstage(id) {
            self.story.world.locate(id, point);
            self.story.settle(None);
        }
    }

    /// Says where walkers are just before a tick, which then leaves them there.
    pub fn locate_for_tick(&mut self, walkers: &[(EntityId, Point)]) {
        let until = self.story.world.tick() + u64::from(self.story.ending.is_none());
        for &(who, point) in walkers.iter().filter(|(who, _)| !self.story.steps.is_offstage(*who)) {
            self.story.world.locate_until(who, point, until);
        }
        self.story.settle(None);
    }

    /// Takes an object out of everyone's sight and reach, or puts it at a place. Nobody is told.
    pub fn move_object(&mut self, object: EntityId, to: Option<EntityId>) -> Result<(), Rejected> {
        direction::move_object(&mut self.story, object, to)
    }

    /// Reports a death that the game itself brought about. Reporting one twice does nothing.
    pub fn report_death(
        &mut self,
        who: EntityId,
        killer: Option<EntityId>,
    ) -> Result<(), Rejected> {
        direction::report_death(&mut self.story, who, killer)
    }
}
