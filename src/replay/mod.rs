//! Recordings of games: where a game started, and each tick's commands and resulting hash.
//!
//! A [`Replay`] is recorded tick by tick, and a [`Playback`] plays one back and checks it. Both
//! serve the shooting game and the race, and show either as a [`GameState`].

mod author;
mod file;
mod ghost;
mod header;
mod playback;
mod record_file;
mod recording;
mod splits;
mod state;
mod tape;
mod words;

pub use ghost::{Ghost, GhostPose, Track};
pub use playback::{Divergence, Playback};
pub use record_file::RecordFile;
pub use recording::Replay;
pub use splits::Splits;
pub use state::{GameState, Simulation};
pub use words::Words;
