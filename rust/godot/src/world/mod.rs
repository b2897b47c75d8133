//! `NpcWorld`: its settings, and how it starts, ticks and ends.

mod background_saves;
mod clock;
mod crowd;
mod drama;
mod helpers;
mod journal;
mod methods;
mod noise;
mod own_rules;
mod reloading;
mod restarting;
mod save_files;
mod saving;
mod space;
mod stand_ins;
mod standing;
mod words;

use std::rc::Rc;

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use wagtongue_story::{DEFAULT_STORYWORLD, Problems, Rejected, Simulation};

use crate::brain::NpcBrain;
use crate::debugger;
use crate::files::problem_lines;
use crate::joining::{self, NodeKind};
use crate::planner::monitors;
use crate::quest::NpcQuest;
use crate::registry::{self, Presence};
use crate::rules;
use crate::scene::{self, Scale};
use crate::script::{
    RuleList, attempt, check_thread, defer_to_main_thread, live, may_use, mistake, packed, values,
};
use crate::stage::Stage;

const FASTEST_PACE: f64 = 1000.0;

#[derive(Default)]
enum Story {
    #[default]
    NotStarted,
    Started(Rc<Stage>),
    Failed(Problems),
    Over,
}

/// Owns and ticks one simulation.
///
/// It follows the tree's pause and `Engine.time_scale`. Several worlds can run side by side.
/// A scene that has brains and no world is given one, under the root.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct NpcWorld {
    /// A built-in storyworld's name, or the path of an XML file. It is fixed once the story starts.
    #[export(file = "*.xml")]
    #[var(set)]
    #[init(val = DEFAULT_STORYWORLD.into())]
    storyworld: GString,
    /// Rules to add to the storyworld's, such as an `NpcAction` or an `NpcGoal`. They are read when
    /// the story starts, and again by `reload`.
    #[export]
    #[var(get, set, hint = TYPE_STRING, hint_string = "24/17:NpcAction,NpcGoal,NpcReaction,NpcPattern,NpcTask,NpcProperty,NpcQuestRule,NpcBark")]
    rules: RuleList,
    /// The same seed and calls tell the same story. It is fixed once the story starts.
    #[export]
    #[var(set)]
    #[init(val = 1)]
    seed: i64,
    /// Whether the storyworld's characters join even where they have no node.
    #[export]
    #[var(set)]
    include_cast: bool,
    /// Generated characters join at the start, with no nodes, until the cast is this large.
    #[export(range = (0.0, 1000.0, 1.0, or_greater))]
    #[var(set)]
    population: i64,
    /// Scene units in a metre. At 0, the first body to join decides: 1 in 3D, and 16 pixels in 2D.
    #[export(range = (0.0, 256.0, 0.001, or_greater, hide_slider))]
    #[var(set)]
    units_per_metre: f64,
    /// Whether it ticks by itself. Turn it off to drive it with `advance`.
    #[export]
    #[init(val = true)]
    running: bool,
    /// How fast its time passes: 2 is twice as fast, and 0 stops it. Walkers keep up smoothly.
    #[export(range = (0.0, 10.0, 0.05, or_greater))]
    #[var(set)]
    #[init(val = 1.0)]
    pace: f64,
    /// The seconds that a player has to answer a request.
    #[export(range = (0.0, 120.0, 0.1, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = 15.0)]
    consent_timeout: f64,
    /// Which of the storyworld's noises are in force: `none`, `omission`, `divergence` or `both`.
    #[export(enum = (none, omission, divergence, both))]
    #[var(set)]
    #[init(val = "both".into())]
    noise: GString,
    /// Keeps the whole chronicle for `why`, as when debugging. Otherwise an old event lasts only
    /// while a belief, plan or quest rests on it. It cannot be turned off once the story starts.
    #[export]
    #[var(set)]
    keep_every_event: bool,
    /// Keeps what `get_journal` needs, from when it is turned on, in saves too. Turning it off drops
    /// the journal.
    #[export]
    #[var(set)]
    keep_journal: bool,
    story: Story,
    has_cast_joined: bool,
    is_populated: bool,
    /// Whether `restarted` has yet to be emitted.
    is_restarting: bool,
    load_report: Vec<String>,
    /// What was wrong with the rules that the latest `reload` refused.
    refused: Problems,
    /// Whether the editor is passing on changes to the rules, which wait until they are saved.
    is_being_edited: bool,
    background_saves: background_saves::BackgroundSaves,
    helpers: helpers::Helpers,
    stand_ins: stand_ins::StandIns,
    /// Whether time passed in the last frame.
    was_ticking: bool,
    base: Base<Node>,
}

