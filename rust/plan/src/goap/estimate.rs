//! A lower bound on the way to the goal: h-max, counting how often a numeric change must repeat,
//! and adding up needs that have no action in common.
//!
//! Effort and journeys are bounded separately and then added, since no cost belongs to both.

use super::agenda::{Actions, Agenda, Means, NEVER, Turn};
use super::astar::{Guide, Length};
use super::effort::{self, Effort};
use super::subgoal::Subgoals;
use crate::meter::Work;
use crate::problem::Problem;
use crate::{Cost, Value};

/// The least effort that a plan spends on the actions in a set.
#[derive(Clone, Copy, PartialEq)]
struct Share {
    effort: Effort,
    actions: Actions,
}

impl Share {
    const NOTHING: Self = Self { effort: 0, actions: 0 };

    fn either(self, other: Self) -> Self {
        Self { effort: self.effort.min(other.effort), actions: self.actions | other.actions }
    }

    /// It holds only where no step of a plan counts toward both.
    fn plus(self, other: Self) -> Self {
        Self { effort: self.effort + other.effort, actions: self.actions | other.actions }
    }
}

/// Lower bounds on meeting a subgoal.
#[derive(Clone, Copy, PartialEq)]
struct Bound {
    whole: Share,
    /// The part that goes on actions which serve the subgoal directly.
    own: Share,
    journey: Cost,
}

impl Bound {
    const UNMET: Self = {
        let never = Share { effort: NEVER, actions: 0 };
        Self { whole: never, own: never, journey: NEVER }
    };

    fn is_met(&self) -> bool {
        self.whole.effort == 0
    }

    fn either(self, other: Self) -> Self {
        Self {
            whole: self.whole.either(other.whole),
            own: self.own.either(other.own),
            journey: self.journey.min(other.journey),
        }
    }
}

/// Estimates any number of states without allocating.
pub struct Estimator {
    subgoals: Subgoals,
    agenda: Agenda,
    bounds: Vec<Bound>,
    /// How many passes the last estimate took.
    passes: Work,
}

impl Guide for Estimator {
    fn estimate(&mut self, problem: &Problem, state: &[Value]) -> Option<Length> {
        for &Turn { subgoal, .. } in &self.agenda.turns {
            let is_met = self.subgoals.conditions[subgoal].holds(state);
            self.bounds[subgoal].whole =
                Share { effort: if is_met { 0 } else { NEVER }, actions: 0 };
        }
        let journeys = problem.journeys(state);
        self.passes = 1;
        while !self.lower_bounds(state, journeys) {
            self.passes += 1;
        }
        let (Share { effort, .. }, journey) = self.all_of(self.subgoals.of_goal())?;
        Some(effort::with_journey(effort, journey))
    }

    fn work(&self) -> Work {
        self.passes * self.agenda.size() as Work / 3
    }
}

impl Estimator {
    pub fn new(problem: &Problem, subgoals: Subgoals) -> Self {
        let bounds = vec![Bound::UNMET; subgoals.conditions.len()];
        Self { agenda: Agenda::new(problem, &subgoals), subgoals, bounds, passes: 0 }
    }

    pub fn size(&self) -> usize {
        self.agenda.size()
    }

    pub fn subgoals(&self) -> &Subgoals {
        &self.subgoals
    }

    /// Gives every subgoal a turn, and says whether they have settled. Only a ring takes more.
    fn lower_bounds(&mut self, state: &[Value], journeys: Option<&[Cost]>) -> bool {
        let mut are_settled = true;
        for turn in &self.agenda.turns {
            if self.bounds[turn.subgoal].is_met() {
                continue;
            }
            let mut bound = Bound::UNMET;
            for means in self.agenda.means(turn) {
                if let Some(other) = self.bound_by(means, turn.served_by, state, journeys) {
                    bound = bound.either(other);
                }
            }
            let known = &mut self.bounds[turn.subgoal];
            if turn.closes_ring {
                // A share that involves more actions adds up less well, so this could swing forever.
                bound.whole = bound.whole.either(known.whole);
                are_settled &= bound == *known;
            }
            *known = bound;
        }
        are_settled
    }

    /// The bound on plans that make their first progress by this means, if any can.
    fn bound_by(
        &self,
        means: &Means,
        served_by: Actions,
        state: &[Value],
        journeys: Option<&[Cost]>,
    ) -> Option<Bound> {
        let (before, mut journey) = self.all_of(&means.needs)?;
        if let Some((site, shortcut)) = means.site {
            let direct = journeys.map_or(NEVER, |costs| costs[site].min(NEVER - 1));
            journey = Some(journey.max(direct.min(shortcut))).filter(|&it| it != NEVER)?;
        }
        let mut own = Share { effort: means.effort, actions: served_by };
        if !means.way.may_meet_at_once() {
            own.effort += effort::of_cost(self.subgoals.effort_after(&means.way, state)?);
        }
        let whole = before.plus(own);
        Some(Bound {
            whole: Share { effort: whole.effort.min(effort::MOST), ..whole },
            own,
            journey,
        })
    }

    /// The least effort and the least journey that meet some subgoals, if all can be met.
    fn all_of(&self, subgoals: &[usize]) -> Option<(Share, Cost)> {
        let (mut dearest, mut sum, mut farthest) = (Share::NOTHING, Share::NOTHING, 0);
        for &subgoal in subgoals {
            let bound @ Bound { whole, own, journey } = &self.bounds[subgoal];
            if bound.is_met() {
                continue;
            } else if whole.effort == NEVER {
                return None;
            }
            dearest.effort = dearest.effort.max(whole.effort);
            dearest.actions |= whole.actions;
            farthest = farthest.max(*journey);
            if sum.actions & whole.actions == 0 {
                sum = sum.plus(*whole);
            } else if sum.actions & own.actions == 0 {
                sum = sum.plus(*own);
            }
        }
        Some((Share { effort: dearest.effort.max(sum.effort), ..dearest }, farthest))
    }
}
