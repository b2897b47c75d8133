//! The player's hand in the sitcom.

use std::collections::BTreeMap;

use wagtongue_story::*;

use crate::papers::built_in;
use crate::stage::*;

fn say(stage: &mut Stage, who: &str, text: &str) {
    let (who, counsel) = (stage.id(who), stage.understand(stage.id(who), None, text).unwrap());
    assert_eq!(stage.advise(who, &counsel, None), Ok(true));
}

#[test]
fn information_is_believed_and_acted_on_true_or_not() {
    for (text, ending) in [("Mira LOVES roses!", "accepted"), ("mira likes chocolates", "refused")]
    {
        let mut stage = built_in("sitcom", 1);
        say(&mut stage, "theo", text);
        assert_eq!(stage.play_out(), ending);
        assert!(
            ["read_diary", "interrupt", "ask_politely"]
                .iter()
                .all(|action| stage.did(action).is_empty())
        );
    }
}

#[test]
fn advice_changes_conduct_and_mood_and_gets_things_done() {
    let mut stage = built_in("sitcom", 1);
    stage.set("theo.patience", "3");
    say(&mut stage, "theo", "be nice to Juno");
    say(&mut stage, "theo", "Calm down.");
    assert!(stage.holds("courtesy(theo, juno) == 10 and theo.patience == 7"));
    say(&mut stage, "juno", "go to shop");
    stage.run_until(20 * SECOND, |stage| {
        stage
            .did("go")
            .iter()
            .any(|walk| [walk.actor, walk.place] == ["juno", "shop"].map(|key| stage.id(key)))
    });
}

#[test]
fn text_that_matches_nothing_gets_the_nearest_phrases() {
    let stage = built_in("sitcom", 1);
    let understand = |text: &str| stage.understand(stage.id("theo"), None, text);
    assert_eq!(understand("be kind to Zed").unwrap_err()[0], "be kind to <person>");
    assert_eq!(understand("calm town").unwrap_err()[0], "calm down");
    assert!(understand(&"go to ".repeat(100_000)).is_err() && understand("").is_err());
}

#[test]
fn an_object_that_is_moved_is_searched_for_and_one_that_is_taken_is_not_found() {
    for (to, is_found) in [(Some("study"), true), (None, false)] {
        let mut stage = built_in("sitcom", 1);
        let (diary, to) = (stage.id("diary"), to.map(|key| stage.id(key)));
        stage
            .set("theo.nosiness", "10")
            .set("theo.shyness", "10")
            .set("theo.patience", "8")
            .set("theo.place", "hall");
        stage.move_object(diary, to).unwrap();
        stage.play_out();
        assert_eq!(
            !stage.story().iter().any(|line| line.contains("nowhere to be found")),
            is_found
        );
    }
}

#[test]
fn a_faulty_script_is_refused_whole_with_its_lines() {
    let check = |text: &str| {
        let script = Script::read("s.txt", &BTreeMap::from([("s.txt", text)]));
        script
            .and_then(|script| built_in("sitcom", 1).cues(&script))
            .map(drop)
            .map_err(|problems| problems.to_string())
    };
    assert_eq!(check("\u{feff}# note\r\n\r\n 2  MOVE diary hall # now\r\n"), Ok(()));
    assert!(
        check("1 tkae diary")
            .unwrap_err()
            .starts_with("s.txt:1:3: unknown command `tkae`; did you mean `take`?")
    );
    let said = check("soon take diary\n1 take dairy\n2 say theo calm town\n3 set theo.patience 11")
        .unwrap_err();
    let starts = [
        "s.txt:1:1: `soon` is not a number",
        "s.txt:2:8: unknown object `dairy`",
        "s.txt:3:12: no advice matches",
        "s.txt:4:21: `patience` is from 0 to 10",
    ];
    assert!(
        said.lines().count() == 4
            && said.lines().zip(starts).all(|(line, start)| line.starts_with(start)),
        "{said}"
    );
}

#[test]
fn what_is_taken_cannot_be_used_until_it_is_put_back() {
    let mut stage = built_in("cake", 1);
    let [pie, yard] = ["pie", "yard"].map(|key| stage.id(key));
    stage.move_object(pie, None).unwrap();
    assert!(stage.run(DAY).holds("pie.holder == nobody"));
    stage.move_object(pie, Some(yard)).unwrap();
    assert_eq!(stage.play_out(), "all_settled");

    let mut stage = built_in("sitcom", 1);
    let roses = stage.id("roses");
    stage.move_object(roses, None).unwrap();
    say(&mut stage, "theo", "mira likes roses");
    assert!(stage.run(DAY).did("buy").is_empty());
}

#[test]
fn advice_that_could_not_work_is_refused_when_it_is_loaded() {
    let goal = r#"<goal name="go_there"><role name="spot" type="place"/><wants>actor.place == spot</wants></goal>"#;
    for (advice, expected) in [
        (r#"<advice name="a" kind="action"/>"#, "advice of this kind needs `goal"),
        (
            r#"<advice name="a" kind="action" goal="go_there"><role name="spto" type="place"/></advice>"#,
            "unknown role of the goal `spto`; did you mean `spot`?",
        ),
        (
            r#"<advice name="a" kind="mood"><role name="who"/><phrase>cheer up</phrase></advice>"#,
            "the phrase leaves out {who}",
        ),
        (
            r#"<advice name="a" kind="mood"><phrase>Hi!</phrase></advice><advice name="b" kind="mood"><phrase>hi</phrase></advice>"#,
            "other advice already has",
        ),
    ] {
        let said = load(&format!("{goal}{advice}")).unwrap_err().0;
        assert!(said.len() == 1 && said[0].message.starts_with(expected), "{said:?}");
    }
}
