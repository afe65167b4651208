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

pub use disk::read_limited;

/// A value that has a file of its own.
pub trait Stored: Serialize + DeserializeOwned {
    /// The file's name without its extension.
    const NAME: &str;
    /// The version that is written. Every one from 1 up to it must stay readable.
    const VERSION: u32;

    /// Refuses a value that is well-formed but impossible.
    fn check(&self) -> Result<()>;
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Envelope<T> {
    version: u32,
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
        let file = |extension| folder.join(T::NAME).with_extension(extension);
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
        let [main, backup] = [&self.path, &self.backup].map(|path| {
            read_or_set_aside::<T>(path, notices).unwrap_or_else(|error| {
                notices.push(format!("{error:#}"));
                None
            })
        });
        if main.is_some() {
            return main;
        }
        let value = backup?;
        notices.push(self.fallback_notice());
        if let Err(error) = self.write(&value, notices) {
            notices.push(format!("{error:#}"));
        }
        Some(value)
    }

    /// Stores `value`. Whenever this is interrupted, the old value or the new one remains.
    pub fn write(&self, value: &T, notices: &mut Vec<String>) -> Result<()> {
        let envelope = Envelope { version: T::VERSION, data: value };
        let style = ron::ser::PrettyConfig::default().depth_limit(6).new_line("\n");
        let text = ron::ser::to_string_pretty(&envelope, style)?;
        for path in [&self.path, &self.backup] {
            // It may have been damaged, or written by a newer Carom, since we last looked.
            read_or_set_aside::<T>(path, notices)?;
            (disk::replace(path, text.as_bytes()))
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }

    fn fallback_notice(&self) -> String {
        format!("using the last good copy, {}", self.backup.display())
    }
}

/// `None` if there is no such file.
fn read<T: Stored>(path: &Path) -> Result<Option<T>> {
    let Some(text) = disk::read_text(path)? else { return Ok(None) };
    let parsed = ron::from_str::<Envelope<T>>(&text);
    // A newer file may not parse as a `T`, and then its version is the better explanation.
    let version = match &parsed {
        Ok(envelope) => Some(envelope.version),
        Err(_) => ron::from_str::<Header>(&text).ok().map(|header| header.version),
    };
    if let Some(version) = version {
        ensure!(version <= T::VERSION, "it is from a newer Carom (format version {version})");
        ensure!(version > 0, "it is damaged (format version 0)");
    }
    let value = parsed.map_err(|error| anyhow!("it is damaged ({error})"))?.data;
    value.check().context("it is out of range")?;
    Ok(Some(value))
}

/// Fails only if a bad file is still in the way.
fn read_or_set_aside<T: Stored>(path: &Path, notices: &mut Vec<String>) -> Result<Option<T>> {
    read(path).or_else(|error| {
        let problem = format!("cannot use {}: {error:#}", path.display());
        let kept = disk::set_aside(path).with_context(|| format!("{problem}; nor move it"))?;
        notices.push(format!("{problem}; it is kept as {}", kept.display()));
        Ok(None)
    })
}
