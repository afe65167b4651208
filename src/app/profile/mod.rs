//! All that is stored for a player, and the only code that replaces or drops any of it. It knows
//! nothing of screens.
//!
//! A game is saved only in the slot that was [claimed](Profile::claim) for it, and a slot is claimed
//! once [`Profile::would_drop`] says no or the player has agreed.

mod best_runs;
mod data_folder;
mod level_list;
mod race;
mod records;
mod rival;
mod saver;
mod saves;
mod scores;
mod screenshots;
mod series;
mod storage;
mod thumbnails;

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

pub use data_folder::{DataFolder, ReplaySlot};
pub use level_list::{Found, Label, LevelList};
pub use race::{BestTime, BestTimes, Cup, SavedRace};
pub use records::{BestResult, Records};
pub use rival::Rival;
pub use saver::Saver;
pub use saves::{Save, SaveSlot, SavedGame, Saves};
pub use scores::{LONGEST_NAME, Record, Scores, TOP};
#[cfg(feature = "internals")]
pub use screenshots::Screenshots;
pub use series::{Bookmark, FullRun, SavedLevel, Series, SeriesPosition};

use super::settings::Settings;
use crate::arena::Outcome;
use crate::levels::{Looks, Pack};
use crate::replay::Replay;
use storage::Storage;

/// The default one has no folder, and so keeps things only while it lasts.
#[derive(Debug, Default)]
pub struct Profile {
    pub scores: Scores,
    pub records: Records,
    pub race_times: BestTimes,
    pub saves: Saves,
    pub storage: Option<Storage>,
    /// What the player has yet to be told.
    pub notices: Vec<String>,
    /// Not in a game that `--level` named.
    writes_records: bool,
    claimed: Option<SaveSlot>,
    /// The replays that were kept since the launch, which may not be written yet.
    fresh_replays: Vec<(ReplaySlot, Replay)>,
    /// The best runs that were last asked for, by the checksums of their levels.
    best_runs: Vec<(String, Option<Arc<Rival>>)>,
}

impl Profile {
    /// Reads only the race times, which even a race that `--level` named adds to, and the records.
    pub fn open(folder: DataFolder) -> Result<Self> {
        let mut notices = Vec::new();
        let race_times = folder.race_times.recover(&mut notices).unwrap_or_default();
        let records = folder.records.peek(&mut Vec::new()).unwrap_or_default();
        Ok(Self {
            race_times,
            records,
            notices,
            storage: Some(Storage::open(folder)?),
            ..Self::default()
        })
    }

    /// Reads the scores and the saves too, and from now on writes the records.
    pub fn read_all(&mut self) {
        let Some(Storage { folder, .. }) = &self.storage else { return };
        self.scores = folder.scores.recover(&mut self.notices).unwrap_or_default();
        self.records = folder.records.recover(&mut self.notices).unwrap_or_default();
        self.writes_records = true;
        self.read_saves(|_, _| true);
    }

    /// Takes in what the player, or another copy of the game, has done to the folder.
    pub fn refresh(&mut self) {
        self.read_saves(DataFolder::has_changed);
    }

    pub fn folder(&self) -> Option<&DataFolder> {
        self.storage.as_ref().map(|storage| &storage.folder)
    }

    /// Whether saving in `slot` would drop a game other than the one that it is claimed for, going
    /// by what is on disk now.
    pub fn would_drop(&mut self, slot: SaveSlot) -> bool {
        self.read_saves(|folder, it| it == slot && folder.has_changed(it));
        self.claimed != Some(slot) && self.saves.holds_game(slot)
    }

    /// Lets the game at hand be saved in `slot`, and nowhere else.
    pub fn claim(&mut self, slot: Option<SaveSlot>) {
        self.claimed = slot;
    }

    pub fn save(&mut self, save: Save) {
        let is_news = save.slot() != SaveSlot::Classic
            || save.has_game()
            || self.saves.holds_game(save.slot());
        if self.claimed == Some(save.slot()) && is_news {
            self.saver().inspect(|saver| saver.save(save.clone()));
            self.saves.set(save);
        }
    }

    /// The bookmark of `series`, with its art found, and the pack that it points into.
    pub fn reopen(&self, series: Series) -> (Bookmark, Result<Pack>) {
        let mut bookmark = self.saves.bookmark(series).clone();
        let folder = self.folder().map_or(Path::new(""), |folder| &folder.levels);
        if let Some(SavedLevel { looks, replay, .. }) = &mut bookmark.play {
            Looks::find_files([looks], &[folder]);
            replay.find_files(&[folder]);
        }
        let pack = match &bookmark.place {
            Some(SeriesPosition::Yours { file, .. }) => {
                Pack::open(&folder.join(Path::new(file).file_name().unwrap_or_default()))
            }
            Some(SeriesPosition::Trials { .. }) => Ok(Pack::trials()),
            _ => Ok(Pack::built_in()),
        };
        (bookmark, pack)
    }

