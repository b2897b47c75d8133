//! Effects that create and remove entities, change their types and take them off stage.

use wagtongue_story::*;

use crate::saves::reloaded;
use crate::stage::*;

const LUMBER: &str = r#"
    <type name="tree" is="object"/> <type name="log" is="object"><number name="weight" default="1"/></type>
    <good name="wood" of="place"/> <link name="load" to="log"/>
    <place id="yard"/> <character id="ann" name="Ann" place="yard"/>
    <object id="oak" type="tree" x="20"/> <object id="elm" type="tree" x="30"/>
    <action name="fell" seconds="3" at="tree">
      <role name="tree" type="tree" exclusive="true"/>
      <does>remove tree; create log at tree; log.weight = 2</does>
      <says>{actor} turned {tree} into a {log}.</says>
    </action>
    <action name="lift" at="log">
      <role name="log" type="log" exclusive="true"/>
      <needs>actor.load == nobody</needs><does>actor.load = log</does><label>lift the {log}</label>
    </action>
    <action name="stack" at="yard">
      <role name="log" type="log"/>
      <needs>actor.load == log</needs><does>yard.wood += log.weight; actor.load = nobody; remove log</does>
    </action>
    <goal name="stock"><wants>yard.wood >= 4</wants></goal>"#;

fn count(stage: &Stage, of: &str) -> usize {
    stage.world().all(stage.rules().types.find(of).unwrap()).len()
}

#[test]
fn a_plan_counts_on_what_its_own_steps_will_make() {
    let mut stage = Stage::new(LUMBER);
    let mut plan = stage.run(SECOND).plan("ann");
    plan.sort_unstable();
    assert_eq!(plan, ["fell", "fell", "lift", "lift", "stack", "stack"]);
    assert!(stage.explain(stage.id("ann")).unwrap().contains(". lift the log"));
    stage.run(40 * SECOND);
    assert!(stage.holds("yard.wood == 4 and not exists(oak)"));
    assert_eq!((stage.count(EventKind::Decided), stage.count(EventKind::Failed)), (1, 0));
    assert_eq!((count(&stage, "tree"), count(&stage, "log")), (0, 0));
    assert_eq!(stage.story().iter().filter(|it| *it == "Ann turned oak into a log.").count(), 1);
    assert!(stage.world().was_removed("oak") && !stage.world().was_removed("log_1"));
}

#[test]
fn what_is_made_lies_where_it_was_made_and_the_host_is_told() {
    let mut stage = Stage::new(&LUMBER.replace(">= 4", ">= 2"));
    let oak = stage.id("oak");
    stage.run_until(DAY, |stage| count(stage, "log") == 1);
    let log = stage.id("log_1");
    assert_eq!(stage.world().position(log).coordinates(), [20 * ONE, 0]);
    assert!(stage.notices.contains(&Notice::Created(log)));
    assert!(stage.notices.contains(&Notice::Removed(oak, "oak".into())));
}

#[test]
fn a_save_at_any_tick_keeps_a_plan_for_things_that_are_yet_to_be_made() {
    let (mut unbroken, mut broken) = (Stage::new(LUMBER), Stage::new(LUMBER));
    for _ in 0..40 * SECOND / 7 {
        broken = reloaded(&broken);
        assert_eq!(std::mem::take(&mut unbroken.run(7).notices), broken.run(7).notices);
    }
    assert!(broken.holds("yard.wood == 4"));
}

#[test]
fn one_spot_can_make_many_and_tallies_count_them() {
    let mut stage = Stage::new(
        r#"<type name="sword" is="object"><link name="owner" to="character"/><flag name="sharp"/></type>
        <tally name="swords" counts="owner"/> <good name="honed"/> <place id="smithy"/> <character id="ann"/>
        <action name="forge" at="smithy"><does>create sword at smithy; sword.owner = actor</does></action>
        <action name="hone"><role name="it" type="sword" where="not it.sharp"/><does>it.sharp = true; actor.honed += 1</does></action>
        <action name="melt"><role name="it" type="sword" where="it.owner == actor"/><does>remove it</does></action>
        <goal name="arm" priority="3"><when>actor.honed == 0</when><wants>actor.swords >= 3 and actor.honed >= 3</wants></goal>
        <goal name="disarm"><wants>actor.swords == 0</wants></goal>"#,
    );
    stage.run_until(DAY, |stage| stage.count(EventKind::Achieved) == 1);
    assert_eq!((count(&stage, "sword"), stage.number("ann.honed")), (3, 3.0));
    stage.run(5 * SECOND);
    assert_eq!((count(&stage, "sword"), stage.count(EventKind::Failed)), (0, 0));
}

#[test]
fn the_checker_knows_that_a_role_will_be_filled_by_what_is_made() {
    let file =
        std::collections::BTreeMap::from([("a.xml", format!("<storyworld>{LUMBER}</storyworld>"))]);
    assert_eq!(Stage::new(LUMBER).warnings(&Storyworld::read("a.xml", &file).unwrap()), []);
}

