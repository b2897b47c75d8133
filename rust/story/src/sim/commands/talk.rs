//! Talk, rumours and advice.

use crate::rules::{EntityId, Phrase};
use crate::sim::conversation::{Allegation, Question};
use crate::sim::direction::{BoundAdvice, Conversation, Meaning};
use crate::sim::notice::Rejected;
use crate::sim::{Simulation, conversation, direction};
use crate::world::Claim;

impl Simulation {
    /// Has `player` talk to `who`. The game decides whether they are near enough.
    pub fn interact(&mut self, who: EntityId, player: EntityId) -> Result<Conversation, Rejected> {
        direction::interact(&mut self.story, &mut self.quests, &mut self.thinking, who, player)
    }

    /// Has one character question another, and gives the answers as the asker hears them. Plain
    /// news is only what the asker has not heard. A pointed question is answered regardless.
    pub fn ask(
        &mut self,
        who: EntityId,
        asker: EntityId,
        question: Question,
        rude: bool,
    ) -> Result<Vec<(Phrase, Option<Claim>)>, Rejected> {
        conversation::ask(&mut self.story, who, asker, question, rude)
    }

    /// Has one character tell another something. Returns whether the listener now believes it.
    pub fn tell(
        &mut self,
        teller: EntityId,
        listener: EntityId,
        allegation: &Allegation,
    ) -> Result<bool, Rejected> {
        conversation::tell(&mut self.story, teller, listener, allegation)
    }

    /// Has one character accuse another aloud, before all who can see the accuser. Returns those
    /// who now believe it.
    pub fn accuse(
        &mut self,
        accuser: EntityId,
        allegation: &Allegation,
    ) -> Result<Vec<EntityId>, Rejected> {
        conversation::accuse(&mut self.story, accuser, allegation)
    }

    /// An account in words, as its holder would put it: "Corvin stole from Bram".
    pub fn claim_phrase(&self, holder: EntityId, claim: &Claim) -> Phrase {
        claim.phrase(&self.story.world.truth(holder), holder)
    }

    /// The advice that some words give `hearer`. Failing that, gives the nearest phrases.
    pub fn understand(
        &self,
        hearer: EntityId,
        adviser: Option<EntityId>,
        text: &str,
    ) -> Result<BoundAdvice, Vec<String>> {
        direction::understand(&self.story, hearer, adviser, text)
    }

    /// The same, but words from a `speaker` may also be a question or an accusation.
    pub fn interpret(
        &self,
        hearer: EntityId,
        speaker: Option<EntityId>,
        text: &str,
    ) -> Result<Meaning, Vec<String>> {
        direction::interpret(&self.story, hearer, speaker, text)
    }

    /// Gives a character advice. Returns whether it was heeded.
    pub fn advise(
        &mut self,
        who: EntityId,
        advice: &BoundAdvice,
        adviser: Option<EntityId>,
    ) -> Result<bool, Rejected> {
        direction::advise(&mut self.story, who, advice, adviser)
    }
}
