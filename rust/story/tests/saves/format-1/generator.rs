//! Made every file here that has a `-` in its name. It builds only in a checkout of commit 2c35592,
//! the release of format 1. Copy it into `rust/story/tests` there, and `tests/story/shape.rs` to its
//! own place. Then run it on a copy of this folder:
//!
//! ```sh
//! SAMPLES=/path/to/the/copy cargo test -p wagtongue-story --test generator make_samples
//! ```

#![allow(dead_code, missing_docs)]

#[path = "story/invariants.rs"]
mod invariants;
#[path = "story/sample_saves.rs"]
mod sample_saves;
#[path = "story/saves.rs"]
mod saves;
#[path = "story/shape.rs"]
mod shape;
#[path = "story/stage.rs"]
mod stage;

use std::path::PathBuf;
use std::sync::Arc;
use std::{env, fs};

use sample_saves::{Folder, summary};
use stage::*;
use wagtongue_story::*;

fn folder() -> PathBuf {
    env::var("SAMPLES").unwrap().into()
}

fn start(name: &str) -> Stage {
    let rules = Rules::load(&format!("{name}/{name}.xml"), &Folder(folder(), None));
    Stage::with_cast(Arc::new(rules.unwrap_or_else(|why| panic!("{why}"))), 1)
}

fn write(name: &str, stage: &Stage, scene: &Scene) {
    fs::write(folder().join(format!("{name}.save")), stage.save(scene).unwrap()).unwrap();
    fs::write(folder().join(format!("{name}.txt")), summary(stage).join("\n") + "\n").unwrap();
}

#[test]
fn make_samples() {
    type Moment = fn() -> Stage;
    let moments: [(&str, Moment); 8] = [
        ("farm-mid-walk", mid_walk),
        ("market-mid-errand", mid_errand),
        ("wolves-mid-quest", mid_quest),
        ("kitchen-mid-task", mid_task),
        ("wolves-quest-states", quest_states),
        ("village-inquiries", inquiries),
        ("sitcom-ended", ended),
        ("morals-balked", balked),
    ];
    for (name, moment) in moments {
        write(name, &moment(), &Scene::default());
    }
    let (stage, scene) = messages();
    write("market-messages", &stage, &scene);
    fs::write(folder().join("full-shape.txt"), shape::trace::<(Simulation, Scene)>().shape).unwrap();
    // The inputs in `tests/found` are edits to exactly these two.
    for (name, ticks) in [("sitcom", 45), ("village", 300)] {
        let mut stage = Stage::with_cast(Arc::new(Rules::load(name, &NoFiles).unwrap()), 1);
        write(&format!("{name}-to-forge"), stage.run(ticks), &Scene::default());
    }
}

fn mid_walk() -> Stage {
    let mut stage = start("farm");
    stage.await_step("ann", "go");
    stage.run(2 * SECOND);
    stage
}

fn mid_errand() -> Stage {
    let mut stage = start("market");
    stage.await_step("fay", "go");
    stage.run(2 * SECOND);
    stage
}

/// The player has one pelt of two, and is hunting for the other.
fn mid_quest() -> Stage {
    let mut stage = start("wolves");
    let player = stage.add_player();
    accept(&mut stage, "ann", "pelts", &[]);
    stage.perform(player, "hunt", &[]).unwrap();
    stage.run(3 * SECOND).perform(player, "hunt", &[]).unwrap();
    stage.run(SECOND);
    stage
}

/// Ann is two tasks deep, and has found one kettle broken.
fn mid_task() -> Stage {
    let mut stage = start("kitchen");
    stage.run_until(DAY, |stage| stage.holds("ann.place == well"));
    stage.await_step("ann", "boil");
    stage.run(SECOND);
    stage
}

fn offer(stage: &mut Stage, giver: &str, quest: &str, roles: &[(&str, EntityId)]) -> QuestId {
    let [giver, player] = [giver, "player"].map(|key| stage.id(key));
    stage.offer_quest(giver, player, quest, roles).unwrap().id
}

fn accept(stage: &mut Stage, giver: &str, quest: &str, roles: &[(&str, EntityId)]) -> QuestId {
    let id = offer(stage, giver, quest, roles);
    stage.accept_quest(id).unwrap().id
}

