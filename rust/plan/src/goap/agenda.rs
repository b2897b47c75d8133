//! The subgoals in the order in which the estimate takes them, each with the means to it.

use std::ops::Range;

use smallvec::SmallVec;

use super::effort::{self, Effort, ONE_STEP};
use super::subgoal::{Subgoals, Way};
use crate::Cost;
use crate::problem::{Action, Change, Problem};

/// Marks what cannot be reached. Real bounds stop one short of it.
pub const NEVER: Cost = Cost::MAX;

/// A set of actions in one word. Past the 64th they share bits, so it may seem to hold too many,
/// which costs time and never a plan.
pub type Actions = u64;

/// An action as a means to one subgoal.
pub struct Means {
    pub action: usize,
    /// A copy of the action's needs, which spares the estimate's loop a look-up.
    pub needs: SmallVec<[usize; 4]>,
    pub effort: Effort,
    pub way: Way,
    /// Its site, and the shortest journey there from anywhere that a teleport lands.
    pub site: Option<(usize, Cost)>,
}

/// One subgoal's place in the order.
pub struct Turn {
    pub subgoal: usize,
    pub served_by: Actions,
    /// Whether this turn or an earlier one needs it.
    pub closes_ring: bool,
    means: Range<usize>,
}

pub struct Agenda {
    /// Each comes after the subgoals that it needs, unless they form a ring.
    pub turns: Vec<Turn>,
    /// In the order of their subgoals.
    means: Vec<Means>,
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Unseen,
    Seen,
    SeenAgain,
}

enum Visit {
    Enter(usize),
    Leave(usize, Range<usize>),
}

impl Agenda {
    /// Walks back from the goal, depth first. A chain of needs may be too long for recursion.
    pub fn new(problem: &Problem, subgoals: &Subgoals) -> Self {
        let (means, count) = (all_means(problem, subgoals), subgoals.conditions.len());
        let (mut turns, mut marks) = (Vec::with_capacity(count), vec![Mark::Unseen; count]);
        let mut pending = Vec::with_capacity(2 * count);
        pending.extend(subgoals.of_goal().iter().copied().map(Visit::Enter));
        while let Some(visit) = pending.pop() {
            match visit {
                Visit::Enter(subgoal) if marks[subgoal] == Mark::Unseen => {
                    marks[subgoal] = Mark::Seen;
                    let first_of = |subgoal| means.partition_point(|it| it.way.subgoal < subgoal);
                    let own = first_of(subgoal)..first_of(subgoal + 1);
                    pending.push(Visit::Leave(subgoal, own.clone()));
                    for Means { needs, .. } in &means[own] {
                        pending.extend(needs.iter().copied().map(Visit::Enter));
                    }
                }
                Visit::Enter(subgoal) => marks[subgoal] = Mark::SeenAgain,
                Visit::Leave(subgoal, own) => turns.push(Turn {
                    subgoal,
                    served_by: means[own.clone()].iter().fold(0, |set, it| set | only(it.action)),
                    closes_ring: marks[subgoal] == Mark::SeenAgain,
                    means: own,
                }),
            }
        }
        Self { turns, means }
    }

    /// How many turns and means one pass takes in.
    pub fn size(&self) -> usize {
        self.turns.len() + self.means.len()
    }

    pub fn means(&self, turn: &Turn) -> &[Means] {
        &self.means[turn.means.clone()]
    }
}

fn only(action: usize) -> Actions {
    1 << (action % 64)
}

fn all_means(problem: &Problem, subgoals: &Subgoals) -> Vec<Means> {
    let mut means = Vec::with_capacity(2 * problem.actions.len());
    let actions = problem.actions.iter().zip(shortcuts(problem)).enumerate();
    for (action, (Action { cost, site, .. }, shortcut)) in actions {
        let (effort, site) = (effort::of_cost(cost) + ONE_STEP, site.map(|site| (site, shortcut)));
        means.extend(subgoals.ways(action).iter().map(|&way| Means {
            action,
            needs: subgoals.of_action(action).into(),
            effort,
            way,
            site,
        }));
    }
    // An unstable sort orders ties by the size of an item, which differs between platforms.
    means.sort_by_key(|means| means.way.subgoal);
    means
}

/// For each action, the shortest journey to its site from anywhere that a teleport lands.
fn shortcuts(problem: &Problem) -> Vec<Cost> {
    let mut shortcuts = vec![NEVER; problem.actions.len()];
    let Some((location, table)) = problem.travel else { return shortcuts };
    let teleports = problem.actions.iter().filter(|action| action.teleports);
    let landings = teleports.flat_map(|action| action.changes).filter(|(var, _)| *var == location);
    for (_, landing) in landings {
        for (shortcut, Action { site, .. }) in shortcuts.iter_mut().zip(problem.actions.iter()) {
            let journey = match (landing, site) {
                (Change::Assign(place), Some(site)) => {
                    table.costs_from(*place).map_or(NEVER, |costs| costs[site].min(NEVER - 1))
                }
                // A computed landing could be anywhere.
                _ => 0,
            };
            *shortcut = journey.min(*shortcut);
        }
    }
    shortcuts
}
