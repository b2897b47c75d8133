//! One world's simulation, with everything that ties it to the scene.
//!
//! Scripts run only from [`Stage::announce`], and no lock or borrow is held there.

mod announce;
mod bodies;
mod facts;
mod feedback;
mod hearsay;
mod meter;
mod parties;
mod roster;
mod saving;
mod signals;
mod steps;
mod ticking;
mod translation;
mod walks;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::rc::Rc;
use std::sync::Arc;

use godot::prelude::*;
use parking_lot::Mutex;
use wagtongue_story::{
    EntityId, Message, Quest, QuestId, Rejected, Rules, Simulation, StepId, Threads, World,
};

pub use meter::Rates;
pub use roster::Seat;

use crate::quest::NpcQuest;
use crate::script::{check_thread, defer_to_main_thread, live, mistake, release};
use crate::step::NpcStep;
use crate::world::NpcWorld;

pub const DEFAULT_LOG_SIZE: u32 = 100;

pub struct Stage {
    /// The `NpcWorld` that owns this.
    pub world: InstanceId,
    pub rules: Arc<Rules>,
    pub units_per_metre: Cell<f64>,
    /// How many saves the world had loaded when it made this stage.
    era: u32,
    simulation: Mutex<Simulation>,
    queue: Rc<announce::Queue>,
    roster: RefCell<roster::Roster>,
    /// The objects that scripts may have connected to, kept alive until their last signal.
    steps: RefCell<HashMap<StepId, Gd<NpcStep>>>,
    quests: RefCell<HashMap<QuestId, Gd<NpcQuest>>>,
    /// The player who is asked, and the step that waits, by request number.
    requests: RefCell<HashMap<u64, (EntityId, StepId)>>,
    walks: RefCell<BTreeMap<EntityId, Rc<walks::Walk>>>,
    message_managers: RefCell<Vec<InstanceId>>,
    message_log: RefCell<VecDeque<Message>>,
    log_size: Cell<u32>,
    strangers_named: RefCell<HashSet<String>>,
    language: RefCell<translation::Language>,
    seconds_since_tick: Cell<f64>,
    threads: RefCell<Threads>,
    pub meter: meter::Meter,
    signal_names: signals::Names,
    is_closed: Cell<bool>,
}

impl Stage {
    pub fn new(world: InstanceId, simulation: Simulation) -> Self {
        Self {
            world,
            rules: Arc::clone(simulation.rules()),
            units_per_metre: Cell::new(1.0),
            era: 0,
            simulation: Mutex::new(simulation),
            queue: Rc::default(),
            roster: RefCell::default(),
            steps: RefCell::default(),
            quests: RefCell::default(),
            requests: RefCell::default(),
            walks: RefCell::default(),
            message_managers: RefCell::default(),
            message_log: RefCell::default(),
            log_size: Cell::new(DEFAULT_LOG_SIZE),
            strangers_named: RefCell::default(),
            language: RefCell::default(),
            seconds_since_tick: Cell::new(0.0),
            threads: RefCell::default(),
            meter: meter::Meter::default(),
            signal_names: signals::Names::default(),
            is_closed: Cell::new(false),
        }
    }

    /// The stage of a world that has started.
    pub fn of(world: InstanceId) -> Result<Rc<Self>, Rejected> {
        check_thread()?;
        let stage = live::<NpcWorld>(world).and_then(|world| world.bind().started());
        stage.ok_or_else(|| mistake("its world has been freed"))
    }

    pub fn read<T>(&self, look: impl FnOnce(&Simulation) -> T) -> T {
        look(&self.simulation.lock())
    }

    pub fn truth<T>(&self, look: impl FnOnce(&World) -> T) -> T {
        self.read(|simulation| look(simulation.world()))
    }

    /// Changes the simulation, and queues what follows without emitting it.
    pub fn change<T>(&self, order: impl FnOnce(&mut Simulation) -> T) -> T {
        let (result, notices) = {
            let mut simulation = self.simulation.lock();
            (order(&mut simulation), simulation.take_notices())
        };
        notices.into_iter().for_each(|notice| self.take_note(notice));
        result
    }

    /// Changes the simulation and emits what follows. Any node may be gone afterwards.
    pub fn command<T>(&self, order: impl FnOnce(&mut Simulation) -> T) -> T {
        let result = self.change(order);
        self.announce();
        result
    }

    /// Ends everything, because the world is being freed.
    pub fn close(&self) {
        self.is_closed.set(true);
        self.drop_walks();
        self.threads.take();
        self.cancel_steps();
        self.quests.take().into_values().for_each(|quest| release(quest.upcast()));
    }

    /// A level that has left the tree may be freed on another thread.
    pub fn close_from_any_thread(self: Rc<Self>) {
        struct Parcel(Rc<Stage>);
        // SAFETY: it is opened and dropped only on the main thread, and moving it touches no count.
        unsafe impl Send for Parcel {}
        // SAFETY: it is never shared.
        unsafe impl Sync for Parcel {}

        if check_thread().is_ok() {
            return self.close();
        }
        let (parcel, open) = (Parcel(self), |parcel: Parcel| parcel.0.close());
        defer_to_main_thread(move || open(parcel));
    }

    /// The one object for a quest.
    pub fn quest_object(&self, quest: &Quest) -> Gd<NpcQuest> {
        let make = || self.read(|simulation| NpcQuest::create(self.world, simulation, quest));
        self.quests.borrow_mut().entry(quest.id).or_insert_with(make).clone()
    }

    pub fn answer_consent(&self, player: EntityId, request: u64, agrees: bool) -> bool {
        let asked = self.requests.borrow().get(&request).copied();
        asked.is_some_and(|(asked, step)| {
            asked == player && self.command(|simulation| simulation.answer(step, agrees))
        })
    }

    pub fn add_message_manager(&self, manager: InstanceId) {
        let mut managers = self.message_managers.borrow_mut();
        managers.retain(|&other| other != manager && other.lookup_validity());
        managers.push(manager);
    }

    pub fn set_log_size(&self, size: u32) {
        self.log_size.set(size);
        self.trim_log();
    }

    pub fn message_log(&self) -> Vec<Message> {
        self.message_log.borrow().iter().cloned().collect()
    }

    fn trim_log(&self) {
        let mut log = self.message_log.borrow_mut();
        let excess = log.len().saturating_sub(self.log_size.get() as usize);
        log.drain(..excess);
    }

    /// Warns, once each, of starting relations toward ids that nobody has.
    pub fn warn_of_strangers(&self) {
        for stranger in self.truth(World::strangers) {
            // The suggestion after the semicolon changes as others join.
            let gist = stranger.rsplit_once(';').map_or(&stranger[..], |(gist, _)| gist);
            if self.strangers_named.borrow_mut().insert(gist.to_owned()) {
                godot_warn!("{stranger}");
            }
        }
    }
}
