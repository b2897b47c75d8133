//! Sounds, and what a game's senses report.

use wagtongue_story::*;

use crate::stage::*;

fn house() -> Stage {
    Stage::new(
        r#"<link name="alarm" to="place"/><link name="foe" to="character"/>
        <place id="study" name="the study" zone="study" x="3"/><passage id="door" to="study" needs="false"/>
        <character id="thief" name="Thief" place="study"/><character id="guard" name="Guard" x="5"/>
        <character id="sleeper" x="12"/>
        <action name="smash" loudness="10"/><news name="smash" about="smash"><says>{actor} smashed a vase</says></news>
        <reaction on="heard"><does>self.alarm = target</does></reaction>
        <reaction on="spotted"><when>target == thief</when><does>self.foe = target</does></reaction>
        <reaction on="lost_sight"><when>target == self.foe</when><does>self.foe = nobody</does></reaction>"#,
    )
}

#[test]
fn a_noise_carries_through_a_shut_door_and_tells_where_but_not_who() {
    let mut stage = house();
    stage.act("thief", "study", "smash", true);
    assert!(
        stage.holds("guard.alarm == study and sleeper.alarm == nobody and thief.alarm == nobody")
    );
    assert_eq!(stage.beliefs("guard"), ["Someone smashed a vase"]);
    let heard = stage.first(EventKind::Heard);
    assert_eq!(stage.world().sentence(&heard.phrase), "Guard heard something at the study.");
    assert_eq!(heard.causes[..], [stage.did("smash")[0].id]);
}

#[test]
fn keen_ears_hear_further_and_deaf_ones_nothing() {
    let mut stage = house();
    let [thief, guard, sleeper] = ["thief", "guard", "sleeper"].map(|key| stage.id(key));
    stage.set_hearing(guard, 0).unwrap();
    stage.set_hearing(sleeper, 2 * ONE).unwrap();
    let point = stage.world().position(thief);
    assert_eq!(stage.make_noise(point, 10 * ONE, thief), [sleeper]);
    assert!(stage.set_hearing(guard, -1).is_err());
}

#[test]
fn what_senses_report_takes_the_place_of_the_rule_for_sight() {
    let mut stage = house();
    let [thief, guard, sleeper] = ["thief", "guard", "sleeper"].map(|key| stage.id(key));
    assert!(stage.can_see(guard, sleeper) && !stage.can_see(guard, thief));
    stage.set_sight(guard, Some(vec![thief])).unwrap();
    assert!(!stage.can_see(guard, sleeper) && stage.holds("guard.foe == thief"));
    stage.act("thief", "study", "smash", true);
    assert_eq!(stage.beliefs("guard"), ["Thief smashed a vase"]);
    stage.set_sight(guard, Some(Vec::new())).unwrap();
    assert!(stage.holds("guard.foe == nobody"));
    assert_eq!(stage.run(1).count(EventKind::Spotted), 1);
}

#[test]
fn characters_are_spotted_with_no_senses_too() {
    let mut stage = house();
    let thief = stage.id("thief");
    stage.locate(thief, Point::new(-9 * ONE, 0));
    assert!(stage.run(5 * SECOND).holds("guard.foe == thief and sleeper.foe == nobody"));
}
