//! `wagtongue generate` and `run --population`, run as a user runs them.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

/// What it printed, or else its exit status and complaint.
fn wagtongue(folder: &Path, line: &str) -> Result<String, (i32, String)> {
    let mut program = Command::new(env!("CARGO_BIN_EXE_wagtongue"));
    let run = program.current_dir(folder).args(line.split(' ')).output().unwrap();
    match run.status.code().unwrap() {
        0 => Ok(String::from_utf8(run.stdout).unwrap()),
        status => Err((status, String::from_utf8(run.stderr).unwrap())),
    }
}

#[test]
fn generated_files_load_and_vary() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str| wagtongue(folder.path(), line).unwrap();
    let listing = run("generate --count 6 --stereotype rogue --seed 3 --out new/cast");
    let check = |line: &str| {
        let (path, name) = line.split_once(": ").unwrap();
        let read: Value =
            serde_json::from_str(&run(&format!("check {path} --format json"))).unwrap();
        assert_eq!(read["name"], name);
        format!("{} {}", read["facts"]["gold"], read["facts"]["height"])
    };
    assert_eq!(BTreeSet::from_iter(listing.lines().map(check)).len(), 6);
}

#[test]
fn a_file_that_differs_is_replaced_only_by_force() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line| wagtongue(folder.path(), line);
    let [first, second] = [1, 2].map(|number| folder.path().join(format!("farmer_{number}.xml")));
    run("generate --count 2 --stereotype farmer --out .").unwrap();
    let made = fs::read_to_string(&second).unwrap();
    run("generate --count 2 --stereotype farmer --out .").unwrap();
    fs::write(&second, "<AGENT><NAME>Edited</NAME></AGENT>").unwrap();
    fs::remove_file(&first).unwrap();
    let (status, why) = run("generate --count 2 --stereotype farmer --out .").unwrap_err();
    assert!(
        status == 1 && why.contains("farmer_2.xml") && why.contains("--force") && !first.exists()
    );
    run("generate --count 2 --stereotype farmer --out . --force").unwrap();
    assert_eq!(fs::read_to_string(&second).unwrap(), made);
}

#[test]
fn what_cannot_be_generated_is_refused_with_the_reason() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("taken"), "").unwrap();
    for (line, status, reason) in [
        ("generate --stereotype famer", 1, "did you mean `farmer`?"),
        ("generate --orientation evil", 2, "`good`, `bad`, `random`"),
        ("generate --count 0", 2, "--count"),
        ("generate --out taken", 1, "cannot write"),
        ("generate cake", 1, "give a <stereotype> a `share`"),
        ("run --population 3", 1, "own cast is 10"),
        ("run --population 100001", 1, "at most 100000"),
    ] {
        let refusal = wagtongue(folder.path(), line).unwrap_err();
        assert!(refusal.0 == status && refusal.1.contains(reason), "{line}: {refusal:?}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_population_is_the_whole_cast_and_all_of_it_acts() {
    let out = wagtongue(&std::env::temp_dir(), "run --population 45 --days 1 --format jsonl");
    let events = out.as_ref().unwrap().lines().map(|it| serde_json::from_str::<Value>(it).unwrap());
    let actors = events.filter(|it| it["kind"] == "did").map(|it| it["actor"].to_string());
    assert_eq!(BTreeSet::from_iter(actors).len(), 45);
}
