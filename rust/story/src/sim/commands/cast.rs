//! Joining, leaving and changing.

use crate::mind::Mind;
use crate::rules::{EntityId, TypeId};
use crate::sim::notice::Rejected;
use crate::sim::population::Newcomer;
use crate::sim::{Simulation, population};
use crate::source::{Problems, Sheet};

impl Simulation {
    /// Brings in each of the storyworld's characters who has not joined, players and the removed aside.
    pub fn join_cast(&mut self) -> Result<(), Problems> {
        population::join_declared(&mut self.story, |_, declared| {
            declared.is(TypeId::CHARACTER) && !declared.is(TypeId::PLAYER)
        })
    }

    /// Adds an entity whole, or reports everything wrong with it and adds nothing.
    pub fn join(&mut self, newcomer: &Newcomer) -> Result<EntityId, Problems> {
        population::join(&mut self.story, newcomer)
    }

    /// Whether the storyworld or a sheet would give a newcomer a name.
    pub fn is_named(&self, newcomer: &Newcomer) -> bool {
        population::is_named(&self.story.world, newcomer)
    }

    /// How many characters there are, alive or dead, players aside.
    pub fn population(&self) -> usize {
        population::size(&self.story.world)
    }

    /// Generates characters until the population is `total`, and gives the new ones. They are
    /// spread evenly over as few settlements as will hold them.
    pub fn populate(&mut self, total: usize) -> Result<Vec<EntityId>, Problems> {
        population::populate(&mut self.story, total)
    }

    /// Takes an entity out of the story. Its step is cancelled, and its quests end. Only
    /// [`Self::join`] can bring its id back.
    pub fn remove(&mut self, id: EntityId) -> Result<(), Rejected> {
        self.remove_and_forget(id)?;
        self.story.world.note_removed(id);
        Ok(())
    }

    /// The same with no record that its id was removed, as for a passer-by.
    pub fn remove_and_forget(&mut self, id: EntityId) -> Result<(), Rejected> {
        population::remove(&mut self.story, id)?;
        self.review_quests();
        self.forget_departed();
        Ok(())
    }

    /// Takes a character or an object out of everyone's sight and reach. It keeps all that it has
    /// and knows, and comes back when it is given a `place`.
    pub fn take_offstage(&mut self, id: EntityId) -> Result<(), Rejected> {
        let world = &self.story.world;
        if ![TypeId::CHARACTER, TypeId::OBJECT].iter().any(|&of| world.is(id, of)) {
            return Err(format!("`{}` is not a character or an object", world.key(id)).into());
        }
        population::take_offstage(&mut self.story, id);
        Ok(())
    }

    /// Gives an entity a type, or takes one away with those below it. Its goals and actions follow.
    pub fn set_has_type(&mut self, id: EntityId, of: &str, has: bool) -> Result<(), Rejected> {
        population::set_has_type(&mut self.story, id, of, has)
    }

    /// Changes what stories call an entity.
    pub fn rename(&mut self, id: EntityId, name: &str) {
        self.story.world.rename(id, name);
    }

    /// Changes an entity's pronoun. A blank one gives it back to the storyworld.
    pub fn set_pronoun(
        &mut self,
        id: EntityId,
        pronoun: &crate::Text,
    ) -> Result<(), crate::Problem> {
        let read = (!pronoun.is_empty()).then(|| self.story.rules().grammar.read_pronoun(pronoun));
        self.story.world.set_pronoun(id, read.transpose()?);
        Ok(())
    }

    /// The name that the storyworld gives one of its own entities, if any.
    pub fn declared_name(&self, id: EntityId) -> Option<&str> {
        self.story.rules().declared.get(id)?.blueprint.name.as_deref()
    }

    /// Gives an entity a sheet's types, in place of any that the storyworld and its stereotype do
    /// not give it. Its goals and actions follow, unless they or the sheet list their own.
    pub fn set_types(&mut self, id: EntityId, sheet: &Sheet) -> Result<(), Rejected> {
        population::set_types(&mut self.story, id, sheet)
    }

    /// The types that an entity has besides those of the storyworld and its stereotype.
    pub fn added_types(&self, id: EntityId) -> Vec<TypeId> {
        population::added_types(&self.story.world, id)
    }

    /// Hands a character over to the game, or back to its planner. `sheet` is as for `set_types`.
    pub fn set_player(
        &mut self,
        who: EntityId,
        is_player: bool,
        sheet: &Sheet,
    ) -> Result<(), Rejected> {
        population::set_player(&mut self.story, who, is_player, sheet)
    }

    /// What a character wants and plans.
    pub fn mind(&self, who: EntityId) -> Option<&Mind> {
        self.story.minds.get(who)
    }
}
