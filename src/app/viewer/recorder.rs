//! Records the eye's way as a camera path.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};

use crate::view::{CameraPath, Sight};

const KEY_INTERVAL: Duration = Duration::from_millis(100);

#[derive(Debug)]
pub(super) struct Recorder {
    pub path: CameraPath,
    pub elapsed: Duration,
    last_key: Duration,
}

impl Recorder {
    pub fn new(start: Sight) -> Self {
        let path = CameraPath::starting_at(start.rounded());
        Self { path, elapsed: Duration::ZERO, last_key: Duration::ZERO }
    }

    /// The eye has got to `sight` in a frame that lasted `elapsed`.
    pub fn follow(&mut self, elapsed: Duration, sight: Sight) {
        self.elapsed += elapsed;
        if self.elapsed - self.last_key >= KEY_INTERVAL {
            self.add_key(sight);
        }
    }

    pub fn add_key(&mut self, sight: Sight) {
        self.last_key = self.elapsed;
        self.path.push(self.elapsed.as_millis() as f32 / 1000.0, sight.rounded());
    }

    /// Writes the path to `file`, or else under the first free name in the working folder.
    pub fn save(&self, file: Option<&Path>) -> Result<PathBuf> {
        let mut names = (1..=u32::MAX).map(|number| PathBuf::from(format!("camera-{number}.path")));
        let file = file.map(Into::into).or_else(|| names.find(|it| it.symlink_metadata().is_err()));
        let file = file.context("every name for a camera path is taken")?;
        self.path.save(&file)?;
        Ok(file)
    }
}
