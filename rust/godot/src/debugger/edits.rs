//! Takes up what the editor has saved, and tells it what is wrong with that.

use godot::builtin::{AnyArray, AnyDictionary};
use godot::global::bytes_to_var_with_objects;
use godot::prelude::*;

use super::question::Question;
use super::{link, rows};
use crate::script::{RuleList, packed};
use crate::world::NpcWorld;

/// Marks a rule that the editor sent. Like one that a script made, it has no path.
const SENT: &str = "_wagtongue_sent";

/// Where a world's rules are written, for the editor to open.
pub(super) fn source_of(world: &Gd<NpcWorld>) -> VarDictionary {
    let (scene, node) = place_in_scene(world);
    vdict! { "storyworld" => world.bind().storyworld_name(), "scene" => scene, "node" => node }
}

/// What kept any world from loading, or from reloading.
pub(super) fn mistakes() -> Array<VarDictionary> {
    let of_world = |world: Gd<NpcWorld>| {
        let (source, problems) = (source_of(&world), world.bind().mistakes());
        problems.0.into_iter().map(move |problem| {
            vdict! {
                "file" => &*problem.at.file,
                "line" => problem.at.line,
                "message" => problem.message,
                "source" => &source,
            }
        })
    };
    rows(link::worlds().into_iter().flat_map(of_world))
}

/// Gives why any was refused, unless that is among the `mistakes`.
pub(super) fn reload_all() -> Option<String> {
    let refusals = link::worlds().into_iter().filter_map(|world| update(world, None).err());
    refusals.collect::<Vec<_>>().pop().filter(|_| mistakes().is_empty())
}

/// The editor is about to pass on changes to rules, which are no script's mistake.
pub(super) fn expect() {
    link::worlds().iter_mut().for_each(|world| world.bind_mut().expect_edits());
}

/// Reloads each world whose rules are not those that it runs. `worlds` has a saved scene's.
pub(super) fn apply(question: &Question) -> VarDictionary {
    let saved = question.get("worlds").try_to::<AnyArray>().ok();
    let saved = saved.iter().flat_map(AnyArray::iter_shared);
    let saved: Vec<_> =
        saved.filter_map(|it| it.try_to::<AnyDictionary>().ok()).map(Question).collect();
    let (mut reloaded, mut notes) = (0, Vec::new());
    // Reloading runs scripts, which may free a world.
    for world in link::worlds().into_iter().filter(Gd::is_instance_valid) {
        let (place, running) = (place_in_scene(&world), world.bind().storyworld_name());
        let own = saved.iter().find(|it| (it.text("scene"), it.text("node")) == place);
        if let Some(other) = own.map(|it| it.text("storyworld")).filter(|it| *it != running) {
            notes.push(format!("The game is running {running}. Run it again to use {other}."));
            continue;
        }
        let rules = own.and_then(|it| with_rules_of_scripts(&world, &it.get("rules")));
        match update(world, rules) {
            Ok(Some(report)) => {
                reloaded += 1;
                notes.extend(report);
            }
            Ok(None) => {}
            Err(why) => notes.push(format!("The running story keeps its old rules: {why}")),
        }
    }
    vdict! { "reloaded" => reloaded, "notes" => &packed(notes) }
}

/// Gives the load's report, or nothing if the rules have not changed.
fn update(world: Gd<NpcWorld>, rules: Option<RuleList>) -> Result<Option<Vec<String>>, String> {
    if !world.is_instance_valid() || NpcWorld::is_up_to_date(&world, rules.as_ref()) {
        return Ok(None);
    }
    NpcWorld::reload_with(world, rules).map(Some).map_err(|(_, why)| why)
}

/// The scene's rules as the editor sent them, and then those that a script made.
fn with_rules_of_scripts(world: &Gd<NpcWorld>, bytes: &Variant) -> Option<RuleList> {
    let sent = bytes_to_var_with_objects(&bytes.try_to().ok()?).try_to::<AnyArray>().ok()?;
    let resource = |rule: &Variant| rule.try_to::<Gd<Resource>>().ok();
    let sent: Vec<_> = sent.iter_shared().collect();
    sent.iter().filter_map(resource).for_each(|mut it| it.set_meta(SENT, &true.to_variant()));
    let is_a_scripts = |rule: &Variant| {
        resource(rule).is_some_and(|it| it.get_path().is_empty() && !it.has_meta(SENT))
    };
    let made = world.bind().own_rules().into_iter().filter(is_a_scripts);
    Some(RuleList(sent.into_iter().chain(made).collect::<VarArray>().upcast_any_array()))
}

/// The scene file that holds a world, and its path there. A script's world has no file.
fn place_in_scene(world: &Gd<NpcWorld>) -> (String, String) {
    let root = world.get_owner().unwrap_or_else(|| world.clone().upcast());
    (root.get_scene_file_path().to_string(), root.get_path_to(world).to_string())
}
