//! Arcs in the chronicle, and the summary for a player who has been away.

use wagtongue_story::*;

use crate::stage::*;

const BRAWLS: &str = r#"
    <place id="inn"/> <flag name="sore"/>
    <character id="ann"/> <character id="bob"/> <character id="cid"/>
    <action name="hit"><role name="other"/></action> <action name="hug"><role name="other"/></action>
    <arc name="revenge" hours="5" importance="7">
      <role name="avenger"/> <role name="bully"/>
      <event to="hit" actor="bully" target="avenger"/>
      <event to="hit" actor="avenger" target="bully">avenger.sore</event>
      <says>{avenger} got back at {bully}.</says>
    </arc>
    <arc name="warmth" importance="1"><role name="a"/><event to="hug" actor="a"/></arc>"#;

fn does(stage: &mut Stage, who: &str, action: &str, whom: &str) -> EventId {
    let [who, whom] = [who, whom].map(|key| stage.id(key));
    let event = stage.report(who, action, &[("other", whom)], true).unwrap();
    stage.run(1);
    event
}

#[test]
fn an_arc_takes_the_same_people_in_order_and_is_told_once() {
    let mut stage = Stage::new(BRAWLS);
    let wrong = does(stage.set("bob.sore", "true").set("cid.sore", "true"), "ann", "hit", "bob");
    does(&mut stage, "cid", "hit", "ann");
    does(&mut stage, "bob", "hit", "cid");
    assert_eq!(stage.count(EventKind::Sifted), 0);
    let answer = does(&mut stage, "bob", "hit", "ann");
    does(&mut stage, "bob", "hit", "ann");
    let arc = stage.first(EventKind::Sifted);
    assert_eq!(stage.world().sentence(&arc.phrase), "Bob got back at ann.");
    assert_eq!((&arc.causes[..], stage.count(EventKind::Sifted)), (&[wrong, answer][..], 1));
}

#[test]
fn an_arc_needs_its_condition_and_must_come_in_time() {
    for (sore, hours, arcs) in [("true", 4, 1), ("false", 4, 0), ("true", 6, 0)] {
        let mut stage = Stage::new(BRAWLS);
        does(stage.set("bob.sore", sore), "ann", "hit", "bob");
        does(stage.run(hours * HOUR), "bob", "hit", "ann");
        assert_eq!(stage.count(EventKind::Sifted), arcs);
    }
}

#[test]
fn a_summary_keeps_what_matters_most_since_a_tick_in_order() {
    let mut stage = Stage::new(BRAWLS);
    does(stage.set("bob.sore", "true"), "cid", "hug", "ann");
    let since = stage.world().tick();
    for (who, action, whom) in [("ann", "hit", "bob"), ("bob", "hit", "ann"), ("ann", "hug", "bob")]
    {
        does(&mut stage, who, action, whom);
    }
    stage.set("cid.alive", "false");
    let summary = |most| {
        Vec::from_iter(stage.summary(since, most).iter().map(|it| stage.world().words(&it.phrase)))
    };
    assert_eq!(summary(9), ["bob got back at ann.", "warmth", "cid died."]);
    assert_eq!(summary(2), ["bob got back at ann.", "cid died."]);
}

#[test]
fn only_an_arrest_that_comes_of_the_lie_is_a_framing() {
    for (dupe, framings) in [("sheriff", 1), ("hunter", 0)] {
        let mut stage = Stage::village(1);
        for id in stage.world().all(TypeId::CHARACTER).to_vec() {
            stage.set_held(id, true).unwrap();
        }
        let [liar, innocent, victim, sheriff, dupe] =
            ["farmer3", "farmer1", "blacksmith", "sheriff", dupe].map(|key| stage.id(key));
        stage.set_watchers(liar, Some(Vec::new())).unwrap();
        let theft = stage.report(liar, "steal", &[("victim", victim)], true).unwrap();
        stage.tell(liar, dupe, &Allegation::Blame(theft, innocent)).unwrap();
        stage.set("sheriff.suspicion.farmer1", "1").set_held(sheriff, false).unwrap();
        stage.run_until(DAY, |stage| !stage.did("arrest").is_empty());
        let events = stage.events();
        assert_eq!(events.iter().filter(|event| event["arc"] == "framing").count(), framings);
    }
}

#[test]
fn mistakes_in_arcs_are_named() {
    for (events, expected) in [
        (r#"<event to="hit" actor="a" target="bb"/>"#, "did you mean `b`"),
        (r#"<event to="hit" actor="a"/>"#, "each role of an arc is named"),
        (r#"<event actor="a"/><event actor="b"/>"#, "one that an earlier event named"),
        (
            r#"<event actor="a">b.sore</event><event actor="a" target="b"/>"#,
            "only a later event names",
        ),
        ("", "from 1 to 8 events"),
    ] {
        let arc =
            format!(r#"{BRAWLS}<arc name="x"><role name="a"/><role name="b"/>{events}</arc>"#);
        let message = load(&arc).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn keeping_every_event_changes_nothing_that_happens() {
    let [mut pruned, mut whole] = [Stage::village(3), Stage::village(3)];
    whole.set_keep_every_event(true);
    assert!(pruned.run(12 * DAY).story() == whole.run(12 * DAY).story());
    let last = whole.recent_events().last().unwrap().id.0 as usize;
    assert!(pruned.kept_events().count() < last);
    assert!(whole.kept_events().map(|event| event.id.0).is_sorted_by(|a, b| a + 1 == *b));
}
