//! One world's simulation, with the parts that tie it to the scene.
//!
//! Each part owns its state, takes what else it needs as arguments, and knows nothing of [`Stage`],
//! which only puts their work in order. Scripts run when a signal is emitted or a body is moved,
//! and no lock or borrow is held at either.

mod bodies;
mod crossings;
mod facings;
mod feedback;
mod handles;
mod identities;
mod language;
mod latest_load;
mod layout;
mod listeners;
mod message_log;
mod newcomers;
mod queue;
mod roster;
mod rounds;
mod saved_players;
mod signals;
mod skipping;
mod spots;
mod ticker;
mod walks;
mod zone_names;

use std::cell::Cell;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use godot::prelude::*;
use parking_lot::Mutex;
use wagtongue_story::{
    EntityId, Notice, Point, PropertyId, Quest, Rejected, Rules, Simulation, Step, StepId, TypeId,
    World,
};

pub use bodies::View;
pub use latest_load::Loan;
pub use message_log::DEFAULT_LOG_SIZE;
pub use saved_players::Entrance;
pub use ticker::Rates;

use crate::quest::NpcQuest;
use crate::scene::addresses::Addresses;
use crate::scene::{Body, Scale};
use crate::script::{check_thread, defer, defer_to_main_thread, frame, live};
use crate::step::NpcStep;
use bodies::{Bodies, Jump};
use crossings::Crossings;
use facings::Facings;
use handles::Handles;
use identities::Identities;
use language::Language;
use latest_load::LatestLoad;
use layout::Layout;
use listeners::Listeners;
use message_log::MessageLog;
use newcomers::Newcomers;
use queue::{Item, Next, SignalQueue};
use roster::Roster;
use rounds::Rounds;
use saved_players::{SavedPlayers, Verdict};
use signals::Audience;
use spots::Spots;
use ticker::Ticker;
use walks::{Footprints, Pace, WalkEnd, Walks};
use zone_names::{Finding, ZoneNames};

pub struct Stage {
    /// The `NpcWorld` that owns this.
    pub world: InstanceId,
    /// How many stages the world had before this one. Ids mean nothing from one to the next.
    pub era: u32,
    pub rules: Arc<Rules>,
    pub scale: Cell<Scale>,
    pub ticker: Ticker,
    pub roster: Roster,
    pub identities: Identities,
    pub latest_load: LatestLoad,
    pub saved_players: SavedPlayers,
    pub addresses: Addresses,
    pub layout: Layout,
    pub facings: Facings,
    pub spots: Spots,
    pub handles: Handles,
    pub messages: MessageLog,
    simulation: Mutex<Simulation>,
    walks: Walks,
    crossings: Crossings,
    rounds: Rounds,
    newcomers: Newcomers,
    zone_names: ZoneNames,
    language: Language,
    queue: Rc<SignalQueue>,
    listeners: Listeners,
    is_closed: Cell<bool>,
    /// For calls that are deferred.
    this: Weak<Self>,
}

// Its life, and the way to its simulation.
impl Stage {
    pub fn new(world: InstanceId, era: u32, simulation: Simulation) -> Rc<Self> {
        Rc::new_cyclic(|this| Self {
            world,
            era,
            rules: Arc::clone(simulation.rules()),
            scale: Cell::default(),
            ticker: Ticker::new(&simulation.rules().clock),
            roster: Roster::default(),
            identities: Identities::default(),
            latest_load: LatestLoad::default(),
            saved_players: SavedPlayers::default(),
            addresses: Addresses::new(world),
            layout: Layout::default(),
            facings: Facings::default(),
            handles: Handles::new(world, &simulation),
            messages: MessageLog::default(),
            simulation: Mutex::new(simulation),
            walks: Walks::default(),
            crossings: Crossings::default(),
            rounds: Rounds::default(),
            spots: Spots::default(),
            newcomers: Newcomers::default(),
            zone_names: ZoneNames::default(),
            language: Language::default(),
            queue: Rc::default(),
            listeners: Listeners::new(world),
            is_closed: Cell::new(false),
            this: this.clone(),
        })
    }

