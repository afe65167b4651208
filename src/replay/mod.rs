//! Recordings of games: where a game started, and each tick's commands and resulting hash.
//!
//! A [`Replay`] is recorded tick by tick, and a [`Playback`] plays one back and checks it. Both
//! serve the shooting game and the race, and show either as a [`GameState`].

mod file;
mod header;
mod playback;
mod record_file;
mod recording;
mod state;
mod tape;
mod words;

#[cfg(feature = "internals")]
pub use playback::Divergence;
pub use playback::Playback;
pub use record_file::RecordFile;
pub use recording::Replay;
pub use state::{GameState, Simulation};
pub use words::Words;
