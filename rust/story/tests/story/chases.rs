//! Catching someone who moves.

use wagtongue_story::*;

use crate::stage::*;

fn hunt(cast: &str) -> Stage {
    Stage::new(&format!(
        r#"<link name="foe" to="character"/><good name="hits"/><place id="far" x="400"/>
        <action name="strike" seconds="0.2" at="target"><role name="target" is="actor.foe"/><does>actor.hits += 1</does></action>
        <goal name="fight" action="strike"><when>actor.foe != nobody</when></goal>
        <goal name="flee"><when>actor.foe == nobody</when><wants>actor.place == far</wants></goal>{cast}"#
    ))
}

#[test]
fn two_who_charge_each_other_meet_half_way() {
    let mut stage =
        hunt(r#"<character id="ann" x="0" foe="bob"/><character id="bob" x="20" foe="ann"/>"#);
    stage.run(4 * SECOND);
    assert!(stage.holds("ann.hits >= 2 and bob.hits >= 2"));
    assert_eq!((stage.count(EventKind::Failed), stage.did("go").len()), (0, 2));
}

#[test]
fn a_slower_walker_is_caught_on_the_road() {
    let mut stage =
        hunt(r#"<character id="bob" x="12" speed="3"/><character id="ann" x="0" foe="bob"/>"#);
    stage.run_until(15 * SECOND, |stage| stage.holds("ann.hits == 1"));
    assert_eq!(stage.count(EventKind::Failed), 0);
}

#[test]
fn a_player_is_followed_through_a_door_and_a_faster_one_is_given_up() {
    for (speed, is_caught) in [(3, true), (5, false)] {
        let mut stage = hunt(
            r#"<character id="you" type="player" x="12"/><character id="ann" x="0" foe="you"/>
            <passage id="door" from-x="15" to="hall" to-x="15"/>"#,
        );
        let you = stage.add_player();
        for tick in 0..70 * SECOND as i64 {
            let x = 12 * ONE + tick * speed * ONE / SECOND as i64;
            stage.locate(you, Point::new(x, 0).in_zone(if x > 15 * ONE { "hall" } else { "" }));
            stage.run(1);
        }
        assert_eq!(stage.holds("ann.hits > 0"), is_caught);
        assert!(is_caught || stage.story()[0].ends_with("was out of reach."));
    }
}

#[test]
fn someone_hidden_is_chased_only_to_where_they_were_last_seen() {
    let mut stage = hunt(
        r#"<link name="place" replaces="true" of="thing" to="place" private="true"/>
        <character id="you" type="player" x="10"/><character id="ann" x="0" foe="you"/>"#,
    );
    let (you, ann) = (stage.add_player(), stage.id("ann"));
    stage.run(SECOND).locate(you, Point::new(0, 90 * ONE));
    stage.run_until(HOUR, |stage| stage.count(EventKind::Failed) == 1);
    assert_eq!(stage.world().position(ann), Point::new(10 * ONE, 0));
}
