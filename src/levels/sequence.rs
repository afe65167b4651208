//! The levels of one game.

use std::sync::{Arc, OnceLock};

use anyhow::Result;

use super::{LoadedLevel, Looks, Origin, Pack, level_file};
use crate::arena::Game;
use crate::files::{Document, Files};

/// Levels that are played one after another. There is at least one. A clone shares them.
#[derive(Clone, Debug)]
pub struct LevelSequence {
    levels: Arc<[LoadedLevel]>,
}

impl LevelSequence {
    pub const CLASSIC_LEVELS: usize = 6;

    /// The six levels of Microsoft's sample.
    pub fn classic() -> Self {
        // A `LazyLock` would have the whole parser compiled into the unit tests, which never call this.
        static PARSED: OnceLock<LevelSequence> = OnceLock::new();
        let parse = || {
            let read = |number| {
                let path = format!("levels/classic/{number}.ron");
                level_file::read(
                    &Document::load(&Files::built_in(), &path)?,
                    Origin::default(),
                    false,
                )
            };
            let levels: Result<_> = (1..=LevelSequence::CLASSIC_LEVELS).map(read).collect();
            LevelSequence { levels: levels.expect("built-in levels are tested") }
        };
        PARSED.get_or_init(parse).clone()
    }

    pub fn new(first: LoadedLevel, later: impl IntoIterator<Item = LoadedLevel>) -> Self {
        Self { levels: [first].into_iter().chain(later).collect() }
    }

    pub fn single(loaded: LoadedLevel) -> Self {
        Self::new(loaded, [])
    }

    /// All the levels of `pack`, one after another.
    pub fn of(pack: &Pack) -> Result<Self> {
        let levels = (0..pack.levels.len()).map(|index| pack.load(index));
        Ok(Self { levels: levels.collect::<Result<_>>()? })
    }

    pub fn levels(&self) -> &[LoadedLevel] {
        &self.levels
    }

    pub fn new_game(&self) -> Game {
        Game::new(self.levels[0].level.clone(), self.levels.len())
    }

    /// The looks of the level that `game`, a game of these levels, is on.
    pub fn looks(&self, game: &Game) -> &Looks {
        &self.levels[game.level_index()].looks
    }

    /// Takes `game` to its next level if it has won the present one, and says whether it did.
    pub fn advance(&self, game: &mut Game) -> bool {
        let Some(next) = game.next_level() else { return false };
        game.advance(self.levels[next].level.clone());
        true
    }
}
