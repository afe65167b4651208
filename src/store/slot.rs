//! Versioned RON files that survive crashes and damage.
//!
//! Each value is kept twice, as `NAME.ron` and `NAME.backup.ron`, and each file is replaced
//! atomically. A file that cannot be trusted is renamed, never overwritten. The files of a newer
//! Carom are not touched at all: this one then uses `NAME.vN.ron`, where N is its own version.

use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, anyhow, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::disk::{self, lock_folder_of, replace};
use crate::check::Checked;
use crate::files::{ListLimits, check_version, decode, tokens};

const MAX_MEGABYTES: u64 = 16;

/// A value that has a file of its own.
pub trait Stored: Serialize + DeserializeOwned {
    /// The version that is written. Every one from 1 up to it must stay readable.
    const VERSION: u32;

    /// Refuses a value that is well-formed but impossible.
    fn check(&self) -> Checked;

    /// Brings up to date a value that was read from a file of `version`, where defaults do not.
    fn migrate(&mut self, _version: u32) {}
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Envelope<T> {
    version: u32,
    /// See [`checksum`]. Someone who means to edit the file can leave it out.
    #[serde(default)]
    checksum: Option<u32>,
    data: T,
}

/// The place of one stored value. Its methods add to `notices` whatever the user should be told.
#[derive(Clone, Debug)]
pub struct Slot<T> {
    path: PathBuf,
    /// The checksum of the file when this slot, or a clone of it, last recovered or wrote it.
    seen: Arc<Mutex<Option<u32>>>,
    stored: PhantomData<fn() -> T>,
}

impl<T: Stored> Slot<T> {
    pub fn new(path: PathBuf) -> Self {
        Self { path, seen: Arc::default(), stored: PhantomData }
    }

    /// The file that is in use.
    pub fn path(&self) -> PathBuf {
        let [main, _] = self.files(&mut Vec::new());
        main
    }

    /// The last good value. Nothing on disk changes.
    pub fn peek(&self, notices: &mut Vec<String>) -> Option<T> {
        let [main, backup] = self.files(notices);
        let mut look = |path: &Path| {
            read(path).unwrap_or_else(|error| {
                notices.push(format!("cannot use {}: {error:#}", path.display()));
                None
            })
        };
        if let Some(value) = look(&main) {
            return Some(value);
        }
        let value = look(&backup).inspect(|_| notices.push(fallback_notice(&backup)));
        value.or_else(|| self.inherited(notices))
    }

    /// The last good value. Bad files are set aside, and the backup takes the place of a lost one.
    pub fn recover(&self, notices: &mut Vec<String>) -> Option<T> {
        let files = self.files(notices);
        let _lock = files.iter().any(|file| file.exists()).then(|| lock_folder_of(&self.path));
        self.recover_locked(&files, notices)
    }

    /// Whether something else, such as another copy of the game, has changed the file since this
    /// slot recovered or wrote it.
    pub fn has_changed(&self) -> bool {
        // While it is locked, we are writing it ourselves.
        self.seen.try_lock().is_ok_and(|seen| *seen != file_checksum(&self.path()))
    }

    /// Stores `value`. Whenever this is interrupted, the old value or the new one remains.
    pub fn write(&self, value: &T, notices: &mut Vec<String>) -> Result<()> {
        let _lock = lock_folder_of(&self.path);
        self.write_locked(&self.files(&mut Vec::new()), value, notices)
    }

    /// Changes the value that is on disk now, and so keeps what other copies of the game have added.
    pub fn update(&self, change: impl FnOnce(&mut T), notices: &mut Vec<String>) -> Result<()>
    where
        T: Default,
    {
        let _lock = lock_folder_of(&self.path);
        let files = self.files(&mut Vec::new());
        let mut value = self.recover_locked(&files, notices).unwrap_or_default();
        change(&mut value);
        self.write_locked(&files, &value, notices)
    }

    /// The main file and its backup.
    fn files(&self, notices: &mut Vec<String>) -> [PathBuf; 2] {
        let with_backup = |main: PathBuf| [main.clone(), disk::sibling(&main, "backup")];
        let version = |path| tokens::version(&decode(&disk::read_start(path).ok()?).0);
        let usual = with_backup(self.path.clone());
        let Some(newer) = usual.iter().find(|path| version(path) > Some(T::VERSION)) else {
            return usual;
        };
        let own = disk::sibling(&self.path, &format!("v{}", T::VERSION));
        notices.push(newer_notice(newer, &own));
        with_backup(own)
    }

