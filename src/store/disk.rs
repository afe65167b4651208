//! File operations that leave nothing half done.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

const MAX_FILE_MEGABYTES: u64 = 16;

/// `None` if there is no such file.
pub fn read_text(path: &Path) -> Result<Option<String>> {
    let file = match File::open(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(None);
        }
        opened => opened?,
    };
    read_limited(file, MAX_FILE_MEGABYTES).map(Some)
}

/// All the text of `file`, unless there is more than `megabytes` of it.
pub fn read_limited(file: File, megabytes: u64) -> Result<String> {
    let limit = megabytes << 20;
    let mut bytes = Vec::new();
    file.take(limit + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= limit, "it is larger than {megabytes} MB");
    String::from_utf8(bytes).context("it is not UTF-8 text")
}

/// Gives `path` the new contents wholly or not at all, even if the power fails.
pub fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // The error names the temporary file, which would make each repeat of a failure look new.
    let mut file = tempfile::NamedTempFile::new_in(folder).map_err(|error| error.kind())?;
    file.as_file_mut().write_all(contents)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    // Not every system can sync a folder, and the file is in place either way.
    File::open(folder).and_then(|folder| folder.sync_all()).ok();
    Ok(())
}

/// Renames `NAME.ron` to the first `NAME.kept-N.ron` that is free, and returns that.
pub fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut names = (1..=u32::MAX).map(|number| path.with_extension(format!("kept-{number}.ron")));
    let kept = names.find(|name| name.symlink_metadata().is_err());
    let kept = kept.ok_or(ErrorKind::AlreadyExists)?;
    fs::rename(path, &kept)?;
    Ok(kept)
}
