//! Which of a save's entities have no node. A level may come after the load, so it is worked out
//! whenever it is asked for.

use std::collections::BTreeSet;

use godot::prelude::*;
use wagtongue_story::EntityId;

use super::identity::{ANY_NODE_AT, PLAYER};
use crate::scene::addresses::without_made_up_names;
use crate::script::live;
use crate::stage::Stage;

/// Notes who has lost a node to an update of a level, once the nodes of a load have joined.
pub fn note_displaced(stage: &Stage) {
    let placed = stage.identities.placed.borrow();
    // Those of other levels are only away.
    let changed: BTreeSet<_> =
        placed.all().filter(|it| is_new(stage, it.entity)).map(|it| &it.scene).collect();
    let lost = placed.all().filter(|it| changed.contains(&it.scene)).map(|it| it.entity);
    stage.latest_load.displaced.replace(lost.filter(|&id| node_of(stage, id).is_none()).collect());
}

/// All that `get_load_report` says after a load that worked.
pub fn lines(stage: &Stage) -> Vec<String> {
    let mut lines = stage.latest_load.dropped.borrow().clone();
    lines.extend(without_nodes(stage).into_iter().map(|it| it.line));
    lines
}

/// The lines for those in whose place a node may have started afresh.
pub fn losses(stage: &Stage) -> Vec<String> {
    without_nodes(stage).into_iter().filter(|it| it.is_a_loss).map(|it| it.line).collect()
}

struct WithoutNode {
    line: String,
    is_a_loss: bool,
}

fn without_nodes(stage: &Stage) -> Vec<WithoutNode> {
    let who = |id| format!("`{}` ({})", stage.id_text(id), stage.display_name(id));
    let (unclaimed, placed) =
        (stage.identities.unclaimed.borrow(), stage.identities.placed.borrow());
    let spawned: Vec<_> = stage.identities.spawned.borrow().keys().copied().collect();
    let has_new_passers_by = spawned.iter().any(|&id| is_new(stage, id));
    let newcomers = spawned.into_iter().chain(placed.all().map(|it| it.entity));
    let newcomers = newcomers.filter(|&id| !unclaimed.is_empty() && is_new(stage, id));
    let paths: Vec<_> = newcomers
        .filter_map(|id| Some(without_made_up_names(&stage.addresses.path(&node_of(stage, id)?))))
        .collect();

    let mut found = Vec::new();
    for saved in unclaimed.all().filter(|it| is_alive(stage, it.entity)) {
        let is_expected = unclaimed.owner_of(&saved.address) == Some(saved.entity);
        let has_rival = paths.iter().any(|path| may_be_the_same(&saved.address, path));
        if !is_expected || has_rival {
            let line = format!("{} had no id, and no node is certainly its own", who(saved.entity));
            found.push(WithoutNode { line, is_a_loss: has_rival || has_new_passers_by });
        } else if !stage.latest_load.is_recent() && saved.address != PLAYER {
            let path = saved.address.trim_start_matches(ANY_NODE_AT);
            let line = format!("{} is still waiting for a node at {path}", who(saved.entity));
            found.push(WithoutNode { line, is_a_loss: false });
        }
    }
    let displaced = stage.latest_load.displaced.borrow();
    for node in displaced.iter().filter(|id| is_alive(stage, **id)).filter_map(|id| placed.get(*id))
    {
        let line = format!("{} has no node in {}", who(node.entity), node.scene);
        found.push(WithoutNode { line, is_a_loss: true });
    }
    found
}

/// Whether a path has the saved body's name. Format 1 has the paths of a level's nodes too, which
/// an update may have renamed where they stand.
fn may_be_the_same(address: &str, path: &str) -> bool {
    let old_path = address.strip_prefix(ANY_NODE_AT);
    parent_and_body(old_path.unwrap_or(address))
        .zip(parent_and_body(path))
        .is_some_and(|(saved, new)| saved.1 == new.1 || (old_path.is_some() && saved.0 == new.0))
}

fn parent_and_body(path: &str) -> Option<(&str, &str)> {
    let (body, _) = path.rsplit_once('/')?;
    Some(body.rsplit_once('/').unwrap_or(("", body)))
}

fn node_of(stage: &Stage, id: EntityId) -> Option<Gd<Node>> {
    live(stage.roster.node_of(id)?)
}

fn is_new(stage: &Stage, id: EntityId) -> bool {
    !stage.latest_load.saved.borrow().contains(&id) && is_alive(stage, id)
}

fn is_alive(stage: &Stage, id: EntityId) -> bool {
    stage.truth(|world| world.entity(id).is_some())
}
