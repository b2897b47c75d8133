//! A method that takes over from a lesser one.

use wagtongue_story::*;

use crate::saves::reloaded;
use crate::stage::*;

const RIDE: &str = r#"<method name="ride" rank="2" interrupts="true"><when>world.cart</when>
    <while>world.road</while><do action="ride"/></method>"#;

/// Ann is trudging, two tasks deep, when the test begins.
fn journey(other_methods: &str) -> Stage {
    let mut stage = Stage::new(&format!(
        r#"<flag name="cart" of="world"/><flag name="road" of="world" default="true"/>
        <number name="haste"/><character id="ann" name="Ann"/>
        <action name="trudge" seconds="30"><says>Trudged.</says></action>
        <action name="ride" seconds="10"><says>Rode.</says></action>
        <goal name="travel" task="travel" pause="9000"/>
        <task name="plod"><method name="plod"><do action="trudge"/></method></task>
        <task name="travel">{other_methods}</task>"#
    ));
    stage.await_step("ann", "trudge");
    stage
}

fn walking_or(method: &str) -> Stage {
    journey(&format!(r#"<method name="walk" rank="1"><do task="plod"/></method>{method}"#))
}

#[test]
fn a_better_method_breaks_off_a_step_and_says_so() {
    let mut stage = walking_or(RIDE);
    assert_eq!(stage.set("world.cart", "true").run(SECOND / 2).doing("ann"), Some("ride"));
    let explained = stage.explain(stage.id("ann")).unwrap();
    assert!(explained.contains("By trying to ride instead of trying to walk"), "{explained}");
    assert_eq!(
        stage.run(DAY).story(),
        ["Ann gave up trying to walk: it was better to ride.", "Rode."]
    );
    assert_eq!((stage.count(EventKind::Decided), stage.count(EventKind::Achieved)), (1, 1));
}

#[test]
fn a_method_must_both_ask_to_interrupt_and_come_first() {
    for (from, to) in [(r#"interrupts="true""#, ""), (r#"rank="2""#, r#"rank="1""#)] {
        let mut stage = walking_or(&RIDE.replace(from, to));
        assert_eq!(stage.set("world.cart", "true").run(DAY).story(), ["Trudged."]);
    }
}

#[test]
fn among_equal_ranks_the_one_written_first_takes_over() {
    let ride = RIDE.replace(r#"rank="2""#, "");
    let mut stage = journey(&format!(r#"{ride}<method name="walk"><do task="plod"/></method>"#));
    assert_eq!(stage.set("world.cart", "true").run(SECOND / 2).doing("ann"), Some("ride"));
}

#[test]
fn if_the_better_method_fails_the_other_is_taken_up_again_even_after_a_load() {
    let mut stage = walking_or(RIDE);
    let mut stage = reloaded(stage.set("world.cart", "true").run(SECOND));
    assert_eq!(stage.set("world.road", "false").run(SECOND).doing("ann"), Some("trudge"));
    assert_eq!(
        stage.set("world.road", "true").run(DAY).story(),
        ["Ann gave up trying to ride: it needs `world.road`.", "Trudged."]
    );
}

#[test]
fn two_methods_whose_ranks_keep_crossing_do_not_take_turns() {
    let mut stage = journey(
        r#"<method name="walk" rank="1" interrupts="true"><do task="plod"/></method>
        <method name="ride" rank="actor.haste" interrupts="true"><do action="ride"/></method>"#,
    );
    for haste in ["2", "0"].repeat(10) {
        stage.set("ann.haste", haste).run(SECOND);
    }
    assert_eq!(stage.story(), ["Ann gave up trying to walk: it was better to ride.", "Rode."]);
}

#[test]
fn a_method_that_has_just_finished_is_not_taken_over_from() {
    let mut stage = walking_or(RIDE);
    let step = stage.await_step("ann", "trudge");
    stage.set("world.cart", "true").finish(step, true);
    assert_eq!(stage.run(DAY).story(), ["Trudged."]);
}

#[test]
fn a_method_that_is_waiting_is_taken_over_from() {
    let mut stage = Stage::new(&format!(
        r#"<flag name="cart" of="world"/><flag name="road" of="world" default="true"/><flag name="boat" of="world"/>
        <character id="ann"/><action name="sail"><needs>world.boat</needs></action><action name="ride"/>
        <goal name="travel" task="travel" pause="9000"/>
        <task name="travel"><method name="sail"><do action="sail" wait="900"/></method>{RIDE}</task>"#
    ));
    assert_eq!(stage.run(HOUR).set("world.cart", "true").run(HOUR).did("ride").len(), 1);
}
