//! Saves frames as PNG files, on a thread of its own.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, SyncSender, channel, sync_channel};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result};

use crate::import::picture::Rgb;
use crate::raster::Frame;
use crate::store;

/// Each is a copy of a frame, so one more holds up the game instead of filling the memory.
const MAX_WAITING: usize = 1;

#[derive(Debug)]
pub struct Screenshots {
    folder: PathBuf,
    /// Started by the first screenshot.
    writer: Option<(SyncSender<Rgb>, JoinHandle<()>)>,
    outbox: Sender<String>,
    notices: Receiver<String>,
}

impl Screenshots {
    /// They go into `folder`, which is made when it is first needed.
    pub fn new(folder: PathBuf) -> Self {
        let (outbox, notices) = channel();
        Self { folder, writer: None, outbox, notices }
    }

    /// Copies `frame` and starts to save it. A notice will say where it went, or why it did not.
    pub fn take(&mut self, frame: &Frame) {
        self.writer = self.writer.take().or_else(|| self.start_writer());
        if let Some((pictures, _)) = &self.writer {
            pictures.send(Rgb::new(frame.pixels(), frame.width())).ok();
        }
    }

    pub fn next_notice(&mut self) -> Option<String> {
        self.notices.try_recv().ok()
    }

    /// Waits until all are on disk.
    pub fn finish(&mut self, notices: &mut Vec<String>) {
        if let Some((pictures, thread)) = self.writer.take() {
            drop(pictures);
            thread.join().ok();
        }
        notices.extend(self.notices.try_iter());
    }

    fn start_writer(&self) -> Option<(SyncSender<Rgb>, JoinHandle<()>)> {
        let (pictures, queue) = sync_channel(MAX_WAITING);
        let (folder, outbox) = (self.folder.clone(), self.outbox.clone());
        let thread = thread::Builder::new().name("screenshots".into()).spawn(move || {
            for picture in queue {
                let saved = save(&picture, &folder).map(|path| format!("saved {}", path.display()));
                outbox.send(saved.unwrap_or_else(|error| format!("{error:#}"))).ok();
            }
        });
        let report = |error| self.outbox.send(format!("cannot save a screenshot: {error}"));
        Some((pictures, thread.map_err(report).ok()?))
    }
}

/// Takes the first name that is free.
fn save(picture: &Rgb, folder: &Path) -> Result<PathBuf> {
    let bytes = picture.to_png()?;
    let name = |number: u32| folder.join(format!("carom-{number:04}.png"));
    let _lock = store::lock_folder_of(&name(1));
    let path = (1..=u32::MAX).map(name).find(|path| path.symlink_metadata().is_err());
    let path = path.context("every name for a screenshot is taken")?;
    store::replace(&path, &bytes).with_context(|| format!("cannot write {}", path.display()))?;
    Ok(path)
}
