//! Characters who want things, plan for them, trade, feud and hand out quests.
//!
//! This crate knows no game engine, file system or wall clock. A host loads [`Rules`], starts a
//! [`Simulation`], calls [`Simulation::tick`], and handles the [`Notice`]s that come out.
//!
//! ```
//! use std::sync::Arc;
//! use wagtongue_story::{NoFiles, Notice, Rules, Simulation};
//!
//! let rules = Arc::new(Rules::load("village", &NoFiles)?);
//! let mut village = Simulation::new(rules, 1)?;
//! village.join_cast()?;
//! let mut story = Vec::new();
//! for _ in 0..1200 {
//!     village.tick();
//!     for notice in village.take_notices() {
//!         if let Notice::Happened(event) = notice {
//!             story.push(village.world().sentence(&event.phrase));
//!         }
//!     }
//! }
//! assert!(!story.is_empty());
//! # Ok::<(), wagtongue_story::Problems>(())
//! ```

// Each module imports only from those before it.
pub mod schema;

mod source;

mod rules;

mod world;

mod generate;

mod mind;

mod perception;

mod quest;

mod sim;

mod report;

pub use generate::{Character, Generator};
pub use mind::{
    Belief, BeliefReason, BoundGoal, Explanation, Intention, Memory, Mind, PublicWorld, Rejection,
};
pub use perception::Noises;
pub use quest::{
    Experience, Leg, Objective, Personalisation, PlayerModel, Quest, QuestId, QuestState, Route,
};
pub use report::*;
pub use rules::*;
pub use sim::*;
pub use source::*;
pub use world::*;