#[godot_api]
impl INode for NpcWorld {
    // A script's `_process` would replace this class's, but it cannot replace notifications.
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE if !scene::is_editor() => {
                self.set_presence(Presence::InTree);
                joining::wait_to_join(NodeKind::World, self.id());
                self.base_mut().set_physics_process_internal(true);
            }
            NodeNotification::EXIT_TREE if !scene::is_editor() => {
                self.set_presence(Presence::OutOfTree)
            }
            NodeNotification::INTERNAL_PHYSICS_PROCESS => {
                self.started().inspect(|stage| stage.follow_loaded_locales());
                let (id, seconds) = (self.id(), self.base().get_physics_process_delta_time());
                // The node is borrowed here, and handlers must be free to call it or to free it.
                let (seconds, is_ticking) = (seconds * self.pace, self.running && self.pace > 0.0);
                if is_ticking {
                    defer_to_main_thread(move || Self::pass_time(id, seconds));
                } else if self.was_ticking {
                    self.started().inspect(|stage| stage.stand_still());
                }
                self.was_ticking = is_ticking;
            }
            NodeNotification::TRANSLATION_CHANGED => {
                self.started().inspect(|stage| stage.translate());
            }
            NodeNotification::PREDELETE => {
                self.finish_saves();
                registry::with(|it| it.worlds.remove(self.id()));
                if let Story::Started(stage) = std::mem::replace(&mut self.story, Story::Over) {
                    Stage::close_from_any_thread(stage);
                }
                std::mem::take(&mut self.stand_ins).free();
            }
            NodeNotification::APPLICATION_FOCUS_IN | NodeNotification::EDITOR_POST_SAVE => {
                scene::refresh_warnings(&self.base());
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        packed(self.findings().iter().map(|(problem, _)| problem.to_string()))
    }
}

#[godot_api]
impl NpcWorld {
    /// Emitted for every event, with the fields of `wagtongue run --format jsonl`.
    #[signal]
    fn event_happened(event: VarDictionary);

    /// Emitted when someone or something comes into another zone. The empty name is outdoors.
    #[signal]
    fn zone_changed(id: GString, from: GString, to: GString);

    /// Emitted when a property of any entity changes.
    #[signal]
    fn fact_changed(id: GString, name: GString, value: Variant);

    /// Emitted when a relation of any entity changes.
    #[signal]
    fn relation_changed(name: GString, id: GString, other: GString, value: Variant);

    /// Emitted when an effect has created an entity. An `NpcSpawner` can give it a body.
    #[signal]
    fn entity_created(id: GString);

    /// Emitted when an entity has been removed from the story, by an effect or by a script.
    #[signal]
    fn entity_removed(id: GString);

    /// Emitted when an entity has gained or lost a type.
    #[signal]
    fn types_changed(id: GString);

    /// Emitted when a character or an object has gone off stage.
    #[signal]
    fn left_stage(id: GString);

    /// Emitted when it has come back.
    #[signal]
    fn entered_stage(id: GString);

    /// Emitted when one of the storyworld's arcs is complete. `event` has the `arc`'s name, its
    /// `text`, and the numbers of its events as `causes`.
    #[signal]
    fn arc_found(event: VarDictionary);

