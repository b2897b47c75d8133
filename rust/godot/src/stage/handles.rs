//! What scripts hold: one object for each step and quest, and the numbers of requests for consent.
//! An object is kept alive until its last signal, since a script may have connected to it.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use godot::prelude::*;
use wagtongue_story::{
    EntityId, Notice, Quest, QuestId, Simulation, Step, StepId, StepOutcome, TypeId, World,
};

use super::queue::{Item, SignalQueue};
use super::roster::Roster;
use crate::quest::NpcQuest;
use crate::script::{defer, live, release};
use crate::step::NpcStep;

pub struct Handles {
    /// The `NpcWorld` that the objects pass their calls to.
    owner: InstanceId,
    steps: RefCell<HashMap<StepId, Gd<NpcStep>>>,
    quests: RefCell<HashMap<QuestId, Gd<NpcQuest>>>,
    /// The objects of ended quests, which only scripts keep alive.
    ended_quests: RefCell<HashMap<QuestId, InstanceId>>,
    /// The player who is asked, and the step that waits, by request number.
    requests: RefCell<HashMap<u64, (EntityId, StepId)>>,
    /// Steps are numbered, and announced, in the order that they begin.
    last_step_announced: Cell<u64>,
}

impl Handles {
    /// Steps that are already under way, as after a load, count as announced.
    pub(super) fn new(owner: InstanceId, simulation: &Simulation) -> Self {
        let characters = simulation.world().all(TypeId::CHARACTER).iter();
        let steps = characters.filter_map(|&who| simulation.step_of(who));
        Self {
            owner,
            steps: RefCell::default(),
            quests: RefCell::default(),
            ended_quests: RefCell::default(),
            requests: RefCell::default(),
            last_step_announced: steps.map(|step| step.id.number).max().unwrap_or(0).into(),
        }
    }

    /// The one object for a step whose end has not been announced.
    pub(super) fn step(
        &self,
        simulation: &Simulation,
        queue: &SignalQueue,
        step: &Step,
    ) -> Gd<NpcStep> {
        let make = || {
            let is_over = simulation.step(step.id).is_none();
            let outcome = is_over.then(|| queue.outcome_of(step.id)).flatten();
            self.new_step(simulation.world(), step, outcome.as_ref())
        };
        self.steps.borrow_mut().entry(step.id).or_insert_with(make).clone()
    }

    /// An object that is not kept.
    pub(super) fn new_step(
        &self,
        world: &World,
        step: &Step,
        outcome: Option<&StepOutcome>,
    ) -> Gd<NpcStep> {
        let mut object = NpcStep::create(self.owner, world, step);
        outcome.into_iter().for_each(|outcome| object.bind_mut().end(world, outcome));
        object
    }

    pub(super) fn note_announced(&self, step: StepId) {
        self.last_step_announced.set(step.number);
    }

    pub(super) fn was_announced(&self, step: StepId) -> bool {
        step.number <= self.last_step_announced.get()
    }

    pub(super) fn end_step(&self, world: &World, id: StepId, outcome: &StepOutcome) {
        self.requests.borrow_mut().remove(&id.number);
        if let Some(object) = self.steps.borrow_mut().get_mut(&id) {
            object.bind_mut().end(world, outcome);
        }
    }

    pub(super) fn known_step(&self, id: StepId) -> Option<Gd<NpcStep>> {
        self.steps.borrow().get(&id).cloned()
    }

    pub(super) fn take_step(&self, id: StepId) -> Option<Gd<NpcStep>> {
        self.steps.borrow_mut().remove(&id)
    }

    /// The one object for a quest.
    pub(super) fn quest(&self, simulation: &Simulation, quest: &Quest) -> Gd<NpcQuest> {
        let make = || NpcQuest::create(self.owner, simulation, quest);
        self.quests.borrow_mut().entry(quest.id).or_insert_with(make).clone()
    }

    pub(super) fn update_quest(&self, simulation: &Simulation, quest: &Quest) {
        self.quest(simulation, quest).bind_mut().update(simulation, quest);
    }

    pub(super) fn forget_quest(&self, id: QuestId) {
        let object = self.quests.borrow_mut().remove(&id);
        object.into_iter().for_each(|object| self.note_ended(id, &object));
    }

    /// The one object for a quest that has ended.
    pub fn ended_quest(&self, simulation: &Simulation, quest: &Quest) -> Gd<NpcQuest> {
        let held = || live(*self.ended_quests.borrow().get(&quest.id)?);
        let known = self.quests.borrow().get(&quest.id).cloned().or_else(held);
        known.unwrap_or_else(|| {
            let object = NpcQuest::create(self.owner, simulation, quest);
            self.note_ended(quest.id, &object);
            object
        })
    }

