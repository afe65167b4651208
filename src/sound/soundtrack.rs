//! What one level sounds like.

use glam::Vec2;

use super::{Clip, RATE, Recording, Sound, Stream, Tune};

/// A recording that starts or ends loud would click at each repeat without a fade this long.
const SEAM_FRAMES: f32 = 0.003 * RATE;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Soundtrack {
    pub music: Option<Music>,
    /// These take the place of the game's own effects.
    pub clips: Vec<(Sound, Clip)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Music {
    Tune(&'static Tune),
    Recording(Recording),
}

impl Music {
    /// It repeats for ever.
    pub fn stream(&self) -> Stream {
        match self {
            Self::Tune(tune) => Box::new(tune.play()),
            Self::Recording(recording) => Box::new(looped(recording.clone())),
        }
    }
}

/// The step from the last frame of one pass to the first of the next is spread over the seam.
fn looped(recording: Recording) -> impl Iterator<Item = Vec2> {
    let pass = move || {
        let mut frames = recording.frames().ok()?.enumerate().peekable();
        frames.peek().is_some().then_some(frames)
    };
    let (mut last, mut step) = (Vec2::ZERO, Vec2::ZERO);
    std::iter::from_fn(pass).flatten().map(move |(index, frame)| {
        if index == 0 {
            step = last - frame;
        }
        last = frame + step * (1.0 - index as f32 / SEAM_FRAMES).max(0.0);
        last
    })
}
