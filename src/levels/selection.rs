//! What `--level` names.

use std::path::Path;

use anyhow::{Context, Result, bail};

use super::{LevelSequence, LoadedLevel, Pack, Venue};
use crate::check::unknown;

#[derive(Debug)]
pub enum Selection {
    /// With the pack or the level file that they were read from, unless they are ours.
    Levels(LevelSequence, Option<Box<Pack>>),
    Race(Venue),
}

impl Selection {
    /// One of [`Self::built_in`], or else a level file or a pack.
    pub fn named(name: &Path) -> Result<Self> {
        if let Some(ours) = Self::built_in(name)? {
            return Ok(ours);
        }
        let pack = Pack::open(name)?;
        Ok(Self::Levels(LevelSequence::of(&pack)?, Some(pack.into())))
    }

    /// What a classic level's number, a campaign level's or a trial's name, `random:SEED` or `race:SEED` stands
    /// for, or `None` if `name` is a path.
    pub fn built_in(name: &Path) -> Result<Option<Self>> {
        let Some(word) = name.to_str() else { return Ok(None) };
        let single = |level| Ok(Some(Self::Levels(LevelSequence::single(level), None)));
        let seed = |text: &str| {
            let bad =
                || format!("the seed \"{text}\" is not a whole number from 0 to {}", u64::MAX);
            text.parse().ok().with_context(bad)
        };
        match word.split_once(':') {
            Some(("race", text)) => return Ok(Some(Self::Race(Venue(seed(text)?)))),
            Some(("random", text)) => return single(LoadedLevel::random(seed(text)?)),
            _ => {}
        }
        let (number, classic) = (word.parse::<usize>().ok(), LevelSequence::CLASSIC_LEVELS);
        if let Some(number) = number.filter(|number| (1..=classic).contains(number)) {
            return single(LevelSequence::classic().levels()[number - 1].clone());
        }
        // A file that was played by its bare name must not be hidden by a later level of ours.
        if name.is_file() || word.contains(['/', '\\', '.']) {
            return Ok(None);
        }
        let packs = [Pack::built_in(), Pack::trials()];
        let ours = packs.iter().flat_map(|pack| (0..pack.levels.len()).map(move |it| (pack, it)));
        let ours: Vec<_> = ours.collect();
        let ids: Vec<_> = ours.iter().map(|(pack, index)| pack.id(*index)).collect();
        match (ids.iter().position(|id| id == word), number) {
            (Some(at), _) => single(ours[at].0.load(ours[at].1)?),
            _ if name.exists() => Ok(None),
            (_, Some(number)) => {
                bail!("there is no level {number}: give 1 to {classic} or a level file")
            }
            _ => Err(unknown("level or file", word, ids.iter().map(String::as_str)).into()),
        }
    }
}
