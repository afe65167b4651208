//! A profile's way to its data folder. Nothing slow is done on the caller's thread.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result, anyhow};

use super::saver::{Saver, Topic};
use super::screenshots::Screenshots;
use super::thumbnails::Thumbnails;
use super::{DataFolder, ReplaySlot};
use crate::app::settings::SettingsFile;
use crate::arena::Outcome;
use crate::replay::{RecordFile, Replay};

/// A replay, after what is to be said of it.
type Loaded = Result<(Option<String>, Replay)>;

#[derive(Debug)]
pub struct Storage {
    pub folder: DataFolder,
    pub settings: SettingsFile,
    pub screenshots: Screenshots,
    pub thumbnails: Thumbnails,
    pub saver: Saver,
    /// A replay that is being read, to be watched.
    loading: Option<JoinHandle<Loaded>>,
    record_file: Option<Arc<Mutex<RecordFile>>>,
}

impl Storage {
    pub(super) fn open(folder: DataFolder) -> Result<Self> {
        Ok(Self {
            settings: SettingsFile::new(&folder.path),
            screenshots: Screenshots::new(folder.screenshots.clone()),
            thumbnails: Thumbnails::new(folder.path.join("thumbnails")),
            saver: Saver::start(folder.clone())?,
            loading: None,
            record_file: None,
            folder,
        })
    }

    /// Has the recording of the latest game written to `path` too, whenever that game is saved.
    pub fn record_to(&mut self, path: PathBuf) {
        self.record_file = Some(Arc::new(RecordFile::new(path).into()));
    }

    pub(super) fn record(&self, replay: &Replay, outcome: Option<Outcome>) {
        let Some(file) = self.record_file.clone().filter(|_| replay.ticks() > 0) else { return };
        let replay = replay.clone();
        self.saver.run(outcome.is_none().then_some(Topic::Recording), move |_, notices| {
            let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
            file.write(&replay, outcome).map(|notice| notices.extend(notice))
        });
    }

    pub(super) fn start_loading(&mut self, slot: ReplaySlot) -> Result<()> {
        let path = self.folder.replay(slot);
        let load = move || Replay::load(&path).map(|it| (it.stand_in_notice(), it));
        let thread = thread::Builder::new().name("replay".into()).spawn(load);
        self.loading = Some(thread.context("cannot read the replay")?);
        Ok(())
    }

    pub fn cancel_loading(&mut self) {
        self.loading = None;
    }

    pub(super) fn take_loaded(&mut self) -> Option<Loaded> {
        let thread = self.loading.take_if(|thread| thread.is_finished())?;
        Some(thread.join().unwrap_or_else(|_| Err(anyhow!("cannot read the replay"))))
    }
}
