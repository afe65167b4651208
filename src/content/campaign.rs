//! Finds levels: built in, or in files.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::{Document, Looks, level_file};
use crate::arena::{Game, Level};
use crate::store::read_bytes;

const CLASSIC: [&str; 6] = [
    include_str!("../../assets/levels/classic/1.ron"),
    include_str!("../../assets/levels/classic/2.ron"),
    include_str!("../../assets/levels/classic/3.ron"),
    include_str!("../../assets/levels/classic/4.ron"),
    include_str!("../../assets/levels/classic/5.ron"),
    include_str!("../../assets/levels/classic/6.ron"),
];

/// The two halves of a level file. They are joined by the indices of the solids.
#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    pub level: Level,
    pub looks: Looks,
}

impl Stage {
    /// Reads and checks the level file at `path`.
    pub fn load(path: &Path) -> Result<Self> {
        let load = || level_file::parse(&read_bytes(File::open(path)?, Document::MAX_MEGABYTES)?);
        load().with_context(|| format!("cannot load the level {}", path.display()))
    }
}

/// The levels of one game, in order. There is at least one.
#[derive(Clone, Debug)]
pub struct Campaign {
    stages: Vec<Stage>,
}

impl Campaign {
    pub const CLASSIC_LEVELS: usize = CLASSIC.len();

    /// The six levels of Microsoft's sample.
    pub fn classic() -> Self {
        let parse =
            |text: &str| level_file::parse(text.as_bytes()).expect("built-in levels are tested");
        Self { stages: CLASSIC.map(parse).into() }
    }

    pub fn single(stage: Stage) -> Self {
        Self { stages: vec![stage] }
    }

    /// The one level that `name` stands for: a classic level's number, or else a file.
    pub fn named(name: &Path) -> Result<Self> {
        let number = name.to_str().and_then(|name| name.parse::<usize>().ok());
        let stage = match number {
            Some(number) if (1..=CLASSIC.len()).contains(&number) => {
                Self::classic().stages.swap_remove(number - 1)
            }
            Some(number) if !name.exists() => {
                bail!("there is no level {number}: give 1 to {} or a level file", CLASSIC.len())
            }
            _ => Stage::load(name)?,
        };
        Ok(Self::single(stage))
    }

    pub fn stages(&self) -> &[Stage] {
        &self.stages
    }

    pub fn new_game(&self) -> Game {
        Game::new(self.stages[0].level.clone(), self.stages.len())
    }

    /// The looks of the level that `game`, a game of this campaign, is on.
    pub fn looks(&self, game: &Game) -> &Looks {
        &self.stages[game.level_index()].looks
    }

    /// Takes `game` to its next level if it has won the present one, and says whether it did.
    pub fn advance(&self, game: &mut Game) -> bool {
        let Some(next) = game.next_level() else { return false };
        game.advance(self.stages[next].level.clone());
        true
    }
}
