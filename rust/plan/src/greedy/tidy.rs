//! Shortens a finished draft: like work is done together, and needless work is dropped.

use super::draft::{Draft, Entry, Mark};
use crate::meter::Meter;
use crate::problem::Change;

/// Both passes take the square of the length, so longer drafts are left as they are.
const MOST_RUNS: usize = 96;
/// Regrouping gives up when it has made this many runs.
const MOST_REGROUPED: u64 = 256;

pub async fn tidy<'p>(mut draft: Draft<'p>, meter: &Meter) -> Draft<'p> {
    if let Some(regrouped) = regroup(&draft, meter).await.filter(|it| it.cost < draft.cost) {
        draft = regrouped;
    }
    if draft.entries.len() <= MOST_RUNS {
        draft = trim(draft, meter).await;
    }
    draft
}

fn runs_of(draft: &Draft) -> Option<Vec<(usize, u64)>> {
    let run = |entry: &Entry| match *entry {
        Entry::Run { action, times } => Some((action, times)),
        Entry::Again { .. } => None,
    };
    draft.entries.iter().map(run).collect()
}

/// How often each action is done, in order of first use, and in how many runs.
fn totals(draft: &Draft) -> Option<(Vec<(usize, u64)>, u64)> {
    let (mut totals, mut runs) = (Vec::<(usize, u64)>::new(), 0_u64);
    for (at, entry) in draft.entries.iter().enumerate() {
        let (lap, laps) = match *entry {
            Entry::Run { .. } => (&draft.entries[at..=at], 1),
            Entry::Again { length, times } => (&draft.entries[at - length..at], times),
        };
        for entry in lap {
            let Entry::Run { action, times } = *entry else { return None };
            let times = times.saturating_mul(laps);
            match totals.iter().position(|(other, _)| *other == action) {
                Some(known) => totals[known].1 = totals[known].1.saturating_add(times),
                None if totals.len() == MOST_RUNS => return None,
                None => totals.push((action, times)),
            }
            runs = runs.saturating_add(laps);
        }
    }
    Some((totals, runs))
}

/// Does the same actions as often, taking next the nearest that can be finished at one go.
async fn regroup<'p>(draft: &Draft<'p>, meter: &Meter) -> Option<Draft<'p>> {
    let (mut left, runs) = totals(draft).filter(|(totals, _)| totals.len() > 2)?;
    // To fill a lamp twice over fills it once, so that waits until nothing else can be done.
    let location = draft.problem.travel.map(|(var, _)| var);
    let is_set =
        |(var, change): &(_, Change)| matches!(change, Change::Assign(_)) && Some(*var) != location;
    let sets = |&(action, times): &(usize, u64)| {
        times > 1 && draft.problem.actions.get(action).changes.iter().any(is_set)
    };
    let refills: Vec<_> = left.iter().filter(|it| sets(it)).map(|(action, _)| *action).collect();
    let mut new = Draft::new(draft.problem);
    while !new.is_at_goal() && (new.entries.len() as u64) < runs.min(MOST_REGROUPED) {
        let ready = left.iter().enumerate().filter_map(|(at, (action, _))| {
            Some((refills.contains(action), new.way_to(*action)?, at))
        });
        let mut ready: Vec<_> = ready.collect();
        ready.sort_unstable();
        let fits = |&&(is_refill, _, at): &&(bool, _, usize)| {
            let (mark, (action, times)) = (new.mark(), left[at]);
            let fits = !is_refill && new.run(action, times, None) == times;
            new.go_back(mark);
            fits
        };
        let (is_refill, _, next) = *ready.iter().find(fits).or(ready.first())?;
        left[next].1 -= new.run(left[next].0, if is_refill { 1 } else { left[next].1 }, None);
        left.retain(|(_, times)| *times > 0);
        meter.spend(std::mem::take(&mut new.work) + left.len() as u64).await;
    }
    new.is_at_goal().then_some(new)
}

/// Takes from each run, last first, as many repeats as the goal can spare.
async fn trim<'p>(mut draft: Draft<'p>, meter: &Meter) -> Draft<'p> {
    let mut trial = Draft::new(draft.problem);
    for at in (0..draft.entries.len()).rev() {
        let Some(runs) = runs_of(&draft).filter(|runs| at < runs.len()) else { continue };
        let (mut too_few, mut enough) = (None, runs[at].1);
        let mut times = enough - 1;
        loop {
            trial.go_back(Mark::default());
            // Later steps that no longer apply are left out with it.
            for (other, &(action, usual)) in runs.iter().enumerate() {
                trial.run(action, if other == at { times } else { usual }, None);
            }
            meter.spend(std::mem::take(&mut trial.work) + runs.len() as u64).await;
            if trial.is_at_goal() && trial.cost < draft.cost {
                std::mem::swap(&mut draft, &mut trial);
                enough = times;
            } else {
                too_few = Some(times);
            }
            let least = too_few.map_or(0, |too_few| too_few + 1);
            if least >= enough {
                break;
            }
            times = least + (enough - least) / 2;
        }
    }
    draft
}
