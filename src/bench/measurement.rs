//! One result. The field names are JSON keys that scripts depend on.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Series;
use super::contention::{CONTENDED, Usage};
use super::machine::logical_cores;
use super::statistics::{CONFIDENCE, StandardError, median};
use super::timing::{Run, Sample};
use super::verdict::Change;
use crate::files::printable;
use crate::levels::Quality;

/// Keys that an earlier release did not write are read as empty.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Measurement {
    pub scene: String,
    pub width: usize,
    pub height: usize,
    pub threads: usize,
    pub simd: String,
    pub filter: String,
    pub exact: bool,
    pub window: bool,
    pub triangles: usize,
    /// In each run.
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
    pub runs: usize,
    pub runs_ms: Vec<f64>,
    pub interval_ms: Option<[f64; 2]>,
    pub cpu_ms: Vec<f64>,
    pub calibration_ms: Vec<f64>,
    pub cpu_share: f64,
    pub stolen_share: f64,
    pub contention: f64,
    pub contended: bool,
    pub peak_memory_bytes: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub load_ms: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub content: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub thread_speedup: Option<f64>,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub baseline_median_ms: Option<f64>,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub baseline_ran_on: Option<String>,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub baseline_same_picture: Option<bool>,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub change: Option<Change>,
    /// Every run's frames, one run after another.
    #[serde(skip)]
    pub series: Series,
}

/// The median time of each stage.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Stages {
    pub geometry: f64,
    pub visibility: f64,
    pub shading: f64,
    pub present: f64,
}

/// Where a timed scene came from.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    pub name: String,
    /// The fingerprint of its files, and the options that it is shown with.
    pub content: Option<String>,
    pub load_time: Option<Duration>,
}

impl Measurement {
    /// Sums up one or more runs of the same frames, drawn in the same way.
    pub fn new(origin: &Origin, [width, height]: [usize; 2], runs: &[Run]) -> Self {
        let first = &runs[0];
        let with_quality = |name: &String| match first.quality {
            Quality::Original => name.clone(),
            quality => format!("{name} --quality {}", quality.name()),
        };
        let medians = |time: fn(&Sample) -> Duration| {
            Vec::from_iter(runs.iter().map(|it| Series::new(it.samples.iter().map(time)).median()))
        };
        let typical = |time| median(&medians(time));
        let samples = || runs.iter().flat_map(|run| &run.samples);
        let series = Series::new(samples().map(|sample| sample.total));
        // The mean, since a replay's scenes differ.
        let all_triangles: u64 = samples().map(|it| it.stats.triangles as u64).sum();
        let triangles = (all_triangles / series.0.len() as u64) as usize;
        let (fps, frames) = (series.fps(), first.samples.len());
        let runs_ms = medians(|sample| sample.total);
        let median_ms = median(&runs_ms);
        let result = Self {
            scene: with_quality(&origin.name),
            width,
            height,
            threads: first.threads,
            simd: first.options.backend.name().into(),
            filter: format!("{:?}", first.options.filter).to_lowercase(),
            exact: first.options.exact,
            window: first.samples[0].present.is_some(),
            triangles,
            frames,
            median_ms,
            p99_ms: series.percentile(99),
            worst_ms: series.percentile(100),
            fps,
            pixels_per_second: fps * (width * height) as f64,
            triangles_per_second: fps * triangles as f64,
            stages_ms: Stages {
                geometry: typical(|sample| sample.stats.geometry),
                visibility: typical(|sample| sample.stats.visibility),
                shading: typical(|sample| sample.stats.shading),
                present: typical(|sample| sample.present.unwrap_or_default()),
            },
            serial_ms: typical(|Sample { total, stats, .. }| {
                stats.serial
                    + total.saturating_sub(stats.geometry + stats.visibility + stats.shading)
            }),
            renderer_bytes: first.renderer_bytes,
            checksum: format!("{:016x}", first.checksum),
            noisy: series.has_noisy_runs(frames),
            runs: runs.len(),
            interval_ms: StandardError::of_median(&runs_ms)
                .map(|error| error.interval(median_ms, CONFIDENCE)),
            runs_ms,
            calibration_ms: runs.iter().map(|run| median(&run.calibration)).collect(),
            peak_memory_bytes: first.peak_memory,
            load_ms: origin.load_time.map(|time| time.as_secs_f64() * 1000.0),
            content: origin.content.as_ref().map(with_quality),
            series,
            ..Self::default()
        };
        result.with_usage(runs)
    }

    fn with_usage(mut self, runs: &[Run]) -> Self {
        let (mut usage, mut drawing) = (Usage::default(), Duration::ZERO);
        for run in runs {
            usage.add(Usage { queued: Some(0.0), ..Usage::default() }, run.usage);
            let times = run.samples.iter().map(|it| it.total - it.present.unwrap_or_default());
            drawing += times.sum::<Duration>();
        }
        // A coarse clock may not have moved.
        if runs.iter().all(|run| run.usage.cpu > 0.0) {
            let (wall, cores) = (drawing.as_secs_f64(), self.threads.min(logical_cores()));
            let frames = self.frames as f64;
            self.cpu_ms = runs.iter().map(|run| run.usage.cpu * 1000.0 / frames).collect();
            self.cpu_share = usage.cpu_share(wall, cores);
            self.contention = usage.contention(wall, cores, self.serial_ms / self.median_ms);
        }
        Self { stolen_share: usage.stolen_share(), contended: self.contention > CONTENDED, ..self }
    }

    /// What sets it apart from the others of its report, but for the threads.
    pub fn label(&self) -> String {
        printable(format_args!("{} {}x{} {}", self.scene, self.width, self.height, self.simd))
    }

    /// The same, with the threads.
    pub fn full_label(&self) -> String {
        format!("{}, {}", self.label(), count_of(self.threads, "thread"))
    }

    pub fn ran_on(&self) -> String {
        format!("{} x{}", self.simd, self.threads)
    }
}

/// Such as "1 thread" or "2 threads".
pub fn count_of(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
