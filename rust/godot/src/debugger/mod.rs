//! The game's side of the debugger. It only answers questions, so it costs nothing until the panel
//! is open, and each answer has a bounded size whatever the cast's.

mod barks;
mod beliefs;
mod edits;
mod link;
mod mind;
mod question;
mod society;
mod timeline;

use std::rc::Rc;

use godot::builtin::AnyDictionary;
use godot::prelude::*;
use wagtongue_story::{EntityId, Rejected, Simulation, TypeId};

pub use link::{follow_worlds, tell_of_mistakes};

use crate::arguments::facts;
use crate::script::{attempt, check_thread, mistake, packed};
use crate::stage::Stage;
use crate::world::NpcWorld;
use question::Question;

/// The most rows in any list of an answer.
const MOST_ROWS: usize = 100;

/// Answers the questions of Wagtongue's debugger panel.
///
/// Games have no need to call it, and its dictionaries may change from one release to the next. To
/// show the panel in a game, add an `NpcDebugOverlay`.
#[derive(GodotClass)]
#[class(no_init, tool, base = Object)]
pub struct NpcProbe;

#[godot_api]
impl NpcProbe {
    /// Carries out any order in a question, and then reports what the question asks to see.
    #[func]
    fn answer(question: AnyDictionary) -> VarDictionary {
        let answered =
            attempt("NpcProbe.answer", check_thread).map(|()| answer(&Question(question)));
        answered.unwrap_or_default()
    }
}

fn answer(question: &Question) -> VarDictionary {
    let refusal = (question.text("order") == "reload").then(edits::reload_all).flatten();
    let obeyed = chosen_world(question).map(|(world, stage)| obey(question, world, &stage));
    let worlds = link::started_worlds();
    let mut report = vdict! { "worlds" => &packed(worlds.iter().map(|(it, _)| path_of(it))) };
    report.set("mistakes", &edits::mistakes());
    if let Some(why) = refusal.or_else(|| obeyed?.err().map(|why| why.to_string())) {
        report.set("problem", why.as_str());
    }
    // An order runs scripts, which may have freed the world.
    let Some((world, stage)) = chosen_world(question) else { return report };
    report.set("world", path_of(&world).as_str());
    report.set("source", &edits::source_of(&world));
    for setting in ["running", "keep_every_event"] {
        report.set(setting, &world.get(setting));
    }
    stage.read(|simulation| describe(simulation, question, &mut report));
    let who = stage.read(|simulation| watched(simulation, question));
    report.set("identity", identity(&stage, who).as_str());
    report
}

fn describe(simulation: &Simulation, question: &Question, report: &mut VarDictionary) {
    let (world, clock) = (simulation.world(), &simulation.rules().clock);
    let (who, page) = (watched(simulation, question), question.text("page"));
    report.set("tick", world.tick() as i64);
    let time = format!("Day {}, {}", clock.day(world.tick()), clock.time_of_day(world.tick()));
    report.set("time", time.as_str());
    report.set("character", world.key(who));
    report.set("name", world.name(who));
    report.set("cast", &society::cast(simulation, &question.text("search")));
    report.set("page", page.as_str());
    let contents = match page.as_str() {
        "mind" => mind::thoughts(simulation, who),
        "why not?" => mind::why_not(simulation, who),
        "beliefs" => beliefs::beliefs(simulation, who),
        "relations" => society::relations(simulation, who, &question.text("relation")),
        "rumours" => beliefs::rumours(simulation, who, question.event("rumour")),
        "barks" => barks::barks(simulation, who),
        "timeline" => timeline::events(simulation, who, question),
        "planning" => mind::planning(simulation, who),
        _ => VarDictionary::new(),
    };
    report.set("contents", &contents);
}

/// What a character is found by, after a load or a change of scene.
fn identity(stage: &Stage, who: EntityId) -> String {
    match stage.identities.placed.borrow().get(who) {
        Some(node) => format!("its place in {}", node.scene),
        None if stage.identities.is_passer_by(who) => "nothing, as a passer-by".to_owned(),
        None => format!("the id {}", stage.id_text(who)),
    }
}

fn obey(question: &Question, mut world: Gd<NpcWorld>, stage: &Stage) -> Result<(), Rejected> {
    let who = stage.read(|simulation| watched(simulation, question));
    let (order, an_hour) = (question.text("order"), stage.rules.clock.ticks_per_day.div_ceil(24));
    if ["pause", "resume", "tick", "step", "hour"].contains(&order.as_str()) {
        world.set("running", &(order == "resume").to_variant());
    }
    match order.as_str() {
        "" | "pause" | "resume" | "reload" => Ok(()),
        "tick" => NpcWorld::run_ticks(stage, 1),
        "hour" => NpcWorld::run_ticks(stage, an_hour),
        "step" => {
            let step = || stage.read(|simulation| simulation.step_of(who).map(|step| step.id));
            let before = step();
            let is_waiting = |_: &_| step().is_none_or(|now| Some(now) == before);
            (0..an_hour).take_while(is_waiting).try_for_each(|_| NpcWorld::run_ticks(stage, 1))
        }
        "set" => facts::set(
            stage,
            facts::fact(stage, who, &question.text("fact"))?,
            &question.get("value"),
        ),
        "keep_every_event" => {
            world.set("keep_every_event", &true.to_variant());
            Ok(())
        }
        _ => Err(mistake(format!("there is no order `{order}`"))),
    }
}

/// The world that is asked for, or else the first.
fn chosen_world(question: &Question) -> Option<(Gd<NpcWorld>, Rc<Stage>)> {
    let (worlds, path) = (link::started_worlds(), question.text("world"));
    worlds.iter().find(|(world, _)| path_of(world) == path).or(worlds.first()).cloned()
}

/// The character that is asked for, or else the first.
fn watched(simulation: &Simulation, question: &Question) -> EntityId {
    let world = simulation.world();
    let named =
        world.find(&question.text("character")).filter(|&id| world.is(id, TypeId::CHARACTER));
    named.or(world.all(TypeId::CHARACTER).first().copied()).unwrap_or_default()
}

fn path_of(world: &Gd<NpcWorld>) -> String {
    world.get_path().to_string()
}

fn rows(rows: impl Iterator<Item = VarDictionary>) -> Array<VarDictionary> {
    rows.take(MOST_ROWS).collect()
}
