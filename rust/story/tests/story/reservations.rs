//! Plans keep what they count on from each other.

use wagtongue_story::*;

use crate::saves::reloaded;
use crate::stage::*;

const WOOD: &str = r#"
    <type name="tree" is="object"><flag name="marked" default="true"/><flag name="felled"/><number name="worth"/></type>
    <number name="skill" default="1"/>
    <action name="chop" seconds="6" at="tree">
      <role name="tree" type="tree" where="tree.marked and not tree.felled" exclusive="true"/>
      <does>tree.felled = true</does>
    </action>"#;

const FOUR: &str = r#"
    <object id="north" type="tree" y="40"/> <object id="south" type="tree" y="-40"/>
    <object id="east" type="tree" x="40"/> <object id="west" type="tree" x="-40"/>
    <character id="ann"/> <character id="bob"/> <character id="cy"/> <character id="di"/>"#;

fn holdings(stage: &Stage) -> Vec<String> {
    let key = |id| stage.world().key(id);
    stage.reservations().iter().map(|it| format!("{} {}", key(it.holder), key(it.thing))).collect()
}

#[test]
fn four_workers_take_a_tree_each() {
    for goal in [
        r#"<goal name="work" action="chop"/>"#,
        r#"<goal name="work" action="chop"><role name="tree" type="tree" where="not tree.felled"/></goal>"#,
        r#"<goal name="work"><role name="it" type="tree" exclusive="true"/><wants>it.felled</wants></goal>"#,
        r#"<goal name="work" task="fell"/><task name="fell"><method name="axe"><do action="chop"/></method></task>"#,
    ] {
        let mut stage = Stage::new(&format!("{WOOD}{FOUR}{goal}"));
        assert_eq!(holdings(stage.run(SECOND)).len(), 4, "{goal}");
        assert_eq!(stage.run(16 * SECOND).did("chop").len(), 4, "{goal}");
        assert_eq!((stage.count(EventKind::Failed), holdings(&stage)), (0, vec![]), "{goal}");
    }
}

