//! A search of a frozen task. A save holds only the task and the work done, from which the search
//! is brought back to where it was.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use wagtongue_plan::{
    Answer, Cost, Effort, Job, Meter, NODE, Outcome, Task, Work, find_steps, graphplan,
    is_out_of_reach,
};

use super::packed::Packed;
use super::portable_hasher::PortableHasher;
use crate::rules::{Point, Value};
use crate::world::{BoundAction, seconds_to_walk};

/// How many routes Graphplan offers for the character's costs to choose among.
const ROUTES: usize = 8;
/// With more sites than this, the table of journeys is filled a row at a time. Ways through
/// passages take longer to find, so there a quarter as many will do.
pub(super) const FEW_SITES: usize = 96;
/// The table for this many takes 32 MB.
const MOST_SITES: usize = 2048;
/// The most steps that a character keeps in mind. It plans the rest when it has taken them.
const MOST_STEPS: usize = 64;

/// A task that no longer reads the world.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Frozen {
    /// With many sites, it lacks the costs of its journeys.
    pub task: Packed<Arc<Task>>,
    /// Where each site is.
    pub points: Vec<Point>,
    /// With many sites and some passages, the walk to each from the first. A walk between two
    /// zones is then priced as if it went by way of the first site.
    pub distances: Vec<Value>,
    pub speed: Value,
    /// What each operator stands for.
    pub bound_actions: Vec<BoundAction>,
}

impl Frozen {
    /// Equal for two tasks of which both or neither have a plan. Costs do not come into that.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = PortableHasher::default();
        (&self.task.variables, &self.task.goal).hash(&mut hasher);
        let operators = self.task.operators.iter();
        operators.for_each(|it| (it.site, &it.conditions, &it.effects).hash(&mut hasher));
        // Saves keep to numbers that any reader can hold.
        hasher.finish() >> 12
    }

    pub fn is_sound(&self) -> bool {
        let count = self.points.len();
        let has_table = self.task.travel.as_ref().is_some_and(|travel| {
            travel.sites.len() == count && [0, count * count].contains(&travel.costs.len())
        });
        has_table
            && self.task.is_sound()
            && self.task.operators.len() <= self.bound_actions.len() + 1
    }

    /// The task with its journeys, or the answer if it is not worth working them out.
    pub fn with_journeys(
        &self,
        meter: Arc<Meter>,
    ) -> impl Future<Output = Result<Arc<Task>, Answer>> + use<> {
        let (mut task, speed) = (Arc::clone(&self.task), self.speed);
        let has_costs = task.travel.as_ref().is_none_or(|travel| !travel.costs.is_empty());
        let points = if has_costs { Vec::new() } else { self.points.clone() };
        let distances = if has_costs { Vec::new() } else { self.distances.clone() };
        async move {
            if has_costs {
                return Ok(task);
            } else if is_out_of_reach(&task, &meter).await {
                return Err(Answer::Impossible);
            } else if points.len() > MOST_SITES {
                return Err(Answer::GaveUp);
            }
            let mut costs = Vec::with_capacity(points.len() * points.len());
            for (here, &from) in points.iter().enumerate() {
                costs.extend(points.iter().enumerate().map(|(there, &to)| {
                    let distance = match distances.get(here).zip(distances.get(there)) {
                        Some((back, on)) if !from.is_in_zone_of(to) => back.saturating_add(*on),
                        _ => from.distance(to),
                    };
                    seconds_to_walk(speed, distance) as Cost
                }));
                meter.spend(points.len() as Work).await;
            }
            Arc::make_mut(&mut task)
                .travel
                .iter_mut()
                .for_each(|it| it.costs = std::mem::take(&mut costs));
            meter.spend(6 * task.operators.len() as Work).await;
            Ok(task)
        }
    }
}

/// A computation that a copy or a save leaves behind, since it can be done again.
pub(crate) struct Replayable<T>(Option<T>);

impl<T> Replayable<T> {
    pub fn get_or_start(&mut self, start: impl FnOnce() -> T) -> &mut T {
        self.0.get_or_insert_with(start)
    }
}

impl<T> Default for Replayable<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Clone for Replayable<T> {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl<T> fmt::Debug for Replayable<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Replayable")
    }
}

/// The best answer that a search has had, while it looks for a better.
#[derive(Default)]
struct SoFar(Mutex<Option<Answer>>);

impl SoFar {
    fn with<T>(&self, visit: impl FnOnce(&mut Option<Answer>) -> T) -> T {
        visit(&mut self.0.lock())
    }
}

type Running = (Job<(Answer, u32)>, Arc<SoFar>);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Solving {
    pub frozen: Frozen,
    nodes: u32,
    pub slow_nodes: u32,
    uses_graph: bool,
    pub spent: Work,
    /// Once the quick searches are over, whether there is a plan yet.
    pub has_plan: Option<bool>,
    #[serde(skip)]
    running: Replayable<Running>,
}

impl Solving {
    pub fn new(frozen: Frozen, nodes: u32, slow_nodes: u32, uses_graph: bool) -> Self {
        let running = Replayable::default();
        Self { frozen, nodes, slow_nodes, uses_graph, spent: 0, has_plan: None, running }
    }

    /// Works until it has spent `total` in all, or has its answer and the nodes that it expanded.
    pub fn work_until(&mut self, total: Work) -> Option<(Answer, u32)> {
        let (job, so_far) = self.running();
        let answer = job.work_until(total);
        let is_plan = |answer: &Answer| matches!(answer, Answer::Good(_) | Answer::Start(_));
        (self.spent, self.has_plan) = (job.spent(), so_far.with(|it| it.as_ref().map(is_plan)));
        answer
    }

    /// The best that it has so far.
    pub fn settle(&mut self) -> Answer {
        let finished = self.work_until(self.spent).map(|(answer, _)| answer);
        finished.or_else(|| self.running().1.with(Option::take)).unwrap_or(Answer::GaveUp)
    }

    fn running(&mut self) -> &mut Running {
        let effort = Effort { nodes: self.nodes, slow_nodes: self.slow_nodes, steps: MOST_STEPS };
        let uses_graph = self.uses_graph;
        self.running.get_or_start(|| {
            let so_far = Arc::new(SoFar::default());
            let meanwhile = Arc::clone(&so_far);
            let job = Job::new(|meter| {
                let task = self.frozen.with_journeys(Arc::clone(&meter));
                async move {
                    match task.await {
                        Ok(task) => solve(&task, effort, uses_graph, &meter, &meanwhile).await,
                        Err(answer) => (answer, 0),
                    }
                }
            });
            (job, so_far)
        })
    }
}

async fn solve(
    task: &Task,
    effort: Effort,
    uses_graph: bool,
    meter: &Meter,
    so_far: &SoFar,
) -> (Answer, u32) {
    // A world's default planner may meet a goal that takes arithmetic, which GOAP then serves.
    if uses_graph && let Ok(routes) = graphplan(task, effort.nodes, ROUTES) {
        meter.spend(Work::from(routes.nodes) * NODE + 32 * task.operators.len() as Work).await;
        match routes.outcome {
            Outcome::Found(plan) => return (Answer::Good(plan), routes.nodes),
            Outcome::Impossible => return (Answer::Impossible, routes.nodes),
            Outcome::BudgetSpent => {}
        }
    }
    find_steps(task, effort, meter, |answer| so_far.with(|it| *it = Some(answer.clone()))).await
}
