//! `time-dogoap FILE` times dogoap on a task over flags, and prints the figures as JSON.

#[path = "../../src/flags.rs"]
mod flags;
#[path = "../../src/stopwatch.rs"]
mod stopwatch;

use std::error::Error;
use std::{env, fs};

use dogoap::planner::make_plan;
use dogoap::prelude::*;
use flags::{FlagAction, FlagTask, Literal};

fn main() -> Result<(), Box<dyn Error>> {
    let text = fs::read_to_string(env::args().nth(1).ok_or("name a task's file")?)?;
    let task = FlagTask::read(&text).ok_or("that is not a task over flags")?;
    let name = |flag: usize| task.flags[flag].0.to_owned();
    let is = |&(flag, on): &Literal| (name(flag), Compare::Equals(Datum::Bool(on)));
    let set = |&(flag, on): &Literal| Mutator::Set(name(flag), Datum::Bool(on));
    let action = |action: &FlagAction| Action {
        key: action.name.into(),
        preconditions: action.needs.iter().map(is).collect(),
        effects: vec![Effect {
            mutators: action.effects.iter().map(set).collect(),
            cost: action.cost as usize,
            ..Effect::new(action.name)
        }],
    };
    let with_flag = |state: LocalState, &(name, on): &_| state.with_datum(name, Datum::Bool(on));
    let start = task.flags.iter().fold(LocalState::new(), with_flag);
    let actions: Vec<_> = task.actions.iter().map(action).collect();
    let goal = Goal::from_reqs(&task.goal.iter().map(is).collect::<Vec<_>>());

    let (seconds, plan) = stopwatch::time(|| make_plan(&start, &actions, &goal));
    let cost = plan.map_or("null".into(), |(_, cost)| cost.to_string());
    println!(r#"{{"seconds": {seconds}, "cost": {cost}}}"#);
    Ok(())
}
