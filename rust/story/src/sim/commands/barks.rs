//! Barks that a script asks for, and how they stand.

use crate::rules::EntityId;
use crate::sim::barks::BarkStanding;
use crate::sim::notice::{Bark, Rejected};
use crate::sim::{Simulation, barks};

impl Simulation {
    /// Has a character say the best of its barks for a cue, if any applies. The listener may be
    /// nobody.
    pub fn bark(
        &mut self,
        who: EntityId,
        cue: &str,
        listener: EntityId,
    ) -> Result<Option<Bark>, Rejected> {
        barks::cue(&mut self.story, who, cue, listener)
    }

    /// How each of the storyworld's barks stands with a character.
    pub fn bark_standings(&self, who: EntityId) -> Vec<BarkStanding> {
        barks::standings(&self.story, who)
    }
}
