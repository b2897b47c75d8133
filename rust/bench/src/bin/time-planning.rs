//! `time-planning FILE` times GOAP on a task over flags, and prints the figures as JSON.

use std::error::Error;
use std::hint::black_box;
use std::{env, fs};

use serde_json::json;
use wagtongue_bench::flags::{FlagAction, FlagTask, Literal};
use wagtongue_bench::stopwatch::time;
use wagtongue_plan::*;
use wagtongue_story::Budget;

fn main() -> Result<(), Box<dyn Error>> {
    let text = fs::read_to_string(env::args().nth(1).ok_or("name a task's file")?)?;
    let task = ground(&FlagTask::read(&text).ok_or("that is not a task over flags")?);
    let budget = Budget::default().nodes_per_search;
    let mut analysed = Goap::analyse(&task);
    let (search_seconds, _) = time(|| black_box(&mut analysed).search(budget));
    let (seconds, Search { outcome, nodes }) = time(|| goap(black_box(&task), budget));
    let cost = match outcome {
        Outcome::Found(plan) => Some(task.replay(&plan.steps).ok_or("the plan does not work")?),
        Outcome::Impossible => None,
        Outcome::BudgetSpent => return Err("the budget ran out".into()),
    };
    println!(
        "{}",
        json!({"seconds": seconds, "search_seconds": search_seconds, "nodes": nodes, "cost": cost})
    );
    Ok(())
}

fn ground(task: &FlagTask) -> Task {
    let variable =
        |&(_, on): &(_, bool)| Variable { start: on.into(), min: 0, max: 1, clamps: false };
    let is = |&(flag, on): &Literal| Condition::Within(VarId(flag as u32), on.into(), on.into());
    let set = |&(flag, on): &Literal| Effect::Set(VarId(flag as u32), Formula::Constant(on.into()));
    let operator = |action: &FlagAction| Operator {
        cost: action.cost.into(),
        site: None,
        conditions: action.needs.iter().map(is).collect(),
        effects: action.effects.iter().map(set).collect(),
    };
    Task {
        variables: task.flags.iter().map(variable).collect(),
        operators: task.actions.iter().map(operator).collect(),
        goal: task.goal.iter().map(is).collect(),
        travel: None,
    }
}
