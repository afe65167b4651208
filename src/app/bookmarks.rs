//! What is kept of the campaign, of Endless and of the player's own levels.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::arena::{Game, Level, LevelResult};
use crate::check::{Checked, require, within};
use crate::levels::Looks;
use crate::replay::Replay;
use crate::store::Stored;

/// More arenas than anyone can clear.
const MAX_CLEARED: u32 = 1_000_000;

/// A run of levels that has a saved game of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Series {
    Campaign,
    Endless,
    /// The player's own levels and packs.
    Yours,
}

impl Series {
    pub const ALL: [Self; 3] = [Self::Campaign, Self::Endless, Self::Yours];

    /// Of its file.
    pub fn name(self) -> &'static str {
        ["campaign", "endless", "yours"][self as usize]
    }
}

/// How far a series has got.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bookmark {
    /// `None` if there is nothing to continue.
    pub place: Option<Place>,
    /// `None` if that level is yet to start.
    pub play: Option<Play>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Place {
    /// The name that `--level` takes.
    Campaign {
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

/// A level under way. It has its own looks, which fit its copy of the level in any later release.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Play {
    pub game: Game,
    pub looks: Looks,
    pub replay: Replay,
}

impl Stored for Bookmark {
    const NAME: &str = "campaign";
    const VERSION: u32 = 1;

    fn check(&self) -> Checked {
        if let Some(Place::Endless { cleared, .. }) = self.place {
            within("cleared", cleared, 0..=MAX_CLEARED)?;
        }
        let Some(Play { game, looks, .. }) = &self.play else { return Ok(()) };
        require!(self.place.is_some(), "it has a game but no place");
        require!(game.level_count == 1, "its game is not of one level");
        require!(game.arena.outcome.is_none(), "its level is already over");
        looks.check()?;
        game.check()
    }
}

/// The player's bests. They have their own file, so that a bad save cannot harm them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Records {
    /// The quickest win of each level, by [`Records::key`].
    pub levels: BTreeMap<String, LevelResult>,
    /// The most arenas cleared in one game of Endless.
    pub endless: u32,
}

impl Records {
    /// A level's id, and a checksum of how it plays, so that a changed level starts with no record.
    pub fn key(id: &str, level: &Level) -> String {
        let mut level = level.clone();
        level.world.iter_mut().for_each(|world| world.route.clear());
        let text = ron::to_string(&level).unwrap_or_default();
        format!("{id}#{:08x}", crc32fast::hash(text.as_bytes()))
    }

    /// Keeps the better of each record.
    pub fn merge(&mut self, other: &Self) {
        for (id, &result) in &other.levels {
            let best = self.levels.entry(id.clone()).or_insert(result);
            if result.ticks < best.ticks {
                *best = result;
            }
        }
        self.endless = self.endless.max(other.endless);
    }
}

impl Stored for Records {
    const NAME: &str = "records";
    const VERSION: u32 = 1;

    fn check(&self) -> Checked {
        within("endless", self.endless, 0..=MAX_CLEARED)
    }
}
