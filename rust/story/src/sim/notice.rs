//! What the simulation tells its host.

use super::Step;
use crate::mind::{BoundGoal, Memory, Order};
use crate::quest::Quest;
use crate::rules::{EntityId, Phrase};
use crate::world::{BoundAction, Event, EventId, FactChange, Message, StepId, ZoneChange};

/// Something that the host may want to show or act on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// An event was added to the chronicle.
    Happened(Event),
    /// A fact took a new value.
    Changed(FactChange),
    /// A character began a step. The host may claim it.
    StepBegan(Step),
    /// A step stands still, because its actor was paused.
    StepPaused(Step),
    /// A paused step goes on.
    StepResumed(Step),
    /// A walk has got to one end of a passage, and goes on. The host may claim it again.
    NextLeg(Step),
    /// A walk after someone has another destination, since they have moved.
    Reaimed(Step),
    /// Someone or something came into another zone.
    ZoneChanged(ZoneChange),
    /// A step is over. Each step that began ends exactly once.
    StepEnded(Step, StepOutcome),
    /// A character adopted a goal.
    GoalChosen(EntityId, BoundGoal),
    /// A character found no plan for a goal. This is not repeated while the goal stays out of reach.
    PlanFailed {
        /// The character.
        who: EntityId,
        /// The goal.
        bound_goal: BoundGoal,
        /// Whether the search gave up, rather than proving that there is no plan.
        budget_spent: bool,
    },
    /// A character has carried out an order, or will not. Each order ends exactly once.
    OrderEnded(EntityId, Order, StepOutcome),
    /// An effect made an entity.
    Created(EntityId),
    /// An entity was taken out of the story. The text is the id that it had.
    Removed(EntityId, String),
    /// An entity gained or lost a type.
    Retyped(EntityId),
    /// A character or an object went off stage.
    LeftStage(EntityId),
    /// It came back.
    EnteredStage(EntityId),
    /// A message reached its receiver.
    Delivered(Message),
    /// A player is asked to agree to a step. Silence counts as a refusal after a while.
    ConsentAsked {
        /// The player.
        player: EntityId,
        /// The step to answer for.
        step: StepId,
        /// What the asker wants to do.
        bound_action: BoundAction,
        /// The same in words.
        label: Phrase,
    },
    /// A character saw, inferred or was told something that it did not know.
    Heard(EntityId, Memory),
    /// A quest was offered, or changed its state.
    Quest(Box<Quest>),
    /// An open quest's routes and objectives changed, or it became ready to hand in.
    Rerouted(Box<Quest>),
    /// The count of one of an open quest's own objectives changed.
    Progressed(Box<Quest>),
    /// A character made a remark.
    Barked(Box<Bark>),
}

/// A remark that a character makes aloud. It is no event, and changes nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bark {
    /// Who says it.
    pub speaker: EntityId,
    /// To whom, or nobody.
    pub listener: EntityId,
    /// The name of its rule.
    pub name: String,
    /// What set it off: a kind of event, `starting`, `cue` or `silence`.
    pub on: &'static str,
    /// When it was said.
    pub tick: crate::rules::Tick,
    /// Its words, for [`crate::World::speech`].
    pub phrase: Phrase,
    /// The event that it is a remark on.
    pub cause: Option<EventId>,
}

/// How a step ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StepOutcome {
    /// All its effects were applied.
    Succeeded,
    /// None were, for the reason given.
    Failed(Phrase),
    /// The other party would not agree.
    Refused(Phrase),
    /// It was interrupted.
    Cancelled,
}

/// Why a command was not carried out. Nothing was changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Rejected {
    /// The command makes no sense, as with an unknown name. The caller has a bug.
    #[error("{0}")]
    Mistaken(String),
    /// The command is sound, but the world does not allow it just now.
    #[error("{0}")]
    NotNow(String),
}

impl From<String> for Rejected {
    fn from(message: String) -> Self {
        Self::Mistaken(message)
    }
}
