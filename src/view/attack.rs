//! What a run against the clock shows besides its game.

use crate::levels::Medal;
use crate::replay::Track;

#[derive(Clone, Copy, Debug, Default)]
pub struct TimeAttack<'a> {
    /// Whose run is being raced, and its ticks.
    pub rival: Option<(RivalKind, u32)>,
    /// That run, if it is to be seen.
    pub ghost: Option<&'a Track>,
    /// The latest one, while it is news.
    pub split: Option<Split>,
    /// The ticks so far of a run through all the levels.
    pub full_run: Option<u32>,
    /// Whether the player has won the level before, and with which medal.
    pub won: Option<Option<Medal>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RivalKind {
    Best,
    Author,
    /// Any other replay.
    File,
}

/// The time at one mark of a run, and the rival's there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Split {
    pub ticks: u32,
    pub rival: Option<u32>,
}

impl RivalKind {
    /// As `0xRRGGBB`.
    pub(super) fn color(self) -> u32 {
        [0x58c8ff, 0x3fe0a8, 0xff86d0][self as usize]
    }
}
