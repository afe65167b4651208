//! The files in a data folder.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;

use super::{BestTimes, Bookmark, Records, Save, SaveSlot, SavedGame, SavedRace, Scores, Series};
use crate::arena::{Outcome, Score};
use crate::replay::Replay;
use crate::store::{self, Slot};

#[derive(Clone, Debug)]
pub struct DataFolder {
    pub path: PathBuf,
    pub game: Slot<SavedGame>,
    pub scores: Slot<Scores>,
    /// By [`Series`].
    pub bookmarks: [Slot<Bookmark>; Series::ALL.len()],
    pub records: Slot<Records>,
    pub race: Slot<SavedRace>,
    pub race_times: Slot<BestTimes>,
    /// A folder.
    pub screenshots: PathBuf,
    /// The folder of the player's own levels and packs.
    pub levels: PathBuf,
    /// The folders of the player's best runs, and of the replays that they have put there to race.
    pub runs: PathBuf,
    pub ghosts: PathBuf,
}

/// One of the replays that are kept. All are of finished games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplaySlot {
    /// The latest classic game.
    Last,
    /// The classic game with the most hits.
    Best,
    /// The latest shooting game that was not the classic one.
    Practice,
    /// The latest such game that was won.
    Won,
    /// The latest race.
    Race,
}

impl DataFolder {
    pub fn new(folder: &Path) -> Self {
        let file = |name| folder.join(name).with_extension("ron");
        Self {
            path: folder.into(),
            game: Slot::new(file("save")),
            scores: Slot::new(file("scores")),
            bookmarks: Series::ALL.map(|series| Slot::new(file(series.name()))),
            records: Slot::new(file("records")),
            race: Slot::new(file("race")),
            race_times: Slot::new(file("race-times")),
            screenshots: folder.join("screenshots"),
            levels: folder.join("levels"),
            runs: folder.join("runs"),
            ghosts: folder.join("ghosts"),
        }
    }

    pub fn replay(&self, slot: ReplaySlot) -> PathBuf {
        let name = ["last", "best", "practice", "won", "race"][slot as usize];
        Self::clear_of_newer(self.path.join(name).with_extension("replay"))
    }

    /// Like a [`Slot`], a replay keeps clear of a newer Carom's file.
    pub(super) fn clear_of_newer(usual: PathBuf) -> PathBuf {
        let own = || store::sibling(&usual, &format!("v{}", Replay::VERSION));
        if Replay::is_newer(&usual) { own() } else { usual }
    }

    /// Puts `replay` in `slot`, unless that is for the best and a better game is known. A win that
    /// has no other copy moves to the slot for wins.
    pub fn keep_replay(
        &self,
        slot: ReplaySlot,
        replay: &Replay,
        notices: &mut Vec<String>,
    ) -> Result<()> {
        let path = self.replay(slot);
        let _lock = store::lock_folder_of(&path);
        let kept = store::read_or_set_aside(&path, Replay::read, notices)?;
        let won = self.replay(ReplaySlot::Won);
        let last_copy = kept.as_ref().filter(|_| slot == ReplaySlot::Practice && !won.exists());
        if let Some(win) = last_copy.filter(|kept| kept.outcome() == Some(Outcome::Won)) {
            win.save(&won)?;
        }
        let is_best = |score: Score| {
            // The game may have been added to the scores, or not yet.
            let best = self.scores.peek(&mut Vec::new()).and_then(|scores| scores.best());
            best.is_none_or(|best| score == best || score.beats(Some(best)))
                && kept.is_none_or(|kept| score.beats(kept.score()))
        };
        let is_wanted = slot != ReplaySlot::Best || replay.score().is_some_and(is_best);
        if is_wanted { replay.save(&path) } else { Ok(()) }
    }

    pub(super) fn recover(&self, slot: SaveSlot, notices: &mut Vec<String>) -> Save {
        match slot {
            SaveSlot::Classic => Save::Classic(self.game.recover(notices).unwrap_or_default()),
            SaveSlot::Series(it) => {
                Save::Series(it, self.bookmarks[it as usize].recover(notices).unwrap_or_default())
            }
            SaveSlot::Race => Save::Race(self.race.recover(notices).unwrap_or_default()),
        }
    }

    pub(super) fn modified(&self, slot: SaveSlot) -> Option<SystemTime> {
        store::modified(&match slot {
            SaveSlot::Classic => self.game.path(),
            SaveSlot::Series(series) => self.bookmarks[series as usize].path(),
            SaveSlot::Race => self.race.path(),
        })
    }

    /// See [`Slot::has_changed`].
    pub(super) fn has_changed(&self, slot: SaveSlot) -> bool {
        match slot {
            SaveSlot::Classic => self.game.has_changed(),
            SaveSlot::Series(series) => self.bookmarks[series as usize].has_changed(),
            SaveSlot::Race => self.race.has_changed(),
        }
    }

    pub(super) fn write(&self, save: &Save, notices: &mut Vec<String>) -> Result<()> {
        match save {
            Save::Classic(saved) => self.game.write(saved, notices),
            Save::Series(series, saved) => self.bookmarks[*series as usize].write(saved, notices),
            Save::Race(saved) => self.race.write(saved, notices),
        }
    }
}