    /// Closes this stage, and gives the one that takes its place. Scripts that await a step or a
    /// quest are let go of before anything new is announced.
    pub fn hand_over(&self, simulation: Simulation) -> Rc<Self> {
        let next = Self::new(self.world, self.era.wrapping_add(1), simulation);
        next.scale.set(self.scale.get());
        next.messages.take_over_from(&self.messages);
        next.facings.take_over_from(&self.facings);
        let farewells = self.truth(|world| self.handles.see_off(world, &self.roster));
        farewells.into_iter().for_each(|item| next.queue.push(item));
        self.close();
        next
    }

    fn close(&self) {
        self.is_closed.set(true);
        self.walks.end_all();
        self.ticker.stop_threads();
        self.truth(|world| self.handles.cancel_all(world));
    }

    /// Ends everything, because the world is being freed. A level that has left the tree may be
    /// freed on another thread.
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

    /// Whether time has stopped for good: the story has ended, or the stage has closed.
    pub fn is_over(&self) -> bool {
        self.is_closed.get() || self.read(|simulation| simulation.ending().is_some())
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
        let mut removed = Vec::new();
        for notice in notices {
            if let Notice::Removed(id, _) = notice {
                removed.push(id);
            }
            self.take_note(notice);
        }
        removed.into_iter().for_each(|id| self.note_departure(id));
        result
    }

    /// Changes the simulation and emits what follows. Any node may be gone afterwards.
    pub fn command<T>(&self, order: impl FnOnce(&mut Simulation) -> T) -> T {
        let result = self.change(order);
        self.announce();
        result
    }

    pub fn is_character(&self, id: EntityId) -> bool {
        self.truth(|world| world.is(id, TypeId::CHARACTER))
    }

    pub fn id_text(&self, id: EntityId) -> String {
        self.truth(|world| world.key(id).to_owned())
    }

    pub fn display_name(&self, id: EntityId) -> String {
        self.truth(|world| world.name(id).to_owned())
    }

    pub fn current_step(&self, who: EntityId) -> Option<Step> {
        self.read(|simulation| simulation.step_of(who).cloned())
    }

    pub fn step_object(&self, step: &Step) -> Gd<NpcStep> {
        self.read(|simulation| self.handles.step(simulation, &self.queue, step))
    }

    pub fn quest_object(&self, quest: &Quest) -> Gd<NpcQuest> {
        self.read(|simulation| self.handles.quest(simulation, quest))
    }

    /// Looks every line up afresh in the game's translations.
    pub fn translate(&self) {
        let translations = self.language.look_up(&self.rules);
        self.change(|simulation| simulation.set_translations(translations));
        self.read(|simulation| self.handles.reword(simulation));
    }

    /// For calls, which may come from a node that hears of a new locale before the world does.
    pub fn follow_locale(&self) {
        if self.language.has_locale_changed() {
            self.translate();
        }
    }

    /// For frames, since Godot tells nobody when a translation is added or removed.
    pub fn follow_loaded_locales(&self) {
        if self.language.have_translations_changed() {
            self.translate();
        }
    }
}

// Time. `join_pending` is called before bodies move, so that no waiting node misses a tick.
impl Stage {
    /// Lets a frame's time pass, for as long as the world keeps running.
    pub fn pass_time(&self, seconds: f64, join_pending: fn(), is_running: impl Fn() -> bool) {
        let _scope = self.queue.feedback.begin_generation(0);
        for slice in self.ticker.slices(seconds, || is_running() && !self.is_over()) {
            join_pending();
            self.catch_up_until(slice.catch_ups_to_come);
            let footprints = self.move_bodies(slice.seconds, Pace::WithFrames, slice.ends_in_tick);
            if slice.ends_in_tick {
                self.tick(&footprints);
            }
        }
    }

    pub fn advance(&self, ticks: u64, join_pending: fn()) -> Result<(), Rejected> {
        ticker::check_advance(if self.is_over() { 0 } else { ticks }, self.queue.depth())?;
        let _scope = self.queue.feedback.begin_generation(self.queue.depth());
        for _ in (0..ticks).take_while(|_| !self.is_over()) {
            join_pending();
            self.catch_up_until(0);
            self.tick(&self.move_bodies(self.ticker.seconds_per_tick, Pace::AtOnce, true));
            self.catch_up_until(0);
        }
        Ok(())
    }

    /// Does a crowd's thinking between ticks, until only so many catch-ups are left.
    fn catch_up_until(&self, left: u8) {
        for _ in left..self.read(Simulation::catch_ups_left) {
            if !self.is_over() {
                self.change(|simulation| self.ticker.catch_up(simulation));
                self.drain();
            }
        }
    }

