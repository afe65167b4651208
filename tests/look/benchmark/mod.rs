//! The benchmark's score, gate and reports. No test here depends on how quick the machine is.

mod commands;
mod contention;
mod gate;
mod readable;
mod statistics;

use carom::internals::bench::{Measurement, Report, Series, median};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

/// A result whose runs had these medians.
fn result(scene: &str, runs_ms: &[f64]) -> Measurement {
    let median_ms = median(runs_ms);
    Measurement {
        scene: scene.into(),
        width: 1920,
        height: 1080,
        threads: 2,
        simd: "avx2".into(),
        filter: "trilinear".into(),
        frames: 3,
        median_ms,
        fps: 1000.0 / median_ms,
        checksum: "0123456789abcdef".into(),
        runs: runs_ms.len(),
        runs_ms: runs_ms.into(),
        series: Series(runs_ms.iter().flat_map(|&time| [time; 3]).collect()),
        ..Measurement::default()
    }
}

fn report(results: impl IntoIterator<Item = Measurement>) -> Report {
    let results = results.into_iter().collect();
    Report { version: 1, cpu: "Z80".into(), results, ..Report::default() }
}

struct Noise(Pcg64);

impl Noise {
    fn new(seed: u128) -> Self {
        Self(Pcg64::new(seed, 1))
    }

    /// Above 0 and below 1.
    fn uniform(&mut self) -> f64 {
        (f64::from(self.0.next_u32()) + 0.5) / 2.0_f64.powi(32)
    }

    /// A factor near 1, whose logarithm is normal with this deviation.
    fn factor(&mut self, deviation: f64) -> f64 {
        let (radius, angle) = (-2.0 * self.uniform().ln(), std::f64::consts::TAU * self.uniform());
        (deviation * radius.sqrt() * angle.cos()).exp()
    }

    /// The runs of one process on a shared machine. The process is 1.5% off as a whole, each run
    /// is 3% off, and one run in ten is disturbed by 10% to 50%.
    fn runs(&mut self, true_ms: f64, count: usize) -> Vec<f64> {
        let process = true_ms * self.factor(0.015);
        let run = |_| {
            let disturbance = if self.uniform() < 0.1 { 1.1 + 0.4 * self.uniform() } else { 1.0 };
            process * self.factor(0.03) * disturbance
        };
        (0..count).map(run).collect()
    }
}
