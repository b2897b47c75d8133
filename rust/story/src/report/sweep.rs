//! Many runs of one storyworld, summed up and held to its healthy ranges.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::gauges::real;
use super::statistics::{Spread, ratio};
use super::{Comparison, Run, Setback};
use crate::rules::{Gauge, Measure, ONE, Rules};

/// A story that can end is charted at this many points from its start to its end.
const POINTS: usize = 21;

/// The health of a storyworld.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// Its name.
    pub storyworld: String,
    /// How many seeds were run.
    pub runs: usize,
    /// Whether every measure is within its range.
    pub healthy: bool,
    /// The storyworld's own measures.
    pub measures: Vec<Verdict>,
    /// The figures that every storyworld has. One that no run had is left out.
    pub figures: BTreeMap<String, Spread>,
    /// How many different stories the runs told.
    pub distinct_stories: usize,
    /// The actions that need no player, and that none of the cast did in any run.
    pub unused_actions: Vec<String>,
    /// Whether curves go by days. Otherwise they go from each story's start to its end.
    pub by_day: bool,
    /// Figures over time.
    pub curves: BTreeMap<String, Curve>,
    /// Counts over all the runs, such as of each ending.
    pub tallies: BTreeMap<String, BTreeMap<String, f64>>,
    /// The stalls and failures of all the runs, by goal and cause, the commonest first.
    pub setbacks: Vec<Setback>,
    /// One telling of each arc, with its seed and day.
    pub examples: BTreeMap<String, String>,
    /// What another setting changes.
    pub comparison: Option<Comparison>,
}

/// How one measure came out.
#[derive(Clone, Debug, Serialize)]
pub struct Verdict {
    /// Its name.
    pub name: String,
    /// What it is, in words.
    pub label: String,
    /// Its least healthy value.
    pub min: Option<f64>,
    /// Its greatest.
    pub max: Option<f64>,
    /// The share of runs that must be in range.
    pub required_share: f64,
    /// The share that were.
    pub share: f64,
    /// Whether that is enough.
    pub healthy: bool,
    /// Its values, unless no run had one.
    pub values: Option<Spread>,
    /// The first few seeds that were out of range.
    pub seeds_out_of_range: Vec<u64>,
}

/// A figure at each point in time.
pub type Curve = Vec<Spread>;

impl Report {
    /// Sums up some runs under one set of rules.
    pub fn of(rules: &Rules, runs: &[Run]) -> Self {
        // An action has been done if a refinement of it has.
        let done: BTreeSet<_> =
            runs.iter().flat_map(|run| run.bound_actions.keys()).map(|(_, it)| it).collect();
        let done = done.into_iter().filter_map(|name| rules.actions.find(name));
        let done: BTreeSet<_> =
            done.flat_map(|id| rules.bases(id)).map(|id| rules.actions.name(id)).collect();
        let possible: BTreeSet<_> =
            runs.iter().flat_map(|run| &run.repertoire).map(String::as_str).collect();
        let names: BTreeSet<_> = runs.iter().flat_map(|run| run.figures.keys()).collect();
        let figure = |name: &String| {
            Spread::of(runs.iter().filter_map(|run| run.figures.get(name).copied()))
        };
        let mut report = Self {
            storyworld: rules.name.clone(),
            runs: runs.len(),
            healthy: true,
            measures: Vec::new(),
            figures: names.into_iter().filter_map(|it| Some((it.clone(), figure(it)?))).collect(),
            distinct_stories: runs.iter().map(|run| run.fingerprint).collect::<BTreeSet<_>>().len(),
            unused_actions: possible.difference(&done).map(|name| name.to_string()).collect(),
            by_day: rules.endings.count() == 0,
            curves: curves(runs, rules.endings.count() == 0),
            tallies: BTreeMap::new(),
            setbacks: Setback::totals(runs),
            examples: BTreeMap::new(),
            comparison: None,
        };
        for run in runs {
            for (group, name, count) in run
                .tallies
                .iter()
                .flat_map(|(group, it)| it.iter().map(move |(name, count)| (group, name, count)))
            {
                *report
                    .tallies
                    .entry(group.clone())
                    .or_default()
                    .entry(name.clone())
                    .or_default() += count;
            }
            for (arc, told) in &run.stories {
                report
                    .examples
                    .entry(arc.clone())
                    .or_insert_with(|| format!("Seed {}, {told}", run.seed));
            }
        }
        for (index, (id, measure)) in rules.measures.iter().enumerate() {
            let values: Vec<_> = match measure.gauge {
                Gauge::Figure("distinct_stories") => {
                    vec![(None, Some(report.distinct_stories as f64))]
                }
                Gauge::Figure("unused_actions") => {
                    vec![(None, Some(report.unused_actions.len() as f64))]
                }
                _ => runs.iter().map(|run| (Some(run.seed), run.measures[index])).collect(),
            };
            report.measures.push(Verdict::of(rules.measures.name(id), measure, &values));
        }
        report.healthy = report.measures.iter().all(|verdict| verdict.healthy);
        report
    }
}

