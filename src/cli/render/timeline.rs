//! The moment of each frame.

use anyhow::{Result, ensure};

use crate::cli::parse::misuse;

pub const MAX_FRAMES: u32 = 100_000;
/// For what has no length to spread the frames over.
const USUAL_FPS: f64 = 30.0;

/// How what is drawn moves, and for how many seconds.
#[derive(Clone, Copy, Debug)]
pub enum Motion {
    /// It ends as it starts, so its last moment is left out.
    Loop(f32),
    Once(f32),
    Endless,
}

#[derive(Clone, Copy, Debug)]
pub struct Timeline {
    pub count: u32,
    start: f64,
    step: f64,
}

impl Timeline {
    /// With both `frames` and `fps` missing, it is the one frame at `start`. With one of them
    /// missing, the frames cover the whole motion.
    pub fn new(start: f32, frames: Option<u32>, fps: Option<f32>, motion: Motion) -> Result<Self> {
        let (length, ends) = match motion {
            Motion::Loop(seconds) => (Some(f64::from(seconds)), 0),
            Motion::Once(seconds) => (Some(f64::from(seconds - start).max(0.0)), 1),
            Motion::Endless => (None, 0),
        };
        let fps = fps.map(f64::from);
        let count = match (frames, fps, length) {
            (Some(count), ..) => count,
            (None, None, _) => 1,
            (None, Some(fps), Some(length)) => ((length * fps).round() as u32).saturating_add(ends),
            (None, Some(_), None) => {
                return Err(misuse("--fps needs --frames, since this has no length of its own"));
            }
        };
        ensure!(count <= MAX_FRAMES, misuse(format!("that is more than {MAX_FRAMES} frames")));
        if let (Motion::Once(seconds), 2..) = (motion, count) {
            let too_late = format!("--time leaves nothing for --frames: it ends at {seconds:.2} s");
            ensure!(start < seconds || fps.is_some(), misuse(too_late));
        }
        let spread = length.map(|length| length / f64::from(count.saturating_sub(ends).max(1)));
        let step = fps.map(f64::recip).or(spread).unwrap_or(1.0 / USUAL_FPS);
        Ok(Self { count: count.max(1), start: start.into(), step })
    }

    pub fn times(self) -> impl Iterator<Item = f32> {
        (0..self.count).map(move |index| (self.start + self.step * f64::from(index)) as f32)
    }
}
