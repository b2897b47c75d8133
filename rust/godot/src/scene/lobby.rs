//! Where nodes wait between entering the tree and joining a world. Waiting lets a script finish
//! setting a node up, and lets a whole scene join in the right order.

use std::collections::BTreeMap;
use std::rc::Rc;

use godot::prelude::*;
use parking_lot::Mutex;

use super::{describe, is_editor};
use crate::brain::NpcBrain;
use crate::entity::NpcEntity;
use crate::message_manager::NpcMessageManager;
use crate::mover;
use crate::script::{check_thread, defer_to_main_thread, live};
use crate::stage::Stage;
use crate::world::NpcWorld;

/// The kinds of node that wait, in the order that they join.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Guest {
    Place,
    Object,
    Brain,
    Mover,
    MessageManager,
    /// Last, so that its cast fills only the parts that no brain has taken.
    World,
}

/// Why a node did not join: every mistake, each naming its node or file. There are none to add
/// if the storyworld did not load, since the world has logged those.
pub type Mistakes = Vec<String>;

struct Lobby {
    waiting: BTreeMap<Guest, Vec<InstanceId>>,
    is_call_booked: bool,
}

static LOBBY: Mutex<Lobby> = Mutex::new(Lobby { waiting: BTreeMap::new(), is_call_booked: false });

pub fn enter(guest: Guest, node: InstanceId) {
    if is_editor() {
        return;
    }
    let mut lobby = LOBBY.lock();
    lobby.waiting.entry(guest).or_default().push(node);
    if !std::mem::replace(&mut lobby.is_call_booked, true) {
        defer_to_main_thread(|| {
            LOBBY.lock().is_call_booked = false;
            admit_all();
        });
    }
}

/// Has every waiting node join, and then emits what follows from that.
pub fn admit_all() {
    admit_up_to(Guest::World);
}

/// The same for places and objects alone. Other brains may not have had their `_ready` yet.
pub fn admit_entities() {
    admit_up_to(Guest::Object);
}

fn admit_up_to(last: Guest) {
    if check_thread().is_err() {
        return;
    }
    let mut guests: Vec<_> = {
        let waiting = &mut LOBBY.lock().waiting;
        let called = waiting.extract_if(..=last, |_, _| true);
        called.flat_map(|(guest, nodes)| nodes.into_iter().map(move |node| (guest, node))).collect()
    };
    let mut worlds = guests.split_off(guests.partition_point(|(guest, _)| *guest < Guest::World));
    let mut stages = Vec::new();
    let mistakes = admit_each(&mut guests, &mut stages);
    admit_each(&mut worlds, &mut stages);
    if last == Guest::World {
        mistakes.iter().for_each(|mistake| godot_error!("{mistake}"));
    } else {
        // What they lack may be among those who are still waiting.
        guests.into_iter().for_each(|(guest, node)| enter(guest, node));
    }
    for stage in stages {
        if last == Guest::World {
            stage.warn_of_strangers();
        }
        stage.announce();
    }
}

/// A node may link to one that comes after it, so those that fail try again while others succeed.
fn admit_each(guests: &mut Vec<(Guest, InstanceId)>, stages: &mut Vec<Rc<Stage>>) -> Mistakes {
    loop {
        let (before, mut mistakes) = (guests.len(), Mistakes::new());
        guests.retain(|&(guest, node)| match admit(guest, node) {
            Ok(stage) => {
                let is_new = |stage: &Rc<Stage>| !stages.iter().any(|seen| Rc::ptr_eq(seen, stage));
                stages.extend(stage.filter(is_new));
                false
            }
            Err(more) => {
                mistakes.extend(more);
                true
            }
        });
        if guests.is_empty() || guests.len() == before {
            return mistakes;
        }
    }
}

fn admit(guest: Guest, node: InstanceId) -> Result<Option<Rc<Stage>>, Mistakes> {
    let Some(node) = live::<Node>(node).filter(|node| node.is_inside_tree()) else {
        return Ok(None);
    };
    Ok(match guest {
        Guest::Place | Guest::Object => NpcEntity::join(node.cast())?.stage().ok(),
        Guest::Brain => NpcBrain::join(node.cast())?.stage().ok(),
        Guest::Mover => mover::report_for_duty(&node),
        Guest::MessageManager => NpcMessageManager::listen(&node.clone().cast())
            .map_err(|why| vec![format!("{}: {why}", describe(&node))])?,
        Guest::World => NpcWorld::open(&node.cast()),
    })
}
