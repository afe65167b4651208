//! Times one scene in several ways of drawing it, which take turns so that noise hits all alike.

use std::time::{Duration, Instant};

use anyhow::Result;
use rayon::ThreadPool;

use super::calibration::calibrate;
use super::contention::{Clocks, Usage};
use super::machine::peak_memory;
use super::{Benchmark, checksum};
use crate::levels::Quality;
use crate::raster::{Frame, Image, Options, Post, PostProcessor, Renderer, Scene, Stats};

/// The frames that a renderer draws before the next has its turn.
const TURN: usize = 10;

/// What is timed.
pub trait Subject {
    /// Sets the quality of the scenes that follow and the height of their frames, where those
    /// matter, and returns what is done to each frame once it is drawn.
    fn set_quality(&mut self, _quality: Quality, _rows: usize) -> Post {
        Post::default()
    }

    /// The scene at `progress` through a run, from 0 to 1. The time that this takes is not counted.
    fn at(&mut self, progress: f32) -> &Scene;
}

impl Subject for Benchmark {
    fn at(&mut self, progress: f32) -> &Scene {
        Benchmark::at(self, progress)
    }
}

/// Where frames go.
pub trait Screen {
    fn frame(&mut self) -> Frame<'_>;

    /// Shows the frame and returns how long that took, or `None` if there is nowhere to show it.
    fn present(&mut self) -> Result<Option<Duration>>;
}

/// Frames that are drawn in an image are not shown.
impl Screen for Image {
    fn frame(&mut self) -> Frame<'_> {
        Image::frame(self)
    }

    fn present(&mut self) -> Result<Option<Duration>> {
        Ok(None)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// Untimed frames, spread over the same motion.
    pub warm_up: usize,
    pub frames: usize,
}

/// What one frame cost.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// The whole frame, with presenting.
    pub total: Duration,
    pub stats: Stats,
    pub present: Option<Duration>,
}

/// How one way of drawing did, over one pass through a subject.
#[derive(Debug)]
pub struct Run {
    pub threads: usize,
    pub options: Options,
    pub quality: Quality,
    pub samples: Vec<Sample>,
    pub usage: Usage,
    /// The calibration loop's milliseconds, before and after each turn.
    pub calibration: Vec<f64>,
    /// The checksum of the picture half way through.
    pub checksum: u64,
    pub renderer_bytes: usize,
    /// That of the whole process, by the end.
    pub peak_memory: Option<u64>,
}

/// One way of drawing, and how it is doing.
#[derive(Debug)]
pub struct TimedRenderer {
    pub pool: ThreadPool,
    pub renderer: Renderer,
    quality: Quality,
    processor: PostProcessor,
    clocks: Clocks,
    samples: Vec<Sample>,
    usage: Usage,
    calibration: Vec<f64>,
    checksum: u64,
}

impl TimedRenderer {
    pub fn new(threads: usize, options: Options, quality: Quality) -> Result<Self> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        Ok(Self {
            clocks: Clocks::of(&pool),
            pool,
            renderer: Renderer::new(options),
            quality,
            processor: PostProcessor::new(options.backend),
            samples: Vec::new(),
            usage: Usage::default(),
            calibration: Vec::new(),
            checksum: 0,
        })
    }

    fn finish(self) -> Run {
        Run {
            threads: self.pool.current_num_threads(),
            options: self.renderer.options,
            quality: self.quality,
            samples: self.samples,
            usage: self.usage,
            calibration: self.calibration,
            checksum: self.checksum,
            renderer_bytes: self.renderer.bytes(),
            peak_memory: peak_memory(),
        }
    }

    /// Draws the frame at `progress`, and returns how long that took.
    fn draw(
        &mut self,
        subject: &mut dyn Subject,
        progress: f32,
        frame: &mut Frame,
    ) -> (Stats, Duration) {
        let post = subject.set_quality(self.quality, frame.height());
        let scene = subject.at(progress);
        let started = Instant::now();
        let stats = self.pool.install(|| {
            let mut stats = self.renderer.draw(scene, frame);
            let drawn = Instant::now();
            self.processor.apply(&post, frame);
            stats.shading += drawn.elapsed();
            stats
        });
        (stats, started.elapsed())
    }

    /// Draws and presents the frame at `progress`, and keeps what it cost.
    fn sample(
        &mut self,
        subject: &mut dyn Subject,
        screen: &mut dyn Screen,
        progress: f32,
    ) -> Result<()> {
        let (stats, drawing) = self.draw(subject, progress, &mut screen.frame());
        let present = screen.present()?;
        let total = drawing + present.unwrap_or_default();
        self.samples.push(Sample { total, stats, present });
        Ok(())
    }
}

/// Makes one run with each renderer. `advance` hears how many more frames are done.
pub fn time_interleaved(
    subject: &mut dyn Subject,
    mut renderers: Vec<TimedRenderer>,
    screen: &mut dyn Screen,
    plan: Plan,
    advance: impl Fn(usize),
) -> Result<Vec<Run>> {
    for timed in renderers.iter_mut() {
        let mut frame = screen.frame();
        timed.draw(subject, 0.5, &mut frame);
        timed.checksum = checksum(frame.pixels());
    }
    for length in [plan.warm_up, plan.frames] {
        for timed in renderers.iter_mut() {
            (timed.samples, timed.usage) = (Vec::with_capacity(length), Usage::default());
            timed.calibration.clear();
        }
        for first in (0..length).step_by(TURN) {
            let frames = first..length.min(first + TURN);
            for timed in renderers.iter_mut() {
                timed.calibration.push(calibrate(&timed.pool));
                let before = timed.clocks.read();
                for index in frames.clone() {
                    timed.sample(subject, screen, (index as f32 + 0.5) / length as f32)?;
                }
                timed.usage.add(before, timed.clocks.read());
                timed.calibration.push(calibrate(&timed.pool));
                advance(frames.len());
            }
        }
    }
    Ok(renderers.into_iter().map(TimedRenderer::finish).collect())
}
