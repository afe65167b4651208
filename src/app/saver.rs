//! The thread that writes, so that a slow disk costs no frames.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result};

use super::{BestTimes, Bookmark, Files, Records, SavedGame, SavedRace, Scores, Series};
use crate::arena::Game;
use crate::replay::{RaceReplay, Replay};
use crate::store;

type Work = dyn FnMut(&Files, &mut Vec<String>) -> Result<()> + Send;

struct Job {
    /// A newer job on the same topic makes this one needless.
    topic: Option<&'static str>,
    role: Role,
    work: Box<Work>,
}

/// Until a finished game's score is on disk, its save is all that is left of it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    KeepsScore,
    ClearsSave,
    Other,
}

/// Does jobs in order. One that fails is tried again with each later job, and at the end.
#[derive(Debug)]
pub struct Saver {
    jobs: Sender<Job>,
    notices: Receiver<String>,
    /// Each save that has yet to be written holds a clone.
    unwritten_saves: Arc<()>,
    /// Returns whether everything is on disk.
    thread: JoinHandle<bool>,
}

impl Saver {
    pub fn start(files: Files) -> Result<Self> {
        let (jobs, queue) = channel();
        let (outbox, notices) = channel();
        let worker = Worker { files, backlog: Vec::new(), told: Vec::new(), outbox };
        let thread = (thread::Builder::new().name("saver".into()))
            .spawn(move || worker.serve(&queue))
            .context("cannot start the thread that saves")?;
        Ok(Self { jobs, notices, unwritten_saves: Arc::default(), thread })
    }

    /// Stores the game under way with its recording so far, or that there is none. Send what is to
    /// be kept of a finished game first, since this forgets it.
    pub fn save(&self, game: Option<Game>, replay: Option<&Replay>) {
        let saved = SavedGame { replay: replay.filter(|_| game.is_some()).cloned(), game };
        let role = if saved.game.is_some() { Role::Other } else { Role::ClearsSave };
        let unwritten = Arc::clone(&self.unwritten_saves);
        self.send(Some("save"), role, move |files, notices| {
            let _held_by_the_job = &unwritten;
            files.game.write(&saved, notices)
        });
    }

    /// Whether the save on disk is older than one that was sent here.
    pub fn is_save_behind(&self) -> bool {
        Arc::strong_count(&self.unwritten_saves) > 1
    }

    /// Changes the scores as they are on disk, where another copy of the game may have added some.
    pub fn update_scores(&self, change: impl Fn(&mut Scores) + Send + 'static) {
        self.send(None, Role::KeepsScore, move |files, notices| {
            files.scores.update(&change, notices)
        });
    }

    /// As [`Self::save`], for a series.
    pub fn save_bookmark(&self, series: Series, bookmark: Bookmark) {
        let role = if bookmark.play.is_some() { Role::Other } else { Role::ClearsSave };
        self.send(Some(series.name()), role, move |files, notices| {
            files.bookmarks[series as usize].write(&bookmark, notices)
        });
    }

    /// As [`Self::update_scores`].
    pub fn add_records(&self, news: Records) {
        self.send(None, Role::KeepsScore, move |files, notices| {
            files.records.update(|records| records.merge(&news), notices)
        });
    }

    /// As [`Self::save`], for the beam race.
    pub fn save_race(&self, saved: SavedRace) {
        let role = if saved.replay.is_some() { Role::Other } else { Role::ClearsSave };
        self.send(Some("race"), role, move |files, notices| files.race.write(&saved, notices));
    }

    /// Adds a finished race's `news` to the best times on disk.
    pub fn add_best_times(&self, news: BestTimes) {
        self.send(None, Role::KeepsScore, move |files, notices| {
            files.race_times.update(|times| times.merge(&news), notices)
        });
    }

    /// Replaces the recording of the latest race.
    pub fn keep_race(&self, replay: RaceReplay) {
        self.run(Some("race replay"), move |files, notices| {
            store::read_or_set_aside(&files.race_replay, RaceReplay::read, notices)?;
            replay.save(&files.race_replay)
        });
    }

    /// See [`Files::keep_replay`].
    pub fn keep_replay(&self, replay: Replay, ranked: bool) {
        self.run(None, move |files, notices| files.keep_replay(&replay, ranked, notices));
    }

    /// Has `work` done, in place of any on the same `topic` that is still waiting. It adds to its
    /// second argument what the player should be told.
    pub fn run(
        &self,
        topic: Option<&'static str>,
        work: impl FnMut(&Files, &mut Vec<String>) -> Result<()> + Send + 'static,
    ) {
        self.send(topic, Role::Other, work);
    }

    fn send(
        &self,
        topic: Option<&'static str>,
        role: Role,
        work: impl FnMut(&Files, &mut Vec<String>) -> Result<()> + Send + 'static,
    ) {
        self.jobs.send(Job { topic, role, work: Box::new(work) }).ok();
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

struct Worker {
    files: Files,
    /// What has yet to reach the disk.
    backlog: Vec<Job>,
    /// The notices of the round before. A full disk is reported once, not at every autosave.
    told: Vec<String>,
    outbox: Sender<String>,
}

impl Worker {
    fn serve(mut self, queue: &Receiver<Job>) -> bool {
        for folder in [&self.files.folder, &self.files.screenshots] {
            store::sweep(folder);
        }
        while let Ok(first) = queue.recv() {
            for job in [first].into_iter().chain(queue.try_iter()) {
                // One that may be held back replaces nothing until its turn comes.
                if job.role != Role::ClearsSave {
                    self.drop_topic(job.topic);
                }
                self.backlog.push(job);
            }
            self.work_off();
        }
        self.work_off();
        self.backlog.is_empty()
    }

    fn drop_topic(&mut self, topic: Option<&str>) {
        self.backlog.retain(|older| older.topic.is_none() || older.topic != topic);
    }

    fn work_off(&mut self) {
        let mut notices = Vec::new();
        for mut job in std::mem::take(&mut self.backlog) {
            if job.role == Role::ClearsSave {
                if self.backlog.iter().any(|earlier| earlier.role == Role::KeepsScore) {
                    self.backlog.push(job);
                    continue;
                }
                self.drop_topic(job.topic);
            }
            if let Err(error) = (job.work)(&self.files, &mut notices) {
                notices.push(format!("{error:#}"));
                self.backlog.push(job);
            }
        }
        let mut seen = HashSet::new();
        notices.retain(|notice| seen.insert(notice.clone()));
        for notice in notices.iter().filter(|notice| !self.told.contains(notice)) {
            self.outbox.send(notice.clone()).ok();
        }
        self.told = notices;
    }
}
