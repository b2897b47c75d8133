//! Progress that belongs to a thing.

use wagtongue_story::*;

use crate::saves::reloaded;
use crate::stage::*;

const WALL: &str = r#"
    <type name="site" is="object"><number name="work" min="0" max="1"/><flag name="built"/></type>
    <number name="skill" default="1"/> <flag name="hungry" external="true"/> <good name="walls" of="world"/>
    <object id="wall" type="site"/> <character id="ann"/>
    <action name="build" seconds="30 / actor.skill" at="site" progress="site.work">
      <role name="site" type="site" where="not site.built" room="3"/>
      <does>site.built = true; world.walls += 1</does>
    </action>
    <action name="eat" seconds="10"><does>actor.hungry = false</does></action>
    <goal name="labour" action="build"/>
    <goal name="lunch" priority="5" interrupts="true"><wants>not actor.hungry</wants></goal>"#;

fn seconds_to_build(stage: &mut Stage) -> u64 {
    stage.run_until(DAY, |stage| stage.holds("wall.built"));
    (stage.world().tick() + SECOND / 2) / SECOND
}

#[test]
fn workers_add_up_and_the_effects_come_once() {
    for (crew, seconds) in
        [("", 30), (r#"<character id="bob"/>"#, 15), (r#"<character id="bob" skill="2"/>"#, 10)]
    {
        let mut stage = Stage::new(&format!("{WALL}{crew}"));
        assert_eq!(seconds_to_build(&mut stage), seconds);
        stage.run(SECOND);
        assert!(stage.holds("world.walls == 1 and wall.work == 0"));
        assert_eq!((stage.did("build").len(), stage.count(EventKind::Failed)), (1, 0));
        assert_eq!(stage.count(EventKind::Achieved), 1 + usize::from(!crew.is_empty()));
    }
}

#[test]
fn progress_stays_when_the_builder_leaves_to_eat_and_across_a_save() {
    let mut stage = Stage::new(WALL);
    stage.run(15 * SECOND).set("ann.hungry", "true").run(5 * SECOND);
    assert_eq!((stage.doing("ann"), stage.number("wall.work")), (Some("eat"), 0.5));
    stage.run(10 * SECOND);
    assert_eq!(seconds_to_build(&mut reloaded(&stage)), 40);
}

#[test]
fn a_paused_worker_adds_nothing() {
    let mut stage = Stage::new(WALL);
    let ann = stage.run(10 * SECOND).id("ann");
    stage.set_paused(ann, true).unwrap();
    stage.run(7 * SECOND).set_paused(ann, false).unwrap();
    assert_eq!(seconds_to_build(&mut stage), 37);
}

#[test]
fn work_that_is_half_done_is_the_cheaper() {
    let mut stage =
        Stage::new(&format!(r#"{WALL}<object id="tower" type="site" x="20" work="0.5"/>"#));
    stage.run(25 * SECOND);
    assert!(stage.holds("tower.built and not wall.built"));
}

#[test]
fn progress_needs_a_number_with_limits() {
    let why = load(&WALL.replace(r#" max="1""#, "")).unwrap_err().to_string();
    assert!(why.contains("`progress` names a number with both limits"), "{why}");
}

#[test]
fn a_players_work_on_a_thing_that_is_removed_fails() {
    let mut stage = Stage::new(WALL);
    let (player, wall) = (stage.add_player(), stage.id("wall"));
    let step = stage.perform(player, "build", &[]).unwrap();
    stage.run(SECOND).remove(wall).unwrap();
    assert!(stage.run(2).step(step).is_none());
    assert!(stage.all(EventKind::Failed, "build").iter().any(|it| it.actor == player));
}

#[test]
fn two_build_together_with_materials_that_are_used_once() {
    let mut stage = Stage::new(
        r#"<type name="site" is="object"><good name="wood"/><flag name="built"/><number name="work" min="0" max="1"/></type>
        <object id="wall" type="site" wood="3"/> <character id="ann"/> <character id="bob"/>
        <action name="build" seconds="40" at="site" progress="site.work">
          <role name="site" type="site" where="not site.built" room="2"/>
          <does>site.wood -= 3; site.built = true</does>
        </action>
        <goal name="building" action="build"><role name="site" type="site" where="not site.built"/></goal>"#,
    );
    assert!(stage.run(22 * SECOND).holds("wall.built and wall.wood == 0"));
}
