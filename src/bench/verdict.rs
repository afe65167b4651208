//! Whether one timing is truly slower than another.

use serde::Serialize;

use super::contention::CONTENDED;
use super::statistics::{CONFIDENCE, StandardError, median};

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
    /// The same by processor time, in which waiting for a core does not count. It stays in
    /// proportion to `median_ms`, which users edit to set a budget.
    fn by_cpu(self) -> Option<Self> {
        (!self.cpu_ms.is_empty() && !self.runs_ms.is_empty()).then(|| Self {
            median_ms: self.median_ms * median(self.cpu_ms) / median(self.runs_ms),
            runs_ms: self.cpu_ms,
            contention: 0.0,
            ..self
        })
    }
}

impl Change {
    /// It is one of `count` comparisons, whose intervals are widened to hold all at once
    /// (Bonferroni), or else a long list would nearly always have a false alarm.
    pub fn between(then: Timing, now: Timing, count: usize) -> Self {
        let is_contended = then.contention.max(now.contention) > CONTENDED;
        let (clock, (then, now)) = match then.by_cpu().zip(now.by_cpu()) {
            Some(both) if is_contended => (Clock::Cpu, both),
            _ => (Clock::Wall, (then, now)),
        };
        let ratio = now.median_ms / then.median_ms;
        let confidence = 1.0 - (1.0 - CONFIDENCE) / count.max(1) as f64;
        let interval = StandardError::of_ratio(then.runs_ms, now.runs_ms).map(|error| {
            // Steady contention slows all runs alike, so their spread does not show it.
            let [low, high] = error.interval(ratio, confidence);
            [low * (1.0 - now.contention), high / (1.0 - then.contention)]
        });
        let verdict = match interval {
            Some([low, _]) if low > 1.0 => Verdict::Slower,
            Some([_, high]) if high < 1.0 => Verdict::Faster,
            Some(_) => Verdict::Noise,
            None => Verdict::Unknown,
        };
        Self { ratio, interval, clock, verdict, discounted: ratio * (1.0 - now.contention) }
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
