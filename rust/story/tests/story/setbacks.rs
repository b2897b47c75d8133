//! A report's totals of stalls and failures.

use std::sync::Arc;

use wagtongue_story::*;

use crate::stage::{HOUR, Stage, VILLAGE, load};

fn report(rules: &Arc<Rules>, ticks: u64) -> Report {
    let run = |seed| {
        let mut stage = Stage::with_cast(Arc::clone(rules), seed);
        let mut observer = Observer::new(&stage);
        for _ in 0..ticks {
            stage.tick();
            observer.watch(&mut stage);
        }
        observer.finish(&stage)
    };
    Report::of(rules, &[run(3), run(4)])
}

#[test]
fn one_cause_is_counted_as_one_whoever_meets_it() {
    let rules = load(
        r#"<flag name="king"/><good name="fish"/><character id="ann"/><character id="bob"/>
        <action name="angle" retry="1000"><does>actor.fish += 1</does>
          <outcome chance="1" fails="true"><says>{actor} lost the bait</says></outcome></action>
        <goal name="reign"><wants>actor.king</wants></goal>
        <goal name="dine"><wants>actor.fish > 0</wants></goal>"#,
    );
    let report = report(&Arc::new(rules.unwrap()), HOUR);
    let row = |it: &Setback| {
        let Setback { kind, goal, cause, count, runs, seed } = it;
        format!("{} {kind} {count} {runs} {seed} {cause}", goal.as_deref().unwrap())
    };
    assert_eq!(
        report.setbacks.iter().map(row).collect::<Vec<_>>(),
        [
            "dine failed 4 2 3 angle: someone lost the bait",
            "dine stuck 4 2 3 as for angle, it failed lately",
            "reign stuck 4 2 3 none of its actions helps",
        ]
    );
}

#[test]
fn the_setbacks_add_up_to_the_failed_plans_with_the_commonest_first() {
    let report = report(&VILLAGE, 48 * HOUR);
    let total: u64 = report.setbacks.iter().map(|it| it.count).sum();
    assert!(total > 0 && report.setbacks.is_sorted_by(|a, b| a.count >= b.count));
    assert_eq!(total as f64, 2.0 * report.figures["failed_plans"].mean);
}
