//! Drops from a task what cannot be reached, and what cannot help.

use super::reach::Reach;
use super::relevance::Relevance;
use super::threats::Threats;
use super::{Problem, Span};
use crate::Task;
use crate::meter::{Meter, Work};

/// What is reachable and relevant in a task, with bounds on each variable that is left.
/// Gives nothing if the goal is plainly out of reach.
pub fn prune(task: &Task) -> Option<(Problem<'_>, Vec<Span>)> {
    Meter::run_whole(async |meter| prune_under(task, Threats::all, meter).await)
}

/// The same for plans that end as soon as the goal holds, which need less.
pub async fn prune_for_search<'task>(
    task: &'task Task,
    meter: &Meter,
) -> Option<(Problem<'task>, Vec<Span>)> {
    prune_under(task, Threats::none, meter).await
}

async fn prune_under<'task>(
    task: &'task Task,
    threats: fn(&Problem) -> Threats,
    meter: &Meter,
) -> Option<(Problem<'task>, Vec<Span>)> {
    let mut problem = Problem::new(task, meter).await;
    let reach = Reach::explore(&mut problem, meter).await;
    if !problem.goal.iter().all(|condition| reach.may_hold(condition)) {
        return None;
    }
    problem.drop_conditions(|condition| reach.always_holds(condition));
    let mut threats = threats(&problem);
    let relevance = Relevance::trace(&problem, &reach, &mut threats, meter).await;
    problem.actions.keep(&relevance.actions);
    problem.drop_conditions(|condition| threats.spare(condition));
    problem.project(&relevance.variables);
    meter.spend(3 * relevance.actions.len() as Work).await;
    Some((problem, reach.project(&relevance.variables)))
}
