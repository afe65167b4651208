//! Notices when a level's files change.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use crate::files::Files;
use crate::levels::Pack;

const CHECK_INTERVAL: Duration = Duration::from_millis(200);

#[derive(Debug)]
pub(super) struct Watch {
    path: PathBuf,
    /// Those that the latest attempt read, be it a success or not.
    files: Files,
    wait: Duration,
    pub has_changed: bool,
    /// It stays on screen until the files are right again.
    pub error: Option<String>,
}

impl Watch {
    pub fn new(path: PathBuf, pack: &Pack) -> Self {
        Self {
            path,
            files: pack.watched().clone(),
            wait: CHECK_INTERVAL,
            has_changed: false,
            error: None,
        }
    }

    /// Lets `elapsed` pass, and opens the pack anew if any of its files has changed.
    pub fn poll(&mut self, elapsed: Duration) -> Option<Result<Pack>> {
        let wait = self.wait.checked_sub(elapsed);
        self.wait = wait.unwrap_or(CHECK_INTERVAL);
        if wait.is_some() || !self.files.has_changed() {
            return None;
        }
        (self.files, self.has_changed) = (Pack::neighbours(&self.path), true);
        Some(Pack::open_among(&self.path, &self.files))
    }
}
