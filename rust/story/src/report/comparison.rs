//! What a setting changes, beside what the seed alone changes.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Run;
use super::statistics::{Spread, mean, ratio};
use crate::rules::Rules;
use crate::source::folded;
use crate::world::Stream;

/// How often the two settings are swapped at random, to see how far apart chance alone puts them.
const SHUFFLES: usize = 999;

/// Two settings, run over the same seeds.
#[derive(Clone, Debug, Serialize)]
pub struct Comparison {
    /// The second setting, in words.
    pub against: String,
    /// Each figure and measure under both.
    pub differences: Vec<Difference>,
    /// How far apart the stories are, in who does what.
    pub whole_cast: Divergence,
    /// The same, without the characters whom the setting changes.
    pub everyone_else: Divergence,
}

/// One figure under two settings.
#[derive(Clone, Debug, Serialize)]
pub struct Difference {
    /// Its name.
    pub name: String,
    /// Its mean under the first.
    pub before: f64,
    /// Its mean under the second.
    pub after: f64,
    /// Its standard deviation from seed to seed, under the first.
    pub seed_deviation: f64,
    /// How often chance alone gives a difference as large.
    pub p: f64,
}

/// Distances between counts of who did what, from 0 for the same to 1 for nothing in common.
#[derive(Clone, Debug, Serialize)]
pub struct Divergence {
    /// The mean distance between the two settings, on one seed.
    pub by_setting: f64,
    /// The mean distance between two seeds, under the first setting.
    pub by_seed: f64,
    /// How often chance alone puts the two settings' totals as far apart.
    pub p: f64,
}

impl Comparison {
    /// `changed` holds the ids of the characters whom the second setting changes.
    pub fn of(
        rules: &Rules,
        [before, after]: [&[Run]; 2],
        against: &str,
        changed: &[&str],
    ) -> Self {
        let mut paired = BTreeMap::<&str, Vec<[f64; 2]>>::new();
        for (a, b) in before.iter().zip(after) {
            let figures = a
                .figures
                .iter()
                .map(|(name, it)| (name.as_str(), Some(*it), b.figures.get(name).copied()));
            let measures = rules.measures.names().zip(a.measures.iter().zip(&b.measures));
            let measures = measures
                .map(|(name, (a, b))| (name, *a, *b))
                .filter(|(name, ..)| !a.figures.contains_key(*name));
            for (name, a, b) in figures.chain(measures) {
                paired.entry(name).or_default().extend(a.zip(b).map(<[f64; 2]>::from));
            }
        }
        Self {
            against: against.to_owned(),
            differences: paired
                .iter()
                .filter_map(|(name, pairs)| Difference::of(name, pairs))
                .collect(),
            whole_cast: Divergence::of([before, after], &[]),
            everyone_else: Divergence::of([before, after], changed),
        }
    }
}

impl Difference {
    fn of(name: &str, pairs: &[[f64; 2]]) -> Option<Self> {
        let before = Spread::of(pairs.iter().map(|[a, _]| *a))?;
        let gaps: Vec<_> = pairs.iter().map(|[a, b]| vec![b - a]).collect();
        Some(Self {
            name: name.to_owned(),
            before: before.mean,
            after: mean(pairs.iter().map(|[_, b]| *b))?,
            seed_deviation: before.deviation,
            p: chance_of(&gaps),
        })
    }
}

impl Divergence {
    fn of([before, after]: [&[Run]; 2], left_out: &[&str]) -> Self {
        let mut bound_actions: Vec<_> =
            before.iter().chain(after).flat_map(|run| run.bound_actions.keys()).collect();
        bound_actions.retain(|(who, action)| {
            action != "go" && !left_out.iter().any(|id| folded(id) == folded(who))
        });
        bound_actions.sort();
        bound_actions.dedup();
        let counts = |run: &Run| {
            bound_actions
                .iter()
                .map(|it| run.bound_actions.get(*it).copied().unwrap_or(0.0))
                .collect::<Vec<_>>()
        };
        let [before, after] =
            [before, after].map(|runs| runs.iter().map(counts).collect::<Vec<_>>());
        let gap = |(a, b): (&Vec<f64>, &Vec<f64>)| {
            a.iter().zip(b).map(|(a, b)| b - a).collect::<Vec<_>>()
        };
        Self {
            by_setting: mean(before.iter().zip(&after).map(|(a, b)| distance(a, b))).unwrap_or(0.0),
            by_seed: mean(before.windows(2).map(|two| distance(&two[0], &two[1]))).unwrap_or(0.0),
            p: chance_of(&before.iter().zip(&after).map(gap).collect::<Vec<_>>()),
        }
    }
}

/// The Bray-Curtis dissimilarity.
fn distance(one: &[f64], other: &[f64]) -> f64 {
    let apart = one.iter().zip(other).map(|(a, b)| (a - b).abs()).sum();
    ratio(apart, one.iter().chain(other).sum()).unwrap_or(0.0)
}

/// A paired permutation test, on each seed's differences between the settings.
fn chance_of(gaps: &[Vec<f64>]) -> f64 {
    let size = |sign: &mut dyn FnMut() -> f64| {
        let mut totals = vec![0.0; gaps.first().map_or(0, Vec::len)];
        for gap in gaps {
            let sign = sign();
            totals.iter_mut().zip(gap).for_each(|(total, part)| *total += sign * part);
        }
        totals.iter().map(|total| total.abs()).sum::<f64>()
    };
    let (found, mut stream) = (size(&mut || 1.0), Stream::new(0, "shuffle"));
    let mut toss = || (2 * stream.between(0, 1) - 1) as f64;
    let as_large = (0..SHUFFLES).filter(|_| size(&mut toss) >= found * (1.0 - 1e-9)).count();
    (as_large + 1) as f64 / (SHUFFLES + 1) as f64
}
