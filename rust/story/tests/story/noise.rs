//! Omission, divergence and misconceptions.

use std::collections::BTreeSet;
use std::sync::Arc;

use wagtongue_story::*;

use crate::gossip::town;
use crate::stage::*;

/// A ring of four glades and a dead end, with flowers in two of them.
const WOOD: &str = r#"
    <relation name="path" of="place" max="1" default="0"/><number name="flowers" of="place" min="0"/>
    <good name="posy"/><trait name="dreamy" default="0"/>
    <place id="a"><path with="b">1</path><path with="d">1</path></place>
    <place id="b" x="9"><path with="a">1</path><path with="c">1</path></place>
    <place id="c" x="9" y="9" flowers="2"><path with="b">1</path><path with="d">1</path></place>
    <place id="d" y="9" flowers="1"><path with="c">1</path><path with="a">1</path><path with="e">1</path></place>
    <place id="e" y="30"><path with="d">1</path></place>
    <character id="red" x="-50" dreamy="5"/><character id="wolf" place="b"/>
    <action name="pick" at="glade"><role name="glade" type="place" candidates="5"/>
      <does>glade.flowers -= 1; actor.posy += 1</does></action>
    <goal name="gather"><wants>actor.posy >= 2</wants></goal>"#;

/// How one character sees some facts after its first thought, for each of many seeds.
fn views(noise: &str, who: &str, noises: Noises, facts: &[&str]) -> BTreeSet<Vec<Value>> {
    let rules = Arc::new(load(&format!("{WOOD}{noise}")).unwrap());
    let view = |seed| {
        let mut stage = Stage::with_cast(Arc::clone(&rules), seed);
        stage.set_noises(noises);
        assert!(
            stage.run(1).holds("c.flowers == 2 and path(a, b) == 1"),
            "noise never changes the world"
        );
        let believed = |path: &&str| {
            let path: Vec<_> = path.split('.').collect();
            let fact = stage
                .fact_named(stage.id(path[0]), path[1], path.get(2).map(|other| stage.id(other)))
                .unwrap();
            stage.mind(stage.id(who)).unwrap().believed(stage.world().public(), fact) / ONE
        };
        facts.iter().map(believed).collect()
    };
    (1..=60).map(view).collect()
}

const FLOWERS: [&str; 4] = ["a.flowers", "b.flowers", "c.flowers", "d.flowers"];
const BOTH: Noises = Noises { omission: true, divergence: true };

fn flowers(kind: &str, more: &str, who: &str, noises: Noises) -> BTreeSet<Vec<Value>> {
    views(
        &format!(
            r#"<noise kind="{kind}" property="flowers" chance="self.dreamy / 10" {more}</noise>"#
        ),
        who,
        noises,
        &FLOWERS,
    )
}

#[test]
fn omission_hides_things_from_those_who_are_prone_to_it() {
    let all = [[0, 0, 0, 0], [0, 0, 0, 1], [0, 0, 2, 0], [0, 0, 2, 1]].map(Vec::from);
    assert_eq!(flowers("omission", ">", "red", BOTH), all.into());
    assert_eq!(flowers("omission", ">", "wolf", BOTH), [vec![0, 0, 2, 1]].into());
    assert_eq!(
        flowers("omission", ">", "red", Noises { omission: false, ..BOTH }),
        [vec![0, 0, 2, 1]].into()
    );
}

#[test]
fn divergence_moves_things_but_not_those_that_are_protected() {
    let seen =
        flowers("divergence", "><protects>subject == d or subject == e</protects>", "red", BOTH);
    assert_eq!(seen, [[2, 0, 0, 1], [0, 2, 0, 1], [0, 0, 2, 1]].map(Vec::from).into());
}