#[test]
fn an_upkeep_or_a_reaction_can_bring_a_character_in_who_then_acts() {
    let mut stage = Stage::new(
        r#"<type name="wolf" is="character"/> <link name="dam" to="wolf"/> <place id="den" x="50"/>
        <upkeep name="litter" at="7"><does>create wolf at den</does><says>A {wolf} came.</says></upkeep>
        <action name="howl" by="wolf" seconds="30"/> <goal name="sing" by="wolf" action="howl"/>
        <reaction to="howl"><when>actor.dam == nobody</when><does>create wolf as cub; cub.dam = actor; remove actor</does></reaction>"#,
    );
    assert_eq!(stage.run(2 * HOUR).story(), ["A wolf came."]);
    assert_eq!(stage.doing("wolf_1"), Some("howl"));
    stage.run(22 * SECOND);
    assert_eq!((stage.world().find("wolf_1"), stage.doing("wolf_2")), (None, Some("howl")));
}

#[test]
fn goals_and_actions_follow_a_type_that_is_gained_and_lost() {
    let mut stage = Stage::new(
        r#"<type name="outlaw" is="character"/> <type name="chief" is="outlaw"/> <character id="ann"/>
        <action name="rob"><does>actor gains chief</does></action>
        <action name="repent" by="outlaw" seconds="5"><does>actor loses outlaw</does></action>
        <goal name="mend" by="outlaw" action="repent"/>"#,
    );
    let ann = stage.id("ann");
    stage.report(ann, "rob", &[], true).unwrap();
    assert!(reloaded(stage.run(SECOND)).holds("ann is outlaw and ann is chief"));
    assert!(stage.run(6 * SECOND).holds("ann is not outlaw and ann is not chief"));
    stage.set_has_type(ann, "outlaw", true).unwrap();
    assert_eq!(stage.run(SECOND).doing("ann"), Some("repent"));
    assert!(stage.set_has_type(ann, "place", true).is_err());
}

#[test]
fn a_character_off_stage_is_left_alone_and_comes_back_with_all_it_had() {
    let mut stage = Stage::new(
        r#"<good name="food" default="5"/> <good name="songs"/> <place id="square"/>
        <character id="pedlar" place="square"><liking with="ann">9</liking></character> <character id="ann" place="square"/>
        <relation name="liking"/>
        <action name="sing" at="listener"><role name="listener"/><does>actor.songs += 1</does></action>
        <goal name="busk" action="sing"/>
        <upkeep name="supper" each="character" at="9"><does>self.food -= 1</does></upkeep>
        <upkeep name="goes" at="7"><does>pedlar leaves</does></upkeep>
        <upkeep name="comes" at="12"><does>pedlar.place = square</does></upkeep>"#,
    );
    let (pedlar, songs) =
        (stage.id("pedlar"), stage.run(HOUR + 1).number("pedlar.songs + ann.songs"));
    assert!(stage.notices.contains(&Notice::LeftStage(pedlar)));
    stage.locate(pedlar, Point::new(0, 0));
    assert!(stage.perform(pedlar, "sing", &[]).is_err());
    stage = reloaded(stage.run(3 * HOUR));
    assert_eq!(stage.number("pedlar.songs + ann.songs"), songs);
    stage.run(2 * HOUR + SECOND);
    assert!(stage.notices.contains(&Notice::EnteredStage(pedlar)));
    assert!(stage.holds("pedlar.food == 5 and ann.food == 4 and liking(pedlar, ann) == 9"));
    assert_eq!(stage.doing("pedlar"), Some("sing"));
}

#[test]
fn a_storyworlds_own_names_win_over_the_verbs() {
    let mut stage = Stage::new(
        r#"<number name="n"/> <character id="remove"/> <character id="create"/> <character id="amount"/>
        <define name="exists" takes="x">x + 1</define>
        <action name="count"><does>remove.n = exists(1); create.n = 1</does></action>
        <reaction to="count"><does>amount.n = 7</does></reaction>"#,
    );
    let actor = stage.id("create");
    stage.report(actor, "count", &[], true).unwrap();
    assert!(stage.holds("remove.n == 2 and create.n == 1 and amount.n == 7"));
}

#[test]
fn each_mistake_in_such_an_effect_is_named() {
    for (effect, why) in [
        ("create lgo", "did you mean `log`"),
        ("create log; create log", "as in `create log as second`"),
        ("create player", "and no player"),
        ("remove world", "this should be a character, a place or an object"),
        ("actor gains log", "but it should be of type `log`"),
        ("actor loses character", "stays one for good"),
        ("yard leaves", "only a character or an object can leave"),
    ] {
        let problems =
            load(&format!(r#"{LUMBER}<action name="odd"><does>{effect}</does></action>"#));
        let problems = problems.unwrap_err().to_string();
        assert!(problems.contains(why), "{effect}: {problems}");
    }
}
