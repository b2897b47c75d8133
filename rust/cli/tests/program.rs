//! The `wagtongue` program, run as a user runs it.

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

struct Run {
    status: i32,
    out: String,
    err: String,
}

fn wagtongue(folder: &Path, line: &str) -> Run {
    let program = env!("CARGO_BIN_EXE_wagtongue");
    let output = Command::new(program).current_dir(folder).args(line.split(' ')).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().unwrap(), out, err }
}

fn anywhere(line: &str) -> Run {
    wagtongue(&std::env::temp_dir(), line)
}

#[test]
fn the_same_seed_gives_the_same_bytes_and_another_seed_another_story() {
    let [first, again, other] =
        [1, 1, 2].map(|seed| anywhere(&format!("run --seed {seed} --days 10")).out);
    assert!(
        first.starts_with("Day 1\n") && first.contains("\nDay 10\n") && !first.contains("Day 11")
    );
    assert_eq!(first, again);
    assert_ne!(first, other);
}

#[test]
fn each_json_line_has_the_documented_fields() {
    let out = anywhere("run village --days 1 --format jsonl").out;
    let events: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    for (index, event) in events.iter().enumerate() {
        assert_eq!((&event["id"], &event["day"]), (&json!(index + 1), &json!(1)));
        assert!(event["tick"].is_u64() && event["causes"].is_array());
        assert!(event["kind"].is_string() && event["text"].is_string());
    }
    let is_sale = |event: &&Value| event["kind"] == "did" && event["action"] == "sell";
    let buyer = &events.iter().find(is_sale).unwrap()["target"];
    assert!(buyer == "shopkeeper" || buyer == "blacksmith");
}

#[test]
fn set_changes_a_starting_value() {
    let works = |line| anywhere(line).out.contains("Ada worked");
    assert!(works("run --days 1"));
    assert!(!works("run --days 1 --set farmer1.alive=false --set farmer1.friendship.farmer2=0"));
}

#[test]
fn why_traces_a_wrongful_arrest_back_to_a_lie_and_a_theft() {
    let events = |line: &str| -> Vec<Value> {
        anywhere(line).out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    };
    let is_theft = |event: &Value| {
        event["kind"] == "did" && event["action"].as_str().unwrap().starts_with("steal")
    };
    let found = (1..=10).find_map(|seed| {
        let story = format!("--seed {seed} --days 6 --format jsonl");
        let arrests = events(&format!("run {story}"))
            .into_iter()
            .filter(|event| event["kind"] == "did" && event["action"] == "arrest");
        let mut chains = arrests.map(|arrest| events(&format!("why {} {story}", arrest["id"])));
        let is_framing = |chain: &Vec<Value>| {
            chain.iter().any(|event| {
                event["kind"] == "lied" && event["claim"]["actor"] == chain[0]["target"]
            })
        };
        chains
            .find(|chain| is_framing(chain) && chain.iter().any(is_theft))
            .map(|chain| (story, chain))
    });
    let (story, chain) = found.expect("a wrongful arrest");
    let known = events(&format!("why {} {story} --known-to sheriff", chain[0]["id"]));
    assert!(known.len() > 1 && known.len() < chain.len());
    assert_eq!((&known[0]["id"], &known[1]["depth"]), (&chain[0]["id"], &json!(1)));
}

#[test]
fn a_script_is_played_and_a_run_stops_at_its_ending() {
    let folder =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../addons/wagtongue/storyworlds/sitcom");
    for (script, ending) in [("rude", "refused"), ("polite", "accepted")] {
        let out =
            wagtongue(&folder, &format!("run sitcom --script {script}.txt --format jsonl")).out;
        let last: Value = serde_json::from_str(out.lines().last().unwrap()).unwrap();
        assert_eq!((&last["kind"], &last["ending"]), (&json!("ended"), &json!(ending)));
    }
}

#[test]
fn noise_can_be_turned_off() {
    // Ten days may pass with nobody drunk at a crime.
    let differs = |seed: u32| {
        let run = |noise| anywhere(&format!("run --days 10 --seed {seed} --noise {noise}")).out;
        let [quiet, noisy] = ["none", "both"].map(run);
        quiet.contains("Day 10") && quiet != noisy
    };
    assert!((1..=5).any(differs));
}

