//! When the game reads and writes its files.

use std::path::PathBuf;

use anyhow::Result;

use super::demo::Demo;
use super::run::Run;
use super::{App, Files, SavedGame, Saver, Screen, Screenshots, Settings, SettingsFile};
use crate::content::Campaign;
use crate::replay::{Player, Replay};

#[derive(Debug)]
pub(super) struct Keeping {
    pub files: Files,
    pub settings_file: SettingsFile,
    pub screenshots: Screenshots,
    /// The settings or their file may have changed.
    pub is_sync_due: bool,
    /// The last and the best replay, once the saver has had them, though perhaps not written them.
    fresh_replays: [Option<Replay>; 2],
    /// Where else the recording goes.
    recording: Option<PathBuf>,
    saver: Saver,
}

/// One of the replays that are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kept {
    Last,
    Best,
}

impl Keeping {
    pub fn has_replay(&self, kept: Kept) -> bool {
        self.fresh_replays[kept as usize].is_some() || self.replay_path(kept).exists()
    }

    fn replay_path(&self, kept: Kept) -> &PathBuf {
        match kept {
            Kept::Last => &self.files.last_replay,
            Kept::Best => &self.files.best_replay,
        }
    }
}

impl App {
    /// The whole game, at its title, as `files` left it.
    pub fn resume(files: Files) -> Result<Self> {
        let mut app = Self::new(Campaign::classic());
        let mut notices = Vec::new();
        app.scores = files.scores.recover(&mut notices).unwrap_or_default();
        if let Some(SavedGame { game: Some(game), replay }) = files.game.recover(&mut notices) {
            app.run = Run::resume(game, replay, app.run.campaign);
        }
        notices.into_iter().for_each(|notice| app.notify(notice));
        app.demo = Some(Demo::new(app.run.campaign.clone()));
        app.show(Screen::Title);
        app.keeping_in(files)
    }

    /// Uses `files` for the settings, screenshots and the last replay.
    pub fn keeping_in(mut self, files: Files) -> Result<Self> {
        self.keeping = Some(Keeping {
            settings_file: SettingsFile::new(&files.folder),
            screenshots: Screenshots::new(files.screenshots.clone()),
            is_sync_due: false,
            fresh_replays: [None, None],
            recording: None,
            saver: Saver::start(files.clone())?,
            files,
        });
        self.sync_settings();
        Ok(self)
    }

    /// Has the recording of the latest game written to `path` too, whenever that game is saved.
    pub fn record_to(&mut self, path: PathBuf) {
        if let Some(keeping) = &mut self.keeping {
            keeping.recording = Some(path);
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

    pub(super) fn update_files(&mut self) {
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

    pub(super) fn save(&self) {
        let Some(Keeping { saver, recording, .. }) = &self.keeping else { return };
        let (game, replay) = (&self.run.game, self.run.replay());
        if self.is_ranked() {
            saver.save(game.outcome().is_none().then(|| game.clone()), Some(replay));
        }
        if let Some(path) = recording.clone() {
            let replay = replay.clone();
            saver.run(Some("recording"), move |_, _| replay.save(&path));
        }
    }

    /// Keeps the score and the replay of a game that has just ended.
    pub(super) fn keep_result(&mut self) {
        let is_ranked = self.is_ranked();
        let is_best = is_ranked && self.game().score().beats(self.scores.best());
        self.keep_score();
        let Some(keeping) = &mut self.keeping else { return };
        let replay = self.run.replay();
        keeping.saver.keep_replay(replay.clone(), is_ranked);
        keeping.fresh_replays[Kept::Last as usize] = Some(replay.clone());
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

    pub(super) fn watch(&mut self, kept: Kept) {
        let Some(keeping) = &self.keeping else { return };
        let fresh = keeping.fresh_replays[kept as usize].clone();
        match fresh.map_or_else(|| Replay::load(keeping.replay_path(kept)), Ok) {
            Ok(replay) => {
                self.player = Some(Player::new(replay));
                self.open(Screen::Watching);
            }
            Err(error) => self.notify(format!("{error:#}")),
        }
    }
}
