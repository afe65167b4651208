//! A run's figures. The field names are JSON keys that scripts depend on.

use std::env::consts::{ARCH, OS};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use sysinfo::{CpuRefreshKind, RefreshKind, System};

use super::timing::{Sample, TimedRenderer};
use crate::files::printable;
use crate::levels::Quality;

const VERSION: u32 = 1;

#[derive(Debug, Serialize)]
pub struct Report {
    pub version: u32,
    pub cpu: String,
    pub build: String,
    pub results: Vec<Measurement>,
}

#[derive(Debug, Serialize)]
pub struct Measurement {
    pub scene: String,
    pub width: usize,
    pub height: usize,
    pub threads: usize,
    pub simd: &'static str,
    pub filter: String,
    pub exact: bool,
    pub window: bool,
    pub triangles: usize,
    pub frames: usize,
    pub median_ms: f64,
    pub p99_ms: f64,
    pub worst_ms: f64,
    pub fps: f64,
    pub pixels_per_second: f64,
    pub triangles_per_second: f64,
    pub stages_ms: Stages,
    pub serial_ms: f64,
    pub renderer_bytes: usize,
    pub checksum: String,
    pub noisy: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline_median_ms: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline_ran_on: Option<String>,
    #[serde(skip)]
    pub series: Series,
}

/// The median time of each stage.
#[derive(Debug, Serialize)]
pub struct Stages {
    pub geometry: f64,
    pub visibility: f64,
    pub shading: f64,
    pub present: f64,
}

/// Milliseconds, one for each frame in order. There is at least one.
#[derive(Debug)]
pub struct Series(pub Vec<f64>);

impl Series {
    pub fn new(times: impl IntoIterator<Item = Duration>) -> Self {
        Self(times.into_iter().map(|time| time.as_secs_f64() * 1000.0).collect())
    }

    pub fn median(&self) -> f64 {
        let sorted = self.sorted();
        sorted[(sorted.len() - 1) / 2].midpoint(sorted[sorted.len() / 2])
    }

    /// The least time that this many frames in a hundred stayed within.
    pub fn percentile(&self, percent: usize) -> f64 {
        self.sorted()[(self.0.len() * percent).div_ceil(100) - 1]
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

    fn sorted(&self) -> Vec<f64> {
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        sorted
    }
}

impl Report {
    pub fn new(results: Vec<Measurement>) -> Self {
        let profile = if cfg!(debug_assertions) { "debug" } else { "release" };
        let build = format!("carom {} {profile} {ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
        Self { version: VERSION, cpu: cpu_name(), build, results }
    }
}

/// The processor's name, or its architecture if the system does not tell.
pub fn cpu_name() -> String {
    let system =
        System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
    let brand = system.cpus().first().map(|cpu| cpu.brand().trim());
    brand.filter(|brand| !brand.is_empty()).unwrap_or(ARCH).to_owned()
}

impl Measurement {
    /// Sums up a renderer that has drawn at least one frame.
    pub fn new(scene: String, [width, height]: [usize; 2], timed: &TimedRenderer) -> Self {
        let TimedRenderer { samples, renderer, quality, .. } = timed;
        let scene = match quality {
            Quality::Original => scene,
            _ => format!("{scene} --quality {}", quality.name()),
        };
        let median = |time: fn(&Sample) -> Duration| Series::new(samples.iter().map(time)).median();
        let series = Series::new(samples.iter().map(|sample| sample.total));
        // The mean, since a replay's scenes differ.
        let triangles =
            samples.iter().map(|sample| sample.stats.triangles).sum::<usize>() / samples.len();
        let fps = series.fps();
        Self {
            scene,
            width,
            height,
            threads: timed.pool.current_num_threads(),
            simd: renderer.options.backend.name(),
            filter: format!("{:?}", renderer.options.filter).to_lowercase(),
            exact: renderer.options.exact,
            window: samples[0].present.is_some(),
            triangles,
            frames: samples.len(),
            median_ms: series.median(),
            p99_ms: series.percentile(99),
            worst_ms: series.percentile(100),
            fps,
            pixels_per_second: fps * (width * height) as f64,
            triangles_per_second: fps * triangles as f64,
            stages_ms: Stages {
                geometry: median(|sample| sample.stats.geometry),
                visibility: median(|sample| sample.stats.visibility),
                shading: median(|sample| sample.stats.shading),
                present: median(|sample| sample.present.unwrap_or_default()),
            },
            serial_ms: median(|Sample { total, stats, .. }| {
                stats.serial
                    + total.saturating_sub(stats.geometry + stats.visibility + stats.shading)
            }),
            renderer_bytes: renderer.bytes(),
            checksum: format!("{:016x}", timed.checksum),
            noisy: series.is_noisy(),
            baseline_median_ms: None,
            baseline_ran_on: None,
            series,
        }
    }

    /// What sets it apart from the others of its run, but for the threads.
    pub fn label(&self) -> String {
        format!("{} {}x{} {}", printable(&self.scene), self.width, self.height, self.simd)
    }
}

/// What a comparison needs of an earlier [`Report`].
#[derive(Debug, Deserialize)]
pub struct Baseline {
    results: Vec<Earlier>,
}

#[derive(Deserialize)]
struct Header {
    version: u32,
}

#[derive(Debug, Deserialize)]
struct Earlier {
    scene: String,
    width: usize,
    height: usize,
    threads: usize,
    simd: String,
    filter: String,
    exact: bool,
    window: bool,
    triangles: usize,
    median_ms: f64,
}

impl Baseline {
    pub fn read(path: &Path) -> Result<Self> {
        let read = || {
            const FOREIGN: &str = "it is not the output of `carom bench --json`";
            let text = crate::store::read_text(path, 16)?.context("there is no such file")?;
            let header: Header = serde_json::from_str(&text).context(FOREIGN)?;
            ensure!(header.version <= VERSION, "a newer version of Carom wrote it");
            let baseline: Self = serde_json::from_str(&text).context(FOREIGN)?;
            let is_timed = baseline.results.iter().all(|earlier| earlier.median_ms > 0.0);
            ensure!(is_timed, "a median_ms is not above 0");
            Ok(baseline)
        };
        read().with_context(|| format!("cannot use the baseline {}", path.display()))
    }

    /// The earlier median for the same picture, and the back end and threads that gave it. Of
    /// several, it prefers the same threads, and then the same back end; so a run on one machine
    /// compares with that on another.
    pub fn median_for(&self, now: &Measurement) -> Option<(f64, String)> {
        let same_picture = self.results.iter().filter(|then| {
            (&then.scene, then.width, then.height, then.triangles)
                == (&now.scene, now.width, now.height, now.triangles)
                && (&then.filter, then.exact, then.window) == (&now.filter, now.exact, now.window)
        });
        let closest =
            same_picture.max_by_key(|then| (then.threads == now.threads, then.simd == now.simd));
        closest.map(|then| (then.median_ms, format!("{} x{}", then.simd, then.threads)))
    }
}
