//! A world's planner and message manager.

use godot::obj::NewAlloc;
use godot::prelude::*;

use super::NpcWorld;
use crate::message_manager::NpcMessageManager;
use crate::planner::NpcPlanner;
use crate::scene;
use crate::script::live;
use crate::stage::Stage;

/// Those that the world has made. One made during `_ready` is not a child until the frame ends.
#[derive(Default)]
pub(super) struct Helpers(Vec<InstanceId>);

#[godot_api(secondary)]
impl NpcWorld {
    /// Its `NpcPlanner` child, made if need be.
    #[func(gd_self)]
    pub fn get_planner(this: Gd<Self>) -> Option<Gd<NpcPlanner>> {
        this.bind().may_use("NpcWorld.get_planner").then_some(())?;
        Self::helper(&this).or_else(|| {
            let mut planner = NpcPlanner::new_alloc();
            planner.bind_mut().world = Some(this.instance_id());
            Some(Self::take_on(this, planner))
        })
    }

    /// Its `NpcMessageManager` child, made if need be.
    #[func(gd_self)]
    pub fn get_message_manager(this: Gd<Self>) -> Option<Gd<NpcMessageManager>> {
        this.bind().may_use("NpcWorld.get_message_manager").then_some(())?;
        Self::helper(&this).or_else(|| {
            let mut manager = NpcMessageManager::new_alloc();
            manager.bind_mut().world = Some(this.instance_id());
            if let Some(stage) = this.bind().started() {
                stage.messages.add_manager(manager.instance_id());
            }
            Some(Self::take_on(this, manager))
        })
    }
}

impl NpcWorld {
    /// Tells a new stage of the helpers that were there before it.
    pub(super) fn introduce_helpers(this: &Gd<Self>, stage: &Stage) {
        if let Some(planner) = Self::helper::<NpcPlanner>(this) {
            planner.bind().introduce_to(stage);
        }
        if let Some(manager) = Self::helper::<NpcMessageManager>(this) {
            manager.bind().introduce_to(stage);
        }
    }

    fn helper<T: Inherits<Node>>(this: &Gd<Self>) -> Option<Gd<T>> {
        let is_unplaced = |helper: &Gd<T>| helper.upcast_ref::<Node>().get_parent().is_none();
        let made = this.bind().helpers.0.iter().filter_map(|&id| live(id)).find(is_unplaced);
        made.or_else(|| scene::child_of_class(&this.clone().upcast()))
    }

    fn take_on<T: Inherits<Node>>(mut this: Gd<Self>, helper: Gd<T>) -> Gd<T> {
        let mut node = helper.clone().upcast::<Node>();
        node.set_name(&T::class_id().to_gstring());
        this.bind_mut().helpers.0.push(node.instance_id());
        scene::add_when_possible(this.upcast(), node);
        helper
    }
}
