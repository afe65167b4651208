//! Times one scene in several ways of drawing it, which take turns so that noise hits all alike.

use std::ops::Range;
use std::time::{Duration, Instant};

use anyhow::Result;
use rayon::ThreadPool;

use super::{Benchmark, checksum};
use crate::levels::Quality;
use crate::raster::{Frame, Image, Options, Post, PostProcessor, Renderer, Scene, Stats};

/// The frames that a contender draws before the next has its turn.
const TURN: usize = 10;

/// What is timed.
pub trait Subject {
    /// Sets the quality of the scenes that follow and the height of their frames, where those
    /// matter, and returns what is done to each frame once it is drawn.
    fn suit(&mut self, _quality: Quality, _rows: usize) -> Post {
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

/// A screen that nobody sees.
pub struct Offscreen(pub Image);

impl Screen for Offscreen {
    fn frame(&mut self) -> Frame<'_> {
        self.0.frame()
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
    /// Presenting included.
    pub total: Duration,
    pub stats: Stats,
    pub present: Option<Duration>,
}

/// One way of drawing, and how it did.
#[derive(Debug)]
pub struct Contender {
    pub pool: ThreadPool,
    pub renderer: Renderer,
    pub quality: Quality,
    processor: PostProcessor,
    pub samples: Vec<Sample>,
    /// Of the picture half way through a run.
    pub checksum: u64,
}

impl Contender {
    pub fn new(threads: usize, options: Options) -> Result<Self> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        let (renderer, processor) = (Renderer::new(options), PostProcessor::new(options.backend));
        let (quality, samples, checksum) = Default::default();
        Ok(Self { pool, renderer, quality, processor, samples, checksum })
    }

    /// Draws the frame at `progress`, and returns how long that took.
    fn shoot(
        &mut self,
        subject: &mut dyn Subject,
        progress: f32,
        frame: &mut Frame,
    ) -> (Stats, Duration) {
        let post = subject.suit(self.quality, frame.height());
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

    /// Draws some frames of a run that has `length` in all.
    pub fn draw(
        &mut self,
        subject: &mut dyn Subject,
        screen: &mut dyn Screen,
        frames: Range<usize>,
        length: usize,
    ) -> Result<()> {
        for index in frames {
            let progress = (index as f32 + 0.5) / length as f32;
            let (stats, drawing) = self.shoot(subject, progress, &mut screen.frame());
            let present = screen.present()?;
            self.samples.push(Sample {
                total: drawing + present.unwrap_or_default(),
                stats,
                present,
            });
        }
        Ok(())
    }
}

/// Fills in every contender's samples and checksum. `advance` hears how many more frames are done.
pub fn race(
    subject: &mut dyn Subject,
    contenders: &mut [Contender],
    screen: &mut dyn Screen,
    plan: Plan,
    advance: impl Fn(usize),
) -> Result<()> {
    for contender in contenders.iter_mut() {
        let mut frame = screen.frame();
        contender.shoot(subject, 0.5, &mut frame);
        contender.checksum = checksum(frame.pixels());
    }
    for length in [plan.warm_up, plan.frames] {
        contenders.iter_mut().for_each(|contender| contender.samples = Vec::with_capacity(length));
        for first in (0..length).step_by(TURN) {
            let frames = first..length.min(first + TURN);
            for contender in contenders.iter_mut() {
                contender.draw(subject, screen, frames.clone(), length)?;
                advance(frames.len());
            }
        }
    }
    Ok(())
}
