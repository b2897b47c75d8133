//! A lower bound on the way to the goal: h-max, counting how often a numeric change must repeat,
//! and adding up needs that have no action in common.
//!
//! Effort and journeys are bounded separately and then added, since no cost belongs to both.

use super::agenda::{Actions, Agenda, Means, NEVER, SubgoalSet, Turn, only};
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
    /// How many passes the last estimate took, or zero if none is remembered.
    passes: Work,
}

impl Guide for Estimator {
    fn estimate(&mut self, problem: &Problem, state: &[Value]) -> Option<Length> {
        let forgotten = self.forget_what_may_differ(state);
        let situation = Situation {
            agenda: &self.agenda,
            subgoals: &self.subgoals,
            state,
            journeys: problem.journeys(state),
        };
        let mut changed = situation.lower_bounds(&mut self.bounds, forgotten, forgotten);
        self.passes = 1;
        while changed != 0 {
            changed = situation.lower_bounds(&mut self.bounds, 0, changed);
            self.passes += 1;
        }
        let (Share { effort, .. }, journey) = all_of(self.subgoals.of_goal(), &self.bounds)?;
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

    /// Makes the next estimate start from nothing.
    pub fn forget_all(&mut self) {
        self.passes = 0;
    }

    /// States in a row are much alike, so most bounds from the last one stand. Resets the others,
    /// and says which they are.
    fn forget_what_may_differ(&mut self, state: &[Value]) -> SubgoalSet {
        let mut forgotten = if self.passes == 0 { SubgoalSet::MAX } else { 0 };
        for &Turn { subgoal, is_plain, .. } in &self.agenda.turns {
            let bound = &mut self.bounds[subgoal];
            let is_met = self.subgoals.conditions[subgoal].holds(state);
            if is_met != bound.is_met() || !is_met && !is_plain {
                bound.whole = if is_met { Share::NOTHING } else { Bound::UNMET.whole };
                forgotten |= only(subgoal);
            }
        }
        forgotten
    }
}

/// What stays the same while one state is estimated.
struct Situation<'a> {
    agenda: &'a Agenda,
    subgoals: &'a Subgoals,
    state: &'a [Value],
    journeys: Option<&'a [Cost]>,
}

impl Situation<'_> {
    /// Gives a turn to each subgoal that is forgotten, or needs one that has changed. Says which
    /// changed after they were needed, which happens only in a ring, and takes another pass.
    #[inline(always)]
    fn lower_bounds(
        &self,
        bounds: &mut [Bound],
        forgotten: SubgoalSet,
        mut changed: SubgoalSet,
    ) -> SubgoalSet {
        let mut changed_late = 0;
        for turn in &self.agenda.turns {
            let stands = turn.needs & changed == 0 && only(turn.subgoal) & forgotten == 0;
            if stands || bounds[turn.subgoal].is_met() {
                continue;
            }
            let mut bound = Bound::UNMET;
            for means in self.agenda.means(turn) {
                if let Some(other) = self.bound_by(means, turn.served_by, bounds) {
                    bound = bound.either(other);
                }
            }
            let known = &mut bounds[turn.subgoal];
            if turn.closes_ring {
                // A share that involves more actions adds up less well, so this could swing forever.
                bound.whole = bound.whole.either(known.whole);
            }
            if bound != *known {
                *known = bound;
                changed |= only(turn.subgoal);
                changed_late |= if turn.closes_ring { only(turn.subgoal) } else { 0 };
            }
        }
        changed_late
    }

    /// The bound on plans that make their first progress by this means, if any can.
    #[inline(always)]
    fn bound_by(&self, means: &Means, served_by: Actions, bounds: &[Bound]) -> Option<Bound> {
        let (before, mut journey) = all_of(&self.subgoals.needs[means.needs.clone()], bounds)?;
        if let Some((site, shortcut)) = means.site {
            let direct = self.journeys.map_or(NEVER, |costs| costs[site].min(NEVER - 1));
            journey = Some(journey.max(direct.min(shortcut))).filter(|&it| it != NEVER)?;
        }
        let mut own = Share { effort: means.effort, actions: served_by };
        if !means.way.may_meet_at_once() {
            own.effort += effort::of_cost(self.subgoals.effort_after(&means.way, self.state)?);
        }
        let whole = before.plus(own);
        Some(Bound {
            whole: Share { effort: whole.effort.min(effort::MOST), ..whole },
            own,
            journey,
        })
    }
}

/// The least effort and the least journey that meet some subgoals, if all can be met.
#[inline(always)]
fn all_of(subgoals: &[usize], bounds: &[Bound]) -> Option<(Share, Cost)> {
    let mut unmet = subgoals.iter().map(|&subgoal| &bounds[subgoal]).filter(|it| !it.is_met());
    let Some(first) = unmet.next() else { return Some((Share::NOTHING, 0)) };
    let (mut dearest, mut sum, mut farthest) = (first.whole, first.whole, first.journey);
    if dearest.effort == NEVER {
        return None;
    }
    for Bound { whole, own, journey } in unmet {
        if whole.effort == NEVER {
            return None;
        }
        dearest.actions |= whole.actions;
        farthest = farthest.max(*journey);
        if sum.actions & whole.actions == 0 {
            sum = sum.plus(*whole);
        } else if sum.actions & own.actions == 0 {
            sum = sum.plus(*own);
        }
        dearest.effort = dearest.effort.max(whole.effort).max(sum.effort);
    }
    Some((dearest, farthest))
}