    fn note_ended(&self, id: QuestId, object: &Gd<NpcQuest>) {
        let mut ended = self.ended_quests.borrow_mut();
        ended.retain(|_, object| object.lookup_validity());
        ended.insert(id, object.instance_id());
    }

    pub(super) fn add_request(&self, player: EntityId, step: StepId) {
        self.requests.borrow_mut().insert(step.number, (player, step));
    }

    /// The step that waits for a player's answer to a request.
    pub fn step_awaiting(&self, player: EntityId, request: u64) -> Option<StepId> {
        let (asked, step) = self.requests.borrow().get(&request).copied()?;
        (asked == player).then_some(step)
    }

    /// Puts the objects' words into the simulation's present language.
    pub(super) fn reword(&self, simulation: &Simulation) {
        for quest in simulation.quests() {
            if let Some(object) = self.quests.borrow_mut().get_mut(&quest.id) {
                object.bind_mut().update(simulation, quest);
            }
        }
        for quest in simulation.ended_quests() {
            let object = self.ended_quests.borrow().get(&quest.id).and_then(|&it| live(it));
            object
                .into_iter()
                .for_each(|mut it: Gd<NpcQuest>| it.bind_mut().update(simulation, quest));
        }
        for (id, object) in self.steps.borrow_mut().iter_mut() {
            if let Some(step) = simulation.step(*id) {
                object.bind_mut().relabel(simulation.world(), step);
            }
        }
    }

    /// Whether dropping an item would leave a script waiting. If not, its step is let go of.
    pub(super) fn is_awaited(&self, simulation: &Simulation, item: &Item) -> bool {
        match item {
            Item::Notice(Notice::StepBegan(step)) => simulation.step(step.id).is_some(),
            Item::Notice(Notice::StepEnded(step, _)) => {
                let is_awaited = self.steps.borrow().get(&step.id).is_some_and(|object| {
                    object.has_connections("finished") || object.has_connections("cancelled")
                });
                if !is_awaited {
                    self.take_step(step.id);
                }
                is_awaited
            }
            Item::Notice(notice) => {
                matches!(
                    notice,
                    Notice::NextLeg(_) | Notice::Quest(_) | Notice::ConsentAsked { .. }
                )
            }
            _ => true,
        }
    }

    /// Ends every step and quest, and gives their last signals for another stage's queue.
    pub(super) fn see_off(&self, world: &World, roster: &Roster) -> Vec<Item> {
        let mut items = Vec::new();
        for (id, mut step) in self.take_steps() {
            let signal = |step: &Gd<NpcStep>, name, arguments| {
                Item::Signal(step.clone().upcast(), name, arguments)
            };
            if step.bind().is_running() {
                step.bind_mut().end(world, &StepOutcome::Cancelled);
                items.push(signal(&step, "cancelled", Vec::new()));
            }
            let succeeded = step.bind().succeeded.to_variant();
            items.push(signal(&step, "finished", vec![succeeded.clone()]));
            items.push(Item::Spent(step.clone().upcast()));
            if let Some(brain) = roster.node_of(id.actor).and_then(live) {
                let arguments = vec![step.to_variant(), succeeded];
                items.push(Item::Signal(brain, "action_finished", arguments));
            }
        }
        let mut quests: Vec<_> = self.quests.take().into_iter().collect();
        quests.sort_by_key(|(id, _)| *id);
        for (_, mut quest) in quests {
            quest.bind_mut().lapse();
            let state = vec!["lapsed".to_variant()];
            items.push(Item::Signal(quest.clone().upcast(), "state_changed", state));
            items.push(Item::Spent(quest.upcast()));
        }
        items
    }

    /// Lets go of every script that awaits a step, at the end of the frame, with no queue to do it.
    pub(super) fn cancel_all(&self, world: &World) {
        for (_, mut step) in self.take_steps() {
            if step.bind().is_running() {
                step.bind_mut().end(world, &StepOutcome::Cancelled);
            }
            defer(move || NpcStep::emit_ending(step));
        }
        self.quests.take().into_values().for_each(|quest| release(quest.upcast()));
    }

    fn take_steps(&self) -> Vec<(StepId, Gd<NpcStep>)> {
        let mut steps: Vec<_> = self.steps.take().into_iter().collect();
        steps.sort_by_key(|(id, _)| id.number);
        steps
    }
}
