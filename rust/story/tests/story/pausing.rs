//! Stopping a character in the middle of a step.

use wagtongue_story::*;

use crate::saves::reloaded;
use crate::stage::*;

fn farm(more: &str) -> (Stage, EntityId) {
    let stage = Stage::new(&format!(
        r#"{FARM}<character id="ann" place="cottage"/>
        <goal name="harvest"><wants>actor.crops >= 1</wants></goal>{more}"#
    ));
    let ann = stage.id("ann");
    (stage, ann)
}

fn pause_for(stage: &mut Stage, who: EntityId, ticks: u64) {
    stage.set_paused(who, true).unwrap();
    stage.run(ticks).set_paused(who, false).unwrap();
}

fn ends_of(stage: &Stage, action: &str) -> Vec<u64> {
    stage.did(action).iter().map(|event| event.tick).collect()
}

#[test]
fn a_pause_at_any_moment_delays_the_work_by_just_its_length() {
    let usual = ends_of(farm("").0.run(HOUR), "work")[0];
    for moment in 0..usual {
        let (mut stage, ann) = farm("");
        pause_for(stage.run(moment), ann, 500);
        assert_eq!(ends_of(stage.run(HOUR), "work"), [usual + 500], "paused at {moment}");
        let ended = stage.notices.iter().filter(|it| matches!(it, Notice::StepEnded(..)));
        assert_eq!(ended.count(), 2, "one walk and one spell of work");
    }
}

#[test]
fn a_paused_walker_stands_still_and_goes_on_from_wherever_it_is_put() {
    let (mut stage, ann) = farm("");
    let walk = stage.await_step("ann", "go");
    stage.run(2 * SECOND).set_paused(ann, true).unwrap();
    let spot = stage.world().position(ann);
    assert_eq!(stage.run(HOUR).world().position(ann), spot);
    stage.locate(ann, Point::new(-20 * ONE, 0));
    stage.set("ann.place", "cottage").set_paused(ann, false).unwrap();
    assert!(stage.run(5 * SECOND).step(walk).is_some());
    assert!(stage.run(1).holds("ann.place == field"));
}

#[test]
fn a_step_with_until_keeps_its_hour() {
    for (pause, end) in [(HOUR, 3 * HOUR), (5 * HOUR, 5 * HOUR)] {
        let (mut stage, ann) = farm(r#"<action name="doze" until="9"/>"#);
        stage.perform(ann, "doze", &[]).unwrap();
        pause_for(&mut stage, ann, pause);
        assert_eq!(ends_of(stage.run(DAY), "doze"), [end]);
    }
}

#[test]
fn a_claim_outlasts_a_pause_and_success_waits_for_its_end() {
    for action in ["go", "work"] {
        let (mut stage, ann) = farm("");
        let step = stage.await_step("ann", action);
        stage.claim(step);
        pause_for(&mut stage, ann, HOUR);
        assert!(stage.run(HOUR).step(step).is_some_and(|step| step.is_claimed));
        stage.set_paused(ann, true).unwrap();
        assert!(stage.run(SECOND).finish(step, true));
        assert_eq!(stage.run(HOUR).did(action).len(), 0);
        stage.set_paused(ann, false).unwrap();
        assert_eq!(stage.run(1).did(action).len(), 1);
    }
}

#[test]
fn a_save_keeps_the_pause_and_the_progress() {
    for action in ["go", "work"] {
        let (mut stage, ann) = farm("");
        stage.await_step("ann", action);
        stage.run(SECOND).set_paused(ann, true).unwrap();
        let loaded = reloaded(stage.run(HOUR));
        let [kept, loaded] = [stage, loaded].map(|mut stage| {
            assert!(stage.run(HOUR).is_paused(ann) && stage.doing("ann") == Some(action));
            stage.set_paused(ann, false).unwrap();
            ends_of(stage.run(HOUR), "work")
        });
        assert_eq!((kept.len(), &kept), (1, &loaded));
    }
}

#[test]
fn a_goal_that_interrupts_waits_for_the_end_of_a_pause() {
    let (mut stage, ann) = farm(
        r#"<flag name="alarm" of="world"/><action name="hide" seconds="99"/>
        <goal name="hide" action="hide" priority="5" interrupts="true"><when>world.alarm</when></goal>"#,
    );
    stage.await_step("ann", "work");
    stage.set_paused(ann, true).unwrap();
    assert_eq!(stage.set("world.alarm", "true").run(HOUR).doing("ann"), Some("work"));
    stage.set_paused(ann, false).unwrap();
    assert_eq!(stage.run(SECOND).doing("ann"), Some("hide"));
}

#[test]
fn a_hold_cancels_a_paused_step_and_its_release_does_not_end_the_pause() {
    let (mut stage, ann) = farm("");
    stage.await_step("ann", "work");
    stage.set_paused(ann, true).unwrap();
    stage.set_held(ann, true).unwrap();
    stage.set_held(ann, false).unwrap();
    assert_eq!(stage.run(HOUR).doing("ann"), None);
    stage.set_paused(ann, false).unwrap();
    assert_eq!(stage.run(SECOND).doing("ann"), Some("work"));
}

#[test]
fn a_paused_character_still_performs_what_it_is_told() {
    let (mut stage, ann) = farm(r#"<action name="bow"/>"#);
    stage.await_step("ann", "work");
    stage.set_paused(ann, true).unwrap();
    stage.perform(ann, "bow", &[]).unwrap();
    assert_eq!((stage.run(HOUR).did("bow").len(), stage.doing("ann")), (1, None));
}