    /// Emitted when a character makes a remark. `bark` has its `text`, the rule's `name`, the ids of
    /// its `speaker` and `listener`, what it was `on`, and the number of its `cause`, or 0.
    #[signal]
    fn barked(bark: VarDictionary);

    /// Emitted when a quest is offered, or changes its state or its routes.
    #[signal]
    fn quest_changed(quest: Gd<NpcQuest>);

    /// Emitted once, when the story reaches one of the storyworld's endings. No more ticks run.
    #[signal]
    fn ended(ending: GString);

    /// Emitted after a save has been loaded, when every node has found its character again.
    /// `report` is that of `get_load_report`.
    #[signal]
    fn loaded(report: PackedStringArray);

    /// Emitted after `restart`, when every node has joined the new story.
    #[signal]
    fn restarted();

    /// A save that `save_to_file_in_background` began is on the disk, or has failed with an `Error`.
    #[signal]
    fn background_save_finished(path: GString, error: i64);

    /// Sets `storyworld`, unless the story has started.
    #[func]
    fn set_storyworld(&mut self, storyworld: GString) {
        if storyworld != self.storyworld && self.may_start_over("NpcWorld.storyworld") {
            self.storyworld = storyworld;
        }
    }

    /// The value of `rules`, which is read-only once the story has started.
    #[func]
    fn get_rules(&self) -> RuleList {
        match self.story {
            Story::Started(_) => self.rules.read_only(),
            _ => self.rules.clone(),
        }
    }

    /// Sets `rules`, unless the story has started.
    #[func]
    fn set_rules(&mut self, rules: RuleList) {
        if !self.is_being_edited && self.may_start_over("NpcWorld.rules") {
            self.rules = rules.writable();
        }
    }

    /// Sets `seed`, unless the story has started.
    #[func]
    fn set_seed(&mut self, seed: i64) {
        if seed != self.seed && self.may_start_over("NpcWorld.seed") {
            self.seed = seed;
        }
    }

    /// Sets `include_cast`. Characters who have joined stay.
    #[func]
    fn set_include_cast(&mut self, include_cast: bool) {
        if !self.may_use("NpcWorld.include_cast") {
            return;
        }
        self.include_cast = include_cast;
        if self.base().is_inside_tree() {
            joining::wait_to_join(NodeKind::World, self.id());
        }
    }

    /// Sets `population`. Characters who have joined stay.
    #[func]
    fn set_population(&mut self, population: i64) {
        if !self.may_use("NpcWorld.population") {
            return;
        }
        if attempt("NpcWorld.population", || crowd::headcount(population)).is_some() {
            (self.population, self.is_populated) = (population, false);
            if self.base().is_inside_tree() {
                joining::wait_to_join(NodeKind::World, self.id());
            }
        }
    }

    /// Sets `units_per_metre`, which cannot be negative.
    #[func]
    pub fn set_units_per_metre(&mut self, units: f64) {
        if !self.may_use("NpcWorld.units_per_metre") {
            return;
        }
        if units != 0.0 && !values::from_float(units).is_ok_and(|units| units > 0) {
            return godot_error!(
                "NpcWorld.units_per_metre: it is 0 or at least 0.001, not {units}"
            );
        }
        self.units_per_metre = units;
        if let Some(stage) = self.started().filter(|_| self.has_scale()) {
            stage.keeping_to_bodies(|| stage.scale.set(Scale { units_per_metre: units }));
        }
    }

    /// Sets `pace`, which is from 0 to 1000.
    #[func]
    fn set_pace(&mut self, pace: f64) {
        let check = || match (0.0..=FASTEST_PACE).contains(&pace) {
            true => Ok(()),
            false => Err(mistake(format!("it is from 0 to {FASTEST_PACE}, not {pace}"))),
        };
        if self.may_use("NpcWorld.pace") && attempt("NpcWorld.pace", check).is_some() {
            self.pace = pace;
        }
    }

