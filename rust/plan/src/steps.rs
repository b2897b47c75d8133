//! The search that a character uses: the optimal one where it can finish, and behind it the ones
//! that scale.

use crate::goap::{Limit, Open};
use crate::greedy::{Attempt, Draft, Reached, Survey, best_first};
use crate::meter::{Meter, NODE, Work};
use crate::problem::{Problem, Span, prune_for_search};
use crate::{Outcome, Plan, Task};

/// The nodes in which the optimal search settles most everyday tasks.
const FIRST_LOOK: u32 = 24;
/// With more actions than this, even a first look costs more than working back from the goal.
const FEW_ACTIONS: usize = 48;
/// With more than this, it seldom betters a plan in time, so only a short cut is looked for.
const MANY_ACTIONS: usize = 100;
/// The optimal search is not begun with more actions than this, since its tables take the square.
const MOST_ACTIONS: usize = 400;
/// A plan of more steps than this can seldom be bettered in time, so only a short cut is looked for.
const LONG_PLAN: usize = 32;
/// A node of a large task counts as several, but for no more than its work over this.
const WORK_OF_A_NODE: Work = 2 * NODE;

/// How hard to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Effort {
    /// The nodes that each kind of search may expand.
    pub nodes: u32,
    /// The same for the slow searches, when the quick ones have found nothing.
    pub slow_nodes: u32,
    /// The most steps to give of a plan that is not the cheapest.
    pub steps: usize,
}

/// What [`find_steps`] concluded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// No plan is cheaper.
    Cheapest(Plan),
    /// A whole plan.
    Good(Plan),
    /// The first steps of a longer plan.
    Start(Plan),
    /// No plan was found, but these steps bring the goal's quantities as near as they can be got.
    Nearer(Plan),
    /// No plan exists.
    Impossible,
    /// A plan may exist.
    GaveUp,
}

impl Answer {
    /// The steps to take, if there are any.
    pub fn plan(&self) -> Option<&Plan> {
        match self {
            Self::Cheapest(plan) | Self::Good(plan) | Self::Start(plan) | Self::Nearer(plan) => {
                Some(plan)
            }
            Self::Impossible | Self::GaveUp => None,
        }
    }

    fn from_draft(draft: &Draft, reached: Reached, most_steps: usize) -> Self {
        match (draft.first_steps(most_steps), reached) {
            ((plan, true), _) => Self::Good(plan),
            ((plan, _), _) if plan.steps.is_empty() => Self::GaveUp,
            ((plan, _), Reached::Goal | Reached::Underway) => Self::Start(plan),
            ((plan, _), Reached::Nearer) => Self::Nearer(plan),
            (_, Reached::Nowhere) => Self::GaveUp,
        }
    }
}

/// Finds a plan, or its start, and gives the nodes expanded too.
///
/// `meanwhile` is told each answer so far before time is spent on a better, for a caller who cannot wait.
///
/// # Panics
///
/// If the task is not [`Task::is_sound`].
pub async fn find_steps(
    task: &Task,
    effort: Effort,
    meter: &Meter,
    meanwhile: impl Fn(&Answer),
) -> (Answer, u32) {
    if task.is_solved() {
        return (Answer::Cheapest(Plan::default()), 0);
    }
    let Some((problem, spans)) = prune_for_search(task, meter).await else {
        return (Answer::Impossible, 0);
    };
    let mut optimal = Optimal { problem: &problem, spans: &spans, open: None, nodes: 0, meter };
    if problem.actions.len() <= FEW_ACTIONS
        && let Some(answer) = optimal.search(effort.nodes.min(FIRST_LOOK)).await
    {
        return (answer, optimal.nodes);
    }

    let survey = Survey::new(&problem, &spans, meter).await;
    let Attempt { draft, reached, mut nodes, fell_far_short, .. } =
        survey.work_back(effort.nodes, meter).await;
    let mut answer = Answer::from_draft(&draft, reached, effort.steps);
    let worth = |answer: &Answer| match answer {
        Answer::GaveUp | Answer::Nearer(_) if fell_far_short => effort.slow_nodes / 32,
        Answer::Nearer(plan) if plan.steps.len() > LONG_PLAN => effort.slow_nodes / 8,
        Answer::GaveUp | Answer::Nearer(_) => effort.slow_nodes,
        _ if answer.plan().is_some_and(|it| it.steps.len() > LONG_PLAN) => effort.nodes / 8,
        _ if problem.actions.len() > MANY_ACTIONS => effort.nodes / 8,
        _ => effort.nodes,
    };
    meanwhile(&answer);
    if matches!(answer, Answer::GaveUp | Answer::Nearer(_)) && worth(&answer) > 0 {
        let (found, more) = best_first(&survey, worth(&answer), meter).await;
        nodes = nodes.saturating_add(more);
        answer = found.map_or(answer, |it| Answer::from_draft(&it, Reached::Goal, effort.steps));
        meanwhile(&answer);
    }
    if worth(&answer) > 0 {
        answer = optimal.search(worth(&answer)).await.unwrap_or(answer);
    }
    (answer, nodes.saturating_add(optimal.nodes))
}

/// Whether analysis alone shows that a task has no plan. It reads no journey's cost.
pub async fn is_out_of_reach(task: &Task, meter: &Meter) -> bool {
    prune_for_search(task, meter).await.is_none()
}

/// The optimal search, whose tables are built when it is first run.
struct Optimal<'p> {
    problem: &'p Problem<'p>,
    spans: &'p [Span],
    open: Option<Open>,
    nodes: u32,
    meter: &'p Meter,
}

impl Optimal<'_> {
    /// What it proves within some nodes, if anything.
    async fn search(&mut self, nodes: u32) -> Option<Answer> {
        let Self { problem, spans, meter, .. } = *self;
        if problem.actions.len() > MOST_ACTIONS {
            return None;
        }
        if self.open.is_none() {
            self.open = Open::new(problem, spans, meter).await;
        }
        let Some(open) = &mut self.open else { return Some(Answer::Impossible) };
        let limit = Limit { nodes, work: meter.spent() + Work::from(nodes) * WORK_OF_A_NODE };
        let search = open.search(problem, spans, limit, meter).await;
        self.nodes = self.nodes.saturating_add(search.nodes);
        match search.outcome {
            Outcome::Found(plan) => Some(Answer::Cheapest(plan)),
            Outcome::Impossible => Some(Answer::Impossible),
            Outcome::BudgetSpent => None,
        }
    }
}
