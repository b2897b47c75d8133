//! Task networks.

use wagtongue_story::*;

use crate::stage::*;

/// Ann wants a drink: tea if there is a kettle to be had, and otherwise water.
fn kitchen(more: &str) -> Stage {
    Stage::new(&format!(
        r#"<type name="kettle" is="object"/><flag name="works" of="kettle" default="true" private="true"/>
        <flag name="power" of="world" default="true"/><flag name="has_leaves"/><flag name="refreshed"/><trait name="fussy"/>
        <place id="stove"/><place id="well" x="20"/>
        <object id="old" type="kettle" place="stove"/><object id="spare" type="kettle" place="well"/>
        <character id="ann" name="Ann" place="stove"/>
        <action name="get_leaves"><does>actor.has_leaves = true</does><says>Leaves.</says></action>
        <action name="boil" seconds="10" at="pot"><role name="pot" type="kettle" exclusive="true"/>
          <needs else="it was broken">pot.works</needs><does>actor.refreshed = true</does><says>Tea from {{pot}}.</says></action>
        <action name="draw" at="well"><does>actor.refreshed = true</does><says>Water.</says></action>
        <goal name="drink" task="refresh"/>
        <task name="refresh"><done>actor.refreshed</done>
          <method name="make_tea" rank="actor.fussy"><while>world.power</while><do action="get_leaves"/><do action="boil"/></method>
          <method name="drink_water" rank="3"><do action="draw"/></method>
        </task>{more}"#
    ))
}

#[test]
fn methods_are_ranked_by_personality() {
    assert_eq!(kitchen("").run(HOUR * 3).story(), ["Leaves.", "Tea from old."]);
    assert_eq!(kitchen("").set("ann.fussy", "2").run(HOUR * 3).story(), ["Water."]);
}

#[test]
fn the_next_method_takes_over_when_the_running_one_stops_being_valid() {
    let mut stage = kitchen("");
    stage.await_step("ann", "boil");
    assert!(stage.explain(stage.id("ann")).unwrap().contains("By trying to make tea"));
    assert_eq!(stage.set("world.power", "false").run(SECOND / 2).doing("ann"), Some("go"));
    assert_eq!(
        stage.run(HOUR * 3).story(),
        ["Leaves.", "Ann gave up trying to make tea: it needs `world.power`.", "Water."]
    );
    assert!(stage.holds("ann.has_leaves"), "what was done stays done");
    assert_eq!((stage.count(EventKind::Decided), stage.count(EventKind::Achieved)), (1, 1));
}

#[test]
fn a_failed_action_is_repaired_with_another_of_the_thing_before_the_method_is_dropped() {
    let broken = "Ann could not boil: it was broken.";
    assert_eq!(
        kitchen("").set("old.works", "false").run(DAY).story(),
        ["Leaves.", broken, "Tea from spare."]
    );
    let mut stage = kitchen("");
    stage.set("old.works", "false").set("spare.works", "false").run(DAY);
    assert_eq!(
        stage.story(),
        ["Leaves.", broken, broken, "Ann gave up trying to make tea.", "Water."]
    );
}