    /// Sets `consent_timeout`, which cannot be negative.
    #[func]
    fn set_consent_timeout(&mut self, seconds: f64) {
        if !self.may_use("NpcWorld.consent_timeout") {
            return;
        }
        if !values::from_float(seconds).is_ok_and(|seconds| seconds >= 0) {
            return godot_error!("NpcWorld.consent_timeout: it is 0 or more, not {seconds}");
        }
        self.consent_timeout = seconds;
        self.pass_settings_on();
    }

    /// Sets `noise`. What has already been misperceived stays so.
    #[func]
    fn set_noise(&mut self, noise: GString) {
        if !self.may_use("NpcWorld.noise") {
            return;
        }
        if attempt("NpcWorld.noise", || noise::named(&noise)).is_some() {
            self.noise = noise;
            self.pass_settings_on();
        }
    }

    /// Sets `keep_journal`.
    #[func]
    fn set_keep_journal(&mut self, keep: bool) {
        if self.may_use("NpcWorld.keep_journal") {
            self.keep_journal = keep;
            self.pass_settings_on();
        }
    }

    /// Sets `keep_every_event`.
    #[func]
    fn set_keep_every_event(&mut self, keep: bool) {
        if !self.may_use("NpcWorld.keep_every_event") {
            return;
        }
        if self.keep_every_event && !keep && self.started().is_some() {
            return godot_error!(
                "NpcWorld.keep_every_event: it stays on once the story has started"
            );
        }
        self.keep_every_event = keep;
        self.pass_settings_on();
    }
}

impl NpcWorld {
    fn id(&self) -> InstanceId {
        self.base().instance_id()
    }

    fn may_use(&self, call: &str) -> bool {
        may_use(call, matches!(self.story, Story::Started(_)) || self.base().is_inside_tree())
    }

    fn set_presence(&self, presence: Presence) {
        registry::with(|it| it.worlds.set_presence(self.id(), presence));
        debugger::follow_worlds();
        monitors::follow_worlds();
    }

    /// The stage of a world that has started.
    pub fn stage_of(world: InstanceId) -> Result<Rc<Stage>, Rejected> {
        check_thread()?;
        let stage = live::<Self>(world).and_then(|world| world.bind().started());
        stage.ok_or_else(|| mistake("its world has been freed"))
    }

    /// Other threads never get the stage.
    pub fn started(&self) -> Option<Rc<Stage>> {
        match &self.story {
            Story::Started(stage) if check_thread().is_ok() => Some(Rc::clone(stage)),
            _ => None,
        }
    }

    /// A story at its very start, under this world's settings.
    pub fn new_simulation(&self) -> Result<Simulation, Problems> {
        let simulation = Simulation::new(self.compiled()?, self.seed.cast_unsigned());
        simulation.map_err(|problems| self.transcript().reworded(problems))
    }

    /// Starts the story if it has not started. If it cannot, the mistakes are logged, once.
    pub fn start(this: &Gd<Self>) -> Option<Rc<Stage>> {
        check_thread().ok()?;
        let world = this.bind();
        if !matches!(world.story, Story::NotStarted) || scene::is_editor() {
            return world.started();
        }
        drop(world);
        let simulation = this.bind().new_simulation();
        let story = simulation.map(|it| Stage::new(this.instance_id(), 0, it));
        this.clone().bind_mut().story = story.clone().map_or_else(Story::Failed, Story::Started);
        this.bind().pass_settings_on();
        let log = |problems: &Problems| {
            problems.0.iter().for_each(|it| godot_error!("{it}"));
            debugger::tell_of_mistakes();
        };
        let stage = story.inspect_err(log).ok()?;
        rules::set_in_force(this.instance_id(), &this.bind().transcript());
        Self::introduce_helpers(this, &stage);
        stage.translate();
        Some(stage)
    }

