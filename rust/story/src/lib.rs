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
    Belief, BeliefReason, BoundGoal, Explanation, Intention, Memory, Mind, Order, PublicWorld,
    Rejection,
};
pub use perception::Noises;
pub use quest::{
    Experience, Leg, Objective, Personalisation, PlayerModel, Quest, QuestId, QuestState, Route,
};
pub use report::{
    AutoPlayer, Chapter, Comparison, Curve, Difference, Divergence, Focus, Observer, Paragraph,
    Report, Run, Setback, Spread, Verdict, narrate,
};
pub use rules::{
    Action, ActionId, Advice, Alignment, Argument, Clock, Ending, EntityId, EventKind, FIGURES,
    Fact, Feed, FreeformAction, FreeformTask, Goal, GoalId, Group, Kind, Leaning, Look, Measure,
    News, NewsId, ONE, Passage, PassageEnd, Phrase, Planner, Point, Property, PropertyId, Rules,
    Shape, Shift, Starts, Strand, SupplyLine, Table, Task, Tick, Topic, Translatable, Translation,
    TypeId, Value, Way, Zone, format_number, parse_number,
};
pub use rules::{Calendar, DatePart, Words, format_time, parse_time};
pub use sim::{
    Allegation, Bark, BarkStanding, BoundAdvice, Budget, CATCH_UPS, ComparedBelief, Conversation,
    Crossing, Cues, Facing, Hop, LaidOut, Link, Loaded, MOST_POPULATION, MOST_SAVE_BYTES,
    MOST_THREADS, Meaning, Newcomer, Notice, OwnSpot, PlacedNode, PlayerLevel, Question, Rejected,
    Reserved, SAVE_FORMAT, SAVE_SIGNATURE, Save, SaveContents, SaveError, Scene, Simulation,
    Snapshot, SpawnedNode, Statistics, Step, StepOutcome, Thinker, Threads, Trial,
};
pub use source::{
    DEFAULT_STORYWORLD, Document, Draft, Edit, Element, Files, MOST_BYTES, MOST_ENTITIES, Markup,
    NoFiles, Page, Position, Problem, Problems, Script, Setting, Sheet, Spot, Storyworld, Text,
    built_in_storyworlds, built_in_translation, folded, is_built_in, read_text, root_element,
    table_files, unknown, why_unread,
};
pub use world::{
    BoundAction, Claim, ClaimRecord, Contents, Entity, Event, EventId, FactChange, Message,
    REMAINDER_PARTS, Record, Site, Source, StepId, Wording, World, ZoneChange,
};
