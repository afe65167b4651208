//! Saves frames as PNG files, on threads of their own.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result};

use crate::content::Rgb;
use crate::raster::Frame;
use crate::store;

/// Each holds a copy of a frame, so one more has to wait for the oldest.
const MOST_UNDER_WAY: usize = 2;

#[derive(Debug)]
pub struct Screenshots {
    folder: PathBuf,
    under_way: VecDeque<JoinHandle<String>>,
    notices: VecDeque<String>,
}

impl Screenshots {
    /// They go into `folder`, which is made when it is first needed.
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, under_way: VecDeque::new(), notices: VecDeque::new() }
    }

    /// Copies `frame` and starts to save it. A notice will say where it went, or why it did not.
    pub fn take(&mut self, frame: &Frame) {
        if self.under_way.len() == MOST_UNDER_WAY {
            self.wait_for_oldest();
        }
        let (picture, folder) = (Rgb::new(frame.pixels(), frame.width()), self.folder.clone());
        let work = move || match save(&picture, &folder) {
            Ok(path) => format!("saved {}", path.display()),
            Err(error) => format!("{error:#}"),
        };
        match thread::Builder::new().name("screenshot".into()).spawn(work) {
            Ok(thread) => self.under_way.push_back(thread),
            Err(error) => self.notices.push_back(format!("cannot save a screenshot: {error}")),
        }
    }

    pub fn next_notice(&mut self) -> Option<String> {
        if self.under_way.front().is_some_and(JoinHandle::is_finished) {
            self.wait_for_oldest();
        }
        self.notices.pop_front()
    }

    /// Waits until all are on disk.
    pub fn finish(&mut self, notices: &mut Vec<String>) {
        while !self.under_way.is_empty() {
            self.wait_for_oldest();
        }
        notices.extend(self.notices.drain(..));
    }

    fn wait_for_oldest(&mut self) {
        self.notices.extend(self.under_way.pop_front().and_then(|thread| thread.join().ok()));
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
