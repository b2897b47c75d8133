//! The errands of a task in the making. Friends are looked for only once there is a job for them.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use wagtongue_plan::Work;

use super::bound_actions;
use crate::mind::{BeliefView, Casting};
use crate::rules::{ACTOR, ActionId, TypeId, View};
use crate::world::BoundAction;

/// How many casts of an action are weighed for each friend who might be sent to do it.
const CASTS_FOR_A_FRIEND: usize = 2;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Errands {
    /// The actions that send a friend.
    ways: Vec<ActionId>,
    /// Those actions with their roles filled, once that has been done.
    requests: Option<Vec<BoundAction>>,
    jobs: Vec<BoundAction>,
}

impl Errands {
    pub fn by(ways: Vec<ActionId>) -> Self {
        Self { ways, ..Self::default() }
    }

    pub fn ways(&self) -> &[ActionId] {
        &self.ways
    }

    pub fn are_possible(&self) -> bool {
        !self.ways.is_empty() && self.requests.as_ref().is_none_or(|all| !all.is_empty())
    }

    pub fn keep_ways(&mut self, is_kept: impl Fn(ActionId) -> bool) {
        self.ways.retain(|&id| is_kept(id));
        self.requests.iter_mut().for_each(|all| all.retain(|it| self.ways.contains(&it.action)));
    }

    /// `casts` are one action's, best first.
    pub fn note_jobs(&mut self, casts: &[BoundAction]) {
        if self.are_possible() {
            self.jobs.extend(casts.iter().take(CASTS_FOR_A_FRIEND).cloned());
        }
    }

    /// Adds an errand for each friend and each job that has been noted. Gives the work that it took.
    pub fn send(&mut self, view: BeliefView, errands: &mut VecDeque<BoundAction>) -> Work {
        let mut work = 0;
        for job in std::mem::take(&mut self.jobs) {
            let cast = |&id: &ActionId| {
                let casting = Casting::new(view).of_action(id);
                let requests = bound_actions(id, &casting, view);
                work += casting.omissions().work;
                requests
            };
            let requests =
                self.requests.get_or_insert_with(|| self.ways.iter().flat_map(cast).collect());
            errands.extend(requests.iter().filter_map(|request| errand(view, request, &job)));
        }
        work
    }
}

/// A request that sends a friend to do a job, unless the friend would not or cannot.
fn errand(view: BeliefView, request: &BoundAction, job: &BoundAction) -> Option<BoundAction> {
    let actions = &view.rules().actions;
    let friend = request.entity(actions[request.action].sends?);
    let has_scruples = view.shut_gate(&actions[job.action].gates, [friend, view.me]).is_some();
    // What a player takes on is a quest, and is offered in talk.
    if has_scruples || job.slots.contains(&friend.value()) || view.is(friend, TypeId::PLAYER) {
        return None;
    }
    let mut job = job.clone();
    job.slots[ACTOR] = friend.value();
    Some(BoundAction { errand: Some(Box::new(job)), ..request.clone() })
}
