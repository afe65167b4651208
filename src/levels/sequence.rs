//! The levels of one game.

use std::sync::{Arc, LazyLock};

use anyhow::Result;

use super::{LoadedLevel, Looks, Origin, Pack, level_file};
use crate::arena::Game;
use crate::files::Document;

const CLASSIC: [&str; 6] = [
    include_str!("../../assets/levels/classic/1.ron"),
    include_str!("../../assets/levels/classic/2.ron"),
    include_str!("../../assets/levels/classic/3.ron"),
    include_str!("../../assets/levels/classic/4.ron"),
    include_str!("../../assets/levels/classic/5.ron"),
    include_str!("../../assets/levels/classic/6.ron"),
];

/// Levels that are played one after another. There is at least one. A clone shares them.
#[derive(Clone, Debug)]
pub struct LevelSequence {
    levels: Arc<[LoadedLevel]>,
}

impl LevelSequence {
    pub const CLASSIC_LEVELS: usize = CLASSIC.len();

    /// The six levels of Microsoft's sample.
    pub fn classic() -> Self {
        static PARSED: LazyLock<LevelSequence> = LazyLock::new(|| {
            let read = |text: &str| {
                level_file::read(&Document::new(text.as_bytes())?, Origin::default(), false)
            };
            let levels = CLASSIC.map(|text| read(text).expect("built-in levels are tested"));
            LevelSequence { levels: levels.into() }
        });
        PARSED.clone()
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
