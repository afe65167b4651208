//! Notices when a level's files change.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::Pack;
use crate::files::Files;

const CHECK_INTERVAL: Duration = Duration::from_millis(200);

#[derive(Clone, Debug)]
pub struct Watch {
    path: PathBuf,
    /// Those that the latest attempt read, be it a success or not.
    files: Files,
    wait: Duration,
}

impl Watch {
    /// `None` for the campaign, which has no files.
    pub fn new(pack: &Pack) -> Option<Self> {
        Some(Self { path: pack.path.clone()?, files: pack.watched().clone(), wait: CHECK_INTERVAL })
    }

    /// Lets `elapsed` pass, and opens the pack anew if any of its files has changed.
    pub fn poll(&mut self, elapsed: Duration) -> Option<Result<Pack>> {
        let wait = self.wait.checked_sub(elapsed);
        self.wait = wait.unwrap_or(CHECK_INTERVAL);
        if wait.is_some() || !self.files.has_changed() {
            return None;
        }
        self.files = Pack::neighbours(&self.path);
        Some(Pack::open_among(&self.path, &self.files))
    }
}
