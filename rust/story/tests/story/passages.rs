//! Zones, floors, and the passages between them.

use std::sync::Arc;

use wagtongue_story::*;

use crate::stage::*;

/// Ann's bed is in a house across the street from the shop that she is in.
fn town(door: &str, more: &str) -> Stage {
    Stage::new(&format!(
        r#"<flag name="rested"/><flag name="key"/><flag name="locked" of="object" private="true"/>
        <place id="counter" zone="shop" x="4"/><place id="bed" zone="house" x="4"/><place id="well" y="20"/>
        <passage id="shop_door" to="shop"/>
        <passage id="door" name="the door" from-x="40" to="house" {door}/>
        <character id="ann" name="Ann" place="counter"/>
        <action name="nap" at="bed"><does>actor.rested = true</does></action>
        <goal name="rest"><wants>actor.rested</wants></goal>{more}"#
    ))
}

fn zones_entered(stage: &Stage) -> Vec<&str> {
    let entered = stage.notices.iter().filter_map(|notice| match notice {
        Notice::ZoneChanged(change) => Some(stage.world().zone_name(change.to)),
        _ => None,
    });
    entered.collect()
}

fn ticks_to_rest(stage: &mut Stage) -> u64 {
    stage.run_until(DAY, |stage| stage.holds("ann.rested"));
    stage.world().tick()
}

