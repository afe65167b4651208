//! Whether one timing is truly slower than another.
//!
//! The interval of a speed-up is Welch's, on logarithms. It is widened so that all in a table hold
//! together, and again for contention, for the machine's drift and for the difference between two
//! processes. Without the calibration loop, each side is judged by its undisturbed runs.

use serde::Serialize;

use super::contention::CONTENDED;
use super::statistics::{CONFIDENCE, StandardError, median, undisturbed};

/// Two processes of one program differ by up to this factor however many runs each makes, since
/// their code and data land in other places.
const BETWEEN_PROCESSES: f64 = 1.03;
/// When the machine slows the calibration loop by a factor, it slows a scene by a power of that
/// factor which is within this much of 1.
const DRIFT_ERROR: f64 = 0.15;

/// What is known of how long a frame takes.
#[derive(Clone, Copy, Debug)]
pub struct Timing<'a> {
    pub median_ms: f64,
    /// Each run's median; none in a file from before there were runs.
    pub runs_ms: &'a [f64],
    /// Each run's processor time for a frame; none if that is unknown, or does not compare.
    pub cpu_ms: &'a [f64],
    /// The calibration loop's time beside each run; none if that is unknown, or does not compare.
    pub calibration_ms: &'a [f64],
    /// The share of the time that went to other programs.
    pub contention: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Clock {
    Wall,
    Cpu,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Faster,
    Slower,
    /// The difference is within the noise.
    Noise,
    /// Each side has one run, so the noise is not known.
    Unknown,
}

/// A timing against an earlier one.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Change {
    /// The two times that were compared: the medians of the steadied runs, by `clock`.
    pub compared_ms: [f64; 2],
    /// The calibration loop's time now over its time then, if both are known.
    pub drift: Option<f64>,
    /// The time now over the time then, divided by the drift.
    pub ratio: f64,
    pub interval: Option<[f64; 2]>,
    pub clock: Clock,
    pub verdict: Verdict,
    /// The ratio, less all that contention and drift may have added.
    #[serde(skip)]
    discounted: f64,
}

impl Timing<'_> {
    fn has_cpu(&self) -> bool {
        !self.cpu_ms.is_empty() && !self.runs_ms.is_empty()
    }

    fn is_calibrated(&self) -> bool {
        !self.runs_ms.is_empty() && self.calibration_ms.len() == self.runs_ms.len()
    }

    /// Brings each run to the machine's median speed, or else leaves out the slow ones.
    fn steadied(&self, clock: Clock, is_calibrated: bool) -> Steadied {
        let (all, contention) = match clock {
            Clock::Wall => (self.runs_ms, self.contention),
            Clock::Cpu => (self.cpu_ms, 0.0),
        };
        let calibration_ms = is_calibrated.then(|| median(self.calibration_ms));
        let runs = match calibration_ms {
            Some(usual) => {
                all.iter().zip(self.calibration_ms).map(|(run, own)| run * usual / own).collect()
            }
            None => undisturbed(all),
        };
        // It stays in proportion to `median_ms`, which users edit to set a budget.
        let scale = if runs.is_empty() { 1.0 } else { median(&runs) / median(self.runs_ms) };
        Steadied { runs, median_ms: self.median_ms * scale, calibration_ms, contention }
    }
}

/// A timing by one clock, with as much of the machine's unevenness taken out as can be.
struct Steadied {
    runs: Vec<f64>,
    median_ms: f64,
    calibration_ms: Option<f64>,
    /// What is still in them.
    contention: f64,
}

impl Change {
    /// It is one of `count` comparisons, whose intervals are widened to hold all at once
    /// (Bonferroni), or else a long list would nearly always have a false alarm.
    pub fn between(then: Timing, now: Timing, count: usize) -> Self {
        let is_contended = then.contention.max(now.contention) > CONTENDED;
        let clock =
            if is_contended && then.has_cpu() && now.has_cpu() { Clock::Cpu } else { Clock::Wall };
        let is_calibrated = then.is_calibrated() && now.is_calibrated();
        let [then, now] = [then, now].map(|it| it.steadied(clock, is_calibrated));
        let drift = now.calibration_ms.zip(then.calibration_ms).map(|(now, then)| now / then);
        let ratio = now.median_ms / then.median_ms / drift.unwrap_or(1.0);
        let doubt = drift.map_or(1.0, |drift| drift.max(1.0 / drift).powf(DRIFT_ERROR));
        let confidence = 1.0 - (1.0 - CONFIDENCE) / count.max(1) as f64;
        let interval = StandardError::of_ratio(&then.runs, &now.runs).map(|error| {
            // These slow all runs alike, so their spread does not show them.
            let ([low, high], steady) =
                (error.interval(ratio, confidence), doubt * BETWEEN_PROCESSES);
            [low * (1.0 - now.contention) / steady, high / (1.0 - then.contention) * steady]
        });
        let verdict = match interval {
            Some([low, _]) if low > 1.0 => Verdict::Slower,
            Some([_, high]) if high < 1.0 => Verdict::Faster,
            Some(_) => Verdict::Noise,
            None => Verdict::Unknown,
        };
        // A slow spell now can be outlasted with more runs, but one in the baseline cannot.
        let spell = drift.map_or(1.0, |drift| drift.max(1.0).powf(DRIFT_ERROR));
        let discounted = ratio * (1.0 - now.contention) / spell;
        let compared_ms = [then.median_ms, now.median_ms];
        Self { compared_ms, drift, ratio, interval, clock, verdict, discounted }
    }

    /// Whether it is slower by more than `percent`, and by more than the noise if that is known.
    pub fn fails(&self, percent: f64) -> bool {
        self.discounted > 1.0 + percent / 100.0
            && matches!(self.verdict, Verdict::Slower | Verdict::Unknown)
    }

    /// Whether it seems slower by more than `percent`, and passes only for the noise.
    pub fn is_in_doubt(&self, percent: f64) -> bool {
        self.ratio > 1.0 + percent / 100.0 && !self.fails(percent)
    }
}
