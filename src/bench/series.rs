//! The times of a row of frames.

use std::time::Duration;

use super::statistics::{median, sorted};

/// Milliseconds, one for each frame in order. Its figures need at least one.
#[derive(Clone, Debug, Default)]
pub struct Series(pub Vec<f64>);

impl Series {
    pub fn new(times: impl IntoIterator<Item = Duration>) -> Self {
        Self(times.into_iter().map(|time| time.as_secs_f64() * 1000.0).collect())
    }

    pub fn median(&self) -> f64 {
        median(&self.0)
    }

    /// The least time that this many frames in a hundred stayed within.
    pub fn percentile(&self, percent: usize) -> f64 {
        sorted(&self.0)[(self.0.len() * percent).div_ceil(100) - 1]
    }

    /// Frames over their total time, which is not the mean of each frame's rate.
    pub fn fps(&self) -> f64 {
        self.0.len() as f64 * 1000.0 / self.0.iter().sum::<f64>()
    }

    /// Whether more than one frame in ten differs by over a fifth from the one before. Neighbouring
    /// frames show nearly the same picture, so something else must have been running.
    pub fn is_noisy(&self) -> bool {
        let jumps =
            self.0.windows(2).filter(|pair| pair[0].max(pair[1]) > 1.2 * pair[0].min(pair[1]));
        jumps.count() * 10 > self.0.len()
    }

    /// The same for several runs of `frames` each. They draw the same pictures, so each frame is
    /// held against its median over the runs, and a camera that moves quickly is not noise.
    pub fn has_noisy_runs(&self, frames: usize) -> bool {
        if self.0.len() <= frames {
            return self.is_noisy();
        }
        let strays = (0..frames).map(|frame| {
            let times: Vec<_> = self.0.iter().skip(frame).step_by(frames).copied().collect();
            let usual = median(&times);
            times.iter().filter(|time| time.max(usual) > 1.2 * time.min(usual)).count()
        });
        strays.sum::<usize>() * 10 > self.0.len()
    }
}
