//! Plans follow the world: they end when they are pointless, and turn to what is much better.

use wagtongue_story::*;

use crate::stage::*;
use crate::stalls::WOOD;

const DINNER: &str = r#"
    <trait name="hunger" default="8"/><place id="camp"/><place id="inn" x="100"/>
    <character id="ann" place="camp"/>
    <action name="dine" at="inn"><does>actor.hunger -= 2</does></action>
    <goal name="fed"><when>actor.hunger > 7</when><wants>actor.hunger &lt;= 2</wants></goal>"#;

const ALARM: &str = r#"
    <flag name="alarm" of="world" external="true"/><action name="cower" seconds="5"/>
    <goal name="flee" priority="9" interrupts="true" action="cower"><when>world.alarm</when></goal>"#;

fn is_idle(stage: &Stage) -> bool {
    stage.doing("ann").is_none() && stage.plan("ann").is_empty()
}

#[test]
fn a_goal_that_something_else_meets_is_dropped_in_mid_walk() {
    let mut road = Stage::new(DINNER);
    assert_eq!(road.run(2 * SECOND).doing("ann"), Some("go"));
    road.set("ann.hunger", "0").run_until(SECOND + 1, is_idle);
}

#[test]
fn a_number_that_set_a_goal_off_does_not_end_it() {
    let mut road = Stage::new(DINNER);
    road.run(2 * SECOND).set("ann.hunger", "6");
    assert!(road.run(DAY).holds("ann.hunger <= 2"));
}

#[test]
fn a_cancelled_order_stops_the_walk_to_it_and_the_work_on_it() {
    for doing in ["go", "chop"] {
        let mut wood =
            Stage::new(&format!(r#"{WOOD}<object id="oak" type="tree" x="80" marked="true"/>"#));
        wood.await_step("ann", doing);
        wood.set("oak.marked", "false").run_until(SECOND + 1, is_idle);
        assert!(wood.run(HOUR).holds("not oak.felled"));
    }
}

#[test]
fn a_goal_ends_with_the_flag_that_called_for_it_unless_her_own_step_cleared_it() {
    let errand = r#"<flag name="ordered" of="world" default="true"/><flag name="packed"/><flag name="sent"/>
        <place id="shed" x="30"/><place id="dock" x="90"/><character id="ann"/>
        <action name="pack" at="shed"><does>actor.packed = true; world.ordered = false</does></action>
        <action name="ship" at="dock"><needs>actor.packed</needs><does>actor.sent = true</does></action>
        <goal name="order"><when>world.ordered</when><wants>actor.sent</wants></goal>"#;
    assert!(Stage::new(errand).run(DAY).holds("ann.sent"));

    let mut cancelled = Stage::new(errand);
    cancelled.run(SECOND).set("world.ordered", "false").run_until(SECOND + 1, is_idle);
    let told = cancelled.world().sentence(&cancelled.first(EventKind::GaveUp).phrase);
    assert!(told.ends_with("it was no longer called for."), "{told}");
}

#[test]
fn she_turns_to_a_much_nearer_target_and_not_to_one_a_little_nearer() {
    for (x, felled) in [(12, "elm"), (198, "oak")] {
        let mut wood = Stage::new(&format!(
            r#"{WOOD}<object id="oak" type="tree" x="200" marked="true"/><object id="elm" type="tree" x="{x}" y="9"/>"#
        ));
        wood.run(SECOND).set("elm.marked", "true").run_until(DAY, |it| !it.did("chop").is_empty());
        assert_eq!(wood.did("chop")[0].target, wood.id(felled));
    }
}

#[test]
fn an_interrupting_goal_reaches_an_idle_crowd_within_a_quarter_of_a_second() {
    for (count, delay) in [(1, 0), (1, 7), (1, 33), (1000, 2)] {
        let mut square = Stage::new(ALARM);
        for _ in 0..count {
            square.join(&Newcomer::new(TypeId::CHARACTER, None)).unwrap();
        }
        square.run(10 * SECOND + delay).set("world.alarm", "true");
        assert_eq!(square.run(SECOND / 4).count(EventKind::Decided), count);
    }
}
