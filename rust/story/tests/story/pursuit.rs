//! Giving, replacing and dropping the goal that a script puts first.

use wagtongue_story::*;

use crate::stage::*;

/// Ann has no goal of her own.
fn farm(more: &str) -> (Stage, EntityId) {
    let stage = Stage::new(&format!(
        r#"{FARM}<type name="other" is="character"/><character id="ann" place="cottage"/>
        <action name="wave" seconds="2"/><action name="visit" at="spot"><role name="spot" type="place"/></action>
        <goal name="harvest" by="other"><when>actor != actor</when><wants>actor.crops >= 3</wants></goal>
        <goal name="call" by="other" action="visit"><role name="spot" type="place"/><when>actor != actor</when></goal>
        <goal name="chores" by="other" task="chores"><when>actor != actor</when></goal>
        <task name="chores"><method name="all"><do action="wave"/><do action="work"/></method></task>{more}"#
    ));
    let ann = stage.id("ann");
    (stage, ann)
}

#[test]
fn a_second_goal_replaces_the_first_for_good() {
    let (mut stage, ann) = farm("");
    stage.pursue(ann, "harvest").unwrap();
    let walk = stage.await_step("ann", "go");
    stage.pursue(ann, "call").unwrap();
    assert!(stage.step(walk).is_none());
    assert_eq!(stage.pursued_goal(ann), stage.rules().goals.find("call"));
    stage.run(DAY);
    assert_eq!((stage.did("visit").len(), stage.did("work").len()), (1, 0));
    assert_eq!(stage.pursued_goal(ann), None);
}

#[test]
fn giving_the_same_goal_in_every_tick_does_not_hold_it_up() {
    let (mut stage, ann) = farm("");
    for _ in 0..2 * HOUR {
        stage.run(1).pursue(ann, "harvest").unwrap();
    }
    assert_eq!(stage.number("ann.crops"), 3.0);
}

#[test]
fn the_same_goal_with_other_roles_turns_a_walker_round() {
    let (mut stage, ann) = farm("");
    let [field, shop] = ["field", "shop"].map(|key| stage.id(key));
    stage.pursue_with_roles(ann, "call", &[("spot", field)]).unwrap();
    stage.run(2 * SECOND).pursue_with_roles(ann, "call", &[("target", shop)]).unwrap();
    assert_eq!(Vec::from_iter(stage.run(DAY).did("visit").iter().map(|it| it.target)), [shop]);
}

#[test]
fn a_mistaken_call_leaves_the_pursued_goal_alone() {
    let (mut stage, ann) = farm("");
    stage.pursue(ann, "harvest").unwrap();
    let (walk, shop) = (stage.await_step("ann", "go"), stage.id("shop"));
    for (goal, role, filler) in
        [("cal", "spot", shop), ("call", "spit", shop), ("call", "spot", ann)]
    {
        let refusal = stage.pursue_with_roles(ann, goal, &[(role, filler)]);
        assert!(matches!(refusal, Err(Rejected::Mistaken(_))), "{refusal:?}");
    }
    assert!(stage.step(walk).is_some() && stage.stop_pursuing(shop).is_err());
}

#[test]
fn a_dropped_goal_ends_in_mid_walk_and_the_characters_own_take_over() {
    let (mut stage, ann) = farm(r#"<goal name="greet" action="wave"/>"#);
    stage.pursue(ann, "harvest").unwrap();
    stage.await_step("ann", "go");
    assert_eq!(stage.run(SECOND).stop_pursuing(ann), Ok(true));
    let wave = stage.run(1).step_of(ann).unwrap().id;
    assert_eq!((stage.doing("ann"), stage.pursued_goal(ann)), (Some("wave"), None));
    assert_eq!(stage.stop_pursuing(ann), Ok(false));
    assert!(stage.step(wave).is_some() && stage.run(DAY).did("work").is_empty());
}

#[test]
fn a_task_that_was_dropped_or_replaced_begins_afresh() {
    for replacement in [None, Some("harvest")] {
        let (mut stage, ann) = farm("");
        stage.pursue(ann, "chores").unwrap();
        stage.await_step("ann", "go");
        match replacement {
            Some(goal) => stage.pursue(ann, goal).unwrap(),
            None => assert_eq!(stage.stop_pursuing(ann), Ok(true)),
        }
        stage.run(SECOND).pursue(ann, "chores").unwrap();
        assert_eq!(stage.run(1).doing("ann"), Some("wave"));
    }
}

#[test]
fn a_pursued_task_outlasts_a_change_of_the_characters_own_goals() {
    let (mut stage, ann) = farm("");
    stage.pursue(ann, "chores").unwrap();
    stage.await_step("ann", "go");
    stage.set_goals(ann, &[]).unwrap();
    stage.run(DAY);
    assert_eq!((stage.did("wave").len(), stage.did("work").len()), (1, 1));
}

#[test]
fn a_friend_who_comes_back_does_not_revive_a_dropped_goal() {
    let (mut stage, ann) = farm(
        r#"<character id="bob" type="other" place="cottage"/><good name="berries"/>
        <action name="pick" at="field" delegable="true"><does>actor.berries += 1</does></action>
        <action name="ask" at="friend" sends="friend"><role name="friend" type="other"/></action>
        <action name="bake"><does>actor.berries -= 1</does></action>
        <goal name="pie" by="other" action="bake"><when>actor != actor</when></goal>"#,
    );
    stage.set("ann.speed", "0.01").pursue(ann, "pie").unwrap();
    stage.await_step("bob", "go");
    stage.stop_pursuing(ann).unwrap();
    assert_eq!((stage.run(DAY).number("ann.berries"), stage.did("bake").len()), (1.0, 0));
}
