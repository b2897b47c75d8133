//! Finds the distinct ways to do a quest, over as many ticks as that takes.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wagtongue_plan::{Answer, Effort, Job, Meter, Task, Work, find_steps};

use super::QuestId;
use crate::mind::{Frozen, Replayable};
use crate::rules::ActionId;
use crate::world::BoundAction;

/// A route with this many steps is only the start of the way.
pub(crate) const MOST_LEGS: usize = 256;
/// Bounds the work for one quest.
const MOST_SEARCHES: u32 = 64;
const EFFORT: Effort = Effort { nodes: 600, slow_nodes: 600, steps: MOST_LEGS };

/// What a search for routes came to.
pub(crate) struct Found {
    pub plans: Vec<Vec<BoundAction>>,
    /// Whether a search gave up, so that finding none proves nothing.
    pub gave_up: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct RouteSearch {
    pub quest: QuestId,
    pub frozen: Frozen,
    /// How many routes are wanted.
    most: usize,
    pub width: u8,
    /// Whether a wider task would have more actions.
    pub has_more: bool,
    pub is_patient: bool,
    /// Whether there is a route by asking and telling, which takes no search.
    pub has_word: bool,
    pub spent: Work,
    #[serde(skip)]
    job: Replayable<Job<Found>>,
}

impl RouteSearch {
    pub fn new(quest: QuestId, frozen: Frozen, most: usize) -> Self {
        let (has_more, is_patient, has_word, job) = Default::default();
        Self { quest, frozen, most, width: 0, has_more, is_patient, has_word, spent: 0, job }
    }

    /// Works until it has spent `total` in all, or is done.
    pub fn work_until(&mut self, total: Work) -> Option<Found> {
        let job = self.job.get_or_start(|| {
            let (bound_actions, most) = (self.frozen.bound_actions.clone(), self.most);
            Job::new(|meter| {
                let task = self.frozen.with_journeys(Arc::clone(&meter));
                async move {
                    match task.await {
                        Ok(task) => {
                            let task = Arc::unwrap_or_clone(task);
                            Finder { task, bound_actions, meter, searches: 0, gave_up: false }
                                .find(most)
                                .await
                        }
                        Err(answer) => {
                            Found { plans: Vec::new(), gave_up: answer == Answer::GaveUp }
                        }
                    }
                }
            })
        });
        let found = job.work_until(total);
        self.spent = self.spent.max(job.spent());
        found
    }
}

type Actions = BTreeSet<ActionId>;

fn actions_in(plan: &[BoundAction]) -> Actions {
    plan.iter()
        .map(|bound_action| bound_action.action)
        .filter(|action| !action.is_built_in())
        .collect()
}

struct Finder {
    task: Task,
    bound_actions: Vec<BoundAction>,
    meter: Arc<Meter>,
    searches: u32,
    gave_up: bool,
}

impl Finder {
    /// Plans that differ in their actions, none of which has an action to spare. After each one,
    /// the search is run again without each of its actions in turn.
    async fn find(mut self, most: usize) -> Found {
        let mut found: Vec<(Actions, Vec<BoundAction>)> = Vec::new();
        let mut bans = VecDeque::from([Actions::new()]);
        let mut seen = BTreeSet::new();
        while let Some(banned) = bans.pop_front().filter(|_| found.len() < most) {
            let mut known = found.iter().position(|(used, _)| used.is_disjoint(&banned));
            if known.is_none()
                && let Some(plan) = self.search(|action| !banned.contains(&action)).await
            {
                let plan = self.pare(plan).await;
                // The first route is worth having even if there was no time to pare it.
                if self.searches <= MOST_SEARCHES || found.is_empty() {
                    known = Some(found.len());
                    found.push((actions_in(&plan), plan));
                }
            }
            let used = known.into_iter().flat_map(|known| &found[known].0);
            let further = used.map(|&action| &banned | &Actions::from([action]));
            bans.extend(
                further.filter(|ban| self.searches <= MOST_SEARCHES && seen.insert(ban.clone())),
            );
        }
        Found { plans: found.into_iter().map(|(_, plan)| plan).collect(), gave_up: self.gave_up }
    }

    async fn search(&mut self, allows: impl Fn(ActionId) -> bool) -> Option<Vec<BoundAction>> {
        self.searches += 1;
        if self.searches > MOST_SEARCHES {
            self.gave_up = true;
            return None;
        }
        let is_allowed = |index: &usize| {
            self.bound_actions.get(*index).is_none_or(|bound_action| {
                bound_action.action.is_built_in() || allows(bound_action.action)
            })
        };
        let kept: Vec<_> = (0..self.task.operators.len()).filter(is_allowed).collect();
        let allowed = kept.iter().map(|&index| self.task.operators[index].clone()).collect();
        let all = std::mem::replace(&mut self.task.operators, allowed);
        self.meter.spend(6 * kept.len() as Work).await;
        let (answer, _) = find_steps(&self.task, EFFORT, &self.meter, |_| ()).await;
        self.task.operators = all;
        let plan = match &answer {
            Answer::Cheapest(plan) | Answer::Good(plan) => Some(plan),
            Answer::Start(plan) if plan.steps.len() == MOST_LEGS => Some(plan),
            _ => None,
        };
        self.gave_up |= plan.is_none() && answer != Answer::Impossible;
        let bound_actions =
            plan?.steps.iter().filter_map(|&step| self.bound_actions.get(kept[step]).cloned());
        Some(bound_actions.take(MOST_LEGS).collect())
    }

    /// Drops each action that the plan can do without.
    async fn pare(&mut self, mut plan: Vec<BoundAction>) -> Vec<BoundAction> {
        for spare in actions_in(&plan) {
            let used = actions_in(&plan);
            if used.contains(&spare) {
                let without = self.search(|action| action != spare && used.contains(&action)).await;
                plan = without.unwrap_or(plan);
            }
        }
        plan
    }
}