    fn move_bodies(&self, seconds: f64, pace: Pace, is_tick_due: bool) -> Footprints {
        self.follow_newcomers(pace);
        if is_tick_due {
            self.rounds.next().into_iter().for_each(|who| _ = self.follow_standing(who, pace));
        }
        self.drain();
        let mut strides = self.walks.stride(&self.roster, &self.scale, seconds, pace, is_tick_due);
        while let Some(end) = strides.next_end() {
            match end {
                WalkEnd::Finished { step, has_arrived } => {
                    self.sync_bodies([step.actor]);
                    self.change(|simulation| simulation.finish(step, has_arrived));
                    self.sync_bodies([step.actor]);
                }
                WalkEnd::LeftToStory(step) => self.give_back(step),
            }
        }
        self.drain();
        strides.footprints
    }

    fn tick(&self, footprints: &Footprints) {
        if self.is_over() {
            return;
        }
        self.bring_in_players();
        self.crossings
            .end_if(|who| self.roster.node_of(who).is_some() && self.is_in_players_scene(who));
        self.sync_bodies(self.roster.players());
        self.latest_load.note_tick(self.ticker.seconds_per_tick);
        self.saved_players.note_tick(self.latest_load.is_recent(), |it| self.roster.is_player(it));
        self.drain();
        self.change(|simulation| {
            simulation.locate_for_tick(&footprints.to_report(simulation.world()));
            self.ticker.begin_tick(simulation);
        });
        self.drain();
    }
}

// Nodes and their bodies.
impl Stage {
    /// `level` gives the scene file of the level that the brain is in.
    pub fn attach_brain(
        &self,
        id: EntityId,
        brain: &Gd<Node>,
        entrance: Entrance,
        level: impl FnOnce() -> String,
    ) {
        if let Some(earlier) = self.roster.node_of(id) {
            self.detach(id, earlier);
        }
        self.roster.add(id, brain);
        if self.truth(|world| self.roster.follow_if_player(world, id)) {
            match self.saved_players.receive(id, level(), entrance) {
                Verdict::StaysPut => {}
                Verdict::GoesTo(saved) => self.jump(|bodies| bodies.to_point(id, saved)),
                Verdict::HasMovedOn => self.dismiss_returned(),
            }
            self.bring_in_players();
            self.sync_bodies([id]);
        } else {
            self.jump(|bodies| bodies.to_character(id, entrance == Entrance::ToKnownCharacter));
        }
        self.facings.take_up_body(&self.roster, id);
        self.note_newcomer(id);
        self.queue_signal(brain.clone().upcast(), "joined", Vec::new());
        if let Some(step) = self.current_step(id).filter(|it| self.handles.was_announced(it.id)) {
            self.queue.push(Item::Resumed(step));
        }
    }

    /// The level that went after a load was left, and not reloaded, so its passers-by leave too.
    fn dismiss_returned(&self) {
        for id in self.latest_load.end_loans() {
            self.remove(id, false).ok();
            self.identities.forget(id);
        }
    }

    /// Takes on a mover that has been added to a character that was already in the world.
    pub fn attach_mover(&self, who: EntityId) {
        self.roster.forget_mover(who);
        self.rounds.add_mover(who);
        self.facings.take_up_body(&self.roster, who);
        if self.walks.has(who) {
            return;
        }
        // A call can make a brain join ahead of its mover, and a script may then place the body.
        let is_placed = |body: Body| self.newcomers.has_moved_on(who, body.position());
        if !self.truth(|world| world.is(who, TypeId::PLAYER)) {
            if !self.roster.body_of(who).is_some_and(is_placed) {
                self.jump(|bodies| bodies.to_character(who, false));
            }
            self.note_newcomer(who);
        }
        if let Some(step) = self.current_step(who) {
            self.queue.push(Item::WalkOnOffer(step.id));
        }
    }

    /// Lets an entity carry on without its node.
    pub fn detach(&self, id: EntityId, node: InstanceId) {
        self.roster.remove_bereft(node);
        if self.roster.node_of(id) == Some(node) {
            self.current_step(id).into_iter().for_each(|step| self.give_back(step.id));
            self.rounds.remove(id);
            self.roster.remove(id);
        }
    }

