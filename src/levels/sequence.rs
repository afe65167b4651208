//! Finds levels: built in, made from a seed, or in files.

use std::path::Path;

use anyhow::{Context, Result, bail};

use super::{LoadedLevel, Looks, Origin, Pack, level_file};
use crate::arena::Game;
use crate::check::unknown;
use crate::files::Document;

const CLASSIC: [&str; 6] = [
    include_str!("../../assets/levels/classic/1.ron"),
    include_str!("../../assets/levels/classic/2.ron"),
    include_str!("../../assets/levels/classic/3.ron"),
    include_str!("../../assets/levels/classic/4.ron"),
    include_str!("../../assets/levels/classic/5.ron"),
    include_str!("../../assets/levels/classic/6.ron"),
];

/// The levels of one game, in order. There is at least one.
#[derive(Clone, Debug)]
pub struct LevelSequence {
    levels: Vec<LoadedLevel>,
}

impl LevelSequence {
    pub const CLASSIC_LEVELS: usize = CLASSIC.len();

    /// The six levels of Microsoft's sample.
    pub fn classic() -> Self {
        let read = |text: &str| {
            level_file::read(&Document::new(text.as_bytes())?, Origin::default(), false)
        };
        Self { levels: CLASSIC.map(|text| read(text).expect("built-in levels are tested")).into() }
    }

    pub fn single(loaded: LoadedLevel) -> Self {
        Self { levels: vec![loaded] }
    }

    /// All the levels of `pack`, one after another.
    pub fn of(pack: &Pack) -> Result<Self> {
        let levels = (0..pack.levels.len()).map(|index| pack.load(index));
        Ok(Self { levels: levels.collect::<Result<_>>()? })
    }

    /// What `--level` takes: one of [`Self::built_in`], or else a level file or a pack.
    pub fn named(name: &Path) -> Result<Self> {
        match Self::built_in(name)? {
            Some(loaded) => Ok(Self::single(loaded)),
            None => Self::of(&Pack::open(name)?),
        }
    }

    /// The level that a classic level's number, a name of ours or `random:SEED` stands for, or
    /// `None` if `name` is a path.
    pub fn built_in(name: &Path) -> Result<Option<LoadedLevel>> {
        let Some(word) = name.to_str() else { return Ok(None) };
        if let Some(seed) = word.strip_prefix("random:") {
            let bad =
                || format!("the seed \"{seed}\" is not a whole number from 0 to {}", u64::MAX);
            return Ok(Some(LoadedLevel::random(seed.parse().ok().with_context(bad)?)));
        }
        let number = word.parse::<usize>().ok();
        if let Some(number) = number.filter(|number| (1..=CLASSIC.len()).contains(number)) {
            return Ok(Some(Self::classic().levels.swap_remove(number - 1)));
        }
        // A file that was played by its bare name must not be hidden by a later level of ours.
        if name.is_file() || word.contains(['/', '\\', '.']) {
            return Ok(None);
        }
        let ours = Pack::built_in();
        let ids: Vec<_> = (0..ours.levels.len()).map(|index| ours.id(index)).collect();
        match (ids.iter().position(|id| id == word), number) {
            (Some(index), _) => ours.load(index).map(Some),
            _ if name.exists() => Ok(None),
            (_, Some(number)) => {
                bail!("there is no level {number}: give 1 to {} or a level file", CLASSIC.len())
            }
            _ => Err(unknown("level or file", word, ids.iter().map(String::as_str)).into()),
        }
    }

    pub fn levels(&self) -> &[LoadedLevel] {
        &self.levels
    }

    pub fn new_game(&self) -> Game {
        Game::new(self.levels[0].level.clone(), self.levels.len())
    }

    /// The looks of the level that `game`, a game of this campaign, is on.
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