/// Each giver remembers another state. The player model and the planner are not the defaults.
fn quest_states() -> Stage {
    let mut stage = start("wolves");
    stage.keep_every_event();
    let player = stage.add_player();
    let [ann, ivy] = ["ann", "ivy"].map(|key| stage.id(key));
    offer(&mut stage, "bob", "cull", &[]);
    accept(&mut stage, "cid", "cull", &[]);
    stage.run_until(30 * DAY, |stage| stage.quests().is_empty());
    let declined = offer(&mut stage, "dot", "cull", &[]);
    stage.decline_quest(declined).unwrap();
    let abandoned = accept(&mut stage, "eve", "cull", &[]);
    stage.abandon_quest(abandoned).unwrap();
    let done = accept(&mut stage, "fay", "cull", &[]);
    stage.perform(player, "hunt", &[]).unwrap();
    stage.run(3 * SECOND).complete_quest(done).unwrap();
    accept(&mut stage, "ivy", "cull", &[]);
    accept(&mut stage, "gus", "hit", &[("victim", ivy)]);
    stage.report_death(ivy, Some(ann)).unwrap();
    accept(stage.run(1), "ann", "pelts", &[]);
    offer(&mut stage, "hal", "cull", &[]);

    let model = stage.player_model(player);
    let model = PlayerModel { personalisation: Personalisation::Negative, ..model };
    stage.set_player_model(player, model).unwrap();
    stage.set_default_planner(Some(Planner::Graphplan));
    stage
}

/// Corvin robs Freya and blames Ada. The player looks into it, and the village takes sides.
fn inquiries() -> Stage {
    let mut stage = start("village");
    for id in stage.world().all(TypeId::CHARACTER).to_vec() {
        stage.set_held(id, true).unwrap();
    }
    let player = stage.add_player();
    let [thief, victim, witness, ada, drunk, sheriff] =
        ["farmer3", "blacksmith", "hunter", "farmer1", "drunk", "sheriff"].map(|key| stage.id(key));
    stage.run(3 * HOUR).set_watchers(thief, Some(vec![witness])).unwrap();
    let theft = stage.report(thief, "steal", &[("victim", victim)], true).unwrap();
    accept(&mut stage, "blacksmith", "find_the_thief", &[]);
    let [truth, lie] = [thief, ada].map(|culprit| Allegation::Blame(theft, culprit));
    stage.tell(thief, witness, &lie).unwrap();
    stage.ask(drunk, player, Question::News, true).unwrap();
    stage.ask(sheriff, player, Question::Person(ada), false).unwrap();
    stage.interact(drunk, player).unwrap();
    // The sheriff trusts the liar over the witness.
    stage.set("sheriff.trust.hunter", "3").set("sheriff.trust.farmer3", "10");
    stage.set("sheriff.friendship.farmer3", "10");
    stage.tell(witness, sheriff, &truth).unwrap();
    stage.tell(thief, sheriff, &lie).unwrap();
    stage.set_watchers(witness, Some(vec![drunk])).unwrap();
    stage.accuse(witness, &truth).unwrap();
    stage.run(SECOND);
    stage
}

/// The player has meddled, and the story is over.
fn ended() -> Stage {
    let mut stage = start("sitcom");
    let [theo, diary] = ["theo", "diary"].map(|key| stage.id(key));
    stage.set_default_planner(Some(Planner::Htn));
    stage.set("theo.nosiness", "10").set("theo.shyness", "10").set("theo.place", "hall");
    stage.move_object(diary, None).unwrap();
    let counsel = stage.understand("calm down").unwrap();
    stage.advise(theo, &counsel, None).unwrap();
    stage.run_until(10 * DAY, |stage| stage.ending().is_some());
    stage
}

/// Ann could not bring herself to steal.
fn balked() -> Stage {
    let mut stage = start("morals");
    stage.run_until(DAY, |stage| stage.count(EventKind::Balked) == 1);
    stage
}

/// Fay agrees to go, Sam refuses her, and a word from the game is still in the post.
fn messages() -> (Stage, Scene) {
    let mut stage = start("market");
    let [lou, fay, shop] = ["lou", "fay", "shop"].map(|key| stage.id(key));
    stage.set_default_planner(Some(Planner::Goap));
    stage.set("sam.liking.fay", "0").run_until(DAY, |stage| stage.count(EventKind::Refused) == 1);
    stage.send(lou, fay, "come home", None).unwrap();
    let delivered = stage.notices.iter().filter_map(|notice| match notice {
        Notice::Delivered(message) => Some(message.clone()),
        _ => None,
    });
    let (message_log, node_paths) = (delivered.collect(), vec![(fay, "Market/Fay".into())]);
    (stage, Scene { message_log, node_paths, furnished: vec![shop] })
}
