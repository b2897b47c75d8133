//! Shortens a finished draft: like work is done together, and needless work is dropped.

use super::draft::{Draft, Entry, Mark};
use crate::meter::Meter;

/// Both passes take the square of the length, so longer drafts are left as they are.
const MOST_RUNS: usize = 96;

pub async fn tidy<'p>(mut draft: Draft<'p>, meter: &Meter) -> Draft<'p> {
    if let Some(regrouped) = regroup(&draft, meter).await.filter(|it| it.cost < draft.cost) {
        draft = regrouped;
    }
    if runs_of(&draft).is_some_and(|runs| runs.len() <= MOST_RUNS) {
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

/// Does the same actions as often, taking next the nearest that can be finished at one go.
async fn regroup<'p>(draft: &Draft<'p>, meter: &Meter) -> Option<Draft<'p>> {
    let mut left: Vec<(usize, u64)> = Vec::new();
    for (action, times) in runs_of(draft)? {
        match left.iter().position(|(other, _)| *other == action) {
            Some(known) => left[known].1 = left[known].1.saturating_add(times),
            None if left.len() == MOST_RUNS => return None,
            None => left.push((action, times)),
        }
    }
    let mut new = Draft::new(draft.problem);
    while !new.is_at_goal() && new.entries.len() < draft.entries.len() {
        let ready = left.iter().enumerate().filter_map(|(at, run)| Some((new.way_to(run.0)?, at)));
        let mut ready: Vec<_> = ready.collect();
        ready.sort_unstable();
        let fits = |&&(_, at): &&(_, usize)| {
            let (mark, (action, times)) = (new.mark(), left[at]);
            let fits = new.run(action, times, None) == times;
            new.go_back(mark);
            fits
        };
        let (_, next) = *ready.iter().find(fits).or(ready.first())?;
        left[next].1 -= new.run(left[next].0, left[next].1, None);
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
