//! Direct orders.

use wagtongue_story::*;

use crate::saves::reloaded;
use crate::stage::*;

const CAMP: &str = r#"
    <type name="tree" is="object"><flag name="felled"/></type> <character id="ann"/> <character id="bob"/>
    <object id="oak" type="tree" x="20"/> <object id="elm" type="tree" x="40"/> <object id="ash" type="tree" x="60"/>
    <action name="chop" seconds="2" at="tree">
      <role name="tree" type="tree" where="not tree.felled" else="it was down" exclusive="true"/>
      <does>tree.felled = true</does><label>chop {tree}</label>
    </action>
    <action name="nap" seconds="100"/> <goal name="laze" priority="1000" action="nap"/>
    <goal name="work" action="chop"/>"#;

fn order(stage: &mut Stage, tree: &str, is_queued: bool) -> u64 {
    let (ann, tree) = (stage.id("ann"), stage.id(tree));
    stage.give_order(ann, "chop", &[("tree", tree)], is_queued).unwrap()
}

fn endings(stage: &Stage) -> Vec<(u64, String)> {
    let ended = stage.notices.iter().filter_map(|notice| match notice {
        Notice::OrderEnded(_, order, StepOutcome::Failed(why)) => {
            Some((order.number, stage.world().words(why)))
        }
        Notice::OrderEnded(_, order, outcome) => Some((order.number, format!("{outcome:?}"))),
        _ => None,
    });
    ended.collect()
}

#[test]
fn orders_are_carried_out_in_turn_before_any_goal_and_across_a_save() {
    let mut stage = Stage::new(CAMP);
    stage.run(SECOND);
    let numbers = ["elm", "oak"].map(|tree| order(&mut stage, tree, true));
    let ann = stage.run(SECOND).id("ann");
    let words = stage.explain(ann).unwrap();
    assert!(
        words.starts_with("ann is following an order.\n  1. chop elm\nOrdered next to chop oak."),
        "{words}"
    );
    stage = reloaded(&stage);
    assert_eq!(endings(stage.run(20 * SECOND)), numbers.map(|it| (it, "Succeeded".into())));
    assert_eq!(stage.doing("ann"), Some("nap"));
}

#[test]
fn an_order_replaces_the_earlier_ones_unless_it_is_queued_and_any_can_be_cancelled() {
    let mut stage = Stage::new(CAMP);
    let first = order(&mut stage, "ash", false);
    stage.run(SECOND);
    let [second, third, fourth] = [("elm", false), ("ash", true), ("oak", true)]
        .map(|(it, queued)| order(&mut stage, it, queued));
    let ann = stage.run(SECOND).id("ann");
    assert_eq!([third, third].map(|it| stage.cancel_orders(ann, Some(it))), [Ok(true), Ok(false)]);
    stage.cancel_orders(ann, Some(second)).unwrap();
    let ends =
        [(first, "Cancelled"), (third, "Cancelled"), (second, "Cancelled"), (fourth, "Succeeded")];
    assert_eq!(endings(stage.run(20 * SECOND)), ends.map(|(number, end)| (number, end.to_owned())));
    assert!(stage.holds("oak.felled and not elm.felled and not ash.felled"));
}

#[test]
fn an_order_that_has_become_pointless_fails_on_the_way_and_the_next_goes_on() {
    let mut stage = Stage::new(CAMP);
    let [far, near] = ["ash", "oak"].map(|tree| order(&mut stage, tree, true));
    stage.run(SECOND).set("ash.felled", "true").run(8 * SECOND);
    assert_eq!(
        endings(&stage),
        [(far, "ann could not chop ash: it was down.".into()), (near, "Succeeded".into())]
    );
}

#[test]
fn an_order_takes_a_job_from_whoever_had_reserved_it_and_ends_with_its_bearer() {
    let mut stage = Stage::new(CAMP);
    let [ann, bob, oak] = ["ann", "bob", "oak"].map(|it| stage.id(it));
    stage.set_goals(bob, &["work"]).unwrap();
    let holder =
        |stage: &Stage| stage.reservations().iter().find(|it| it.thing == oak).map(|it| it.holder);
    assert_eq!(holder(stage.run(SECOND)), Some(bob));
    let number = order(&mut stage, "oak", false);
    assert_eq!(holder(stage.run(SECOND)), Some(ann));
    stage.report_death(ann, None).unwrap();
    assert_eq!(endings(stage.run(1)), [(number, "Cancelled".into())]);
}

#[test]
fn an_order_waits_its_turn_at_what_is_in_use() {
    let mut stage = Stage::new(
        r#"<object id="well"/> <character id="ann"/> <character id="bob"/>
        <action name="draw" seconds="5" at="source"><role name="source" type="object" exclusive="true"/></action>"#,
    );
    let [ann, bob] = ["ann", "bob"].map(|key| stage.id(key));
    stage.give_order(bob, "draw", &[], false).unwrap();
    stage.run(SECOND).give_order(ann, "draw", &[], false).unwrap();
    assert_eq!(stage.run(11 * SECOND).did("draw").len(), 2);
    assert_eq!(stage.count(EventKind::Failed), 0);
}
