//! A storyworld, checked and compiled to ids and expression trees.

mod abilities;
mod action;
mod advice;
mod arc;
mod binding;
mod blueprint;
mod cast;
mod character_file;
mod clock;
mod compile;
mod economy;
mod expr;
mod fate;
mod freeform;
mod genes;
mod goal;
mod ids;
mod line;
mod measure;
mod news;
mod noise;
mod number;
mod pattern;
mod planner;
mod point;
mod property;
mod quest;
mod reaction;
mod refinement;
mod relevance;
mod review;
mod role;
mod sequence;
mod settlement;
mod spelling;
mod table;
mod talk;
mod task;
mod twin;
mod types;
mod upkeep;

pub use abilities::{Abilities, Leaning};
pub use action::Action;
pub(crate) use action::{ACTOR, Clause, Duration, PATRON};
pub use advice::Advice;
pub(crate) use advice::{Word, plain_words};
pub use arc::StoryArc;
pub(crate) use arc::{Beat, Billing};
pub(crate) use blueprint::{Blueprint, Directory, Start};
pub use cast::{Declared, Stereotype};
pub use clock::{Clock, Tick};
pub use expr::Kind;
pub(crate) use expr::{Assignment, Change, Expr, FactExpr, Scope, Slots, View};
pub use fate::{Alignment, Ending};
pub use freeform::{FreeformAction, FreeformTask};
pub use genes::Look;
pub use goal::Goal;
pub(crate) use ids::Id;
pub use ids::{
    ActionId, AdviceId, ArcId, EndingId, EntityId, Fact, GoalId, LieId, LineId, MeasureId, NewsId,
    PropertyId, QuestRuleId, ReplyId, StereotypeId, TaskId, Topic, TypeId, UpkeepId,
};
pub use line::{Argument, Phrase};
pub(crate) use line::{Part, Stock, Template, split_translation};
pub(crate) use measure::{EventGauge, Gauge, StateGauge, Summary};
pub use measure::{FIGURES, Measure};
pub(crate) use news::Hearsay;
pub use news::{Lie, News};
pub(crate) use noise::{Noise, Touches};
pub use number::{format_number, parse_number};
pub use pattern::Pattern;
pub use planner::Planner;
pub use point::Point;
pub use property::{Group, Property, Shape};
pub use quest::QuestRule;
pub use reaction::EventKind;
pub(crate) use reaction::{Party, Reaction};
pub use review::{Feed, Shift, Starts, Strand, SupplyLine, Way};
pub(crate) use role::{Pool, Role};
pub use settlement::Settlement;
pub(crate) use settlement::{Audience, Post};
pub use table::Table;
pub use talk::Reply;
pub use task::Task;
pub(crate) use task::{Method, Subtask, Work};
pub(crate) use twin::Twin;
pub use types::Type;
pub use upkeep::Upkeep;
pub use wagtongue_plan::{ONE, Value};

use std::sync::Arc;

use crate::source::{Files, Problems, Storyworld};

/// Everything that a storyworld says, ready to run.
#[derive(Debug, Default)]
pub struct Rules {
    /// The storyworld's name.
    pub name: String,
    /// The length of its ticks and days.
    pub clock: Clock,
    /// The kinds of thing that exist.
    pub types: Table<TypeId, Type>,
    /// Traits, goods, relations and all other facts.
    pub properties: Table<PropertyId, Property>,
    /// What can be done.
    pub actions: Table<ActionId, Action>,
    /// What can be wanted.
    pub goals: Table<GoalId, Goal>,
    /// The ways in which goals can be handed to a player.
    pub quests: Table<QuestRuleId, QuestRule>,
    /// The situations that give characters goals.
    pub patterns: Vec<Pattern>,
    pub(crate) quest_limits: quest::QuestLimits,
    /// What a character may say when a player talks to it.
    pub replies: Table<ReplyId, Reply>,
    /// What happens by the clock.
    pub upkeep: Table<UpkeepId, Upkeep>,
    /// What is worth remembering and telling.
    pub news: Table<NewsId, News>,
    /// The motives for lying.
    pub lies: Table<LieId, Lie>,
    /// The tasks of its task networks.
    pub tasks: Table<TaskId, Task>,
    /// What a player can say to sway a character.
    pub advice: Table<AdviceId, Advice>,
    /// The states in which the story is over.
    pub endings: Table<EndingId, Ending>,
    /// The shapes of story to look for in the chronicle.
    pub arcs: Table<ArcId, StoryArc>,
    /// What a report measures, and the healthy ranges.
    pub measures: Table<MeasureId, Measure>,
    /// Ready-made starting values.
    pub stereotypes: Table<StereotypeId, Stereotype>,
    /// The characters, places and objects that the storyworld names.
    pub declared: Table<EntityId, Declared>,
    /// How a generated cast is settled.
    pub settlement: Option<Settlement>,
    /// What generated characters draw their abilities from.
    pub abilities: Option<Abilities>,
    pub(crate) names: Vec<settlement::Names>,
    pub(crate) picks: Vec<genes::Pick>,
    /// Whether the entities that rules name have counterparts in other settlements.
    has_counterparts: bool,
    /// Whether characters act one at a time.
    pub(crate) takes_turns: bool,
    /// Whether anything can break off a step from within: a goal that interrupts, or a task.
    pub(crate) is_watchful: bool,
    pub(crate) cost_of_going_against_nature: Option<Value>,
    pub(crate) hearsay: Hearsay,
    pub(crate) noise: Vec<Noise>,
    pub(crate) reactions: Vec<Reaction>,
    /// How open a character is to being talked to.
    pub(crate) mood: Option<Expr>,
    defines: Table<usize, expr::Define>,
    lines: Vec<line::Line>,
    spellings: spelling::Spellings,
    dependencies: Arc<relevance::Dependencies>,
}

impl Rules {
    /// Reads and checks a built-in storyworld by name, or a file by path.
    pub fn load(name_or_path: &str, files: &dyn Files) -> Result<Self, Problems> {
        Self::compile(Storyworld::read(name_or_path, files)?)
    }

    /// Checks a storyworld, and reports all its mistakes together.
    pub fn compile(storyworld: Storyworld) -> Result<Self, Problems> {
        compile::compile(storyworld)
    }
}