    /// Takes an entity out of the story. Its node still gets the last signals about it.
    /// Unless it goes for good, its id is free to start afresh.
    pub fn remove(&self, id: EntityId, is_for_good: bool) -> Result<(), Rejected> {
        self.change(|it| if is_for_good { it.remove(id) } else { it.remove_and_forget(id) })
    }

    fn note_departure(&self, id: EntityId) {
        self.layout.remove(id);
        self.facings.forget(id);
        self.roster.note_departure(id);
        self.saved_players.levels.borrow_mut().remove(&id);
        self.queue.push(Item::Departed(id));
    }

    /// A script's claim, which wins over a mover's.
    pub fn claim(&self, step: StepId) -> bool {
        let is_running = self.change(|simulation| simulation.claim(step));
        self.walks.end(step);
        if let Some(step) = self.read(|simulation| simulation.step(step).cloned()) {
            self.bodies(|bodies| self.walks.take_up(bodies, &step));
        }
        is_running
    }

    /// Has the simulation finish a step that a mover or a script had claimed.
    fn give_back(&self, step: StepId) {
        self.walks.end(step);
        self.change(|simulation| simulation.unclaim(step));
    }

    /// Tells the simulation where the bodies of players, and those with movers, really are.
    pub fn sync_bodies(&self, characters: impl IntoIterator<Item = EntityId>) {
        for who in characters {
            if self.crossings.has(who) {
                continue;
            }
            if let Some(point) = self.bodies(|it| it.point_to_report(who, self.walks.has(who))) {
                let follow = || self.change(|simulation| simulation.locate(who, point));
                self.saved_players.while_following_body(follow);
            }
        }
    }

    /// The same for all who are walking, as before a save.
    pub fn sync_walkers(&self) {
        self.name_zones();
        let footprints = self.walks.footprints(&self.roster, self.scale.get());
        let points = self.truth(|world| footprints.to_report(world));
        self.change(|it| points.into_iter().for_each(|(who, point)| it.locate(who, point)));
    }

    /// Tells the simulation where a node shows its entity.
    pub fn locate(&self, id: EntityId, point: Point) {
        // Moving a place gathers everyone there at its centre.
        if self.truth(|world| world.position(id)) != point {
            self.change(|simulation| simulation.locate(id, point));
        }
        if !self.is_character(id) {
            self.truth(|world| self.layout.note_shown(world, id, point));
        }
    }

    /// Makes a change to what scene positions mean, and keeps each entity with its body. One that
    /// the story has taken elsewhere stays there.
    pub fn keeping_to_bodies(&self, change: impl FnOnce()) {
        self.sync_bodies(self.bodies(|bodies| bodies.followed_characters()));
        let kept = self.bodies(|bodies| bodies.with_their_entities());
        change();
        kept.iter().for_each(|(id, body)| self.locate(*id, body.point(self.scale.get())));
        self.announce_later();
    }

    fn bodies<T>(&self, look: impl FnOnce(&Bodies) -> T) -> T {
        self.truth(|world| {
            look(&Bodies {
                world,
                roster: &self.roster,
                spots: &self.spots,
                scale: self.scale.get(),
            })
        })
    }

    fn jump(&self, find: impl FnOnce(&Bodies) -> Option<Jump>) {
        self.bodies(find).into_iter().for_each(Jump::make);
    }
}

// Zones, and bodies that move by themselves.
impl Stage {
    /// Tells the simulation the names of the zones that nodes have marked.
    pub fn name_zones(&self) {
        let findings = self.zone_names.pass_on(&mut self.simulation.lock());
        findings.into_iter().for_each(Finding::log);
    }

    pub fn zone_of(&self, id: EntityId) -> String {
        self.name_zones();
        self.truth(|world| world.zone_name(world.zone_of(id)).to_owned())
    }

    pub fn is_in_players_scene(&self, id: EntityId) -> bool {
        let shown: Vec<_> =
            self.roster.players().into_iter().filter_map(|it| self.roster.body_of(it)).collect();
        self.bodies(|bodies| {
            shown.iter().any(|body| bodies.can_show(body, id))
                || shown.is_empty() && bodies.world.is_onstage(id)
        })
    }

    /// The characters and objects that a character sees through its senses.
    pub fn in_sight(&self, who: EntityId, view: &View) -> Vec<EntityId> {
        self.bodies(|bodies| bodies.in_sight(who, view))
    }