    /// Starts the story, and brings in the cast if it is wanted.
    pub fn open(this: &Gd<Self>) -> Option<Rc<Stage>> {
        check_thread().ok()?;
        // Each borrow of a node costs a system call, and every call of a script comes through here.
        if let Some(stage) = this.bind().started_with_nobody_due() {
            return Some(stage);
        }
        let stage = Self::start(this)?;
        if this.bind().include_cast && !this.bind().has_cast_joined {
            this.clone().bind_mut().has_cast_joined = true;
            if let Err(problems) = stage.change(Simulation::join_cast) {
                problem_lines(&problems).iter().for_each(|line| godot_error!("{line}"));
            }
        }
        Self::reach_population(this, &stage);
        if this.bind().is_restarting {
            this.clone().bind_mut().is_restarting = false;
            stage.queue_signal(this.clone().upcast(), "restarted", Vec::new());
        }
        Some(stage)
    }

    fn started_with_nobody_due(&self) -> Option<Rc<Stage>> {
        let is_due = self.include_cast && !self.has_cast_joined
            || self.population > 0 && !self.is_populated
            || self.is_restarting;
        self.started().filter(|_| !is_due)
    }

    /// The stage, with everyone on it who is due. The node may be gone afterwards.
    pub fn stage(this: Gd<Self>) -> Result<Rc<Stage>, Rejected> {
        let id = this.instance_id();
        joining::join_pending();
        let this = live::<Self>(id).ok_or_else(|| mistake("the world has been freed"))?;
        Self::open(&this).inspect(|stage| stage.follow_locale()).ok_or_else(Self::why_not_started)
    }

    pub fn why_not_started() -> Rejected {
        if let Err(why) = check_thread() {
            why
        } else if scene::is_editor() {
            mistake("nothing simulates in the editor")
        } else {
            mistake("the storyworld did not load; see NpcWorld.get_problems()")
        }
    }

    pub fn run_ticks(stage: &Stage, ticks: u64) -> Result<(), Rejected> {
        stage.advance(ticks, joining::join_pending)
    }

    fn pass_time(id: InstanceId, seconds: f64) {
        let is_running = || {
            live::<Self>(id).is_some_and(|world| {
                let has_pace = |world: &Self| world.running && world.pace > 0.0;
                has_pace(&world.bind()) && world.is_inside_tree() && world.can_process()
            })
        };
        if let Some(stage) = live::<Self>(id).and_then(|world| Self::start(&world)) {
            stage.pass_time(seconds, joining::join_pending, is_running);
        }
    }

    pub fn has_scale(&self) -> bool {
        self.units_per_metre > 0.0
    }

    fn pass_settings_on(&self) {
        let Some(stage) = self.started() else { return };
        let timeout = values::from_float(self.consent_timeout).unwrap_or_default();
        if self.has_scale() {
            stage.scale.set(Scale { units_per_metre: self.units_per_metre });
        }
        stage.change(|simulation| {
            simulation.set_consent_timeout(timeout);
            simulation.set_noises(noise::named(&self.noise).unwrap_or_default());
            simulation.set_keep_every_event(self.keep_every_event);
            simulation.set_keep_journal(self.keep_journal);
        });
    }

    fn may_start_over(&mut self, property: &str) -> bool {
        let check = || match self.story {
            Story::Started(_) => Err(mistake(
                "the story has started; make a new world instead, or `restart` with a seed",
            )),
            _ => Ok(()),
        };
        if !self.may_use(property) || attempt(property, check).is_none() {
            return false;
        }
        self.story = Story::NotStarted;
        if self.base().is_inside_tree() {
            joining::wait_to_join(NodeKind::World, self.id());
            scene::refresh_warnings(&self.base());
            NpcBrain::refresh_all_in_editor(&self.to_gd().upcast());
        }
        true
    }
}
