//! How much the characters did in a run, which shows that speed does not come of thinking less.

use anyhow::Result;
use serde_json::Value;

use super::table::figure;

const HEADING: &str = "| Run | Decisions a day | Plans a day | Rumours a day | Longest wait to think |\n\
    |---|---|---|---|---|";
/// The village's ticks in a second.
const TICKS_A_SECOND: f64 = 20.0;

/// The counts are for each character.
#[derive(Clone)]
pub struct Activity {
    run: String,
    decisions: f64,
    plans: f64,
    rumours: f64,
    wait_seconds: f64,
}

impl Activity {
    pub fn of(run: impl Into<String>, totals: &Value, character_days: f64) -> Result<Self> {
        let daily = |name| figure(totals, name).map(|total| total / character_days);
        Ok(Self {
            run: run.into(),
            decisions: daily("decisions")?,
            plans: daily("plans")?,
            rumours: daily("rumours")?,
            wait_seconds: figure(totals, "longest_wait")? / TICKS_A_SECOND,
        })
    }
}

/// A table with a line for each run, however many rows share it. It is empty if there is none.
pub fn table<'a>(runs: impl IntoIterator<Item = &'a Activity>) -> String {
    let (mut lines, mut listed) = (String::new(), Vec::new());
    for Activity { run, decisions, plans, rumours, wait_seconds } in runs {
        if !listed.contains(&run) {
            listed.push(run);
            lines += &format!(
                "\n| {run} | {decisions:.1} | {plans:.1} | {rumours:.1} | {wait_seconds:.1} s |"
            );
        }
    }
    if listed.is_empty() { lines } else { format!("{HEADING}{lines}") }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_run_is_listed_once_with_its_figures_for_each_character() {
        let totals = json!({"decisions": 45, "plans": 40, "rumours": 5, "longest_wait": 98});
        let day = Activity::of("A day", &totals, 2.0).unwrap();
        assert_eq!(
            table([&day, &day]),
            format!("{HEADING}\n| A day | 22.5 | 20.0 | 2.5 | 4.9 s |")
        );
        assert_eq!(table([]), "");
    }
}
