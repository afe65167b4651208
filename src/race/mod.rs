//! The beam race. Given the same commands it reaches the same bits on every platform.
//!
//! Opponents are no part of the state: a tick takes one [`Command`] for each racer, and cannot tell
//! a person's from a [`Bot`]'s.

mod beam;
mod bot;
mod check;
mod collisions;
mod combat;
mod command;
mod course;
mod event;
mod flight;
mod hash;
mod magnet;
mod plan;
mod rules;
mod sights;
mod state;
mod tick;
mod traffic;

pub use beam::{Beam, Frame};
pub use bot::{Bot, Difficulty};
pub use command::{Command, FULL};
pub use course::{Course, Knot, TrackPosition};
pub use event::Event;
#[cfg(feature = "internals")]
pub use plan::Entrant;
pub use plan::Plan;
pub use rules::{Design, Gift, Role, Rules};
pub use state::{Body, Life, Race};

/// How far anything is seen, in metres. Traffic comes and goes beyond it.
pub const FAR: f32 = 700.0;
pub const MAX_RACERS: usize = 6;
/// The racer whom the player flies.
pub const PLAYER: usize = 0;
/// For so long the world stands still: three seconds.
pub const COUNTDOWN_TICKS: u32 = 1000;
