//! Versioned RON files that survive crashes and damage.
//!
//! Each value is kept twice, as `NAME.ron` and `NAME.backup.ron`, and each file is replaced
//! atomically. A file that cannot be trusted is renamed, never overwritten.

mod disk;

use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use disk::{
    lock_folder_of, open, read_bytes, read_text, read_text_within, replace, set_aside, sweep,
};

use crate::check::Checked;
use crate::files::{ListLimits, check_version};

/// A value that has a file of its own.
pub trait Stored: Serialize + DeserializeOwned {
    /// The file's name without its extension.
    const NAME: &str;
    /// The version that is written. Every one from 1 up to it must stay readable.
    const VERSION: u32;

    /// Refuses a value that is well-formed but impossible.
    fn check(&self) -> Checked;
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

#[derive(Deserialize)]
struct Header {
    version: u32,
}

/// The place of one stored value. Its methods add to `notices` whatever the user should be told.
#[derive(Clone, Debug)]
pub struct Slot<T> {
    path: PathBuf,
    backup: PathBuf,
    stored: PhantomData<fn() -> T>,
}

impl<T: Stored> Slot<T> {
    pub fn new(folder: &Path) -> Self {
        Self::named(folder, T::NAME)
    }

    /// For a second value of one type.
    pub fn named(folder: &Path, name: &str) -> Self {
        let file = |extension| folder.join(name).with_extension(extension);
        Self { path: file("ron"), backup: file("backup.ron"), stored: PhantomData }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The last good value. Nothing on disk changes.
    pub fn peek(&self, notices: &mut Vec<String>) -> Option<T> {
        let mut look = |path: &Path| {
            read(path).unwrap_or_else(|error| {
                notices.push(format!("cannot use {}: {error:#}", path.display()));
                None
            })
        };
        if let Some(value) = look(&self.path) {
            return Some(value);
        }
        let value = look(&self.backup)?;
        notices.push(self.fallback_notice());
        Some(value)
    }

    /// The last good value. Bad files are set aside, and the backup takes the place of a lost one.
    pub fn recover(&self, notices: &mut Vec<String>) -> Option<T> {
        if !self.path.exists() && !self.backup.exists() {
            return None;
        }
        let _lock = lock_folder_of(&self.path);
        self.recover_locked(notices)
    }

    /// Stores `value`. Whenever this is interrupted, the old value or the new one remains.
    pub fn write(&self, value: &T, notices: &mut Vec<String>) -> Result<()> {
        let _lock = lock_folder_of(&self.path);
        self.write_locked(value, notices)
    }

    /// Changes the value that is on disk now, and so keeps what other copies of the game have added.
    pub fn update(&self, change: impl FnOnce(&mut T), notices: &mut Vec<String>) -> Result<()>
    where
        T: Default,
    {
        let _lock = lock_folder_of(&self.path);
        let mut value = self.recover_locked(notices).unwrap_or_default();
        change(&mut value);
        self.write_locked(&value, notices)
    }

    fn recover_locked(&self, notices: &mut Vec<String>) -> Option<T> {
        let [main, backup] = [&self.path, &self.backup].map(|path| {
            read_or_set_aside(path, read::<T>, notices).unwrap_or_else(|error| {
                notices.push(format!("{error:#}"));
                None
            })
        });
        if main.is_some() {
            return main;
        }
        let value = backup?;
        notices.push(self.fallback_notice());
        if let Err(error) = self.write_locked(&value, notices) {
            notices.push(format!("{error:#}"));
        }
        Some(value)
    }

    fn write_locked(&self, value: &T, notices: &mut Vec<String>) -> Result<()> {
        let text = to_text(value)?;
        let mut write = |path: &Path| {
            // It may have been damaged, or written by a newer Carom, since we last looked.
            read_or_set_aside(path, read::<T>, notices)?;
            replace(path, text.as_bytes())
                .with_context(|| format!("cannot write {}", path.display()))
        };
        write(&self.path)?;
        // The value is stored now. A caller who heard of a failure would make its change twice.
        if let Err(error) = write(&self.backup) {
            notices.push(format!("{error:#}"));
        }
        Ok(())
    }

    fn fallback_notice(&self) -> String {
        format!("using the last good copy, {}", self.backup.display())
    }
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
    let Some(text) = disk::read_text(path)? else { return Ok(None) };
    ListLimits::STORED.check(&text).context("it is out of range")?;
    let parsed = ron::from_str::<Envelope<T>>(&text);
    // A newer file may not parse as a `T`, and then its version is the better explanation.
    let version = match &parsed {
        Ok(envelope) => Some(envelope.version),
        Err(_) => ron::from_str::<Header>(&text).ok().map(|header| header.version),
    };
    if let Some(version) = version {
        check_version(version, T::VERSION)?;
    }
    let Envelope { checksum: stated, data: value, .. } =
        parsed.map_err(|error| anyhow!("it is damaged at line {}", error.span.start.line))?;
    value.check().context("it is out of range")?;
    let whole = stated.is_none_or(|stated| stated == checksum(&text));
    ensure!(whole, "it is damaged (its checksum is wrong)");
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