impl Verdict {
    /// A run that has no value, as for a mean over nobody, is out of any range.
    fn of(name: &str, measure: &Measure, values: &[(Option<u64>, Option<f64>)]) -> Self {
        let [min, max] = measure.range.map(|limit| limit.map(real));
        let is_out = |value: Option<f64>| {
            min.is_some_and(|min| value.is_none_or(|it| it < min))
                || max.is_some_and(|max| value.is_none_or(|it| it > max))
        };
        let out: Vec<_> = values.iter().filter(|(_, value)| is_out(*value)).collect();
        let within = values.len() - out.len();
        Self {
            name: name.to_owned(),
            label: measure.label.clone(),
            min,
            max,
            required_share: real(measure.share),
            share: ratio(within as f64, values.len() as f64).unwrap_or(0.0),
            healthy: within as i64 * ONE >= measure.share * values.len() as i64,
            values: Spread::of(values.iter().filter_map(|(_, value)| *value)),
            seeds_out_of_range: out.iter().filter_map(|(seed, _)| *seed).take(5).collect(),
        }
    }
}

fn curves(runs: &[Run], by_day: bool) -> BTreeMap<String, Curve> {
    let mut gathered = BTreeMap::<String, Vec<Vec<f64>>>::new();
    for run in runs {
        let at_points = |samples: &Vec<f64>| match by_day {
            true => samples.clone(),
            false => {
                (0..POINTS).map(|it| samples[it * (samples.len() - 1) / (POINTS - 1)]).collect()
            }
        };
        // By day, a running total becomes each day's part of it.
        let shape = |(name, samples): (&String, &Vec<f64>)| match name.strip_prefix("total.") {
            Some(name) if by_day => {
                (name.to_owned(), samples.windows(2).map(|it| it[1] - it[0]).collect())
            }
            total => (total.unwrap_or(name).to_owned(), at_points(samples)),
        };
        let mut series: BTreeMap<String, Vec<f64>> = run.series.iter().map(shape).collect();
        let [lived, busy] = ["lived", "busy"].map(|name| series.remove(name).unwrap_or_default());
        let idle = lived
            .iter()
            .zip(busy)
            .map(|(&lived, busy)| ratio((lived - busy).max(0.0), lived).unwrap_or(0.0));
        series.insert("idle_share".into(), idle.collect());
        series
            .into_iter()
            .for_each(|(name, points)| gathered.entry(name).or_default().push(points));
    }
    let across = |all: &[Vec<f64>]| {
        (0..)
            .map_while(|point| Spread::of(all.iter().filter_map(|it| it.get(point).copied())))
            .collect()
    };
    gathered.iter().map(|(name, all)| (name.clone(), across(all))).collect()
}