#[test]
fn what_a_goal_needs_stays_obtainable() {
    assert_eq!(
        flowers("omission", r#"obtainable="gather">"#, "red", BOTH),
        [vec![0, 0, 2, 0], vec![0, 0, 2, 1]].into()
    );
}

#[test]
fn a_map_stays_connected_only_when_that_is_required() {
    let pairs = ["ab", "ac", "ad", "ae", "bc", "bd", "be", "cd", "ce", "de"];
    let paths = pairs.map(|pair| format!("{}.path.{}", &pair[..1], &pair[1..]));
    let paths = paths.each_ref().map(String::as_str);
    let is_connected = |seen: &Vec<Value>| {
        let ends = pairs.into_iter().zip(seen).filter(|(_, open)| **open == 1);
        let mut reached = BTreeSet::from(['a']);
        for (ends, _) in ends.cycle().take(36) {
            if ends.chars().any(|end| reached.contains(&end)) {
                reached.extend(ends.chars());
            }
        }
        reached.len() == 5
    };
    for kind in ["omission", "divergence"] {
        let noise = |connected| {
            format!(
                r#"<noise kind="{kind}" property="path" chance="0.8" connected="{connected}"/>"#
            )
        };
        let kept = views(&noise(true), "red", BOTH, &paths);
        assert!(kept.len() >= 3 && kept.iter().all(is_connected), "{kept:?}");
        assert!(!views(&noise(false), "red", BOTH, &paths).iter().all(is_connected));
    }
}

#[test]
fn picking_flowers_that_are_not_there_fails_and_the_character_recovers() {
    let mut stage = Stage::new(&format!(
        r#"{WOOD}<noise kind="divergence" at="memory" every="2" property="flowers" chance="0.8"/>"#
    ));
    let wolf = stage.id("wolf");
    stage.set_goals(wolf, &[]).unwrap();
    stage.run_until(5 * DAY, |stage| stage.holds("red.posy == 2"));
    assert!(!stage.all(EventKind::Failed, "pick").is_empty());
}

#[test]
fn a_witness_can_miss_a_crime_or_mistake_the_culprit_at_once_or_later() {
    for (kind, at) in [
        ("omission", "perception"),
        ("divergence", "perception"),
        ("omission", "memory"),
        ("divergence", "memory"),
    ] {
        let mut stage = town(&format!(
            r#"<noise kind="{kind}" at="{at}" news="theft" chance="if(self == wit, 1, 0)"/>"#
        ));
        stage.run(1).robbery(&["wit", "gus"]);
        let truth = ["Thief robbed Vic"];
        assert_eq!(stage.beliefs("wit") == truth, at == "memory");
        let beliefs = stage.run(DAY + HOUR).beliefs("wit");
        assert!(
            beliefs != truth
                && beliefs.is_empty() == (kind == "omission")
                && stage.beliefs("gus") == truth
        );
    }
}

#[test]
fn a_private_fact_can_be_misread_or_forgotten() {
    for (noise, expected) in [
        ("", 8..=8),
        (r#"kind="omission""#, 0..=0),
        (r#"kind="omission" at="memory""#, 0..=0),
        (r#"kind="divergence""#, 4..=12),
    ] {
        let noise = if noise.is_empty() {
            String::new()
        } else {
            format!(r#"<noise {noise} property="bulk" chance="1"/>"#)
        };
        let mut stage = Stage::new(&format!(
            r#"<number name="bulk" whole="true" private="true" visible="true"/><character id="ann"/><character id="bob" bulk="8"/>{noise}"#
        ));
        stage.run(1);
        let bulk = stage.fact_named(stage.id("bob"), "bulk", None).unwrap();
        let believed =
            stage.mind(stage.id("ann")).unwrap().believed(stage.world().public(), bulk) / ONE;
        assert!(
            expected.contains(&believed) && (believed == 8) == noise.is_empty(),
            "{noise}: {believed}"
        );
    }
}

#[test]
fn a_character_can_be_wrong_about_an_action_until_it_tries_it() {
    let mut stage = Stage::new(
        r#"<flag name="cured"/><flag name="queasy"/><trait name="gullible" default="0" max="1"/>
        <character id="ann" gullible="1"/><character id="bob"/>
        <action name="rest" seconds="9"><does>actor.cured = true</does></action>
        <action name="quaff"><does>actor.queasy = true</does>
          <misconception chance="actor.gullible"><does>actor.cured = true</does></misconception></action>
        <goal name="recover"><wants>actor.cured</wants></goal>"#,
    );
    assert_eq!(stage.run(1).plan("ann"), ["quaff"]);
    assert!(stage.run(DAY).holds("ann.cured and ann.queasy and bob.cured and not bob.queasy"));
    assert_eq!(stage.did("quaff").len(), 1);
}
