//! The checker tries each goal from the start.

use std::collections::BTreeMap;
use std::sync::Arc;

use wagtongue_story::*;

use crate::stage::Stage;
use crate::why_not::{ANN, LAKE, WORK, dungeon};

/// She has too little to sell, which no bound on a property shows.
const POOR: &str = r#"<character id="ann" crops="3"/>"#;

fn warnings_of(name: &str, files: &dyn Files) -> String {
    let source = Storyworld::read(name, files).unwrap();
    let rules = Rules::compile(source.clone()).unwrap_or_else(|problems| panic!("{problems}"));
    let warnings = Stage::with_cast(Arc::new(rules), 1).warnings(&source);
    warnings.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
}

fn warnings(parts: &[&str]) -> String {
    let file = format!("<storyworld>{}</storyworld>", parts.concat());
    warnings_of("lake.xml", &BTreeMap::from([("lake.xml", file)]))
}

#[test]
fn the_built_in_storyworlds_raise_no_alarm() {
    for name in built_in_storyworlds() {
        assert_eq!(warnings_of(name, &NoFiles), "");
    }
}

#[test]
fn a_goal_with_no_plan_is_warned_of_where_it_is_written() {
    assert_eq!(
        warnings(&[POOR, LAKE]),
        "lake.xml:4:6: `ann` finds no plan for the goal `fish`: as for catch_fish, it needs \
         `actor.gold >= 1000`, and sell runs out of `crops`, and none of its actions raises `crops`"
    );
    assert!(warnings(&[&dungeon()]).ends_with("`locked(r5, r6)` false"));
    assert_eq!(warnings(&[POOR, &LAKE.replace("1000", "6")]), "");
}

#[test]
fn what_may_yet_come_deserves_no_warning() {
    let gift = r#"<role name="to"/><does>to.gold += 100</does></action>"#;
    for help in [
        r#"<upkeep name="growth" each="character"><does>self.crops += 1</does></upkeep>"#,
        r#"<reaction to="sell"><does>self.crops += 2</does></reaction>"#,
        r#"<good name="crops" external="true" replaces="true"/>"#,
        &WORK.replace("<does>", "<needs>hour > 20</needs><does>"),
        &format!(r#"<action name="give" by="player">{gift}"#),
        &format!(r#"<character id="bob" goals=""/><action name="give">{gift}"#),
    ] {
        assert_eq!(warnings(&[POOR, LAKE, help]), "", "{help}");
    }
}

#[test]
fn help_that_cannot_come_or_goes_the_wrong_way_is_no_excuse() {
    for hindrance in [
        r#"<upkeep name="rot" each="character"><does>self.crops -= 1</does></upkeep>"#,
        r#"<good name="gems"/><character id="bob" goals=""/>
           <action name="give"><role name="to"/><does>actor.gems -= 1; to.gold += 100</does></action>"#,
    ] {
        assert!(warnings(&[POOR, LAKE, hindrance]).contains("`ann` finds no plan"), "{hindrance}");
    }
}

#[test]
fn the_odd_one_out_in_a_crowd_is_named_unless_it_never_wants_the_goal() {
    let crowd: String = (0..50).map(|n| format!(r#"<character id="c{n}"/>"#)).collect();
    let idler =
        r#"<trait name="zeal"/><character id="idler" zeal="0" actions="sell, catch_fish"/>"#;
    let lake = LAKE.replace("1000", "4");
    let found = warnings(&[&crowd, idler, &lake, WORK]);
    assert!(found.contains("`idler` finds no plan") && found.lines().count() == 1, "{found}");
    let choosy = lake.replace("<wants>", "<when>actor.zeal > 2</when><wants>");
    assert_eq!(warnings(&[&crowd, idler, &choosy, WORK]), "");
}

#[test]
fn a_goal_that_no_action_can_reach_has_one_warning_with_the_root_cause() {
    let found = warnings(&[ANN, LAKE]);
    assert!(found.contains("no action can reach") && found.lines().count() == 1, "{found}");
    assert!(found.ends_with("none of its actions raises `crops`"), "{found}");
}

#[test]
fn a_task_is_warned_of_only_if_no_method_could_ever_finish() {
    let task = r#"<task name="dine"><method name="angle"><do action="catch_fish"/></method></task>
        <goal name="dinner" task="dine"/><character id="ann" goals="dinner"/>"#;
    assert!(warnings(&[LAKE, task]).contains("`dinner`: every method failed: as for angle"));
    assert_eq!(warnings(&[LAKE, task, WORK]), "");
}
