//! When the game reads and writes its files.

use std::path::PathBuf;
use std::thread::JoinHandle;

use anyhow::Result;

use super::demo::Demo;
use super::journal::Journal;
use super::race::Paddock;
use super::run::Run;
use super::shelf::Found;
use super::{App, Files, SavedGame, Saver, Screen, Screenshots, Settings, SettingsFile};
use crate::levels::LevelSequence;
use crate::replay::{Log, Recording, Replay};

#[derive(Debug)]
pub(super) struct Keeping {
    pub files: Files,
    pub settings_file: SettingsFile,
    pub screenshots: Screenshots,
    /// The settings or their file may have changed.
    pub is_sync_due: bool,
    /// The kept replays, once the saver has had them, though perhaps not written them.
    pub fresh_replays: [Option<Replay>; 3],
    /// A replay that is being read, to be watched.
    pub loading: Option<JoinHandle<Result<Replay>>>,
    /// Where else the recording goes.
    recording: Option<PathBuf>,
    /// A game of this run has been recorded there to its end.
    has_recorded_an_end: bool,
    pub saver: Saver,
}

/// One of the replays that are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kept {
    Last,
    Best,
    Practice,
}

impl Keeping {
    pub fn has_replay(&self, kept: Kept) -> bool {
        self.fresh_replays[kept as usize].is_some() || self.replay_path(kept).exists()
    }

    /// Writes `replay` where `--record` says, unless it is unfinished and a finished one is there.
    pub fn record<H: Log>(&mut self, replay: &Recording<H>, is_over: bool) {
        if let Some(path) = self.recording.clone().filter(|_| is_over || !self.has_recorded_an_end)
        {
            self.has_recorded_an_end = is_over;
            let replay = replay.clone();
            self.saver.run(Some("recording"), move |_, _| replay.save(&path));
        }
    }

    pub fn replay_path(&self, kept: Kept) -> &PathBuf {
        match kept {
            Kept::Last => &self.files.last_replay,
            Kept::Best => &self.files.best_replay,
            Kept::Practice => &self.files.practice_replay,
        }
    }
}

impl App {
    /// The whole game, at its title, as `files` left it.
    pub fn resume(files: Files) -> Result<Self> {
        let mut app = Self::new(LevelSequence::classic());
        let mut notices = Vec::new();
        app.scores = files.scores.recover(&mut notices).unwrap_or_default();
        if let Some(SavedGame { game: Some(game), replay }) = files.game.recover(&mut notices) {
            app.run = Run::resume(game, replay, app.run.campaign);
        }
        app.journal = Journal::recover(&files, app.run.is_under_way(), &mut notices);
        app.paddock = Paddock::recover(&files, &mut notices);
        app.journal.seems_to_have_levels = Found::seem_to_be_in(&files.levels);
        notices.into_iter().for_each(|notice| app.notify(notice));
        app.demo = Some(Demo::new(app.run.campaign.clone()));
        app.show(Screen::Title);
        app.keeping_in(files)
    }

    /// Uses `files` for the settings, screenshots and the last replay.
    pub fn keeping_in(mut self, files: Files) -> Result<Self> {
        self.recover_best_times(&files);
        self.keeping = Some(Keeping {
            settings_file: SettingsFile::new(&files.folder),
            screenshots: Screenshots::new(files.screenshots.clone()),
            is_sync_due: false,
            fresh_replays: Default::default(),
            loading: None,
            recording: None,
            has_recorded_an_end: false,
            saver: Saver::start(files.clone())?,
            files,
        });
        self.sync_settings();
        Ok(self)
    }

    /// Has the recording of the latest game written to `path` too, whenever that game is saved.
    /// A finished game gives way only to another finished one.
    pub fn record_to(&mut self, path: PathBuf) {
        if let Some(keeping) = &mut self.keeping {
            keeping.recording = Some(path);
        }
    }

    /// Has the thread that saves call `set_up`, after the work that it has now.
    pub fn set_up_saver(&self, set_up: fn()) {
        if let Some(keeping) = &self.keeping {
            keeping.saver.run(None, move |_, _| {
                set_up();
                Ok(())
            });
        }
    }

    /// Makes `change` for this run, and not in the settings file.
    pub fn override_settings(&mut self, change: impl Fn(&mut Settings)) {
        match &mut self.keeping {
            Some(keeping) => keeping.settings_file.override_with(&mut self.settings, change),
            None => change(&mut self.settings),
        }
    }