    /// The usual backup, which is still ours if all that is newer about the file is a damaged digit.
    fn inherited(&self, notices: &mut Vec<String>) -> Option<T> {
        let backup = disk::sibling(&self.path, "backup");
        read(&backup).ok()?.inspect(|_| notices.push(fallback_notice(&backup)))
    }

    fn recover_locked(&self, files: &[PathBuf; 2], notices: &mut Vec<String>) -> Option<T> {
        let [main, backup] = files.each_ref().map(|path| {
            read_or_set_aside(path, read::<T>, notices).unwrap_or_else(|error| {
                notices.push(format!("{error:#}"));
                None
            })
        });
        *self.seen.lock().unwrap_or_else(PoisonError::into_inner) = file_checksum(&files[0]);
        if main.is_some() {
            return main;
        }
        let Some(value) = backup else { return self.inherited(notices) };
        notices.push(fallback_notice(&files[1]));
        if let Err(error) = self.write_locked(files, &value, notices) {
            notices.push(format!("{error:#}"));
        }
        Some(value)
    }

    fn write_locked(
        &self,
        files: &[PathBuf; 2],
        value: &T,
        notices: &mut Vec<String>,
    ) -> Result<()> {
        let text = to_text(value)?;
        let mut write = |path: &Path| {
            // It may have been damaged since we last looked.
            read_or_set_aside(path, read::<T>, notices)?;
            replace(path, text.as_bytes())
                .with_context(|| format!("cannot write {}", path.display()))
        };
        let mut seen = self.seen.lock().unwrap_or_else(PoisonError::into_inner);
        write(&files[0])?;
        *seen = Some(crc32fast::hash(text.as_bytes()));
        drop(seen);
        // The value is stored now. A caller who heard of a failure would make its change twice.
        if let Err(error) = write(&files[1]) {
            notices.push(format!("{error:#}"));
        }
        Ok(())
    }
}

pub fn newer_notice(newer: &Path, own: &Path) -> String {
    let (newer, own) = (newer.display(), own.display());
    format!("{newer} is from a newer Carom and is left alone; this one uses {own}")
}

fn fallback_notice(backup: &Path) -> String {
    format!("using the last good copy, {}", backup.display())
}

fn file_checksum(path: &Path) -> Option<u32> {
    Some(crc32fast::hash(&disk::read_bytes(disk::open(path).ok()??, MAX_MEGABYTES).ok()?))
}

fn to_text<T: Stored>(value: &T) -> Result<String> {
    let style = ron::ser::PrettyConfig::default().depth_limit(6).new_line("\n");
    let envelope = Envelope { version: T::VERSION, checksum: None, data: value };
    let text = ron::ser::to_string_pretty(&envelope, style)?;
    Ok(text.replacen("checksum: None", &format!("checksum: Some({})", checksum(&text)), 1))
}

/// The CRC-32 of what follows `data:`, without white space, which tools that copy text may change.
fn checksum(text: &str) -> u32 {
    let (_, data) = text.split_once("data:").unwrap_or_default();
    let mut hasher = crc32fast::Hasher::new();
    data.split_ascii_whitespace().for_each(|word| hasher.update(word.as_bytes()));
    hasher.finalize()
}

/// `None` if there is no such file.
fn read<T: Stored>(path: &Path) -> Result<Option<T>> {
    let Some(text) = disk::read_text(path, MAX_MEGABYTES)? else { return Ok(None) };
    ListLimits::STORED.check(&text).context("it is out of range")?;
    tokens::version(&text).map_or(Ok(()), |version| check_version(version, T::VERSION))?;
    let Envelope::<T> { version, checksum: stated, data: mut value } = ron::from_str(&text)
        .map_err(|error| anyhow!("it is damaged at line {}", error.span.start.line))?;
    value.check().context("it is out of range")?;
    let whole = stated.is_none_or(|stated| stated == checksum(&text));
    ensure!(whole, "it is damaged (its checksum is wrong)");
    value.migrate(version);
    Ok(Some(value))
}

/// What `read` makes of `path`; a file that it refuses is renamed. Fails only if a bad file is
/// still in the way.
pub fn read_or_set_aside<T>(
    path: &Path,
    read: impl FnOnce(&Path) -> Result<Option<T>>,
    notices: &mut Vec<String>,
) -> Result<Option<T>> {
    read(path).or_else(|error| {
        let problem = format!("cannot use {}: {error:#}", path.display());
        let kept = disk::set_aside(path).with_context(|| format!("{problem}; nor move it"))?;
        notices.push(format!("{problem}; it is kept as {}", kept.display()));
        Ok(None)
    })
}
