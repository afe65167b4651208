//! Files on disk.

use std::collections::HashMap;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use anyhow::{Result, ensure};

use super::path::{Listing, alike};

/// A file's length and when it was written, if there is such a file.
type Stamp = Option<(u64, Option<SystemTime>)>;

#[derive(Debug)]
pub struct Folder {
    pub root: PathBuf,
    pub is_confined: bool,
    /// Every path that was looked for, as it was the first time.
    watched: Mutex<HashMap<PathBuf, Stamp>>,
}

impl Folder {
    pub fn new(root: &Path, is_confined: bool) -> Self {
        Self { root: root.into(), is_confined, watched: Mutex::default() }
    }

    /// `parts` as the disk spells them, if they lead to a file.
    pub fn find(&self, parts: &[String]) -> Result<Option<Vec<String>>> {
        let path = self.locate(parts);
        let stamp = stamp(&path);
        let mut watched = self.watched.lock().unwrap_or_else(PoisonError::into_inner);
        watched.entry(path.clone()).or_insert(stamp);
        if stamp.is_none() {
            return Ok(None);
        }
        self.check_inside(&path)?;
        // Reading a pipe or a device might never end.
        ensure!(path.is_file(), "it is not an ordinary file");
        let spelled = path.strip_prefix(self.top()).unwrap_or(&path);
        Ok(Some(spelled.iter().map(|name| name.to_string_lossy().into()).collect()))
    }

    /// `parts` come from [`Self::find`].
    pub fn open(&self, parts: &[String]) -> io::Result<File> {
        File::open(self.locate(parts))
    }

    pub fn list(&self, parts: &[String]) -> Listing {
        let mut listing = Listing::default();
        for entry in self.locate(parts).read_dir().into_iter().flatten().flatten() {
            let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into());
            match self.check_inside(&path) {
                Ok(()) if path.is_file() => listing.files.push(name),
                Ok(()) if path.is_dir() => listing.folders.push(name),
                _ => {}
            }
        }
        listing.files.sort_unstable();
        listing.folders.sort_unstable();
        listing
    }

    /// The root of a bare file name is empty, which the system does not take for a folder.
    fn top(&self) -> &Path {
        if self.root.as_os_str().is_empty() { Path::new(".") } else { &self.root }
    }

    /// Where a name is missing, one that differs in case stands in for it.
    fn locate(&self, parts: &[String]) -> PathBuf {
        parts.iter().fold(self.top().into(), |folder, name| {
            let exact = folder.join(name);
            if exact.exists() {
                return as_the_disk_spells(exact);
            }
            let entries = folder.read_dir().into_iter().flatten().flatten();
            let others = entries.filter(|entry| alike(&entry.file_name().to_string_lossy(), name));
            others.map(|entry| entry.path()).min().unwrap_or(exact)
        })
    }

    fn check_inside(&self, path: &Path) -> Result<()> {
        let is_inside =
            !self.is_confined || path.canonicalize()?.starts_with(self.top().canonicalize()?);
        ensure!(is_inside, "a link leads outside its folder");
        Ok(())
    }
}

#[cfg(feature = "game")]
impl Folder {
    pub fn has_changed(&self) -> bool {
        let watched = self.watched.lock().unwrap_or_else(PoisonError::into_inner);
        watched.iter().any(|(path, first)| stamp(path) != *first)
    }

    pub fn found(&self) -> Vec<PathBuf> {
        let watched = self.watched.lock().unwrap_or_else(PoisonError::into_inner);
        watched.keys().filter(|path| path.is_file()).cloned().collect()
    }

    pub fn has_sought(&self, file: &Path) -> bool {
        let Ok(file) = file.canonicalize() else { return false };
        let watched = self.watched.lock().unwrap_or_else(PoisonError::into_inner);
        watched.keys().any(|path| path.canonicalize().is_ok_and(|path| path == file))
    }
}

/// Windows and macOS find a name in any case, and one file must not pass for two.
fn as_the_disk_spells(path: PathBuf) -> PathBuf {
    let respelled = || {
        let real = path.canonicalize().ok()?;
        let (name, real_name) = (path.file_name()?.to_str()?, real.file_name()?.to_str()?);
        (alike(name, real_name) && !path.is_symlink()).then(|| path.with_file_name(real_name))
    };
    cfg!(any(windows, target_os = "macos")).then(respelled).flatten().unwrap_or(path)
}

fn stamp(path: &Path) -> Stamp {
    path.metadata().ok().map(|found| (found.len(), found.modified().ok()))
}
