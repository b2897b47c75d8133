//! Reads and solves the task that a script gives `NpcPlanner.plan`.

use godot::builtin::{AnyArray, AnyDictionary};
use godot::prelude::*;
use wagtongue_plan::{Inexpressible, Outcome, goap, graphplan};
use wagtongue_story::{FreeformAction, FreeformTask, Kind, ONE, Planner, Rejected, Value, unknown};

use crate::files::problem_lines;
use crate::script::{mistake, values};

const ACTION_KEYS: [&str; 4] = ["name", "cost", "needs", "does"];
/// How many routes Graphplan offers for the costs to choose among.
const ROUTES: usize = 8;

pub fn search(written: &FreeformTask, planner: Planner, budget: u32) -> Result<Outcome, Rejected> {
    let task = written.compile().map_err(|it| mistake(problem_lines(&it).join("\n")))?;
    let refusal = |Inexpressible { operator, obstacle }| {
        let action = operator.map(|index| format!("`{}`", written.actions[index].name));
        let culprit = action.as_deref().unwrap_or("the goal");
        mistake(format!("Graphplan cannot take this task: {culprit} {obstacle}; use `goap`"))
    };
    match planner {
        Planner::Goap => Ok(goap(&task, budget).outcome),
        Planner::Graphplan => Ok(graphplan(&task, budget, ROUTES).map_err(refusal)?.outcome),
        Planner::Htn => Err(mistake("`htn` needs a storyworld's tasks; use `goap` or `graphplan`")),
    }
}

pub fn read_task(
    state: &AnyDictionary,
    goal: String,
    actions: &AnyArray,
) -> Result<FreeformTask, Rejected> {
    let variable = |(name, start): (Variant, Variant)| {
        read_variable(&name, &start).map_err(|why| mistake(format!("state `{name}`: {why}")))
    };
    let action = |(index, action): (usize, Variant)| {
        read_action(&action).map_err(|why| mistake(format!("action {index}: {why}")))
    };
    Ok(FreeformTask {
        state: state.iter_shared().map(variable).collect::<Result<_, _>>()?,
        goal,
        actions: actions.iter_shared().enumerate().map(action).collect::<Result<_, _>>()?,
    })
}

fn read_variable(name: &Variant, start: &Variant) -> Result<(String, Kind, Value), Rejected> {
    let name = values::text(name)?;
    match values::flag(start) {
        Ok(flag) => Ok((name, Kind::Flag, flag)),
        Err(_) => Ok((name, Kind::Number, values::number(start)?)),
    }
}

fn read_action(given: &Variant) -> Result<FreeformAction, Rejected> {
    let fields: AnyDictionary =
        given.try_to().map_err(|_| values::expected("a dictionary", given))?;
    let mut action = FreeformAction { cost: ONE as _, ..FreeformAction::default() };
    for (key, value) in fields.iter_shared() {
        match values::text(&key)?.as_str() {
            "name" => action.name = values::text(&value)?,
            "needs" => action.needs = values::text(&value)?,
            "does" => action.does = values::text(&value)?,
            "cost" => {
                let cost = values::number(&value)?.try_into();
                action.cost = cost.map_err(|_| mistake("a cost cannot be negative"))?;
            }
            other => return Err(unknown("key", other, ACTION_KEYS).into()),
        }
    }
    if action.name.is_empty() { Err(mistake("it needs a `name`")) } else { Ok(action) }
}
