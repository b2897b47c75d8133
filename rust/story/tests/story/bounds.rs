//! A bound limits work or lets hearsay fade. It never drops what an author or a script set.

use wagtongue_story::*;

use crate::stage::*;

fn each(count: usize, pattern: &str) -> String {
    (0..count).map(|number| pattern.replace('#', &number.to_string())).collect()
}

#[test]
fn three_hundred_tastes_do_not_erase_a_friendship() {
    let stage = Stage::new(&format!(
        r#"<relation name="taste" default="0"/><relation name="friendship" default="0"/>{}
        <character id="bob"/><character id="ann"><friendship with="bob">3</friendship>{}</character>"#,
        each(300, r#"<object id="i#"/>"#),
        each(300, r#"<taste with="i#">9</taste>"#),
    ));
    assert_eq!(stage.number("friendship(ann, bob)"), 3.0);
    assert!((0..300).all(|number| stage.number(&format!("taste(ann, i{number})")) == 9.0));
}

#[test]
fn every_goal_that_a_script_gives_is_seen_through() {
    let mut stage = Stage::new(&format!(
        r#"<flag name="lit" of="object"/><character id="ann" goals=""/>{}
        <action name="light"><role name="lamp" type="object"/><does>lamp.lit = true</does></action>
        <goal name="bright"><role name="lamp" type="object"/><wants>lamp.lit</wants></goal>"#,
        each(40, r#"<object id="lamp#"/>"#),
    ));
    for number in 0..40 {
        let (ann, lamp) = (stage.id("ann"), stage.id(&format!("lamp{number}")));
        stage.give_goal(ann, "bright", &[("lamp", lamp)]).unwrap();
    }
    assert_eq!(stage.run(DAY).did("light").len(), 40);
}

#[test]
fn what_a_character_found_out_lasts_until_it_fades() {
    let mut stage = Stage::new(&format!(
        r#"<number name="code" of="object" private="true"/><place id="vault"/><character id="ann"/>{}
        <action name="read"><role name="safe" type="object"/><reveals>safe.code</reveals></action>"#,
        each(150, r#"<object id="safe#" code="7"/>"#),
    ));
    for number in 0..150 {
        let step = stage.begin("ann", "vault", "read", &[("safe", &format!("safe{number}"))]);
        stage.finish(step.unwrap(), true);
    }
    for number in 0..150 {
        let code = stage.fact_named(stage.id(&format!("safe{number}")), "code", None).unwrap();
        assert_eq!(
            stage.mind(stage.id("ann")).unwrap().believed(stage.world().public(), code),
            7 * ONE
        );
    }
}

/// Ann climbs by a task that does itself again, before or after some more steps.
fn climber(method: &str) -> Stage {
    Stage::new(&format!(
        r#"<good name="floor"/><character id="ann"/><action name="cheer" seconds="0.1"/>
        <action name="climb" seconds="0.1"><does>actor.floor += 1</does></action>
        <task name="ascend">
          <method name="up"><when>actor.floor &lt; 100</when>{method}</method>
          <method name="top"><when>actor.floor >= 100</when><do action="cheer"/></method>
        </task>
        <goal name="summit" task="ascend" pause="10000"/>"#
    ))
}

#[test]
fn a_task_may_use_itself_as_often_as_it_takes_steps() {
    let mut looping = climber(r#"<do action="climb"/><do task="ascend"/>"#);
    assert_eq!(looping.run(DAY).count(EventKind::Achieved), 1);
    assert_eq!([looping.did("climb").len(), looping.did("cheer").len()], [100, 1]);
    let mut nested = climber(r#"<do action="climb"/><do task="ascend"/><do action="cheer"/>"#);
    assert_eq!(nested.run(DAY).did("cheer").len(), 101);
}
