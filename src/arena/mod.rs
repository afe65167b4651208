//! The shooting game. Given the same commands it reaches the same bits on every platform.
//!
//! A [`Level`] is data, an [`Arena`] is one in play, and a [`Game`] is a row of them. A level is
//! played by the rules of `classic`, or by those of `world` if it has a [`WorldDef`].

pub mod aiming;
mod blend;
mod bot;
mod check;
mod classic;
mod command;
mod event;
mod game;
mod hash;
mod level;
pub mod random;
mod state;
mod target;
mod tick;
mod world;

pub use bot::Bot;
pub use check::in_reach;
pub use command::Command;
pub use event::{Activity, Event, Outcome, Victim};
pub use game::{Game, LevelResult, Score};
pub use level::*;
pub use state::Arena;
pub use target::TargetState;
pub use world::*;

pub use crate::physics::{TICK, ticks_in};

/// How many balls there can be. One more shot replaces the oldest.
pub const MAX_BALLS: usize = 10;
pub const PLAYER_RADIUS: f32 = 0.2;
