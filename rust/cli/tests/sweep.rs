//! `wagtongue sweep`, run as a user runs it.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

fn sweep(folder: &Path, line: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wagtongue"));
    let output = command.current_dir(folder).arg("sweep").args(line.split(' ')).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, err)
}

fn realm() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let file = r#"<storyworld name="&lt;script>"><good name="gold"/><character id="ann" gold="5"/>
        <measure name="purse" label="&lt;b>Purse" min="3">ann.gold</measure></storyworld>"#;
    std::fs::write(folder.path().join("realm.xml"), file).unwrap();
    folder
}

#[test]
fn a_measure_out_of_range_fails_the_command_and_still_gives_the_report() {
    let folder = realm();
    assert_eq!(sweep(folder.path(), "realm.xml --seeds 2 --days 1").0, 0);
    let (status, out, err) = sweep(folder.path(), "realm.xml --seeds 2 --days 1 --set ann.gold=1");
    assert_eq!((status, &err[..]), (5, "out of range: purse\n"));
    assert!(out.contains("OUT OF RANGE: see --seed 1, 2"), "{out}");
}

#[test]
fn the_page_stands_alone_and_keeps_a_storyworlds_words_as_text() {
    let folder = realm();
    sweep(folder.path(), "realm.xml --seeds 2 --days 1 --against ann.gold=9 --html page.html");
    let page = std::fs::read_to_string(folder.path().join("page.html")).unwrap();
    assert!(
        page.contains("&lt;b&gt;Purse")
            && page.contains("<svg")
            && page.contains("Against ann.gold=9")
    );
    assert!(["<script", "<b>", "src=", "href=", "NaN"].iter().all(|it| !page.contains(it)));
    let (status, _, err) = sweep(folder.path(), "realm.xml --html no/such/page.html");
    assert!(status == 1 && err.contains("cannot write the page"));
}

#[test]
fn the_report_is_the_same_on_any_number_of_threads() {
    let json = |threads| {
        sweep(
            &std::env::temp_dir(),
            &format!("--seeds 4 --days 2 --player --format json --threads {threads}"),
        )
        .1
    };
    let report: Value = serde_json::from_str(&json(1)).unwrap();
    assert!(report["runs"] == 4 && report["figures"]["quests_done"]["mean"].as_f64() > Some(0.0));
    assert!(json(1) == json(3));
}

#[test]
fn the_automatic_player_mends_the_mainframe() {
    let (_, out, _) = sweep(&std::env::temp_dir(), "mainframe --seeds 12 --days 2 --player");
    assert!(out.contains("Endings: mended (12)\n"), "{out}");
}