    /// Adds a finished classic game to the scores, or renames it there.
    pub fn add_score(&mut self, record: Record) {
        self.scores.add(&record);
        if let Some(saver) = self.saver() {
            saver.keep_score(move |it, notices| it.scores.update(|all| all.add(&record), notices));
        }
    }

    pub fn add_records(&mut self, news: Records) {
        self.records.merge(&news);
        if let Some(saver) =
            self.saver().filter(|_| self.writes_records && news != Records::default())
        {
            saver.keep_score(move |it, notices| it.records.update(|all| all.merge(&news), notices));
        }
    }

    pub fn add_race_times(&mut self, news: BestTimes) {
        self.race_times.merge(&news);
        if let Some(saver) = self.saver() {
            saver.keep_score(move |it, notices| {
                it.race_times.update(|all| all.merge(&news), notices)
            });
        }
    }

    /// See [`DataFolder::keep_replay`]. A classic game must have been added to the scores.
    pub fn keep_replay(&mut self, slot: ReplaySlot, replay: &Replay) {
        let latest = self.scores.games.last().and_then(|game| self.scores.place_of(game));
        if slot != ReplaySlot::Best || latest == Some(0) {
            self.fresh_replays.retain(|fresh| fresh.0 != slot);
            self.fresh_replays.push((slot, replay.clone()));
        }
        if let Some((saver, replay)) = self.saver().map(|saver| (saver, replay.clone())) {
            saver.run(None, move |folder, notices| folder.keep_replay(slot, &replay, notices));
        }
    }

    /// Writes `replay` where `--record` says, if it does.
    pub fn record(&self, replay: &Replay, outcome: Option<Outcome>) {
        self.storage.iter().for_each(|storage| storage.record(replay, outcome));
    }

    pub fn has_replay(&self, slot: ReplaySlot) -> bool {
        self.fresh_replays.iter().any(|fresh| fresh.0 == slot)
            || self.folder().is_some_and(|folder| folder.replay(slot).exists())
    }

    /// The replay if it is at hand. Otherwise [`Self::loaded_replay`] will have it.
    pub fn request_replay(&mut self, slot: ReplaySlot) -> Option<Replay> {
        let fresh = self.fresh_replays.iter().find(|fresh| fresh.0 == slot);
        if let Some(storage) = self.storage.as_mut().filter(|_| fresh.is_none()) {
            self.notices.extend(storage.start_loading(slot).err().map(|it| format!("{it:#}")));
        }
        fresh.map(|fresh| fresh.1.clone())
    }

    pub fn loaded_replay(&mut self) -> Option<Replay> {
        let loaded = self.storage.as_mut()?.take_loaded()?;
        let (notice, replay) = loaded.map_err(|it| self.notices.push(format!("{it:#}"))).ok()?;
        self.notices.extend(notice);
        Some(replay)
    }

    /// The levels of `pack`. Their records follow them through a change of name or of tuning.
    pub fn list_levels(&mut self, pack: Pack) -> LevelList {
        let list = LevelList::new(pack);
        self.add_records(self.records.inheritance(list.labels.iter().map(|it| it.key.as_str())));
        list
    }

    /// The same of the player's folder of levels, which is made if need be.
    pub fn find_levels(&mut self) -> Vec<Found> {
        let Some(Storage { folder, .. }) = &self.storage else { return Vec::new() };
        std::fs::create_dir_all(&folder.levels).ok();
        let found = Found::all(&folder.levels, &mut self.notices);
        let keys = found.iter().filter_map(|it| Some(it.label.as_ref()?.key.as_str()));
        self.add_records(self.records.inheritance(keys));
        found
    }

    /// See [`SettingsFile::sync`](super::SettingsFile::sync).
    pub fn sync_settings(&mut self, settings: &mut Settings) -> bool {
        self.storage.as_mut().is_none_or(|it| it.settings.sync(settings, &mut self.notices))
    }

    /// Waits for the disk, and returns whether all is kept.
    pub fn close(&mut self) -> bool {
        let Some(mut storage) = self.storage.take() else { return true };
        storage.screenshots.finish(&mut self.notices);
        storage.saver.finish(&mut self.notices)
    }

    pub fn saver(&self) -> Option<&Saver> {
        self.storage.as_ref().map(|storage| &storage.saver)
    }

    fn read_saves(&mut self, is_due: impl Fn(&DataFolder, SaveSlot) -> bool) {
        let Some(Storage { folder, .. }) = &self.storage else { return };
        let mut due = Vec::from_iter(SaveSlot::all().filter(|&slot| is_due(folder, slot)));
        due.sort_by_cached_key(|&slot| folder.modified(slot));
        for slot in due {
            self.claimed.take_if(|claimed| *claimed == slot);
            self.saves.set(folder.recover(slot, &mut self.notices));
        }
    }
}
