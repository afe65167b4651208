//! Whether one timing is truly slower than another.

use serde::Serialize;

use super::contention::CONTENDED;
use super::statistics::{CONFIDENCE, StandardError, median, undisturbed};

/// What is known of how long a frame takes.
#[derive(Clone, Copy, Debug)]
pub struct Timing<'a> {
    pub median_ms: f64,
    /// Each run's median; none in a file from before there were runs.
    pub runs_ms: &'a [f64],
    /// Each run's processor time for a frame; none if that is unknown, or does not compare.
    pub cpu_ms: &'a [f64],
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
    /// The time now over the time then.
    pub ratio: f64,
    pub interval: Option<[f64; 2]>,
    pub clock: Clock,
    pub verdict: Verdict,
    /// The ratio, less all that contention may have added.
    #[serde(skip)]
    discounted: f64,
}

impl Timing<'_> {
    fn has_cpu(&self) -> bool {
        !self.cpu_ms.is_empty() && !self.runs_ms.is_empty()
    }

    /// The undisturbed runs by `clock`, their median, and the contention that is still in them.
    fn by(&self, clock: Clock) -> (Vec<f64>, f64, f64) {
        let (runs, contention) = match clock {
            Clock::Wall => (undisturbed(self.runs_ms), self.contention),
            Clock::Cpu => (undisturbed(self.cpu_ms), 0.0),
        };
        // It stays in proportion to `median_ms`, which users edit to set a budget.
        let scale = if runs.is_empty() { 1.0 } else { median(&runs) / median(self.runs_ms) };
        (runs, self.median_ms * scale, contention)
    }
}

impl Change {
    /// It is one of `count` comparisons, whose intervals are widened to hold all at once
    /// (Bonferroni), or else a long list would nearly always have a false alarm.
    pub fn between(then: Timing, now: Timing, count: usize) -> Self {
        let is_contended = then.contention.max(now.contention) > CONTENDED;
        let clock =
            if is_contended && then.has_cpu() && now.has_cpu() { Clock::Cpu } else { Clock::Wall };
        let ((then_runs, then_ms, then_lost), (now_runs, now_ms, now_lost)) =
            (then.by(clock), now.by(clock));
        let ratio = now_ms / then_ms;
        let confidence = 1.0 - (1.0 - CONFIDENCE) / count.max(1) as f64;
        let interval = StandardError::of_ratio(&then_runs, &now_runs).map(|error| {
            // Steady contention slows all runs alike, so their spread does not show it.
            let [low, high] = error.interval(ratio, confidence);
            [low * (1.0 - now_lost), high / (1.0 - then_lost)]
        });
        let verdict = match interval {
            Some([low, _]) if low > 1.0 => Verdict::Slower,
            Some([_, high]) if high < 1.0 => Verdict::Faster,
            Some(_) => Verdict::Noise,
            None => Verdict::Unknown,
        };
        Self { ratio, interval, clock, verdict, discounted: ratio * (1.0 - now_lost) }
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
