//! `explain`, `check` and `sweep` on a storyworld whose one goal has no plan.

use std::process::Command;

use serde_json::{Value, json};

const LAKE: &str = r#"<storyworld><good name="gold"/><good name="fish"/><good name="crops"/>
<character id="ann" name="Ann" crops="3"/><character id="bob" name="&lt;b>Bob" crops="1" goals=""/>
<action name="sell"><does>actor.crops -= 1; actor.gold += 1</does></action>
<action name="catch_fish"><needs>actor.gold >= 1000</needs><does>actor.fish += 1</does></action>
<goal name="fish"><wants>actor.fish >= 3</wants></goal></storyworld>"#;
const CAUSE: &str = "as for catch_fish, it needs `actor.gold >= 1000`, and sell runs out of `crops`, \
                     and none of its actions raises `crops` (<b>Bob has some)";

#[derive(Debug)]
struct Run {
    status: i32,
    out: String,
    err: String,
    page: String,
}

fn wagtongue(line: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("lake.xml"), LAKE).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_wagtongue"));
    let output = command.current_dir(&folder).args(line.split(' ')).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    let page = std::fs::read_to_string(folder.path().join("page.html")).unwrap_or_default();
    Run { status: output.status.code().unwrap(), out, err, page }
}

fn parsed(line: &str) -> Value {
    serde_json::from_str(&wagtongue(line).out).unwrap()
}

#[test]
fn explain_prints_the_explanation_in_prose_or_in_parts() {
    assert_eq!(
        wagtongue("explain ann lake.xml --seed 2 --days 1").out,
        format!("Ann has no goal at present.\nNot fish: {CAUSE} (ann.fish = 0, ann.crops = 3).\n")
    );
    let values = json!({ "ann.fish": "0", "ann.crops": "3" });
    assert_eq!(
        parsed("explain ann lake.xml --days 1 --format json")["rejected_goals"],
        json!([{ "name": "fish", "reason": "impossible", "text": CAUSE, "values": values }])
    );
    assert_eq!(wagtongue("explain ann lake.xml --days 1 --format jsonl").out.lines().count(), 1);
}

#[test]
fn explain_tells_of_the_story_that_the_options_mean() {
    let rich = wagtongue("explain ann lake.xml --days 1 --set ann.gold=1000");
    assert!(rich.out.contains("Not fish: it is so already"), "{rich:?}");
    assert!(wagtongue("explain farmer1 --days 1").out.starts_with("Ada "));
}

#[test]
fn a_story_can_stop_at_a_time_of_day() {
    let told = wagtongue("run --days 0 --until 9:30 --all --format jsonl").out;
    let last: serde_json::Value = serde_json::from_str(told.lines().last().unwrap()).unwrap();
    assert!(("08:30".."09:31").contains(&last["time"].as_str().unwrap()), "{last}");
    assert_eq!(last["day"], 1);
    assert!(wagtongue("explain ann lake.xml --until noonish").err.contains("noonish"));
}

#[test]
fn explain_suggests_a_character_for_a_misspelt_one() {
    let run = wagtongue("explain anne lake.xml");
    assert_eq!((run.status, &run.err[..]), (1, "unknown character `anne`; did you mean `ann`?\n"));
}

#[test]
fn check_warns_of_the_goal_and_still_succeeds() {
    let run = wagtongue("check lake.xml");
    let warning =
        format!("lake.xml:5:2: warning: `ann` finds no plan for the goal `fish`: {CAUSE}\n");
    assert_eq!((run.status, run.err), (0, warning));
    assert_eq!(parsed("check lake.xml --format json")["warnings"][0]["line"], 5);
}

#[test]
fn sweep_totals_the_stall_in_every_format() {
    let run = wagtongue("sweep lake.xml --seeds 3 --days 1 --html page.html");
    assert!(
        run.out.contains(&format!("fish  stuck    3      3     1           {CAUSE}\n")),
        "{run:?}"
    );
    assert!(run.page.contains("(&lt;b&gt;Bob has some)") && !run.page.contains("<b>"));
    assert_eq!(
        parsed("sweep lake.xml --seeds 3 --days 1 --format json")["setbacks"],
        json!([{ "kind": "stuck", "goal": "fish", "cause": CAUSE, "count": 3, "runs": 3, "seed": 1 }])
    );
}