#[test]
fn bad_input_exits_with_1_and_bad_usage_with_2() {
    for (line, status, message) in [
        (
            "run --set farmer3.integrty=1",
            1,
            "--set farmer3.integrty=1: unknown property `integrty`; did you mean `integrity`?",
        ),
        ("run --set farmer3.integrity=11", 1, "`integrity` is from 0 to 10, so it cannot be 11"),
        ("run --set sherif.gold=1", 1, "did you mean `sheriff`?"),
        ("run --set Corvin.gold=1", 1, "`Corvin` is a name; use its id, `farmer3`"),
        ("why 999999 --days 1", 1, "event 999999 has not happened; give the same --days"),
        ("run vilage", 1, "did you mean `village`?"),
        ("check no-such-file.xml", 1, "no-such-file.xml: cannot read the file"),
        ("run --set integrity", 2, "ID.PROPERTY=VALUE"),
        ("run --days many", 2, "invalid value"),
    ] {
        let run = anywhere(line);
        assert_eq!((run.status, run.out.as_str()), (status, ""), "{line}");
        assert!(run.err.contains(message), "{}", run.err);
    }
}

#[test]
fn check_reports_what_it_understood_or_where_it_stopped() {
    let folder = tempfile::tempdir().unwrap();
    let write = |text| std::fs::write(folder.path().join("eve.xml"), text).unwrap();
    write("<AGENT><ITEMS><GOLD>12</GOLD></ITEMS></AGENT>");
    let run = wagtongue(folder.path(), "check eve.xml --format json");
    assert_eq!(
        (run.status, &serde_json::from_str::<Value>(&run.out).unwrap()["facts"]["gold"]),
        (0, &json!(12))
    );

    write("<AGENT>\n<ITEMS><GLOD>12</GLOD></ITEMS></AGENT>");
    let run = wagtongue(folder.path(), "check eve.xml --format json");
    assert_eq!(
        (run.status, run.err.trim()),
        (1, "eve.xml:2:9: unknown property `GLOD`; did you mean `gold`?")
    );
    assert_eq!(serde_json::from_str::<Value>(&run.out).unwrap()["problems"][0]["line"], 2);
}

#[test]
fn check_describes_the_village() {
    let village: Value =
        serde_json::from_str(&anywhere("check village --format json").out).unwrap();
    let plots = village["places"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|place| place["facts"]["owner"].is_string());
    assert_eq!((village["characters"].as_array().unwrap().len(), plots.count()), (10, 48));
}

#[test]
#[ignore = "needs ../shared beside the checkout"]
fn the_dissertations_character_file_loads() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/characters");
    let farmer: Value =
        serde_json::from_str(&wagtongue(&folder, "check farmer.xml --format json").out).unwrap();
    let facts = ["aggressiveness", "integrity", "gold", "value", "place", "land_owned"]
        .map(|name| farmer["facts"][name].clone());
    assert_eq!(
        json!(facts),
        json!([2, 2, 300, 100, "plot10", ["plot1", "plot2", "plot9", "plot10"]])
    );
}

#[test]
fn a_story_that_is_saved_and_loaded_in_a_new_process_goes_on_as_it_would_have() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str| wagtongue(folder.path(), &format!("run --format jsonl {line}"));
    std::fs::write(folder.path().join("gifts.txt"), "5 set drunk.gold 9\n300 set drunk.gold 70")
        .unwrap();
    let first = run("--seed 4 --noise none --script gifts.txt --days 1 --save a.save");
    let second = run("--load a.save --script gifts.txt --days 1 --save a.save");
    let third = run("--load a.save --seed 4 --days 1");
    let whole = run("--seed 4 --noise none --script gifts.txt --days 3");
    assert_eq!([&first, &second, &third].map(|run| (run.status, &run.err[..])), [(0, ""); 3]);
    assert!(first.out + &second.out + &third.out == whole.out);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2, "nothing is left beside it");
}

#[test]
fn a_save_that_cannot_be_used_is_refused_with_the_reason() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str| wagtongue(folder.path(), &format!("run --days 0 {line}"));
    run("cake --save cake.save");
    assert_eq!(run("--load cake.save").status, 0);
    let whole = std::fs::read(folder.path().join("cake.save")).unwrap();
    std::fs::write(folder.path().join("cut.save"), &whole[..100]).unwrap();
    std::fs::write(folder.path().join("mine.xml"), "<storyworld/>").unwrap();
    for (line, reason) in [
        ("--save mine.xml", "mine.xml: this file is not a save"),
        ("--load cut.save", "cut.save: the save is truncated"),
        ("--load none.save", "none.save: cannot read the save"),
        ("village --load cake.save", "it is of `cake`, not `village`"),
        ("--load cake.save --seed 2", "the save has seed 1, not 2"),
        ("--save no/such/folder", "cannot write the save"),
    ] {
        let refused = run(line);
        assert!(refused.status == 1 && refused.err.contains(reason), "{line}: {}", refused.err);
    }
    assert_eq!(std::fs::read(folder.path().join("mine.xml")).unwrap(), b"<storyworld/>");
}