#[test]
fn a_walk_goes_through_each_door_and_takes_as_long_as_the_way_is() {
    let mut stage = town(r#"length="11""#, "");
    // 4 + 1 + 40 + 11 + 4 metres, and a second's nap.
    assert!(ticks_to_rest(&mut stage).abs_diff(16 * SECOND) <= 3);
    assert_eq!(zones_entered(&stage), ["", "house"]);
    assert_eq!(stage.did("go").len(), 1);
    assert_eq!(stage.number("distance(counter, bed)"), 60.0);
}

#[test]
fn zones_with_no_passages_are_walked_between_straight() {
    let mut stage = Stage::new(
        r#"<place id="a" zone="attic"/><place id="b" zone="barn" x="8"/><character id="ann" place="a"/>
        <goal name="leave"><wants>actor.place == b</wants></goal>"#,
    );
    assert!(stage.run(3 * SECOND).holds("ann.place == b"));
    assert_eq!(zones_entered(&stage), ["barn"]);
}

#[test]
fn a_plan_is_priced_by_the_way_and_not_by_coordinates() {
    let bench = r#"<action name="doze" at="well"><does>actor.rested = true</does></action>"#;
    let mut stage = town("", bench);
    ticks_to_rest(&mut stage);
    assert_eq!((stage.did("doze").len(), stage.did("nap").len()), (1, 0));
}

#[test]
fn the_key_is_fetched_first() {
    let take = r#"<action name="take_key" at="well"><does>actor.key = true</does></action>"#;
    let mut stage = town(r#"needs="actor.key""#, take);
    assert_eq!(stage.run(SECOND).plan("ann"), ["take_key", "nap"]);
    ticks_to_rest(&mut stage);
    assert_eq!(stage.count(EventKind::Failed), 0);
}

const UNLOCKING: &str = r#"<action name="take_key" at="well"><does>actor.key = true</does></action>
    <action name="unlock" at="door"><needs>actor.key</needs><does>door.locked = false</does></action>"#;

#[test]
fn a_quests_route_fetches_the_key_but_waits_for_opening_hours() {
    let route = |door: &str| {
        let quest = r#"<character id="will" place="well" goals=""/><quests pause="0"/>
            <character id="hero" type="player" place="well"/>
            <quest name="lie_down" giver="will"><needs>player.rested</needs></quest>"#;
        let mut stage = town(door, &format!("{UNLOCKING}{quest}"));
        let (player, will) = (stage.add_player(), stage.id("will"));
        let id = stage.offer_best_quest(will, player).unwrap().id;
        stage.accept_quest(id).unwrap();
        stage.run(SECOND).routes(id)
    };
    assert_eq!(route(r#"needs="actor.key""#), ["take_key nap"]);
    assert_eq!(route(r#"needs="hour >= 20""#), ["nap"]);
}

#[test]
fn a_door_that_is_found_locked_teaches_the_walker_who_then_unlocks_it() {
    let mut stage = town(r#"locked="true" needs="not passage.locked""#, UNLOCKING);
    assert_eq!(stage.run(SECOND).plan("ann"), ["nap"]);
    ticks_to_rest(&mut stage);
    let story = stage.story();
    assert_eq!(story[0], "Ann could not go to bed: the door was shut.");
    assert_eq!((stage.did("unlock").len(), stage.count(EventKind::Failed)), (1, 1), "{story:?}");
}

#[test]
fn a_door_is_unlocked_from_the_side_that_the_character_is_on() {
    let leave = r#"<goal name="leave" priority="5"><wants>actor.place == well</wants></goal>"#;
    let mut stage =
        town(r#"locked="true" needs="not passage.locked""#, &format!("{UNLOCKING}{leave}"));
    stage.set("ann.place", "bed").set("ann.key", "true");
    stage.run_until(DAY, |stage| stage.holds("ann.place == well"));
    assert_eq!(stage.did("unlock").len(), 1);
}

#[test]
fn a_walker_who_finds_a_door_shut_goes_round() {
    let back = r#"<passage id="back" from-x="90" to="house" to-x="8"/>"#;
    let mut stage = town(r#"locked="true" needs="not passage.locked""#, back);
    assert!(ticks_to_rest(&mut stage) > 24 * SECOND);
    assert_eq!(stage.count(EventKind::Failed), 1);
}

#[test]
fn of_two_shut_doors_the_one_that_can_be_opened_is_planned_for() {
    let more = r#"<flag name="pass"/><passage id="back" from-x="90" to="house" needs="actor.pass"/>
        <action name="take_key" by="player"><does>actor.key = true</does></action>
        <action name="get_pass" at="well"><does>actor.pass = true</does></action>"#;
    assert_eq!(town(r#"needs="actor.key""#, more).run(SECOND).plan("ann"), ["get_pass", "nap"]);
}

#[test]
fn someone_can_be_asked_to_open_a_door() {
    let more = r#"<flag name="open" of="object"/><character id="bob" place="well" goals=""/>
        <action name="ask_in" at="bob"><role name="porter" is="bob"/><consent>true</consent><does>door.open = true</does></action>"#;
    let mut stage = town(r#"needs="passage.open""#, more);
    ticks_to_rest(&mut stage);
    assert_eq!(stage.did("ask_in").len(), 1);
}

#[test]
fn opening_hours_are_waited_for_and_shut_nobody_in() {
    let leave = r#"<goal name="leave"><when>actor.rested and hour > 12</when><wants>actor.place == well</wants></goal>"#;
    let mut stage = town(r#"needs="hour >= 9 and hour &lt; 12" free-return="true""#, leave);
    assert!(ticks_to_rest(&mut stage) > 3 * HOUR);
    assert_eq!(stage.count(EventKind::Failed), 0);
    assert!(stage.run(8 * HOUR).holds("ann.place == well"));
}

#[test]
fn a_one_way_passage_is_not_taken_back() {
    let mut stage = town(r#"one-way="true""#, "");
    ticks_to_rest(&mut stage);
    let [ann, well] = ["ann", "well"].map(|key| stage.id(key));
    let refusal = stage.perform(ann, "go", &[("destination", well)]);
    assert_eq!(refusal, Err(Rejected::NotNow("no way led to well".into())));
}

#[test]
fn a_short_cut_within_a_zone_is_taken_only_where_it_is_shorter() {
    let time_to = |goal: &str| {
        let mut stage = Stage::new(&format!(
            r#"<place id="a"/><place id="b" x="8"/><place id="c" x="400"/><character id="ann" place="a"/>
            <passage id="tunnel" from="a" to="c" length="4"/><goal name="leave"><wants>actor.place == {goal}</wants></goal>"#
        ));
        stage.run_until(DAY, |stage| stage.holds(&format!("ann.place == {goal}")));
        stage.world().tick() / SECOND
    };
    assert_eq!((time_to("b"), time_to("c")), (2, 1));
}

#[test]
fn each_leg_of_a_claimed_walk_is_offered_in_turn() {
    let mut stage = town("", "");
    let walk = stage.await_step("ann", "go");
    let mut legs = Vec::new();
    while let Some(step) = stage.step(walk).cloned() {
        let point = step.destination.unwrap().point;
        legs.push((stage.world().zone_name(point.zone()).to_owned(), point.coordinates()[0] / ONE));
        assert!(!step.is_claimed && stage.claim(walk) && stage.finish(walk, true));
    }
    let expected = [("shop", 0), ("", 0), ("", 40), ("house", 0), ("house", 4)];
    assert_eq!(legs, expected.map(|(zone, x)| (zone.to_owned(), x)));
    assert!(stage.holds("ann.place == bed"));
}

#[test]
fn a_passage_that_the_game_lays_is_used_and_saved_with_its_zones_names() {
    let mut stage = town(r#"needs="false""#, "");
    let hatch = stage.join(&Newcomer::new(TypeId::OBJECT, Some("hatch"))).unwrap();
    let ladder = stage.join(&Newcomer::new(TypeId::OBJECT, Some("ladder"))).unwrap();
    let loft = PassageEnd::Spot(Point::default().with_zone(stage.name_zone("loft").unwrap()));
    let [counter, bed] = ["counter", "bed"].map(|key| Some(PassageEnd::At(stage.id(key))));
    let needs = Some("not actor.key".to_owned());
    stage
        .lay_passage(
            ladder,
            &Passage { from: counter, to: Some(loft), needs, ..Passage::default() },
        )
        .unwrap();
    stage.lay_passage(hatch, &Passage { from: Some(loft), to: bed, ..Passage::default() }).unwrap();
    let slip = Passage { needs: Some("actor.kye".into()), ..Passage::default() };
    assert!(
        stage.lay_passage(hatch, &slip).unwrap_err().to_string().contains("did you mean `key`")
    );

    stage.await_step("ann", "go");
    let saved = stage.run(2).save(&Scene::default()).unwrap();
    let mut loaded =
        Stage::of(Simulation::load(&saved, Arc::clone(stage.rules())).unwrap().simulation);
    assert_eq!(ticks_to_rest(&mut loaded), ticks_to_rest(&mut stage));
    assert_eq!(zones_entered(&loaded), ["loft", "house"]);
}

#[test]
fn a_goal_behind_a_shut_door_is_explained_by_the_doors_condition() {
    let mut stage = town(
        r#"needs="actor.key""#,
        r#"<action name="take_key" by="player"><does>actor.key = true</does></action>"#,
    );
    stage.run(2 * SECOND);
    let stuck = stage.world().sentence(&stage.first(EventKind::Stuck).phrase);
    assert!(stuck.contains("key"), "{stuck}");
}

#[test]
fn mistakes_in_a_passage_are_named() {
    for (passage, expected) in [
        (r#"to="hose""#, "did you mean `house`"),
        (r#"to="House" to-x="1""#, "is written `house` elsewhere"),
        (r#"from="well" to="gate""#, "both its ends are in one zone"),
        (r#"to="bed" to-x="3""#, "is a place, which has a position"),
        (r#"to="house" needs="actor.kye""#, "unknown property `kye`"),
    ] {
        let file = format!(
            r#"<place id="bed" zone="house"/><place id="well" x="1"/><place id="gate" x="9"/><passage id="door" {passage}/>"#
        );
        let problems = load(&file).err().unwrap().to_string();
        assert!(problems.contains(expected), "{problems}");
    }
}

#[test]
fn reach_and_sight_stop_at_a_floor_but_not_at_a_slope() {
    let mut stage = Stage::new(
        r#"<place id="bed" elevation="3"/><character id="ann" x="0" elevation="0"/>
        <character id="above" x="0" elevation="3"/><character id="uphill" x="13" elevation="3"/>
        <character id="tall" x="1" elevation="1"/><character id="flat" x="1"/>"#,
    );
    let [ann, above, uphill, tall, flat] =
        ["ann", "above", "uphill", "tall", "flat"].map(|it| stage.id(it));
    assert_eq!(
        [above, uphill, tall, flat].map(|it| stage.can_see(ann, it)),
        [false, true, true, true]
    );
    assert_eq!([above, tall].map(|it| stage.world().is_in_reach(ann, it)), [false, true]);
    assert!(stage.run(1).holds("above.place == bed and ann.place == nobody"));
}

#[test]
fn a_storyworlds_own_elevation_wins() {
    let stage =
        Stage::new(r#"<number name="elevation" of="place"/><place id="peak" elevation="900"/>"#);
    assert_eq!(stage.number("peak.elevation"), 900.0);
    assert_eq!(stage.world().position(stage.id("peak")).height(), None);
}

#[test]
fn every_way_in_a_maze_is_as_short_as_floyd_and_warshall_find() {
    let mut seed = 7u64;
    let mut below = |most: u64| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        ((seed >> 33) % most) as i64
    };
    // Each spot is a zone and a distance along it. Those from 12 on are ends of passages, in pairs.
    let mut spots: Vec<_> = (0..12).map(|zone| (zone, below(50))).collect();
    let mut file = String::new();
    let mut far = vec![vec![1_000_000; 72]; 72];
    for index in 0..30 {
        let zone = if index < 12 { index } else { below(12) };
        let [from, to] = [(zone, below(50)), ((zone + 1 + below(11)) % 12, below(50))];
        let (length, is_one_way, at) = (below(9), below(3) == 0, spots.len());
        file += &format!(
            r#"<passage id="d{index}" from="z{}" from-x="{}" to="z{}" to-x="{}" length="{length}" one-way="{is_one_way}"/>"#,
            from.0, from.1, to.0, to.1
        );
        far[at][at + 1] = length;
        far[at + 1][at] = if is_one_way { 1_000_000 } else { length };
        spots.extend([from, to]);
    }
    for (a, one) in spots.iter().enumerate() {
        for (b, other) in spots.iter().enumerate().filter(|(_, other)| other.0 == one.0) {
            far[a][b] = (one.1 - other.1).abs();
        }
    }
    for (via, a, b) in (0..72 * 72 * 72).map(|it| (it / 72 / 72, it / 72 % 72, it % 72)) {
        far[a][b] = far[a][b].min(far[a][via] + far[via][b]);
    }
    file.extend(
        spots[..12]
            .iter()
            .map(|(zone, x)| format!(r#"<place id="p{zone}" zone="z{zone}" x="{x}"/>"#)),
    );
    let stage = Stage::new(&file);
    for (a, b) in (0..144).map(|it| (it / 12, it % 12)).filter(|(a, b)| a != b) {
        assert_eq!(stage.number(&format!("distance(p{a}, p{b})")), far[a][b] as f64, "{a} to {b}");
    }
}
