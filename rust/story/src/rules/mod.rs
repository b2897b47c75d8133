//! A storyworld, checked and compiled to ids and expression trees.
//!
//! `compile` calls each part in turn with a shared `Context`. A part calls only those of its own
//! folder, and those before it: `model`, `expression`, `text`, `behaviour`, `social`, `population`.

mod behaviour;
mod compile;
mod context;
mod expression;
mod freeform;
mod give_way;
mod model;
mod name;
mod population;
mod review;
mod social;
mod text;

pub use crate::schema::social::FIGURES;
pub use behaviour::action::Action;
pub(crate) use behaviour::action::call::Call;
pub(crate) use behaviour::action::evidence::{EvidenceStep, TraceRule};
pub(crate) use behaviour::action::{ACTOR, Duration, PATRON};
pub use behaviour::goal::Goal;
pub use behaviour::orientation::Alignment;
pub(crate) use behaviour::passage::PassageCondition;
pub use behaviour::passage::{Passage, PassageEnd};
pub use behaviour::pattern::Pattern;
pub use behaviour::planner::Planner;
pub(crate) use behaviour::reaction::{Party, Reaction};
pub(crate) use behaviour::relevance::Relevant;
pub(crate) use behaviour::role::{Pool, Role};
pub use behaviour::task::Task;
pub(crate) use behaviour::task::{Method, Subtask, Work};
pub(crate) use behaviour::timetable::Row;
pub use behaviour::upkeep::Upkeep;
pub(crate) use expression::read::Clause;
pub(crate) use expression::{Accounts, Detail, Query, Reading, RoleTypes};
pub(crate) use expression::{
    Assignment, Change, Expr, FactExpr, Fate, Grounder, Scope, Slots, View,
};
pub use expression::{Kind, Way};
pub(crate) use expression::{Members, Tie, Total};
pub use freeform::{FreeformAction, FreeformTask};
pub use model::calendar::{Calendar, DatePart, Words, format_time, parse_time};
pub use model::clock::{Clock, Tick};
pub use model::entity::Declared;
pub use model::event_kind::EventKind;
pub(crate) use model::ids::Id;
pub use model::ids::{
    ActionId, AdviceId, ArcId, BeatId, EndingId, EntityId, Fact, GoalId, InferenceId, LieId,
    LineId, MeasureId, NewsId, PropertyId, QuestRuleId, ReplyId, StereotypeId, TaskId, Topic,
    TypeId, UpkeepId,
};
pub use model::number::{format_number, parse_number};
pub(crate) use model::paired_relation::Twin;
pub(crate) use model::point::NO_HEIGHT;
pub use model::point::Point;
pub use model::property::{Group, Property, Shape};
pub(crate) use model::starting_values::{Blueprint, Directory, Start};
pub use model::table::Table;
pub use model::types::Type;
pub use model::zone::Zone;
pub(crate) use model::zone::ZoneNames;
pub use population::abilities::{Abilities, Leaning};
pub use population::genes::Look;
pub(crate) use population::settlement::Post;
pub use population::settlement::Settlement;
pub(crate) use population::stereotype::Audience;
pub use population::stereotype::Stereotype;
pub use review::{Feed, Shift, Starts, Strand, SupplyLine};
pub use social::advice::Advice;
pub use social::arc::StoryArc;
pub(crate) use social::arc::{Beat, Billing};
pub(crate) use social::bark::{BarkRule, Barks, Prompt, Speaker};
pub(crate) use social::director::Pacing;
pub use social::director::StoryBeat;
pub use social::ending::Ending;
pub(crate) use social::hearsay::Hearsay;
pub use social::inference::Inference;
pub use social::lie::Lie;
pub use social::measure::Measure;
pub(crate) use social::measure::{EventGauge, Gauge, StateGauge, Summary};
pub use social::news::News;
pub(crate) use social::noise::{Noise, Touches};
pub(crate) use social::objective::ObjectiveRule;
pub(crate) use social::phrases::{
    Phrasebook, SaidWord, Word, Wording, plain_words, said_words, shown as shown_wording,
};
pub use social::quest::QuestRule;
pub use social::reply::Reply;
pub(crate) use text::engine_lines::EngineLine;
pub use text::export::Translatable;
pub(crate) use text::language::Language;
pub(crate) use text::line::Template;
pub(crate) use text::nesting::{MOST_NESTING, limited as limit_nesting};
pub(crate) use text::part::{Branch, Hole, Order, Part};
pub use text::phrase::{Argument, Phrase};
pub(crate) use text::translation::Name as TranslatedName;
pub use text::translation::Translation;
pub use wagtongue_plan::{ONE, Value};

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::source::{Files, Problems, Storyworld, built_in_storyworlds};

