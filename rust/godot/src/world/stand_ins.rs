//! Brains for characters who have none, so that scripts can ask the same of anyone.

use std::collections::BTreeMap;

use godot::obj::NewAlloc;
use godot::prelude::*;

use super::NpcWorld;
use crate::arguments::entities;
use crate::brain::NpcBrain;
use crate::joining::{Seat, Tie};
use crate::script::{live, mistake};

/// By id. They are never in the tree, so the world frees them.
#[derive(Default)]
pub(super) struct StandIns(BTreeMap<String, InstanceId>);

impl StandIns {
    pub fn free(self) {
        let brains = self.0.into_values().filter_map(live::<NpcBrain>);
        for mut brain in brains.filter(|brain| brain.get_parent().is_none()) {
            // With a seat, it would call back into the world that is freeing it.
            brain.bind_mut().membership.seat = None;
            brain.free();
        }
    }
}

#[godot_api(secondary)]
impl NpcWorld {
    /// A brain to call for any character: its own, or a stand-in if it has none in the tree. A
    /// stand-in emits no signals and belongs to the world, so call this each time and keep none.
    #[func(gd_self)]
    fn get_character(this: Gd<Self>, id: Variant) -> Option<Gd<NpcBrain>> {
        let node = this.instance_id();
        Self::ask(this, "NpcWorld.get_character", |stage| {
            let who = entities::resolve(stage, &id)?;
            if !stage.is_character(who) {
                return Err(mistake(format!("`{}` is not a character", stage.id_text(who))));
            }
            let Some(mut world) = live::<Self>(node) else { return Ok(None) };
            Ok(stage.roster.node_of(who).and_then(live).or_else(|| {
                let key = stage.id_text(who);
                let known = world.bind().stand_ins.0.get(&key).copied().and_then(live::<NpcBrain>);
                let mut brain =
                    known.filter(|it| !it.is_inside_tree()).unwrap_or_else(NpcBrain::new_alloc);
                brain.bind_mut().membership.seat = Some(Seat::on(stage, who, Tie::Id));
                world.bind_mut().stand_ins.0.insert(key, brain.instance_id());
                Some(brain)
            }))
        })
    }
}
