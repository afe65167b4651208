//! The thread that writes, so that a slow disk costs no frames.

use std::collections::HashSet;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result};

use super::{DataFolder, Save, SaveSlot};
use crate::store;

/// It adds to its second argument what the player should be told.
pub trait Work: FnMut(&DataFolder, &mut Vec<String>) -> Result<()> + Send + 'static {}

impl<T: FnMut(&DataFolder, &mut Vec<String>) -> Result<()> + Send + 'static> Work for T {}

struct Job {
    /// A newer job on the same topic makes this one needless.
    topic: Option<Topic>,
    role: Role,
    work: Box<dyn Work>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Save(SaveSlot),
    /// What `--record` keeps of a game under way.
    Recording,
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
    /// Returns whether everything is on disk.
    thread: JoinHandle<bool>,
}

impl Saver {
    pub fn start(folder: DataFolder) -> Result<Self> {
        let (jobs, queue) = channel();
        let (outbox, notices) = channel();
        let worker = Worker { folder, backlog: Vec::new(), told: Vec::new(), outbox };
        let thread = (thread::Builder::new().name("saver".into()))
            .spawn(move || worker.serve(&queue))
            .context("cannot start the thread that saves")?;
        Ok(Self { jobs, notices, thread })
    }

    /// Send what is to be kept of a finished game first, since its save forgets it.
    pub fn save(&self, save: Save) {
        let role = if save.has_game() { Role::Other } else { Role::ClearsSave };
        let topic = Some(Topic::Save(save.slot()));
        self.send(topic, role, move |folder, notices| folder.write(&save, notices));
    }

    /// Has `work` add a game's result to what is on disk, where another copy may have added some.
    pub fn keep_score(&self, work: impl Work) {
        self.send(None, Role::KeepsScore, work);
    }

    /// Has `work` done, in place of any on the same `topic` that is still waiting.
    pub fn run(&self, topic: Option<Topic>, work: impl Work) {
        self.send(topic, Role::Other, work);
    }

    fn send(&self, topic: Option<Topic>, role: Role, work: impl Work) {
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
    folder: DataFolder,
    /// What has yet to reach the disk.
    backlog: Vec<Job>,
    /// The notices of the round before. A full disk is reported once, not at every autosave.
    told: Vec<String>,
    outbox: Sender<String>,
}

impl Worker {
    fn serve(mut self, queue: &Receiver<Job>) -> bool {
        for folder in [&self.folder.path, &self.folder.screenshots, &self.folder.runs] {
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

    fn drop_topic(&mut self, topic: Option<Topic>) {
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
            if let Err(error) = (job.work)(&self.folder, &mut notices) {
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