#[test]
fn something_in_use_is_waited_for() {
    let mut stage = kitchen(r#"<character id="bob" place="stove"/>"#);
    let spare = stage.id("spare");
    stage.remove(spare).unwrap();
    assert_eq!((stage.run(DAY).did("boil").len(), stage.did("draw").len()), (2, 0));
}

#[test]
fn a_step_is_waited_for_only_as_long_as_the_author_allows() {
    for (opens_after, entered) in [(5, 1), (20, 0)] {
        let mut stage = Stage::new(
            r#"<flag name="open" of="world"/><flag name="over"/><character id="ann"/>
            <action name="enter"><needs>world.open</needs><does>actor.over = true</does></action>
            <action name="leave"><does>actor.over = true</does></action><goal name="visit" task="call"/>
            <task name="call"><done>actor.over</done>
              <method name="knock"><do action="enter" wait="10"/></method><method name="give_up"><do action="leave"/></method></task>"#,
        );
        stage.run(opens_after * SECOND).set("world.open", "true").run(DAY);
        assert_eq!((stage.did("enter").len(), stage.did("leave").len()), (entered, 1 - entered));
    }
}

#[test]
fn a_situated_reaction_breaks_in_and_hands_back_what_it_achieved() {
    for (gift, boiled) in [("false", 1), ("true", 0)] {
        let mut stage = kitchen(&format!(
            r#"<character id="bob" x="50" goals=""/>
            <goal name="greet" priority="5" action="chat" interrupts="true" pause="999"><when>distance(actor, bob) &lt; 3</when></goal>
            <action name="chat"><does>actor.refreshed = {gift}</does></action>"#
        ));
        stage.await_step("ann", "boil");
        assert_eq!(stage.set("bob.place", "stove").run(SECOND / 2).doing("ann"), Some("chat"));
        stage.run(DAY);
        assert_eq!(
            ["get_leaves", "chat", "boil"].map(|action| stage.did(action).len()),
            [1, 1, boiled]
        );
    }
}

#[test]
fn a_task_can_end_in_a_goal_and_a_character_can_choose_between_the_two() {
    let world = |planner: &str| {
        Stage::new(&format!(
            r#"{FARM}<character id="ann" goals="save" {planner}/><action name="pray"/>
            <goal name="earn"><wants>actor.gold >= 20</wants></goal>
            <goal name="save" task="thrift"><wants>actor.gold >= 20</wants></goal>
            <task name="thrift"><method name="piously"><do action="pray"/><do goal="earn"/></method></task>"#
        ))
    };
    for (planner, prayers) in [("", 1), (r#"planner="htn""#, 1), (r#"planner="goap""#, 0)] {
        let mut stage = world(planner);
        assert!(stage.run(DAY).holds("ann.gold == 20"));
        assert_eq!((stage.did("pray").len(), stage.count(EventKind::Achieved)), (prayers, 1));
    }
}

#[test]
fn a_task_that_only_recurs_fails_and_does_not_hang() {
    let mut stage = Stage::new(
        r#"<character id="ann"/><goal name="dither" task="wonder"/>
        <task name="wonder"><method name="a"><do task="wonder"/></method><method name="b"><do task="wonder"/></method></task>"#,
    );
    assert_eq!(stage.run(HOUR).count(EventKind::Stuck), 1);
}

#[test]
fn chance_outcomes_come_up_as_often_as_they_are_written_to() {
    let mut stage = Stage::new(
        r#"<good name="fish"/><good name="casts"/><character id="ann"/><goal name="angle" action="cast"/>
        <action name="cast" seconds="0" retry="0"><does>actor.casts += 1</does>
          <outcome chance="0.25"><does>actor.fish += 1</does></outcome></action>"#,
    );
    stage.run(DAY);
    assert!(
        (stage.number("ann.fish / ann.casts") - 0.25).abs() < 0.02
            && stage.holds("ann.casts > 4000")
    );
}

#[test]
fn a_faulty_task_is_reported() {
    let said = load(&format!(
        r#"{FARM}<goal name="g" planner="htn" action="work"/>
        <task name="t"><method name="m"><do action="sell" markte="shop"/><do task="tt"/><do/></method></task>"#
    ));
    let said: Vec<_> = said.unwrap_err().0.into_iter().map(|problem| problem.message).collect();
    let expected = [
        "`htn` needs a `task`",
        "unknown <do> attribute `markte`; did you mean `market`?",
        "unknown task `tt`; did you mean `t`?",
        "<do> takes one of `action`, `task` and `goal`",
    ];
    assert_eq!(said, expected);
}

#[test]
fn a_dropped_method_says_why() {
    for (steps, why) in [
        (r#"<do action="sing"/>"#, "`sing` is not one of its actions"),
        (r#"<do action="open" wait="3"/>"#, "the code was wrong"),
        ("", "its steps did not finish the task"),
    ] {
        let mut stage = Stage::new(&format!(
            r#"<character id="ann" actions="nod, open"/><action name="nod" quiet="true"/><action name="sing"/>
            <action name="open"><needs else="the code was wrong">false</needs></action><goal name="rob" task="job"/>
            <task name="job"><done>false</done><method name="try"><do action="nod"/>{steps}</method></task>"#
        ));
        stage.run_until(DAY, |stage| stage.count(EventKind::Stuck) == 1);
        assert_eq!(stage.story(), [format!("Ann gave up trying to try: {why}.")]);
    }
}

#[test]
fn a_task_that_comes_back_to_itself_with_no_step_between_fails() {
    let mut stage = Stage::new(
        r#"<character id="ann"/><goal name="rob" task="job"/>
        <task name="job"><method name="try"><do task="scheme"/></method></task>
        <task name="scheme"><method name="think"><do task="job"/></method></task>"#,
    );
    stage.run_until(DAY, |stage| stage.count(EventKind::Stuck) == 1);
    let why = stage.world().sentence(&stage.first(EventKind::GaveUp).phrase);
    assert!(why.contains("comes back to itself without taking a step"), "{why}");
}

#[test]
fn a_wait_outlasts_mishaps_and_a_goal_waits_for_what_is_in_use() {
    let mut stage = Stage::new(
        r#"<flag name="through"/><object id="door"/><character id="ann" goals="get_in"/><character id="bob" goals="get_in"/>
        <action name="pick"><outcome chance="if(time &lt; 0.4, 1, 0)" fails="true"/></action>
        <action name="enter" seconds="5"><role name="way" type="object" exclusive="true"/><does>actor.through = true</does></action>
        <goal name="be_in"><wants>actor.through</wants></goal><goal name="get_in" task="job"/>
        <task name="job"><done>actor.through</done><method name="m"><do action="pick" wait="10"/><do goal="be_in"/></method></task>"#,
    );
    assert!(stage.run(40 * SECOND).holds("ann.through and bob.through"));
    assert_eq!(stage.count(EventKind::GaveUp), 0);
}
