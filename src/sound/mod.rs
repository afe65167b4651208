//! Sound as plain samples: the game's effects, made by code, and a mixer that plays [`Cue`]s.

mod cue;
mod limiter;
mod mixer;
mod synth;

pub use cue::{Cue, Listener, Sound};
pub use mixer::{Mixer, Remote};

/// Frames a second.
pub const SAMPLE_RATE: u32 = 48_000;
/// A frame is a left sample and then a right one.
pub const CHANNELS: u16 = 2;