#[test]
fn check_warns_of_a_goal_out_of_reach_and_still_succeeds() {
    let folder = tempfile::tempdir().unwrap();
    let goal = "<goal name=\"reign\"><wants>actor.crowned</wants></goal>";
    let file = format!("<storyworld><flag name=\"crowned\"/>\n{goal}</storyworld>");
    std::fs::write(folder.path().join("realm.xml"), file).unwrap();
    let run = wagtongue(folder.path(), "check realm.xml --format json");
    assert_eq!(run.status, 0);
    assert!(run.err.starts_with("realm.xml:2:2: warning: no action can reach"), "{}", run.err);
    assert_eq!(serde_json::from_str::<Value>(&run.out).unwrap()["warnings"][0]["line"], 2);
}

#[test]
fn quests_lists_exactly_the_four_routes_of_the_mainframe() {
    let quests: Value =
        serde_json::from_str(&anywhere("quests mainframe --format json").out).unwrap();
    let [quest] = &quests.as_array().unwrap()[..] else { panic!("{quests}") };
    assert_eq!((&quest["giver"], &quest["goal"]), (&json!("tim"), &json!("mend_the_mainframe")));
    let mut routes = quest["routes"].as_array().unwrap().clone();
    routes.sort_by_key(|route| route.as_array().unwrap().len());
    let expected = json!([
        ["reprogram"],
        ["steal", "repair"],
        ["become_trustworthy", "give_circuit_board", "repair"],
        ["take", "read", "give_circuit_board", "repair"],
    ]);
    assert_eq!(json!(routes), expected);
    assert!(anywhere("quests mainframe").out.contains("steal the circuit board from John; repair"));
}

#[test]
fn any_number_of_threads_gives_the_same_bytes_and_totals() {
    let [one, three] = [1, 3].map(|threads| {
        anywhere(&format!(
            "run --population 60 --days 1 --format jsonl --statistics --threads {threads}"
        ))
    });
    assert!(one.out == three.out && one.out.lines().count() > 1000);
    let [one, three] = [one, three].map(|run| serde_json::from_str::<Value>(&run.err).unwrap());
    for total in ["decisions", "plans", "steps", "rumours"] {
        assert!(one[total] == three[total] && one[total].as_u64() > Some(0), "{one} {three}");
    }
    for wrong in ["0", "65", "two"] {
        assert_eq!(anywhere(&format!("run --threads {wrong}")).status, 2);
    }
}

#[test]
fn quests_says_why_one_is_not_offered_and_run_can_play_one() {
    let folder = tempfile::tempdir().unwrap();
    let file = r#"<storyworld><good name="gold"/><character id="ann" name="Ann" gold="5"/>
        <quest name="chat"><reward good="gold">9</reward></quest></storyworld>"#;
    std::fs::write(folder.path().join("poor.xml"), file).unwrap();
    let out = wagtongue(folder.path(), "quests poor.xml").out;
    assert!(out.contains("Not offered: chat: from Ann, the giver cannot afford 9 gold"), "{out}");
    assert!(anywhere("run mainframe --player").out.ends_with("The mainframe was running again.\n"));
}

#[test]
fn a_save_of_ones_own_village_is_not_opened_as_the_built_in_one() {
    let folder = tempfile::tempdir().unwrap();
    let own = r#"<storyworld format="1"><include storyworld="village"/><good name="pearls"/></storyworld>"#;
    std::fs::write(folder.path().join("village.xml"), own).unwrap();
    let run = |line: &str| wagtongue(folder.path(), &format!("run --days 1 {line}"));
    assert_eq!(run("village.xml --save own.save").status, 0);
    let refused = run("--load own.save --save own.save");
    assert!(refused.status != 0 && refused.err.contains("name that storyworld's file too"));
    assert_eq!(run("village.xml --load own.save").err, "");
}

#[test]
fn a_run_can_be_told_as_chapters_for_everyone_or_for_one() {
    let whole = anywhere("run mainframe --player --format story").out;
    assert!(
        whole.starts_with("# Day 1\n\n") && whole.contains("repaired the mainframe"),
        "{whole}"
    );
    assert!(
        anywhere("run mainframe --player --follow player").out.contains("repaired the mainframe")
    );
    let johns = anywhere("run mainframe --player --follow john --ids").out;
    assert!(
        johns.contains("circuit board") && !johns.contains("repaired") && johns.ends_with("]\n")
    );
    for (line, complaint) in [
        ("--follow jon", "did you mean `john`?"),
        ("--follow john --format jsonl", "--follow goes with --format story"),
        ("--format story --all", "goes with --format text"),
    ] {
        let run = anywhere(&format!("run mainframe {line}"));
        assert!(run.status == 1 && run.err.contains(complaint), "{}", run.err);
    }
}
