//! Sound as plain samples: effects and music made by code, recordings, and a mixer that plays them.

mod cue;
mod downmix;
mod effects;
mod engine;
mod limiter;
mod mixer;
mod music;
mod recording;
mod soundtrack;
mod synth;
mod vorbis;
mod wav;

pub use cue::{Cue, Listener, Sound};
pub use engine::Engine;
pub use mixer::{Mixer, Remote};
pub use music::Tune;
pub use recording::Recording;
pub use soundtrack::{Music, Soundtrack};

/// Frames a second.
pub const SAMPLE_RATE: u32 = 48_000;
/// A frame is a left sample and then a right one.
pub const CHANNELS: u16 = 2;

const RATE: f32 = SAMPLE_RATE as f32;

/// The mono samples of an effect.
pub type Clip = std::sync::Arc<[f32]>;
/// Frames at [`SAMPLE_RATE`], made as they are asked for.
pub type Stream = Box<dyn Iterator<Item = glam::Vec2> + Send>;
