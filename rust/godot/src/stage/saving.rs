//! What a save keeps of the scene, and how the nodes of a stage move to one that was loaded.

use godot::prelude::*;
use wagtongue_story::{EntityId, SaveError, Scene, Simulation, StepOutcome, TypeId};

use super::announce::Item;
use super::{Seat, Stage};
use crate::scene::{enrolment, lobby};
use crate::script::live;

impl Stage {
    pub fn save(&self) -> Result<Vec<u8>, SaveError> {
        let footprints = self.footprints();
        self.change(|simulation| footprints.show_to(simulation));
        let roster = self.roster.borrow();
        let unclaimed = roster.unclaimed.iter().map(|(path, id)| (*id, path.clone()));
        let seated = self.transients().into_iter().map(|(id, node)| (id, self.path_of(&node)));
        let scene = Scene {
            message_log: self.message_log(),
            node_paths: unclaimed.chain(seated).collect(),
            furnished: roster.furnished.iter().copied().collect(),
        };
        self.read(|simulation| simulation.save(&scene))
    }

    /// Closes this stage, and sends its nodes to the lobby to join the one that is returned.
    pub fn hand_over(&self, simulation: Simulation, scene: Scene) -> Self {
        let characters = simulation.world().all(TypeId::CHARACTER).iter();
        let steps = characters.filter_map(|&who| simulation.step_of(who));
        let last_step = steps.map(|step| step.id.number).max().unwrap_or_default();
        let next = Self { era: self.era.wrapping_add(1), ..Self::new(self.world, simulation) };
        next.units_per_metre.set(self.units_per_metre.get());
        next.message_managers.replace(self.message_managers.take());
        next.message_log.replace(scene.message_log.into());
        next.set_log_size(self.log_size.get());
        {
            let mut roster = next.roster.borrow_mut();
            roster.last_step_announced = last_step;
            roster.furnished = scene.furnished.into_iter().collect();
            roster.unclaimed = scene.node_paths.into_iter().map(|(id, path)| (path, id)).collect();
        }
        self.see_off_objects(&next);
        self.close();
        self.send_nodes_to(&next);
        next.change(Simulation::forget_scripts);
        next
    }

    pub fn while_loading<T>(&self, rejoin: impl FnOnce() -> T) -> T {
        self.roster.borrow_mut().is_loading = true;
        let result = rejoin();
        self.roster.borrow_mut().is_loading = false;
        result
    }

    pub fn announce_loaded(&self, report: PackedStringArray) {
        if let Some(world) = live(self.world) {
            self.queue.push(Item::Signal(world, "loaded", vec![report.to_variant()]));
        }
        self.announce();
    }

    /// The seat of the saved entity whose node had the same path as this one.
    pub fn claim_saved(&self, node: &Gd<Node>) -> Option<Seat> {
        if self.roster.borrow().unclaimed.is_empty() {
            return None;
        }
        let id = self.roster.borrow_mut().unclaimed.remove(&self.path_of(node))?;
        self.node_of(id).is_none().then(|| self.seat(id, true))
    }

    /// Places stand where the scene has them, but the story may have moved an object.
    pub fn keeps_saved_position(&self, id: EntityId) -> bool {
        self.is_loading() && !self.truth(|world| world.is(id, TypeId::PLACE))
    }

    /// The simulation follows a player's body, which would otherwise undo the load.
    pub(super) fn return_player(&self, who: EntityId) {
        let Some(mut body) = self.body_of(who).filter(|_| self.keeps_saved_position(who)) else {
            return;
        };
        let height = Vector3::UP * body.position().y;
        body.set_position(self.in_scene(self.truth(|world| world.position(who))) + height);
    }

    /// Lets go of every script that awaits a step or a quest, before any new step is announced.
    fn see_off_objects(&self, next: &Self) {
        let emit = |from: Gd<Object>, signal, arguments| {
            next.queue.push(Item::Signal(from, signal, arguments));
        };
        let mut steps: Vec<_> = self.steps.take().into_iter().collect();
        steps.sort_by_key(|(id, _)| id.number);
        for (id, mut step) in steps {
            if step.bind().is_running() {
                self.truth(|world| step.bind_mut().end(world, &StepOutcome::Cancelled));
                emit(step.clone().upcast(), "cancelled", Vec::new());
            }
            let succeeded = step.bind().succeeded.to_variant();
            emit(step.clone().upcast(), "finished", vec![succeeded.clone()]);
            next.queue.push(Item::Spent(step.clone().upcast()));
            if let Some(brain) = self.node_of(id.actor).and_then(live) {
                emit(brain, "action_finished", vec![step.to_variant(), succeeded]);
            }
        }
        let mut quests: Vec<_> = self.quests.take().into_iter().collect();
        quests.sort_by_key(|(id, _)| *id);
        for (_, mut quest) in quests {
            quest.bind_mut().lapse();
            emit(quest.clone().upcast(), "state_changed", vec!["lapsed".to_variant()]);
            next.queue.push(Item::Spent(quest.upcast()));
        }
    }

    fn send_nodes_to(&self, next: &Self) {
        let give = |node: &Gd<Node>, seat| {
            enrolment::with(node.instance_id(), |enrolment, _| enrolment.seat = Some(seat))
        };
        let mut pathless = self.transients();
        pathless.retain(|(_, node)| next.claim_saved(node).and_then(|it| give(node, it)).is_none());
        // Godot makes up the names of unnamed nodes afresh in each run. Ids are made up alike.
        for (id, node) in pathless {
            let saved = next.truth(|world| world.find(&self.id_text(id)));
            let mut roster = next.roster.borrow_mut();
            if let Some((_, id)) =
                roster.unclaimed.extract_if(.., |_, id| Some(*id) == saved).next()
            {
                give(&node, next.seat(id, true));
            }
        }
        for (_, node) in self.seated() {
            enrolment::with(node, |enrolment, guest| {
                enrolment.is_due = true;
                lobby::enter(guest, node);
            });
        }
    }

    fn seated(&self) -> Vec<(EntityId, InstanceId)> {
        let mut nodes: Vec<_> = self.roster.borrow().nodes.clone().into_iter().collect();
        nodes.sort_by_key(|(id, _)| *id);
        nodes
    }

    /// The entities that have no id of their own, with their nodes.
    fn transients(&self) -> Vec<(EntityId, Gd<Node>)> {
        let is_transient = |node| enrolment::with(node, |it, _| Some(it.seat?.is_transient));
        let nodes = self.seated().into_iter();
        let nodes = nodes.filter(|(_, node)| is_transient(*node) == Some(Some(true)));
        nodes.filter_map(|(id, node)| Some((id, live(node)?))).collect()
    }

    /// From the world, so that it does not matter where in the tree a game puts its level.
    fn path_of(&self, node: &Gd<Node>) -> String {
        let world = live::<Node>(self.world).filter(|world| world.is_inside_tree());
        world.map_or_else(|| node.get_path(), |world| world.get_path_to(node)).to_string()
    }
}
