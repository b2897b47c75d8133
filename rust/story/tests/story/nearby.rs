//! Finding who and what is near, in casts too large to go through one by one.

use std::sync::Arc;

use proptest::prelude::*;
use wagtongue_story::*;

use crate::invariants::cases;
use crate::saves::save;
use crate::stage::*;

const SHOUTING: &str =
    r#"<action name="shout"/><news name="noise" about="shout"><says>{actor} shouted</says></news>"#;
const HIDING: &str = r#"<link name="place" replaces="true" of="thing" to="place" private="true"/>"#;

fn at(x: Value, y: Value) -> Point {
    Point::new(x * ONE, y * ONE)
}

/// A hundred characters, `name1` and so on, who live at a place.
fn hundred(name: &str, home: &str) -> String {
    (1..=100).map(|n| format!(r#"<character id="{name}{n}" home="{home}"/>"#)).collect()
}

fn witnesses_of_a_shout(stage: &mut Stage, who: &str) -> usize {
    let (who, before) = (stage.id(who), stage.run(0).count(EventKind::Saw));
    stage.report(who, "shout", &[], false).unwrap();
    stage.run(0).count(EventKind::Saw) - before
}

#[test]
fn all_of_a_crowd_witness_what_happens_in_its_midst() {
    let folk = hundred("a", "square") + &hundred("b", "square");
    let mut town = Stage::new(&format!(r#"{SHOUTING}<place id="square"/>{folk}"#));
    assert_eq!(witnesses_of_a_shout(&mut town, "a1"), 199);
}

#[test]
fn a_passer_by_from_far_away_is_a_witness() {
    let folk = hundred("local", "lane") + &hundred("stranger", "abroad");
    let mut town = Stage::new(&format!(
        r#"{SHOUTING}<place id="lane"/><place id="square" x="100"/><place id="abroad" x="4000"/>
        <place id="beyond" x="-4000"/>{folk}"#
    ));
    let (walker, beyond) = (town.id("stranger100"), town.id("beyond"));
    town.set("local1.place", "square").set("stranger100.speed", "100");
    town.perform(walker, "go", &[("destination", beyond)]).unwrap();
    assert_eq!(witnesses_of_a_shout(town.run(38 * SECOND), "local1"), 0);
    assert_eq!(witnesses_of_a_shout(town.run(SECOND), "local1"), 1);
    assert_eq!(witnesses_of_a_shout(town.run(SECOND), "local1"), 0);
}

#[test]
fn a_lookout_sees_as_far_as_its_sight() {
    let mut town = Stage::new(&format!(
        r#"{SHOUTING}<place id="lane"/><place id="tower" x="900"/>{}<character id="lookout" home="tower"/>"#,
        hundred("local", "lane")
    ));
    assert_eq!(witnesses_of_a_shout(&mut town, "local1"), 99);
    assert_eq!(witnesses_of_a_shout(town.set("lookout.sight", "900"), "local1"), 100);
}

#[test]
fn a_watcher_that_the_game_names_sees_from_any_distance_and_after_a_load() {
    let mut town = Stage::new(&format!(
        r#"<flag name="masked" private="true" visible="true"/><place id="lane"/><place id="tower" x="5000"/>
        {}<character id="spy" home="tower" masked="true"/>"#,
        hundred("local", "lane")
    ));
    let [spy, watcher, other] = ["spy", "local1", "local2"].map(|key| town.id(key));
    town.set_watchers(spy, Some(vec![watcher])).unwrap();
    let loaded = Simulation::load(&save(&town), Arc::clone(town.rules())).unwrap();
    for mut town in [town, Stage::of(loaded.simulation)] {
        let masked = town.run(SECOND).fact_named(spy, "masked", None).unwrap();
        let believed = |who| town.mind(who).unwrap().believed(town.world().public(), masked);
        assert_eq!([watcher, other].map(believed), [1, 0]);
    }
}

#[test]
fn a_wide_place_is_found_from_its_edge_among_many_small_ones() {
    let mut land = Stage::new(
        r#"<grid id="stall" columns="20" rows="20" spacing="1" x="900" y="10"/>
        <place id="moor" radius="1000"/><character id="ann"/>"#,
    );
    let ann = land.id("ann");
    land.locate(ann, at(905, 0));
    assert!(land.holds("ann.place == moor"));
    land.locate(ann, at(2000, 0));
    land.locate(ann, at(919, 29));
    assert!(land.holds("ann.place == stall400"));
}

#[test]
fn a_visitor_is_a_candidate_unless_whereabouts_are_private() {
    for (privacy, is_candidate) in [("", true), (HIDING, false)] {
        let folk = hundred("local", "lane") + &hundred("stranger", "abroad");
        let mut town = Stage::new(&format!(
            r#"{privacy}<place id="lane"/><place id="square" x="100"/><place id="abroad" x="4000"/>{folk}"#
        ));
        let [visitor, walker, square] =
            ["stranger1", "stranger2", "square"].map(|key| town.id(key));
        town.set("stranger1.place", "square");
        town.perform(walker, "go", &[("destination", square)]).unwrap();
        let around = town.world().around(TypeId::CHARACTER, at(100, 0));
        assert_eq!([visitor, walker].map(|who| around.contains(&who)), [is_candidate; 2]);
        assert_eq!(around.len(), 64);
    }
}

#[test]
fn a_settlement_offers_its_own_and_its_visitors_or_else_the_whole_world() {
    let mut land = Stage::new(
        r#"<place id="green"/><stereotype name="folk" share="1" home="green"/>
        <settlement size="5" gap="200"><post stereotype="folk"/></settlement>"#,
    );
    land.populate(20).unwrap();
    let player = land.add_player();
    let (first, third) = (land.world().settlement_origin(0), land.world().settlement_origin(2));
    let residents = land.world().residents(TypeId::CHARACTER, 2).to_vec();
    assert_eq!(land.world().in_settlement(TypeId::CHARACTER, third), residents);
    assert_eq!(land.world().around(TypeId::CHARACTER, third), residents);
    assert_eq!(land.world().in_settlement(TypeId::PLAYER, third), [player]);

    land.locate(residents[0], first);
    assert!(land.world().around(TypeId::CHARACTER, first).contains(&residents[0]));
    assert!(!land.world().in_settlement(TypeId::CHARACTER, first).contains(&residents[0]));
}

/// Where someone is, and where it is going.
fn ends(world: &World, who: EntityId) -> [Point; 2] {
    [world.position(who), world.site(who).point]
}

fn check_against_a_scan(world: &World, who: EntityId) {
    let (all, point) = (world.all(TypeId::CHARACTER), world.position(who));
    let distance = |other| ends(world, other).map(|end| end.distance(point)).into_iter().min();
    let mut nearest = all.to_vec();
    nearest.sort_by_key(|&other| (distance(other), other));
    assert_eq!(world.around(TypeId::CHARACTER, point), nearest[..64]);

    let sight = |who| world.fact(Fact::of(who, PropertyId::SIGHT));
    let is_in_range = |&&other: &&EntityId| {
        distance(other) <= Some(sight(who).max(sight(other))) || world.is_in_reach(who, other)
    };
    let in_range: Vec<_> = all.iter().filter(is_in_range).copied().collect();
    assert_eq!(world.in_range(who, TypeId::CHARACTER), in_range);
    let neighbours = world.neighbours(who, TypeId::CHARACTER);
    assert!(in_range.iter().chain(&nearest[..64]).all(|other| neighbours.contains(other)));
}

proptest! {
    #![proptest_config(cases(8))]

    #[test]
    fn the_index_answers_as_a_scan_does_however_things_move_and_after_a_load(
        moves in prop::collection::vec((0..7u8, 0..600usize, -400..400i64, -400..400i64), 400),
    ) {
        let mut land = Stage::new(r#"<grid id="spot" columns="20" rows="20" spacing="37" x="-350" y="-350"/>"#);
        let spots = land.world().all(TypeId::PLACE).to_vec();
        let newcomer = |point| Newcomer { point: Some(point), ..Newcomer::new(TypeId::CHARACTER, None) };
        for n in 0..600 {
            land.join(&newcomer(at(n * 37 % 701 - 350, n * 91 % 691 - 350))).unwrap();
        }
        for (kind, n, x, y) in moves {
            // Most moves befall a few, so that they come one upon another.
            let who = land.world().all(TypeId::CHARACTER)[n % 40];
            let spot = spots[n % spots.len()];
            match kind {
                0 | 1 => _ = land.perform(who, "go", &[("destination", spot)]),
                2 => land.locate(who, at(x, y)),
                3 => land.locate(spot, at(x, y)),
                4 => land.set_fact(Fact::of(who, PropertyId::SIGHT), (x.abs() + 3) * ONE).unwrap(),
                5 => land.interrupt(who),
                _ => {
                    land.remove(who).unwrap();
                    land.join(&newcomer(at(x, y))).unwrap();
                }
            }
            let other = land.run(3).world().all(TypeId::CHARACTER)[n];
            check_against_a_scan(land.world(), other);
        }
        let loaded = Simulation::load(&save(&land), Arc::clone(land.rules())).unwrap().simulation;
        for &who in land.world().all(TypeId::CHARACTER).iter().step_by(7) {
            check_against_a_scan(loaded.world(), who);
        }
    }
}