/// Everything that a storyworld says, ready to run.
#[derive(Debug, Default)]
pub struct Rules {
    /// The storyworld's name.
    pub name: String,
    /// Whether it is the built-in storyworld of that name, with nothing added.
    pub(crate) is_built_in: bool,
    /// The length of its ticks and days.
    pub clock: Clock,
    /// The names of its days.
    pub calendar: Calendar,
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
    pub(crate) quest_limits: social::quest::QuestLimits,
    /// What a character may say when a player talks to it.
    pub replies: Table<ReplyId, Reply>,
    pub(crate) barks: social::bark::Barks,
    /// What happens by the clock.
    pub upkeep: Table<UpkeepId, Upkeep>,
    /// What is worth remembering and telling.
    pub news: Table<NewsId, News>,
    /// The motives for lying.
    pub lies: Table<LieId, Lie>,
    /// What characters can conclude from what they know.
    pub inferences: Table<InferenceId, Inference>,
    /// What the director can make happen.
    pub beats: Table<BeatId, StoryBeat>,
    pub(crate) pacing: Option<Pacing>,
    pub(crate) knowledge: expression::knowledge::Knowledge,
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
    pub(crate) zones: ZoneNames,
    /// The declared objects that are passages, and their conditions by their text.
    pub(crate) passages: BTreeMap<EntityId, Passage>,
    pub(crate) passage_conditions: BTreeMap<String, Arc<PassageCondition>>,
    /// How a generated cast is settled.
    pub settlement: Option<Settlement>,
    /// What generated characters draw their abilities from.
    pub abilities: Option<Abilities>,
    pub(crate) names: Vec<population::names::Names>,
    pub(crate) picks: Vec<population::genes::Pick>,
    /// Whether the entities that rules name have counterparts in other settlements.
    has_counterparts: bool,
    /// Whether characters act one at a time.
    pub(crate) takes_turns: bool,
    /// Whether anything can break off a step from within: a goal that interrupts, or a task.
    pub(crate) is_watchful: bool,
    /// Whether any goal has a `<while>`, or comes of a timetable.
    pub(crate) has_fleeting_goals: bool,
    pub(crate) timetables: Vec<behaviour::timetable::Timetable>,
    /// For each quest, the flag that says who has done it, if some rule asks.
    pub(crate) quest_flags: Table<usize, Option<PropertyId>>,
    /// Whether a plan can keep an entity, and whether it can keep goods, from others.
    pub(crate) reserves_roles: bool,
    pub(crate) reserves_goods: bool,
    /// The types that effects create, and those that they give to an entity.
    pub(crate) created_types: Vec<TypeId>,
    pub(crate) gained_types: Vec<TypeId>,
    pub(crate) cost_of_going_against_nature: Value,
    /// The chance that a character goes through with a good or bad action.
    pub(crate) willingness: Option<Expr>,
    pub(crate) hearsay: Hearsay,
    pub(crate) phrasebook: Phrasebook,
    pub(crate) noise: Vec<Noise>,
    pub(crate) reactions: Vec<Reaction>,
    pub(crate) sights: social::sights::Sights,
    /// How open a character is to being talked to.
    pub(crate) mood: Option<Expr>,
    /// Each property's default, but with every link leading to nobody.
    pub(crate) blank_facts: Arc<Vec<Value>>,
    defines: Table<usize, expression::Define>,
    lines: Vec<text::line::Line>,
    pub(crate) grammar: text::grammar::Grammar,
    spellings: model::spelling::Spellings,
    dependencies: Arc<behaviour::relevance::Dependencies>,
}

impl Rules {
    /// Reads and checks a built-in storyworld by name, or a file by path.
    pub fn load(name_or_path: &str, files: &dyn Files) -> Result<Self, Problems> {
        let is_built_in =
            built_in_storyworlds().any(|name| name.eq_ignore_ascii_case(name_or_path));
        Ok(Self { is_built_in, ..Self::compile(Storyworld::read(name_or_path, files)?)? })
    }

    /// Checks a storyworld, and reports all its mistakes together.
    pub fn compile(storyworld: Storyworld) -> Result<Self, Problems> {
        compile::compile(storyworld)
    }
}
