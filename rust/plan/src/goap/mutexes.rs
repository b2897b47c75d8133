//! Pairs of subgoals that never hold together, such as being in two places (h², Haslum and
//! Geffner, 2000). Taken one at a time, each looks reachable.

use super::subgoal::Subgoals;
use crate::bits::Bits;
use crate::meter::{Meter, Work};
use crate::problem::{Change, Problem};

/// Beyond this, the table of pairs costs more than it is likely to save.
const MOST_SUBGOALS: usize = 512;

/// Whether two things that the goal asks for exclude each other, or one is out of reach because
/// every action that leads to it needs such a pair.
pub async fn rule_out_goal(problem: &Problem<'_>, subgoals: &Subgoals, meter: &Meter) -> bool {
    if subgoals.conditions.len() > MOST_SUBGOALS {
        return false;
    }
    let mut pairs = Pairs::at_start(problem, subgoals);
    let mut grew = true;
    while std::mem::take(&mut grew) && !pairs.allow(subgoals.of_goal()) {
        for action in 0..problem.actions.len() {
            grew |= pairs.apply(problem, subgoals, action);
            meter.spend(4 + subgoals.conditions.len() as Work / 4).await;
        }
    }
    !pairs.allow(subgoals.of_goal())
}

struct Pairs {
    /// For each subgoal, those that may hold with it. One that may hold at all is among its own.
    beside: Vec<Bits>,
    reached: Bits,
    /// Room for what may hold after an action.
    after: Bits,
}

impl Pairs {
    fn at_start(problem: &Problem, subgoals: &Subgoals) -> Self {
        let (start, count) = (problem.start(), subgoals.conditions.len());
        let mut reached = Bits::empty(count);
        (0..count)
            .filter(|&subgoal| subgoals.conditions[subgoal].holds(&start))
            .for_each(|subgoal| reached.insert(subgoal));
        let row =
            |subgoal| if reached.contains(subgoal) { reached.clone() } else { Bits::empty(count) };
        Self { beside: (0..count).map(row).collect(), reached, after: Bits::empty(count) }
    }

    fn allow(&self, together: &[usize]) -> bool {
        together.iter().all(|&one| together.iter().all(|&other| self.beside[one].contains(other)))
    }

    /// Adds the pairs that may hold after an action, and says whether any was new.
    fn apply(&mut self, problem: &Problem, subgoals: &Subgoals, action: usize) -> bool {
        let needs = subgoals.of_action(action);
        if !self.allow(needs) {
            return false;
        }
        let after = &mut self.after;
        after.copy_from(&self.reached);
        needs.iter().for_each(|&need| after.keep_only(&self.beside[need]));
        let served = || subgoals.ways(action).iter().map(|way| way.subgoal);
        served().for_each(|subgoal| after.insert(subgoal));
        for (var, change) in problem.actions.get(action).changes {
            let Change::Assign(value) = *change else { continue };
            let is_broken = |subgoal: &&usize| !subgoals.conditions[**subgoal].accepts(value);
            subgoals
                .reading(*var)
                .iter()
                .filter(is_broken)
                .for_each(|&broken| after.remove(broken));
        }
        let mut grew = false;
        for met in served().filter(|&subgoal| after.contains(subgoal)) {
            self.reached.insert(met);
            for other in after.iter() {
                if !self.beside[met].contains(other) {
                    self.beside[met].insert(other);
                    self.beside[other].insert(met);
                    grew = true;
                }
            }
        }
        grew
    }
}
