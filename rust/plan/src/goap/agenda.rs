//! The subgoals in the order in which the estimate takes them, each with the means to it.

use super::effort::{self, Effort, ONE_STEP};
use super::subgoal::{Subgoals, Way};
use crate::Cost;
use crate::bits::Marks;
use crate::problem::{Change, Problem};
use crate::runs::Run;

/// Marks what cannot be reached. Real bounds stop one short of it.
pub const NEVER: Cost = Cost::MAX;

/// A set of actions in one word. Past the 64th they share bits, so it may seem to hold too many,
/// which costs time and never a plan.
pub type Actions = u64;

/// A set of subgoals in one word, which may likewise seem to hold too many.
pub type SubgoalSet = u64;

/// An action as a means to one subgoal.
#[derive(Clone, Default)]
pub struct Means {
    /// Where the action's needs lie in [`Subgoals::needs`].
    pub needs: Run,
    pub effort: Effort,
    pub way: Way,
    /// Its site, and the shortest journey there from anywhere that a teleport lands.
    pub site: Option<(usize, Cost)>,
}

/// One subgoal's place in the order.
#[derive(Clone, Default)]
pub struct Turn {
    pub subgoal: usize,
    pub served_by: Actions,
    /// All that its means need.
    pub needs: SubgoalSet,
    /// Whether this turn or an earlier one needs it.
    pub closes_ring: bool,
    /// Whether its bound follows from its needs alone: no ring, journey or distance comes into it.
    pub is_plain: bool,
    means: Run,
}

pub struct Agenda {
    /// Each comes after the subgoals that it needs, unless they form a ring.
    pub turns: Vec<Turn>,
    /// In the order of their subgoals.
    means: Vec<Means>,
}

#[derive(Clone, Copy)]
enum Visit {
    Enter(usize),
    Leave(usize),
}

impl Agenda {
    /// Walks back from the goal, depth first. A chain of needs may be too long for recursion.
    pub fn new(problem: &Problem, subgoals: &Subgoals) -> Self {
        let (mut by_subgoal, means) = group_means(problem, subgoals);
        let mut turns = Vec::with_capacity(by_subgoal.len());
        let mut is_seen = Marks::from_elem(false, by_subgoal.len());
        let mut pending = Vec::with_capacity(2 * by_subgoal.len());
        pending.extend(subgoals.of_goal().iter().copied().map(Visit::Enter));
        while let Some(visit) = pending.pop() {
            match visit {
                Visit::Enter(subgoal) if is_seen[subgoal] => {
                    let turn = &mut by_subgoal[subgoal];
                    (turn.closes_ring, turn.is_plain) = (true, false);
                }
                Visit::Enter(subgoal) => {
                    is_seen[subgoal] = true;
                    pending.push(Visit::Leave(subgoal));
                    let turn = &mut by_subgoal[subgoal];
                    turn.is_plain = true;
                    for Means { needs, way, site, .. } in &means[turn.means.clone()] {
                        turn.is_plain &= way.may_meet_at_once() && site.is_none();
                        for &need in &subgoals.needs[needs.clone()] {
                            turn.needs |= only(need);
                            pending.push(Visit::Enter(need));
                        }
                    }
                }
                Visit::Leave(subgoal) => {
                    turns.push(Turn { subgoal, ..by_subgoal[subgoal].clone() })
                }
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

/// The set of one action, or of one subgoal.
pub fn only(number: usize) -> u64 {
    1 << (number % 64)
}

/// Sorts all the means by subgoal, and gives each subgoal a turn that knows its own.
fn group_means(problem: &Problem, subgoals: &Subgoals) -> (Vec<Turn>, Vec<Means>) {
    let mut turns = vec![Turn::default(); subgoals.conditions.len()];
    // Counting them first tells where each belongs.
    for action in 0..problem.actions.len() {
        subgoals.ways(action).iter().for_each(|way| turns[way.subgoal].means.end += 1);
    }
    let mut total = 0;
    for Turn { means, .. } in &mut turns {
        (*means, total) = (total..total, total + means.end);
    }
    let (mut means, landings) = (vec![Means::default(); total], landings(problem));
    for (number, action) in problem.actions.iter().enumerate() {
        let effort = effort::of_cost(action.cost) + ONE_STEP;
        let site = action.site.map(|site| (site, shortcut(&landings, site)));
        for &way in subgoals.ways(number) {
            let turn = &mut turns[way.subgoal];
            means[turn.means.end] =
                Means { needs: subgoals.run_of_needs(number), effort, way, site };
            turn.means.end += 1;
            turn.served_by |= only(number);
        }
    }
    (turns, means)
}

/// Where a teleport leaves the traveller.
enum Landing<'p> {
    /// At a site, with these journeys on.
    At(&'p [Cost]),
    /// A computed landing could be anywhere.
    Anywhere,
}

fn landings<'p>(problem: &Problem<'p>) -> Vec<Landing<'p>> {
    let Some((location, table)) = problem.travel else { return Vec::new() };
    let teleports = problem.actions.iter().filter(|action| action.teleports);
    let landing = |change: &Change| match change {
        Change::Assign(place) => table.costs_from(*place).map(Landing::At),
        _ => Some(Landing::Anywhere),
    };
    teleports.filter_map(|action| landing(action.change_to(location)?)).collect()
}

/// The shortest journey to a site from anywhere that a teleport lands.
fn shortcut(landings: &[Landing], site: usize) -> Cost {
    let journeys = landings.iter().map(|landing| match landing {
        Landing::At(costs) => costs[site].min(NEVER - 1),
        Landing::Anywhere => 0,
    });
    journeys.min().unwrap_or(NEVER)
}