#[test]
fn reservations_are_the_same_on_any_number_of_threads_and_across_a_save() {
    let start = || Stage::new(&format!(r#"{WOOD}{FOUR}<goal name="work" action="chop"/>"#));
    let (mut plain, mut threaded, threads) = (start(), start(), Threads::start(3).unwrap());
    for _ in 0..6 {
        plain.run(1);
        threaded = reloaded(&threaded);
        threaded.tick_with(|thinkers| threads.think(thinkers));
        assert_eq!(holdings(&plain), holdings(&threaded));
    }
    assert_eq!(holdings(&plain).len(), 4);
}

const ONE_TREE: &str = r#"<object id="oak" name="the oak" type="tree" x="40"/>
    <goal name="work" action="chop" priority="actor.skill"/>"#;

#[test]
fn of_two_who_want_one_thing_the_more_urgent_gets_it_and_then_the_nearer() {
    for (bob, winner) in
        [(r#"x="0""#, "ann"), (r#"x="9""#, "bob"), (r#"x="-9" skill="1.5""#, "bob")]
    {
        let mut stage = Stage::new(&format!(
            r#"{WOOD}{ONE_TREE}<character id="ann"/><character id="bob" {bob}/>"#
        ));
        assert_eq!(holdings(stage.run(SECOND)), [format!("{winner} oak")]);
    }
}

#[test]
fn the_one_left_out_says_who_has_it_and_takes_over_when_the_holder_dies() {
    let mut stage =
        Stage::new(&format!(r#"{WOOD}{ONE_TREE}<character id="ann"/><character id="bob"/>"#));
    let [ann, bob] = ["ann", "bob"].map(|it| stage.id(it));
    stage.run(8 * SECOND);
    assert!(stage.explain(ann).unwrap().contains("Has reserved: the oak."));
    assert!(stage.explain(bob).unwrap().contains("needs the oak, which is reserved by ann"));
    stage.report_death(ann, None).unwrap();
    assert!(holdings(&stage).is_empty());
    assert_eq!(holdings(stage.run(4 * SECOND)), ["bob oak"]);
}

#[test]
fn a_more_urgent_need_takes_what_is_reserved_but_not_what_is_in_use() {
    for (delay, skill, holder) in [(1, "2", "bob"), (1, "1.9", "ann"), (11, "2", "ann")] {
        let mut stage =
            Stage::new(&format!(r#"{WOOD}{ONE_TREE}<character id="ann"/><character id="bob"/>"#));
        stage.run(delay * SECOND).set("bob.skill", skill).run(SECOND);
        assert_eq!(holdings(&stage), [format!("{holder} oak")]);
        assert_eq!(stage.doing("ann").is_some(), holder == "ann");
    }
}

#[test]
fn a_role_can_have_room_for_several() {
    let mut stage = Stage::new(
        r#"<type name="bench" is="object"><number name="seats" default="2"/></type>
        <object id="near" type="bench" x="9"/> <object id="far" type="bench" x="30" seats="1"/>
        <character id="ann"/> <character id="bob"/> <character id="cy"/> <character id="di"/>
        <action name="sit" seconds="60" at="bench"><role name="bench" type="bench" room="bench.seats"/></action>
        <goal name="rest" action="sit"/>"#,
    );
    assert_eq!(holdings(stage.run(20 * SECOND)), ["ann near", "bob near", "cy far"]);
    let refusal = stage.locate_and_perform("di", "near", "sit");
    assert_eq!(refusal, Err(Rejected::NotNow("near was in use".into())));
}

impl Stage {
    fn locate_and_perform(
        &mut self,
        who: &str,
        at: &str,
        action: &str,
    ) -> Result<StepId, Rejected> {
        let (who, at) = (self.id(who), self.id(at));
        let point = self.world().position(at);
        self.locate(who, point);
        self.perform(who, action, &[("target", at)])
    }
}

#[test]
fn many_who_have_reserved_a_thing_are_counted_and_not_all_named() {
    let cast =
        ["ann", "bob", "cy", "di", "ed", "flo"].map(|id| format!(r#"<character id="{id}"/>"#));
    let mut stage = Stage::new(&format!(
        r#"<type name="shed" is="place"><good name="stock"/></type> <good name="wood"/>
        <place id="near" type="shed" x="60" stock="5"/> {}
        <action name="fetch" at="shed"><role name="shed" type="shed"/><does>shed.stock -= 1; actor.wood += 1</does></action>
        <goal name="supply"><wants>actor.wood >= 1</wants></goal>"#,
        cast.concat()
    ));
    stage.run(SECOND);
    let why = stage.explain(stage.id("flo")).unwrap();
    assert!(why.contains("is reserved by ann, bob and 3 others"), "{why}");
}

#[test]
fn goods_that_a_plan_counts_on_are_left_for_it() {
    let mut stage = Stage::new(
        r#"<type name="shed" is="place"><good name="stock"/></type> <good name="wood"/>
        <place id="near" name="the shed" type="shed" x="20" stock="5"/> <place id="far" type="shed" x="60" stock="3"/>
        <character id="ann"/> <character id="bob"/> <character id="cy"/>
        <action name="fetch" at="shed"><role name="shed" type="shed"/><does>shed.stock -= 3; actor.wood += 3</does></action>
        <goal name="supply"><wants>actor.wood >= 3</wants></goal>"#,
    );
    assert_eq!(holdings(stage.run(SECOND)), ["ann near", "bob far"]);
    assert!(stage.explain(stage.id("ann")).unwrap().contains("3 stock at the shed"));
    assert!(
        stage.explain(stage.id("cy")).unwrap().contains("3 of `near.stock` is reserved by ann")
    );
    stage.run(20 * SECOND);
    assert_eq!((stage.did("fetch").len(), stage.count(EventKind::Failed)), (2, 0));
}

const JOBS: &str = r#"<goal name="work" action="chop" priority="tree.worth + actor.skill - distance(actor, tree) / 100">
      <role name="tree" type="tree" where="not tree.felled"/>
    </goal>"#;

#[test]
fn a_priority_that_reads_a_role_ranks_each_job_among_the_other_goals() {
    let mut stage = Stage::new(&format!(
        r#"{WOOD}{JOBS}<character id="ann"/><flag name="fed"/>
        <object id="weed" type="tree" x="4" worth="1"/> <object id="oak" type="tree" x="50" worth="9"/>
        <action name="eat"><does>actor.fed = true</does></action>
        <goal name="lunch" priority="5"><wants>actor.fed</wants></goal>
        <grid id="scrub" type="place" columns="2" rows="2" spacing="50"/>"#
    ));
    stage.run(60 * SECOND);
    let done = stage.happenings().filter(|it| it.kind == EventKind::Did && !it.quiet);
    assert_eq!(Vec::from_iter(done.map(|it| stage.world().key(it.target))), ["oak", "", "weed"]);
}

#[test]
fn an_urgent_job_that_cannot_be_done_lends_no_urgency_to_a_lesser_one() {
    let mut stage = Stage::new(&format!(
        r#"{WOOD}{JOBS}<character id="ann"/><flag name="fed"/>
        <object id="weed" type="tree" x="4" worth="1"/> <object id="oak" type="tree" worth="9" marked="false"/>
        <action name="eat"><does>actor.fed = true</does></action>
        <goal name="lunch" priority="5"><wants>actor.fed</wants></goal>"#
    ));
    stage.run(20 * SECOND);
    assert!(stage.did("eat")[0].tick < stage.did("chop")[0].tick);
}

#[test]
fn the_most_urgent_job_is_found_however_many_things_are_nearer() {
    let scrub: String =
        (0..300).map(|n| format!(r#"<object id="t{n}" type="tree" x="{}"/>"#, n % 20)).collect();
    let mut stage = Stage::new(&format!(
        r#"{WOOD}{JOBS}{scrub}<object id="oak" type="tree" x="90" worth="5"/><character id="ann"/>"#
    ));
    assert_eq!(holdings(stage.run(SECOND)), ["ann oak"]);
}

#[test]
fn a_job_that_is_marked_in_a_forest_is_taken_up_within_seconds() {
    let forest: String =
        (0..300).map(|n| format!(r#"<object id="t{n}" type="tree" x="{n}"/>"#)).collect();
    let rules = WOOD.replace(r#"default="true""#, r#"external="true""#);
    let mut stage = Stage::new(&format!(
        r#"{rules}{forest}<goal name="work" action="chop"/><character id="ann"/>"#
    ));
    stage.run(35 * SECOND).set("t299.marked", "true");
    stage = reloaded(&stage);
    assert_eq!(holdings(stage.run(4 * SECOND + 1)), ["ann t299"]);
    assert!(holdings(stage.set("t299.marked", "false").run(2 * SECOND)).is_empty());
}
