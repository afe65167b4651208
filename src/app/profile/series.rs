//! What is kept of the campaign, the trials, Endless and of the player's own levels.

use serde::{Deserialize, Serialize};

use crate::arena::Game;
use crate::check::{Checked, require, within};
use crate::levels::{Looks, Pack};
use crate::replay::Replay;
use crate::store::Stored;

/// More arenas than anyone can clear.
pub(super) const MAX_CLEARED: u32 = 1_000_000;

/// A run of levels that has a saved game of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Series {
    Campaign,
    Endless,
    /// The player's own levels and packs.
    Yours,
    Trials,
}

impl Series {
    pub const ALL: [Self; 4] = [Self::Campaign, Self::Endless, Self::Yours, Self::Trials];

    /// The one in which the levels of `pack` are played.
    pub fn of(pack: &Pack) -> Self {
        match pack.path {
            Some(_) => Self::Yours,
            None if pack.is_trials() => Self::Trials,
            None => Self::Campaign,
        }
    }

    /// The name of its file, and of its games in the frame log.
    pub fn name(self) -> &'static str {
        ["campaign", "endless", "yours", "trials"][self as usize]
    }
}

/// How far a series has got.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bookmark {
    /// `None` if there is nothing to continue.
    pub place: Option<SeriesPosition>,
    /// `None` if that level is yet to start.
    pub play: Option<SavedLevel>,
    /// If that level is part of one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub full_run: Option<FullRun>,
}

/// A run through all the levels of a pack on one clock, which counts failed tries too.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FullRun {
    /// See [`Records::pack_key`](super::Records::pack_key).
    pub key: String,
    /// The clock, in ticks, when each earlier level was won, and when the present try began.
    pub splits: Vec<u32>,
    pub spent: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum SeriesPosition {
    /// The name that `--level` takes.
    Campaign {
        level: String,
    },
    Trials {
        level: String,
    },
    Endless {
        seed: u64,
        cleared: u32,
    },
    /// The name of a file in the folder of levels, and the id of one of its levels.
    Yours {
        file: String,
        level: String,
    },
}

impl SeriesPosition {
    pub fn in_pack(pack: &Pack, index: usize) -> Self {
        match (pack.source(), pack.id(index)) {
            (Some(file), level) => Self::Yours { file, level },
            (None, level) if pack.is_trials() => Self::Trials { level },
            (None, level) => Self::Campaign { level },
        }
    }

    pub fn series(&self) -> Series {
        match self {
            Self::Campaign { .. } => Series::Campaign,
            Self::Trials { .. } => Series::Trials,
            Self::Endless { .. } => Series::Endless,
            Self::Yours { .. } => Series::Yours,
        }
    }

    /// The [id](Pack::id) of its level, if that is in a pack.
    pub fn level(&self) -> Option<&str> {
        match self {
            Self::Campaign { level } | Self::Trials { level } | Self::Yours { level, .. } => {
                Some(level)
            }
            Self::Endless { .. } => None,
        }
    }
}

/// A level under way. It has its own looks, which fit its copy of the level in any later release.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedLevel {
    pub game: Game,
    pub looks: Looks,
    pub replay: Replay,
}

impl Bookmark {
    /// Whether starting another level of its series would lose anything.
    pub fn is_under_way(&self) -> bool {
        self.play.is_some() || self.full_run.as_ref().is_some_and(|run| run.spent > 0)
    }
}

impl Stored for Bookmark {
    const VERSION: u32 = 3;

    fn check(&self) -> Checked {
        if let Some(SeriesPosition::Endless { cleared, .. }) = self.place {
            within("cleared", cleared, 0..=MAX_CLEARED)?;
        }
        if let Some(FullRun { splits, spent, .. }) = &self.full_run {
            let is_in_order = splits.iter().chain([spent]).is_sorted();
            require!(is_in_order, "its full run's times are not in order");
        }
        let Some(SavedLevel { game, looks, .. }) = &self.play else { return Ok(()) };
        require!(self.place.is_some(), "it has a game but no place");
        require!(game.level_count == 1, "its game is not of one level");
        require!(game.arena.outcome.is_none(), "its level is already over");
        looks.check()?;
        game.check()
    }
}
