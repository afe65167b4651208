//! What is kept between runs, and where.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{BestTimes, Bookmark, Records, SavedRace, Scores, Series};
use crate::arena::{Game, Score};
use crate::check::{Checked, require};
use crate::levels::LevelSequence;
use crate::replay::{EXTENSION, Replay};
use crate::store::{self, Slot, Stored};

/// The classic game that is under way, if one is.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedGame {
    pub game: Option<Game>,
    /// Its recording so far. It is in the same file, so that the two always agree.
    #[serde(default)]
    pub replay: Option<Replay>,
}

impl Stored for SavedGame {
    const NAME: &str = "save";
    const VERSION: u32 = 1;

    fn check(&self) -> Checked {
        let Some(game) = &self.game else { return Ok(()) };
        let (count, classic) = (game.level_count, LevelSequence::CLASSIC_LEVELS);
        require!(count == classic, "level_count is {count}, but the game has {classic} levels");
        require!(game.arena.outcome.is_none(), "its level is already over");
        game.check()
    }
}

/// The files in a data folder.
#[derive(Clone, Debug)]
pub struct Files {
    pub folder: PathBuf,
    pub game: Slot<SavedGame>,
    pub scores: Slot<Scores>,
    /// By [`Series`].
    pub bookmarks: [Slot<Bookmark>; Series::ALL.len()],
    pub records: Slot<Records>,
    pub race: Slot<SavedRace>,
    pub race_times: Slot<BestTimes>,
    /// The recording of the latest finished race.
    pub race_replay: PathBuf,
    /// The recording of the latest finished classic game.
    pub last_replay: PathBuf,
    /// The recording of the classic game with the most hits.
    pub best_replay: PathBuf,
    /// The recording of the latest finished game that was not ranked.
    pub practice_replay: PathBuf,
    /// A folder.
    pub screenshots: PathBuf,
    /// The folder of the player's own levels and packs.
    pub levels: PathBuf,
}

impl Files {
    pub fn new(folder: &Path) -> Self {
        let replay = |name| folder.join(name).with_extension(EXTENSION);
        Self {
            folder: folder.into(),
            game: Slot::new(folder),
            scores: Slot::new(folder),
            bookmarks: Series::ALL.map(|series| Slot::named(folder, series.name())),
            records: Slot::new(folder),
            race: Slot::new(folder),
            race_times: Slot::new(folder),
            race_replay: replay("race"),
            last_replay: replay("last"),
            best_replay: replay("best"),
            practice_replay: replay("practice"),
            screenshots: folder.join("screenshots"),
            levels: folder.join("levels"),
        }
    }

    /// Makes a `ranked` replay the last one and, if it has the most hits, the best one too. Any
    /// other becomes the practice one.
    pub fn keep_replay(
        &self,
        replay: &Replay,
        ranked: bool,
        notices: &mut Vec<String>,
    ) -> anyhow::Result<()> {
        let _lock = store::lock_folder_of(&self.best_replay);
        let mut read = |path| store::read_or_set_aside(path, Replay::read, notices);
        if ranked && self.leads_the_scores(replay.score()) {
            let best = read(&self.best_replay)?;
            if best.is_none_or(|best| replay.score().beats(Some(best.score()))) {
                replay.save(&self.best_replay)?;
            }
        }
        let latest = if ranked { &self.last_replay } else { &self.practice_replay };
        read(latest)?;
        replay.save(latest)
    }

    /// The game that made `score` may have been added to them, or not yet.
    fn leads_the_scores(&self, score: Score) -> bool {
        let best = self.scores.peek(&mut Vec::new()).and_then(|scores| scores.best());
        best.is_none_or(|best| score == best || score.beats(Some(best)))
    }
}