    /// Saves, waits for the disk, and returns whether all is kept. Notices may follow.
    pub fn finish(&mut self) -> bool {
        self.pause();
        if self.screen == Screen::Name {
            self.sign();
        }
        let settings_kept = self.sync_settings();
        let Some(mut keeping) = self.keeping.take() else { return true };
        if self.demo.is_some() {
            // It would hold only defaults, so nothing is lost if it cannot be made.
            keeping.settings_file.create().ok();
        }
        keeping.screenshots.finish(&mut self.notices.unreported);
        keeping.saver.finish(&mut self.notices.unreported) && settings_kept
    }

    /// At a title with no game to continue, takes up one that another copy has saved since launch.
    pub(super) fn adopt_save(&mut self) {
        let is_free = self.screen == Screen::Title && !self.run.is_under_way();
        // Until our own writes are done, the file may hold the game that has just ended here.
        let keeping = self.keeping.as_ref().filter(|it| is_free && !it.saver.is_save_behind());
        let saved = keeping.and_then(|it| it.files.game.peek(&mut Vec::new()));
        if let Some(SavedGame { game: Some(game), replay }) = saved {
            self.run = Run::resume(game, replay, self.run.campaign.clone());
            self.easel.stale = true;
        }
    }

    /// Looks in the player's folder of levels, as far as the screen that is up needs.
    pub(super) fn find_levels(&mut self) {
        let Some(folder) = self.keeping.as_ref().map(|it| &it.files.levels) else { return };
        match self.screen {
            Screen::Title => self.journal.seems_to_have_levels = Found::seem_to_be_in(folder),
            Screen::Yours => {
                // The page names the folder, so it should be there.
                std::fs::create_dir_all(folder).ok();
                self.journal.found = Found::all(folder);
            }
            _ => return,
        }
        self.easel.stale = true;
    }

    pub(super) fn update_files(&mut self) {
        self.watch_once_loaded();
        while let Some(notice) = self.keeping.as_ref().and_then(|it| it.saver.next_notice()) {
            self.notify(notice);
        }
        let Some(keeping) = &mut self.keeping else { return };
        if let Some(notice) = keeping.screenshots.next_notice() {
            self.notices.show(&notice);
            self.easel.stale = true;
        }
        // A slider is written where it comes to rest, not at each step on the way.
        if keeping.is_sync_due && !self.cursor.is_held() {
            self.sync_settings();
        }
    }

    pub(super) fn sync_settings_soon(&mut self) {
        if let Some(keeping) = &mut self.keeping {
            keeping.is_sync_due = true;
        }
    }

    fn sync_settings(&mut self) -> bool {
        let Some(keeping) = &mut self.keeping else { return true };
        let (before, mut notices) = (self.settings.clone(), Vec::new());
        keeping.is_sync_due = false;
        let kept = keeping.settings_file.sync(&mut self.settings, &mut notices);
        self.easel.stale |= self.settings != before;
        notices.into_iter().for_each(|notice| self.notify(notice));
        kept
    }

    pub(super) fn save(&mut self) {
        if self.paddock.heat.is_some() {
            return self.save_race();
        }
        self.paddock.is_latest = false;
        self.save_series();
        let is_ranked = self.is_ranked();
        self.journal.latest.take_if(|_| is_ranked);
        let Some(keeping) = &mut self.keeping else { return };
        let (game, replay) = (&self.run.game, self.run.replay());
        if is_ranked {
            keeping.saver.save(self.run.is_under_way().then(|| game.clone()), Some(replay));
        }
        keeping.record(replay, game.outcome().is_some());
    }

    /// Keeps the score and the replay of a game that has just ended.
    pub(super) fn keep_result(&mut self) {
        let is_ranked = self.is_ranked();
        let is_best = is_ranked && self.game().score().beats(self.scores.best());
        self.keep_score();
        self.keep_record();
        let Some(keeping) = &mut self.keeping else { return };
        let replay = self.run.replay();
        keeping.saver.keep_replay(replay.clone(), is_ranked);
        let kept = if is_ranked { Kept::Last } else { Kept::Practice };
        keeping.fresh_replays[kept as usize] = Some(replay.clone());
        if is_best {
            keeping.fresh_replays[Kept::Best as usize] = Some(replay.clone());
        }
    }

    /// Adds the game that has just ended to the scores, under the name that it has now.
    pub(super) fn keep_score(&mut self) {
        let Some(record) = self.signature.as_ref().map(|it| it.record.clone()) else { return };
        self.scores.add(&record);
        if let Some(keeping) = &self.keeping {
            keeping.saver.update_scores(move |scores| scores.add(&record));
        }
    }
}
