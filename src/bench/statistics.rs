//! How well a few runs pin down a figure. Noise multiplies a time, so the work is in logarithms.

use std::f64::consts::{FRAC_PI_2, PI};

/// The share of intervals that hold the true figure.
pub const CONFIDENCE: f64 = 0.95;
/// A median of normal samples strays about this much further than their trimmed mean.
const MEDIAN_PENALTY: f64 = 1.15;

/// The middle of at least one value.
pub fn median(values: &[f64]) -> f64 {
    let sorted = sorted(values);
    sorted[(sorted.len() - 1) / 2].midpoint(sorted[sorted.len() / 2])
}

pub fn sorted(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted
}

/// The runs that took at most 15% longer than the quickest, and at least three. A rival for the
/// caches or for the other half of a core slows whole runs by a half, and no clock shows it; but
/// nothing makes a run too quick.
pub fn undisturbed(runs: &[f64]) -> Vec<f64> {
    let mut sorted = sorted(runs);
    sorted.truncate(sorted.partition_point(|&run| run <= 1.15 * sorted[0]).max(3));
    sorted
}

/// How far the logarithm of a figure is likely to be from the truth.
#[derive(Clone, Copy, Debug)]
pub struct StandardError {
    variance: f64,
    /// Degrees of freedom, at least 1.
    freedom: f64,
}

impl StandardError {
    /// That of the median of `runs`, if there are two or more. As in Yuen's test, the highest and
    /// the lowest fifth are winsorized, so that one disturbed run does not hide what the rest show.
    pub fn of_median(runs: &[f64]) -> Option<Self> {
        let (count, cut) = (runs.len(), runs.len() / 5);
        if count < 2 {
            return None;
        }
        let sorted = sorted(runs);
        let logs = sorted.iter().map(|run| run.clamp(sorted[cut], sorted[count - 1 - cut]).ln());
        let mean = logs.clone().sum::<f64>() / count as f64;
        let squares: f64 = logs.map(|log| (log - mean).powi(2)).sum();
        let kept = (count - 2 * cut) as f64;
        let variance = MEDIAN_PENALTY.powi(2) * squares / (kept * (kept - 1.0));
        Some(Self { variance, freedom: kept - 1.0 })
    }

    /// That of the ratio of two medians. A lone run is taken to be as noisy as those on the other
    /// side; of two lone runs nothing is known.
    pub fn of_ratio(a: &[f64], b: &[f64]) -> Option<Self> {
        let with_lone_run = |error: Self, runs: &[f64]| Self {
            variance: error.variance * (1.0 + runs.len() as f64 / MEDIAN_PENALTY.powi(2)),
            ..error
        };
        match (Self::of_median(a), Self::of_median(b)) {
            (Some(a), Some(b)) => {
                // Welch and Satterthwaite's equation; `max` turns 0 over 0 to 1.
                let variance = a.variance + b.variance;
                let shares = a.variance.powi(2) / a.freedom + b.variance.powi(2) / b.freedom;
                Some(Self { variance, freedom: (variance.powi(2) / shares).max(1.0) })
            }
            (Some(error), None) => Some(with_lone_run(error, a)),
            (None, Some(error)) => Some(with_lone_run(error, b)),
            (None, None) => None,
        }
    }

    /// The lowest and the highest that `figure` may truly be.
    pub fn interval(self, figure: f64, confidence: f64) -> [f64; 2] {
        let reach = student_t(confidence, self.freedom.round() as u32) * self.variance.sqrt();
        // Beyond this it says nothing more, and JSON has no infinity.
        let factor = reach.exp().min(1e6);
        [figure / factor, figure * factor]
    }
}

/// The `t` for which Student's distribution has `confidence` between `-t` and `t`.
pub fn student_t(confidence: f64, freedom: u32) -> f64 {
    // More would change it by a thousandth.
    let freedom = freedom.clamp(1, 1000);
    let (mut low, mut high) = (0.0, FRAC_PI_2);
    for _ in 0..50 {
        let angle = f64::midpoint(low, high);
        if share_within(angle, freedom) < confidence { low = angle } else { high = angle }
    }
    f64::from(freedom).sqrt() * low.tan()
}

/// The share of Student's distribution within `√freedom tan(angle)` of 0: a finite series.
fn share_within(angle: f64, freedom: u32) -> f64 {
    let (sin, cos) = angle.sin_cos();
    let is_odd = freedom % 2 == 1;
    let (mut term, mut sum) = (if is_odd { cos } else { 1.0 }, 0.0);
    for power in (freedom % 2..freedom - 1).step_by(2).map(f64::from) {
        sum += term;
        term *= cos * cos * (power + 1.0) / (power + 2.0);
    }
    if is_odd { 2.0 / PI * (angle + sin * sum) } else { sin * sum }
}
