//! The beam race. Given the same commands it reaches the same bits on every platform.
//!
//! Opponents are no part of the state: a tick takes one [`Command`] for each racer, and cannot tell
//! a person's from a [`Bot`]'s.

mod beam;
mod bot;
mod check;
mod combat;
mod command;
mod course;
mod flight;
mod hash;
mod magnet;
mod rules;
mod sights;
mod state;
mod tick;
mod traffic;

pub use beam::{Beam, Frame};
pub use bot::{Bot, Difficulty};
pub use command::{Command, Event, FULL};
pub use course::{Course, Knot, Place};
pub use flight::{RIDE_HEIGHT, angle_between};
pub use rules::{Blast, Design, Gift, Role, Rules, Template};
pub use sights::LOCK_ANGLE;
pub use state::{Body, Entrant, Life, Plan, Race, Racer, State};

/// How far anything is seen, in metres. Traffic comes and goes beyond it.
pub const FAR: f32 = 700.0;
pub const MAX_RACERS: usize = 6;
/// The racer whom the player flies.
pub const PLAYER: usize = 0;
/// For so long the world stands still: three seconds.
pub const COUNTDOWN_TICKS: u32 = 1000;
