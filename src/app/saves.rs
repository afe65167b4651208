//! What is kept between runs, and the thread that writes it.

use std::path::Path;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::arena::{Game, Score, within};
use crate::content::Campaign;
use crate::store::{Slot, Stored};

/// The classic game that is under way, if one is.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedGame {
    pub game: Option<Game>,
}

impl Stored for SavedGame {
    const NAME: &str = "save";
    const VERSION: u32 = 1;

    fn check(&self) -> Result<()> {
        let Some(game) = &self.game else { return Ok(()) };
        let (count, classic) = (game.level_count, Campaign::CLASSIC_LEVELS);
        ensure!(count == classic, "level_count is {count}, but the game has {classic} levels");
        ensure!(game.arena.outcome.is_none(), "its level is already over");
        game.check()
    }
}

/// The records of the classic game. They have their own file, so that a bad save cannot harm them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scores {
    pub best: Option<Score>,
}

impl Stored for Scores {
    const NAME: &str = "scores";
    const VERSION: u32 = 1;

    fn check(&self) -> Result<()> {
        let levels = self.best.map_or(0, |best| best.levels as usize);
        within("levels", levels, 0..=Campaign::CLASSIC_LEVELS)
    }
}

/// The files in a data folder.
#[derive(Clone, Debug)]
pub struct Files {
    pub game: Slot<SavedGame>,
    pub scores: Slot<Scores>,
}

impl Files {
    pub fn new(folder: &Path) -> Self {
        Self { game: Slot::new(folder), scores: Slot::new(folder) }
    }

    fn record(&self, score: Score, notices: &mut Vec<String>) -> Result<()> {
        // Another running copy of the game may have done better in the meantime.
        let mut scores = self.scores.recover(notices).unwrap_or_default();
        if score.beats(scores.best) {
            scores.best = Some(score);
            self.scores.write(&scores, notices)?;
        }
        Ok(())
    }
}

enum Job {
    Save(Box<SavedGame>),
    Record(Score),
}

/// Writes on a thread of its own, so that a slow disk costs no frames.
#[derive(Debug)]
pub(super) struct Saver {
    jobs: Sender<Job>,
    notices: Receiver<String>,
    /// Returns whether everything is on disk.
    thread: JoinHandle<bool>,
}

impl Saver {
    pub fn start(files: Files) -> Result<Self> {
        let (jobs, queue) = channel();
        let (outbox, notices) = channel();
        let thread = (thread::Builder::new().name("saver".into()))
            .spawn(move || work(&files, &queue, &outbox))
            .context("cannot start the thread that saves")?;
        Ok(Self { jobs, notices, thread })
    }

    pub fn save(&self, game: Option<Game>) {
        self.jobs.send(Job::Save(Box::new(SavedGame { game }))).ok();
    }

    /// Keeps `score` if it is the best so far.
    pub fn record(&self, score: Score) {
        self.jobs.send(Job::Record(score)).ok();
    }

    pub fn next_notice(&self) -> Option<String> {
        self.notices.try_recv().ok()
    }

    /// Waits for the last write, and returns whether everything is on disk.
    pub fn finish(self, notices: &mut Vec<String>) -> bool {
        drop(self.jobs);
        let all_written = self.thread.join().unwrap_or(false);
        notices.extend(self.notices.try_iter());
        all_written
    }
}

/// What has yet to reach the disk. A write that fails is tried again with the next job.
#[derive(Default)]
struct Backlog {
    record: Option<Score>,
    game: Option<Box<SavedGame>>,
}

impl Backlog {
    /// The record goes first, since saving a finished game forgets its score.
    fn write(&mut self, files: &Files, notices: &mut Vec<String>) -> Result<()> {
        let recorded = self.record.map_or(Ok(()), |score| files.record(score, notices));
        if recorded.is_ok() {
            self.record = None;
        }
        if let Some(game) = &self.game {
            files.game.write(game, notices)?;
            self.game = None;
        }
        recorded
    }
}

fn work(files: &Files, queue: &Receiver<Job>, outbox: &Sender<String>) -> bool {
    let mut backlog = Backlog::default();
    let mut failure = None;
    while let Ok(first) = queue.recv() {
        for job in [first].into_iter().chain(queue.try_iter()) {
            match job {
                Job::Save(game) => backlog.game = Some(game),
                Job::Record(score) => backlog.record = Some(score),
            }
        }
        let mut notices = Vec::new();
        let latest = backlog.write(files, &mut notices).err().map(|error| format!("{error:#}"));
        // A full disk is reported once, not at every autosave.
        if latest != failure {
            notices.extend(latest.clone());
        }
        failure = latest;
        for notice in notices {
            outbox.send(notice).ok();
        }
    }
    failure.is_none()
}