    /// Puts a character at the other end of a passage. Gives whether it may pass.
    pub fn go_through(&self, who: EntityId, passage: EntityId) -> bool {
        self.sync_bodies([who]);
        let far_end = self.truth(|world| self.crossings.begin(world, who, passage));
        let Some(point) = far_end else { return false };
        self.saved_players.note_put_at_place(who);
        self.change(|simulation| {
            simulation.interrupt(who);
            simulation.locate(who, point);
        });
        self.bring_in_players();
        self.bring_body(who);
        self.announce();
        true
    }

    /// Puts the bodies of players who have gone through a passage at its far end, if they are in
    /// that scene. Until the next tick, a node may yet move the end.
    pub fn bring_in_players(&self) {
        for (who, point) in self.truth(|world| self.crossings.far_ends(world)) {
            if self.is_in_players_scene(who) {
                self.change(|simulation| simulation.locate(who, point));
                self.jump(|bodies| bodies.to_point(who, point));
            }
        }
    }

    fn bring_body(&self, who: EntityId) {
        self.jump(|bodies| bodies.to_character(who, false));
    }

    /// Keeps an eye on the body of a node that has just joined.
    pub fn note_newcomer(&self, id: EntityId) {
        let Some(body) = self.roster.body_of(id) else { return };
        let has_mover = self.is_character(id) && self.roster.has_mover(id);
        if has_mover {
            self.rounds.add_mover(id);
        }
        if has_mover || self.bodies(|bodies| bodies.is_with(id, &body)) {
            self.newcomers.add(id, body.position());
        }
    }

    fn follow_newcomers(&self, pace: Pace) {
        let find_footing = |who| {
            if !self.follow_standing(who, pace) {
                self.newcomers.wait_for_footing(who);
            }
        };
        let mut latest = self.newcomers.take_latest();
        // A place that moves would gather those who have already left it.
        latest.sort_by_cached_key(|&(id, _)| !self.is_character(id));
        let mut moved_things = Vec::new();
        for (id, stood) in latest {
            let Some(body) = self.roster.body_of(id) else { continue };
            match (self.is_character(id) && self.roster.has_mover(id), body.position() != stood) {
                (true, true) => find_footing(id),
                (true, false) => self.newcomers.wait_for_footing(id),
                (false, true) if !self.roster.is_player(id) => {
                    moved_things.push((id, body.point(self.scale.get())));
                }
                (false, _) => {}
            }
        }
        self.newcomers.take_footless(pace).into_iter().for_each(find_footing);
        moved_things.into_iter().for_each(|(id, point)| self.locate(id, point));
    }

    /// Follows a body that is not walking. Gives false while it has yet to find its footing.
    fn follow_standing(&self, who: EntityId, pace: Pace) -> bool {
        let mover = (!self.walks.has(who)).then(|| self.bodies(|bodies| bodies.mover_of(who)));
        let Some(mut mover) = mover.flatten() else { return true };
        let has_footing =
            mover.stand(self.scale.get().units_per_metre as real, pace == Pace::WithFrames);
        self.sync_bodies([who]);
        has_footing
    }
}

// From notices to signals.
impl Stage {
    /// Queues a notice. What scripts can read is brought up to date at once, ahead of its signals.
    fn take_note(&self, notice: Notice) {
        match &notice {
            Notice::StepEnded(step, outcome) => {
                self.walks.end(step.id);
                self.truth(|world| self.handles.end_step(world, step.id, outcome));
            }
            Notice::StepPaused(step) | Notice::StepResumed(step) | Notice::Reaimed(step) => {
                self.bodies(|bodies| self.walks.follow_step(bodies, step));
            }
            // The story has taken the last leg, as up a ladder, or the character has come back.
            Notice::NextLeg(step) if !self.walks.end(step.id) => self.bring_body(step.id.actor),
            Notice::ZoneChanged(change) => {
                self.name_zones();
                if self.truth(|world| world.leg_of(change.entity).is_none())
                    && !self.roster.is_player(change.entity)
                {
                    self.bring_body(change.entity);
                }
            }
            Notice::Changed(change) if change.fact.property == PropertyId::PLACE => {
                let (who, place) = (change.fact.subject, EntityId::from_value(change.new));
                let is_put_there = |world: &World| {
                    place.some().is_some_and(|place| world.position(place) == world.position(who))
                };
                if self.truth(|world| world.is(who, TypeId::PLAYER) && is_put_there(world)) {
                    self.saved_players.note_put_at_place(who);
                }
                self.jump(|bodies| bodies.to_place(who, place.some()?));
            }
            Notice::Changed(change) if change.fact.property == PropertyId::SPEED => {
                self.walks.set_speed(change.fact.subject, change.new);
            }
            Notice::ConsentAsked { player, step, .. } => self.handles.add_request(*player, *step),
            Notice::Delivered(message) => self.messages.add([message.clone()]),
            Notice::Quest(quest) | Notice::Rerouted(quest) | Notice::Progressed(quest) => {
                self.read(|simulation| self.handles.update_quest(simulation, quest));
            }
            _ => {}
        }
        self.queue.push(Item::Notice(notice));
    }

