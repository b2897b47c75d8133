//! Saving and loading under the same rules.

use std::sync::Arc;

use proptest::prelude::*;
use wagtongue_story::*;

use crate::invariants::{cases, play};
use crate::stage::*;

pub fn save(simulation: &Simulation) -> Vec<u8> {
    simulation.save(&Scene::default()).unwrap()
}

pub fn reloaded(stage: &Stage) -> Stage {
    let loaded = Simulation::load(&save(stage), Arc::clone(stage.rules())).unwrap();
    assert_eq!((loaded.report, loaded.added), (vec![], vec![]));
    Stage::of(loaded.simulation)
}

/// The village gets a meddling player, a neighbouring settlement, and passers-by whose slots are used again.
fn carry_on(stage: &mut Stage, ticks: u64) -> Vec<Notice> {
    if stage.rules().name != "village" {
        return std::mem::take(&mut stage.run(ticks).notices);
    }
    if stage.world().find("player").is_none() {
        stage.add_player();
        stage.populate(24).unwrap();
    }
    if let Some(visitor) = stage.world().find("visitor") {
        stage.remove(visitor).unwrap();
    } else {
        stage.join(&Newcomer::new(TypeId::CHARACTER, Some("visitor"))).unwrap();
    }
    play(stage, ticks)
}

proptest! {
    #![proptest_config(cases(4))]

    #[test]
    fn saving_and_loading_at_any_tick_changes_nothing_that_follows(
        seed: u64,
        gaps in prop::collection::vec(1..100u64, 12),
    ) {
        for name in built_in_storyworlds() {
            let rules = Arc::new(Rules::load(name, &NoFiles).unwrap());
            let [mut unbroken, mut broken] = [(); 2].map(|()| Stage::with_cast(Arc::clone(&rules), seed));
            unbroken.take_notices();
            // The village runs for days, and the others end within minutes.
            let scale = if name == "village" { 11 } else { 2 };
            for gap in &gaps {
                broken = reloaded(&broken);
                prop_assert_eq!(carry_on(&mut broken, gap * scale), carry_on(&mut unbroken, gap * scale), "{}", name);
            }
            let state = |stage: &Stage| serde_json::to_string(&stage.snapshot()).unwrap();
            prop_assert!(state(&broken) == state(&unbroken), "{}", name);
            prop_assert!(save(&broken) == save(&unbroken), "{}", name);
        }
    }
}

pub const FARMER: &str = r#"<goal name="earn"><wants>actor.gold >= 30</wants></goal>
    <character id="ann" home="cottage"/>"#;

fn farm_mid_walk() -> Stage {
    let mut stage = Stage::new(&format!("{FARM}{FARMER}"));
    stage.await_step("ann", "go");
    stage.run(2 * SECOND).notices.clear();
    stage
}

#[test]
fn a_walk_goes_on_from_where_it_was_saved() {
    let mut unbroken = farm_mid_walk();
    let rules = Arc::new(load(&format!("{FARM}{FARMER}")).unwrap());
    let mut loaded = Stage::of(Simulation::load(&save(&unbroken), rules).unwrap().simulation);
    let [x, _] = loaded.world().position(loaded.id("ann")).coordinates();
    assert!(0 < x && x < 20 * ONE, "{x}");
    assert_eq!(loaded.doing("ann"), Some("go"));
    assert_eq!(loaded.run(DAY).notices, unbroken.run(DAY).notices);
    assert_eq!(loaded.number("ann.gold"), 30.0);
}

#[test]
fn a_claimed_step_ends_by_itself_once_its_script_is_forgotten() {
    let mut stage = farm_mid_walk();
    let walk = stage.await_step("ann", "go");
    stage.claim(walk);
    let mut loaded = reloaded(&stage);
    assert_eq!(loaded.run(DAY).doing("ann"), Some("go"));
    loaded.forget_scripts();
    assert_eq!(loaded.run(DAY).number("ann.gold"), 30.0);
}

#[test]
fn what_the_scene_keeps_comes_back_with_the_story() {
    let stage = farm_mid_walk();
    let scene = Scene {
        node_paths: vec![(stage.id("ann"), "Farm/Ann".into())],
        furnished: vec![stage.id("shop")],
        placed: vec![PlacedNode {
            entity: stage.id("ann"),
            marks: "Ann".into(),
            ..PlacedNode::default()
        }],
        spawned: vec![SpawnedNode {
            entity: stage.id("ann"),
            address: "Ann".into(),
            run: u64::MAX,
            node: i64::MAX,
        }],
        ..Scene::default()
    };
    let loaded = Simulation::load(&stage.save(&scene).unwrap(), Arc::clone(stage.rules()));
    assert_eq!(loaded.unwrap().scene, scene);
}

#[test]
fn a_save_cut_short_anywhere_is_refused_as_truncated() {
    let whole = save(&farm_mid_walk());
    for length in 0..whole.len() {
        assert_eq!(Save::open(&whole[..length]).err(), Some(SaveError::Truncated(length)));
    }
}

#[test]
fn a_save_with_any_byte_changed_or_added_is_refused() {
    let whole = save(&farm_mid_walk());
    for at in 0..whole.len() {
        let mut damaged = whole.clone();
        damaged[at] ^= 1 << (at % 8);
        let why = Save::open(&damaged).err().unwrap().to_string();
        assert!(at < 16 || why == "the save is corrupt: its checksum is wrong", "{at}: {why}");
    }
    assert!(matches!(Save::open(&[&whole[..], b"\n"].concat()), Err(SaveError::Corrupt(_))));
}

#[test]
fn a_newer_save_and_a_stranger_are_each_refused_with_the_reason() {
    let mut bytes = save(&farm_mid_walk());
    let why = Simulation::load(&bytes, Arc::clone(&VILLAGE)).unwrap_err().to_string();
    assert_eq!(why, "the save does not suit this storyworld: it is of `farm`, not `village`");
    bytes[8] += 1;
    assert_eq!(Save::open(&bytes).err(), Some(SaveError::Newer(SAVE_FORMAT + 1)));
    assert_eq!(Save::open(b"<storyworld/>").err(), Some(SaveError::NotASave));
}
