//! Summaries of many numbers.

use serde::Serialize;

/// How a number fell out over many runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Spread {
    /// The mean.
    pub mean: f64,
    /// The sample's standard deviation.
    pub deviation: f64,
    /// The least value.
    pub min: f64,
    /// The value that a tenth of the runs are below.
    pub low: f64,
    /// The value that a tenth are above.
    pub high: f64,
    /// The greatest value.
    pub max: f64,
}

impl Spread {
    pub(super) fn of(values: impl IntoIterator<Item = f64>) -> Option<Self> {
        let mut values: Vec<_> = values.into_iter().collect();
        values.sort_by(f64::total_cmp);
        let (mean, last) = (mean(values.iter().copied())?, values.len() - 1);
        let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
        Some(Self {
            mean,
            deviation: (squares / last.max(1) as f64).sqrt(),
            min: values[0],
            low: values[last / 10],
            high: values[last - last / 10],
            max: values[last],
        })
    }
}

pub(super) fn mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let (sum, count) =
        values.into_iter().fold((0.0, 0.0), |(sum, count), it| (sum + it, count + 1.0));
    ratio(sum, count)
}

pub(super) fn ratio(part: f64, whole: f64) -> Option<f64> {
    (whole > 0.0).then(|| part / whole)
}

/// The Gini coefficient: 0 when all have the same, and near 1 when one has everything.
pub(super) fn gini(mut amounts: Vec<f64>) -> f64 {
    amounts.sort_by(f64::total_cmp);
    let count = amounts.len() as f64;
    let ranked = amounts.iter().enumerate();
    let gaps: f64 = ranked.map(|(rank, amount)| (2.0 * rank as f64 + 1.0 - count) * amount).sum();
    ratio(gaps, count * amounts.iter().sum::<f64>()).unwrap_or(0.0)
}
