//! File operations that leave nothing half done.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Result, ensure};

use crate::files::decode;

const TEMPORARY_PREFIX: &str = ".carom-unfinished-";
/// No write takes this long, so an older temporary file was left by a process that died.
const ABANDONED_AFTER: Duration = Duration::from_secs(600);
/// A copy of the game that is frozen in mid-write must not stop this one from saving.
const LONGEST_LOCK_WAIT: Duration = Duration::from_secs(5);
/// How long to wait for a virus scanner, an indexer or a backup program to let go of a file. The
/// last save has five seconds when Windows shuts down.
const LONGEST_HOLD: Duration = Duration::from_secs(2);
// Windows' codes for a file that another program holds. Replacing one is simply denied.
const ACCESS_DENIED: i32 = 5;
const SHARING_VIOLATION: i32 = 32;
const LOCK_VIOLATION: i32 = 33;
const HELD_AGAINST_OPENING: &[i32] =
    if cfg!(windows) { &[SHARING_VIOLATION, LOCK_VIOLATION] } else { &[] };
const HELD_AGAINST_RENAMING: &[i32] =
    if cfg!(windows) { &[ACCESS_DENIED, SHARING_VIOLATION, LOCK_VIOLATION] } else { &[] };

/// Repeats `attempt` for a while, as long as it fails with one of the system's error `codes`.
fn retry<T>(codes: &[i32], mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let started = Instant::now();
    loop {
        let result = attempt();
        let code = result.as_ref().err().and_then(io::Error::raw_os_error);
        if !code.is_some_and(|code| codes.contains(&code)) || started.elapsed() > LONGEST_HOLD {
            return result;
        }
        thread::sleep(Duration::from_millis(10));
    }
}

fn open_to_read(path: &Path) -> io::Result<File> {
    retry(HELD_AGAINST_OPENING, || File::open(path))
}

/// An empty file, for an output that is written bit by bit.
pub fn create(path: &Path) -> io::Result<File> {
    retry(HELD_AGAINST_OPENING, || File::create(path))
}

fn rename(from: &Path, to: &Path) -> io::Result<()> {
    // A read-only file is denied in the same words as a held one, but for good.
    let is_read_only = to.metadata().is_ok_and(|it| it.permissions().readonly());
    retry(if is_read_only { &[] } else { HELD_AGAINST_RENAMING }, || fs::rename(from, to))
}

/// `None` if there is no such file.
pub fn open(path: &Path) -> io::Result<Option<File>> {
    match open_to_read(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        opened => opened.map(Some),
    }
}

/// The text of a file of at most `megabytes`; `None` if there is no such file.
pub fn read_text(path: &Path, megabytes: u64) -> Result<Option<String>> {
    open(path)?.map(|file| Ok(decode(&read_bytes(file, megabytes)?).0.into_owned())).transpose()
}

/// All of `file`, unless there is more than `megabytes` of it.
pub fn read_bytes(file: File, megabytes: u64) -> Result<Vec<u8>> {
    let limit = megabytes << 20;
    let mut bytes = Vec::new();
    file.take(limit + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= limit, "it is larger than {megabytes} MB");
    Ok(bytes)
}

/// The first bytes of the ordinary file at `path`: enough to tell its kind and its version.
pub fn read_start(path: &Path) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    if path.is_file() {
        open_to_read(path)?.take(1 << 16).read_to_end(&mut start)?;
    }
    Ok(start)
}

/// Gives `path` the new contents wholly or not at all, even if the power fails. Its folder is made
/// if need be. A link is followed, and a device or a pipe is written to, not replaced.
pub fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return fs::write(path, contents);
    }
    let path = &path.canonicalize().unwrap_or_else(|_| path.into());
    let folder = folder_of(path);
    fs::create_dir_all(folder)?;
    // The usual permissions, where a temporary file would be private.
    let mut file = (tempfile::Builder::new().prefix(TEMPORARY_PREFIX))
        .make_in(folder, |name| File::create_new(name))?;
    file.as_file_mut().write_all(contents)?;
    file.as_file().sync_all()?;
    let mut temporary = file.into_temp_path();
    rename(&temporary, path)?;
    temporary.disable_cleanup(true);
    // Not every system can sync a folder, and the file is in place either way.
    File::open(folder).and_then(|folder| folder.sync_all()).ok();
    Ok(())
}

pub fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

/// `NAME.WORD.EXT`, for `NAME.EXT`.
pub fn sibling(path: &Path, word: &str) -> PathBuf {
    path.with_extension(word).with_added_extension(path.extension().unwrap_or_default())
}

/// Renames `NAME.EXT` to the first `NAME.kept-N.EXT` that is free, and returns that.
pub fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let name = |number| sibling(path, &format!("kept-{number}"));
    let kept = (1..=u32::MAX).map(name).find(|name| name.symlink_metadata().is_err());
    let kept = kept.ok_or(ErrorKind::AlreadyExists)?;
    rename(path, &kept)?;
    Ok(kept)
}

/// Makes other copies of the game wait to change the folder of `path`, until the result is dropped.
/// Where there is no lock to be had the caller goes on without, since each write is atomic anyway.
#[must_use]
pub fn lock_folder_of(path: &Path) -> Option<File> {
    let folder = folder_of(path);
    fs::create_dir_all(folder).ok()?;
    let mut options = File::options();
    let file = options.write(true).create(true).truncate(false).open(folder.join(".lock")).ok()?;
    let started = Instant::now();
    while matches!(file.try_lock(), Err(TryLockError::WouldBlock))
        && started.elapsed() < LONGEST_LOCK_WAIT
    {
        thread::sleep(Duration::from_millis(2));
    }
    Some(file)
}

/// Removes the temporary files that were left in `folder` by writes that never ended.
pub fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let ours = entry.file_name().as_encoded_bytes().starts_with(TEMPORARY_PREFIX.as_bytes());
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if ours && age() > Some(ABANDONED_AFTER) {
            fs::remove_file(entry.path()).ok();
        }
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_held_file_is_tried_again_and_not_for_ever() {
        let outcome = |failures: &mut dyn Iterator<Item = i32>| {
            let attempt = || failures.next().map(io::Error::from_raw_os_error).map_or(Ok(()), Err);
            retry(&[SHARING_VIOLATION], attempt).map_err(|error| error.raw_os_error())
        };
        assert_eq!(outcome(&mut [SHARING_VIOLATION].into_iter()), Ok(()));
        assert_eq!(outcome(&mut [ACCESS_DENIED].into_iter()), Err(Some(ACCESS_DENIED)));
        let always = &mut std::iter::repeat(SHARING_VIOLATION);
        assert_eq!(outcome(always), Err(Some(SHARING_VIOLATION)));
    }
}
