//! A step with `until` that begins after its hour.

use crate::saves::reloaded;
use crate::stage::*;

const JOB: &str = r#"<goal name="job" action="smith"><when>not actor.paid</when></goal>"#;

/// The forge is an hour and a half's walk from the house.
fn smithy(start_hour: u32, home: &str, more: &str) -> Stage {
    Stage::new(&format!(
        r#"<clock start-hour="{start_hour}"/><place id="house"/><place id="forge" x="60"/>
        <flag name="paid"/><flag name="fed"/><flag name="alarm" of="world"/>
        <character id="ann" place="{home}"/>
        <action name="smith" until="18" at="forge"><does>actor.paid = true</does></action>
        <action name="sleep" until="6" at="house"/><action name="chat" until="19"/>
        <action name="eat" seconds="20"><does>actor.fed = true</does></action>{more}"#
    ))
}

fn routine(steps: &str) -> String {
    let steps: String = steps.split(' ').map(|step| format!(r#"<do action="{step}"/>"#)).collect();
    format!(
        r#"<goal name="routine" task="round" pause="9000"/>
        <task name="round"><method name="as_usual">{steps}</method></task>"#
    )
}

/// The whole hours from the start to the end of each such step.
fn hours_of(stage: &Stage, action: &str) -> Vec<u64> {
    stage.did(action).iter().map(|event| event.tick / HOUR).collect()
}

#[test]
fn someone_who_is_late_for_work_still_sleeps_the_whole_night() {
    let mut stage = smithy(
        17,
        "house",
        r#"<goal name="night" action="sleep" priority="3"><when>hour >= 22 or hour &lt; 6</when></goal>
        <goal name="job" action="smith"><when>hour >= 8 and hour &lt; 18</when></goal>"#,
    );
    stage.run(DAY);
    assert_eq!([hours_of(&stage, "smith"), hours_of(&stage, "sleep")], [[1], [13]]);
}

#[test]
fn a_save_on_the_way_does_not_forget_the_hour() {
    let mut stage = reloaded(smithy(17, "house", JOB).run(HOUR + SECOND));
    assert_eq!(hours_of(stage.run(DAY), "smith"), [1]);
}

#[test]
fn an_earlier_step_of_the_plan_can_make_it_late() {
    let mut stage = smithy(
        17,
        "forge",
        r#"<action name="hammer" until="18"><needs>actor.fed</needs></action>
        <goal name="job" action="hammer" pause="9000"/>"#,
    );
    assert_eq!(hours_of(stage.run(DAY), "hammer"), [2]);
}

#[test]
fn a_goal_that_was_interrupted_until_after_the_hour_is_late() {
    let alarm = r#"<goal name="lunch" action="eat" priority="5" interrupts="true">
        <when>world.alarm and not actor.fed</when></goal>"#;
    let mut stage = smithy(16, "forge", &format!("{JOB}{alarm}"));
    stage.run(HOUR).set("world.alarm", "true").run(DAY);
    assert_eq!([hours_of(&stage, "eat"), hours_of(&stage, "smith")], [[3], [3]]);
}

#[test]
fn someone_held_past_the_hour_is_late_but_by_next_morning_is_early() {
    for (held, end) in [(3, 3), (16, 26)] {
        let mut stage = smithy(16, "forge", JOB);
        let ann = stage.await_step("ann", "smith").actor;
        stage.set_held(ann, true).unwrap();
        stage.run(held * HOUR).set_held(ann, false).unwrap();
        assert_eq!(hours_of(stage.run(DAY), "smith"), [end]);
    }
}

#[test]
fn a_task_skips_through_the_hours_it_has_missed_and_keeps_the_rest() {
    let mut stage = smithy(17, "house", &routine("eat smith chat sleep"));
    let ends = ["smith", "chat", "sleep"].map(|action| hours_of(stage.run(DAY), action));
    assert_eq!(ends, [[3], [3], [13]]);
}

#[test]
fn a_task_that_begins_before_dawn_keeps_its_hours_for_days() {
    let mut stage = smithy(5, "forge", &routine("smith chat sleep smith chat sleep"));
    stage.run(3 * DAY);
    assert_eq!([hours_of(&stage, "smith"), hours_of(&stage, "sleep")], [[13, 37], [25, 49]]);
}

#[test]
fn a_step_that_is_chosen_after_its_hour_lasts_until_the_next() {
    assert_eq!(hours_of(smithy(19, "forge", JOB).run(2 * DAY), "smith"), [23]);
}

#[test]
fn a_sequence_that_a_script_began_can_be_late() {
    let shift = r#"<action name="shift"><do action="eat"/><do action="smith"/></action>"#;
    let mut stage = smithy(17, "forge", shift);
    let ann = stage.id("ann");
    stage.perform(ann, "shift", &[]).unwrap();
    assert_eq!(hours_of(stage.run(3 * HOUR), "smith"), [2]);
    stage.perform(ann, "smith", &[]).unwrap();
    assert_eq!(hours_of(stage.run(DAY), "smith"), [2, 25]);
}

#[test]
fn a_friend_on_an_errand_can_be_late() {
    let mut stage = smithy(
        17,
        "house",
        r#"<type name="hand" is="character"/><character id="bob" type="hand" place="house"/>
        <flag name="guarded" of="world"/>
        <action name="guard" until="18" at="forge" delegable="true"><does>world.guarded = true</does></action>
        <action name="ask" at="friend" sends="friend"><role name="friend" type="hand"/></action>
        <goal name="safe"><when>actor == ann</when><wants>world.guarded</wants></goal>"#,
    );
    stage.set("ann.speed", "0.01").run(3 * HOUR);
    assert_eq!(Vec::from_iter(stage.did("guard").iter().map(|it| it.actor)), [stage.id("bob")]);
}
