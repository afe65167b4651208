//! The order in which `carom bench` times things, and the bar that shows how far it is.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::Size;
use super::bench_window::BenchWindow;
use crate::bench::{
    self, Benchmark, Measurement, Origin, Plan, Run, SceneName, Screen, Subject, TimedRenderer,
    Timedemo, Turntable,
};
use crate::files::printable;
use crate::levels::Quality;
use crate::raster::{Image, Options};

/// Something to time, at each of some sizes and qualities.
pub struct Job {
    pub timed: Timed,
    pub origin: Origin,
    pub plan: Plan,
    pub sizes: Vec<Size>,
    pub qualities: Vec<Quality>,
}

pub enum Timed {
    /// With so many balls, if it is `dense`.
    Scene(SceneName, usize),
    Replay(Box<Timedemo>),
    Model(Box<Turntable>),
}

/// Results that are suspect get up to this many times the runs, to outlast a slow spell.
const PATIENCE: usize = 3;

/// At least `runs`, and then more until `duration` has passed.
#[derive(Clone, Copy)]
pub struct Repeats {
    pub runs: usize,
    pub duration: Option<Duration>,
}

/// What a job keeps from run to run at one size.
#[derive(Default)]
struct Case {
    scene: Option<Benchmark>,
    /// For each quality and setup.
    runs: Vec<Vec<Run>>,
}

/// Times each job with each of the `setups`: threads and options. All get their first run before
/// any gets its second, so that a slow spell shows as a spread, and does not shift one result.
pub fn measure(
    mut jobs: Vec<Job>,
    setups: &[(usize, Options)],
    repeats: Repeats,
    has_window: bool,
    is_suspect: impl Fn(Vec<Measurement>) -> bool,
) -> Result<Vec<Measurement>> {
    let frames =
        |it: &Job| (it.plan.warm_up + it.plan.frames) * it.sizes.len() * it.qualities.len();
    let all_frames =
        (repeats.runs * setups.len()) as f64 * jobs.iter().map(frames).sum::<usize>() as f64;
    let bar = ProgressBar::new(1000)
        .with_style(ProgressStyle::with_template("{msg:20} {wide_bar} {percent:>3}%")?)
        .with_finish(ProgressFinish::AndClear);
    let (started, drawn) = (Instant::now(), std::cell::Cell::new(0));
    let time_spent = || repeats.duration.map_or(1.0, |all| started.elapsed().div_duration_f64(all));
    let advance = |frames| {
        drawn.set(drawn.get() + frames);
        bar.set_position((1000.0 * time_spent().min(drawn.get() as f64 / all_frames)) as u64);
    };

    let mut cases: Vec<Vec<_>> =
        jobs.iter().map(|job| job.sizes.iter().map(|_| Case::default()).collect()).collect();
    for done in 0.. {
        let is_due = done < repeats.runs || time_spent() < 1.0;
        if !is_due && (done >= PATIENCE * repeats.runs || !is_suspect(results(&jobs, &cases))) {
            break;
        }
        for (job, cases) in jobs.iter_mut().zip(&mut cases) {
            for (size, case) in job.sizes.clone().into_iter().zip(cases) {
                bar.set_message(printable(format_args!("{} {size}", job.origin.name)));
                let screen: &mut dyn Screen = match has_window {
                    true => &mut BenchWindow::open(size)?,
                    false => &mut Image::new(size.width, size.height),
                };
                let renderers = renderers(&job.qualities, setups)?;
                let subject = job.timed.subject(size, &mut case.scene);
                let runs = bench::time_interleaved(subject, renderers, screen, job.plan, advance)?;
                case.runs.resize_with(runs.len(), Vec::new);
                case.runs.iter_mut().zip(runs).for_each(|(earlier, run)| earlier.push(run));
                if repeats.runs == 1 {
                    case.scene = None;
                }
            }
        }
    }
    Ok(results(&jobs, &cases))
}

fn results(jobs: &[Job], cases: &[Vec<Case>]) -> Vec<Measurement> {
    let mut results = Vec::new();
    for (job, cases) in jobs.iter().zip(cases) {
        for (size, case) in job.sizes.iter().zip(cases) {
            let sides = [size.width, size.height];
            results.extend(case.runs.iter().map(|runs| Measurement::new(&job.origin, sides, runs)));
        }
    }
    results
}

impl Timed {
    /// A scene is built the first time, and kept in `built`.
    fn subject<'a>(
        &'a mut self,
        size: Size,
        built: &'a mut Option<Benchmark>,
    ) -> &'a mut dyn Subject {
        let sides = [size.width, size.height];
        match self {
            Self::Scene(name, balls) => {
                built.get_or_insert_with(|| Benchmark::new(*name, sides, *balls))
            }
            Self::Replay(timedemo) => &mut **timedemo,
            Self::Model(turntable) => turntable.fit(sides),
        }
    }
}

/// Each run has new threads and new memory, since where they land is part of the noise.
fn renderers(qualities: &[Quality], setups: &[(usize, Options)]) -> Result<Vec<TimedRenderer>> {
    let ways = qualities.iter().flat_map(|&quality| setups.iter().map(move |&it| (quality, it)));
    (ways.map(|(quality, (threads, options))| TimedRenderer::new(threads, options, quality)))
        .collect::<Result<_>>()
        .context("cannot start the drawing threads")
}
