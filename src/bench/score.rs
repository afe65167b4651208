//! The suite behind `carom bench --score`, and the numbers that it gives.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::statistics::{CONFIDENCE, StandardError, median};
use super::{Plan, SceneName};

/// What is timed for a score. Any change to it, or to the formula, needs a new `version`.
#[derive(Debug)]
pub struct Suite {
    pub version: u32,
    pub scenes: &'static [SceneName],
    pub size: [usize; 2],
    pub plan: Plan,
}

/// It leaves out `race`, which changes with the game.
pub const SUITE: Suite = Suite {
    version: 1,
    scenes: &[
        SceneName::Classic,
        SceneName::Lit,
        SceneName::Dense,
        SceneName::Overdraw,
        SceneName::Shadows,
        SceneName::Lights,
        SceneName::Particles,
        SceneName::Skinned,
        SceneName::Atrium,
    ],
    size: [1920, 1080],
    plan: Plan { warm_up: 1, frames: 6 },
};

impl Suite {
    /// Every run is the same work, so a quick machine can spend its half minute on more of them.
    pub const DURATION: Duration = Duration::from_secs(27);
    pub const FEWEST_RUNS: usize = 5;
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Score {
    pub version: u32,
    pub single: Points,
    pub multi: Points,
}

/// Ten times the geometric mean of the scenes' frame rates, so that each scene counts alike.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Points {
    pub threads: usize,
    /// The median of `runs`.
    pub value: f64,
    pub interval: Option<[f64; 2]>,
    pub runs: Vec<f64>,
}

impl Points {
    /// `scenes` has each scene's median milliseconds in each run.
    pub fn new(threads: usize, scenes: &[&[f64]]) -> Self {
        let points = |run: usize| {
            let logs = scenes.iter().map(|times| (1000.0 / times[run]).ln());
            10.0 * (logs.sum::<f64>() / scenes.len() as f64).exp()
        };
        let runs: Vec<_> = (0..scenes[0].len()).map(points).collect();
        let value = median(&runs);
        let interval = StandardError::of_median(&runs).map(|it| it.interval(value, CONFIDENCE));
        Self { threads, value, interval, runs }
    }
}
