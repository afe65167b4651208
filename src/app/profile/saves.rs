//! The games that can be continued: one of each mode.

use serde::{Deserialize, Serialize};

use super::{Bookmark, SavedRace, Series};
use crate::arena::Game;
use crate::check::{Checked, require};
use crate::levels::LevelSequence;
use crate::replay::Replay;
use crate::store::Stored;

/// Where one mode's game is saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SaveSlot {
    Classic,
    Series(Series),
    Race,
}

/// What is to be in a [`SaveSlot`].
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "one is made every few seconds")]
pub enum Save {
    Classic(SavedGame),
    Series(Series, Bookmark),
    Race(SavedRace),
}

/// The classic game that is under way, if one is.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedGame {
    pub game: Option<Game>,
    /// Its recording so far. It is in the same file, so that the two always agree.
    #[serde(default)]
    pub replay: Option<Replay>,
}

#[derive(Debug, Default)]
pub struct Saves {
    pub classic: SavedGame,
    pub race: SavedRace,
    series: [Bookmark; Series::ALL.len()],
    /// The latest to be saved is last.
    order: Vec<SaveSlot>,
}

impl SaveSlot {
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Classic, Self::Race].into_iter().chain(Series::ALL.map(Self::Series))
    }
}

impl Save {
    pub fn slot(&self) -> SaveSlot {
        match self {
            Self::Classic(_) => SaveSlot::Classic,
            Self::Series(series, _) => SaveSlot::Series(*series),
            Self::Race(_) => SaveSlot::Race,
        }
    }

    /// Whether it has a game in mid-play.
    pub(super) fn has_game(&self) -> bool {
        match self {
            Self::Classic(saved) => saved.game.is_some(),
            Self::Series(_, bookmark) => bookmark.play.is_some(),
            Self::Race(saved) => saved.replay.is_some(),
        }
    }
}

impl Saves {
    pub fn bookmark(&self, series: Series) -> &Bookmark {
        &self.series[series as usize]
    }

    /// Whether starting another game in `slot` would lose anything.
    pub fn holds_game(&self, slot: SaveSlot) -> bool {
        match slot {
            SaveSlot::Classic => self.classic.game.is_some(),
            SaveSlot::Series(Series::Endless) => self.bookmark(Series::Endless).place.is_some(),
            SaveSlot::Series(series) => self.bookmark(series).is_under_way(),
            SaveSlot::Race => self.race.is_under_way(),
        }
    }

    /// The one that Continue leads to: a game, or the next level of a series.
    pub fn latest(&self) -> Option<SaveSlot> {
        self.order.iter().copied().rfind(|&slot| match slot {
            SaveSlot::Series(series) => self.bookmark(series).place.is_some(),
            _ => self.holds_game(slot),
        })
    }

    pub(super) fn set(&mut self, save: Save) {
        self.order.retain(|&slot| slot != save.slot());
        self.order.push(save.slot());
        match save {
            Save::Classic(saved) => self.classic = saved,
            Save::Series(series, bookmark) => self.series[series as usize] = bookmark,
            Save::Race(saved) => self.race = saved,
        }
    }
}

impl Stored for SavedGame {
    const VERSION: u32 = 3;

    fn check(&self) -> Checked {
        let Some(game) = &self.game else { return Ok(()) };
        let (count, classic) = (game.level_count, LevelSequence::CLASSIC_LEVELS);
        require!(count == classic, "level_count is {count}, but the game has {classic} levels");
        require!(game.arena.outcome.is_none(), "its level is already over");
        game.check()
    }
}
