//! The shooting game. Given the same commands it reaches the same bits on every platform.

mod bot;
mod check;
mod command;
mod game;
mod hash;
mod level;
pub mod random;
mod state;
mod tick;
mod world;

pub use bot::Bot;
pub use check::in_reach;
pub use command::{Command, Event, Victim};
pub use game::{Game, LevelResult, Score};
pub use level::{Body, Drive, Level, Rule};
pub use state::{Arena, Outcome, TargetState};
pub use world::*;

pub use crate::physics::{TICK, ticks_in, within};
pub use crate::weapons::check_weapons;

/// How many balls there can be. One more shot replaces the oldest.
pub const MAX_BALLS: usize = 10;
pub const PLAYER_RADIUS: f32 = 0.2;