    /// Puts a signal behind all that is queued.
    pub fn queue_signal(&self, from: Gd<Object>, signal: &'static str, arguments: Vec<Variant>) {
        self.queue.push(Item::Signal(from, signal, arguments));
    }

    /// Emits all that is queued, unless a handler further up the stack will get to it.
    pub fn announce(&self) {
        if self.queue.depth() == 0 {
            self.drain();
        }
    }

    /// Emits what is queued at the end of the frame, for callers that are themselves borrowed.
    pub fn announce_later(&self) {
        if self.queue.book_call() {
            let (this, queue) = (self.this.clone(), Rc::clone(&self.queue));
            defer(move || {
                queue.take_call();
                if_open(&this).inspect(|stage| stage.announce());
            });
        }
    }

    /// Stops short of a step's end, so that whoever asked for the step can still await it.
    pub fn announce_all_but_end_of(&self, step: StepId) {
        if self.queue.depth() == 0 {
            self.drain_while(|item| item.outcome_of(step).is_none());
            self.announce_later();
        }
    }

    /// Emits all that is queued, even from inside a handler.
    fn drain(&self) {
        self.drain_while(|_| true);
    }

    fn drain_while(&self, may_pass: impl Fn(&Item) -> bool) {
        let draining = self.queue.begin_draining();
        while let Some(next) = draining.next(&may_pass) {
            match next {
                Next::Item(item, turn) => turn.follow_with(self.dispatch(item)),
                Next::TooMany { culprit } => self.put_off(culprit),
            }
        }
    }

    /// Deals with an item, and gives those that take its place.
    fn dispatch(&self, item: Item) -> Vec<Item> {
        match item {
            Item::Signal(..) | Item::Spent(_) => item.deliver(),
            _ if self.is_closed.get() => {}
            Item::WalkOnOffer(id) => {
                let step = self.read(|simulation| simulation.step(id).cloned());
                if step.is_some_and(|step| self.bodies(|it| self.walks.take_up(it, &step))) {
                    self.change(|simulation| simulation.claim(id));
                }
            }
            // A handler may have brought one of the cast back already.
            Item::Departed(id) if self.truth(|world| world.entity(id).is_some()) => {}
            Item::Departed(id) => {
                if let Some(node) = self.roster.node_of(id).and_then(live::<Object>) {
                    self.roster.remove(id);
                    self.roster.add_bereft(node.instance_id(), &self.id_text(id));
                    return vec![Item::Signal(node, "removed", Vec::new())];
                }
            }
            Item::Notice(notice) => return self.audience(|it| it.signals_for(notice)),
            Item::Resumed(step) => return self.audience(|it| it.signals_for_resumed(&step)),
        }
        Vec::new()
    }

    fn audience<T>(&self, tell: impl FnOnce(Audience) -> T) -> T {
        let Self { roster, handles, messages, queue, listeners, .. } = self;
        self.read(|simulation| {
            tell(Audience { simulation, roster, handles, messages, queue, listeners })
        })
    }

    /// Leaves all that is queued, and all that later calls and ticks queue, for the next frame.
    fn put_off(&self, culprit: &'static str) {
        let (this, queue) = (self.this.clone(), Rc::clone(&self.queue));
        frame::put_off(culprit, move || {
            queue.reopen();
            let Some(stage) = if_open(&this) else { return queue.emit_last_signals() };
            queue.shed_echoes(culprit, |it| stage.read(|now| stage.handles.is_awaited(now, it)));
            stage.announce();
        });
    }
}

fn if_open(stage: &Weak<Stage>) -> Option<Rc<Stage>> {
    stage.upgrade().filter(|stage| !stage.is_closed.get() && stage.world.lookup_validity())
}
