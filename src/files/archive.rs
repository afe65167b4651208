//! A zip from a stranger. A file of it is unpacked only when it is read, and never onto the disk.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use zip::{CompressionMethod, ZipArchive};

/// The limit for the zip, and for all that it holds once unpacked.
const MAX_MEGABYTES: u64 = 256;
const MAX_FILES: usize = 4096;
/// A table of contents is read whole before it can be counted, so only this much is read for it.
const CONTENTS_BYTES: u64 = 4 << 20;

type Zip = ZipArchive<BufReader<LimitedFile>>;

/// A file that seems to end once so many bytes have been read.
#[derive(Debug)]
struct LimitedFile {
    file: File,
    left: Arc<AtomicU64>,
}

impl Read for LimitedFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = (&self.file).take(self.left.load(Ordering::Relaxed)).read(buffer)?;
        self.left.fetch_sub(count as u64, Ordering::Relaxed);
        Ok(count)
    }
}

impl Seek for LimitedFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}

/// One file of a zip.
#[derive(Debug)]
pub struct Zipped {
    zip: Arc<Mutex<Zip>>,
    index: usize,
    pub size: u64,
}

impl Zipped {
    /// `read` is never given more than a byte beyond the stated size.
    pub fn read_with<T>(&self, read: impl FnOnce(&mut dyn Read) -> Result<T>) -> Result<T> {
        let mut zip = self.zip.lock().unwrap_or_else(PoisonError::into_inner);
        let mut bytes = zip.by_index(self.index)?.take(self.size + 1);
        let value = read(&mut bytes).context("the zip is damaged")?;
        if bytes.limit() == 1 {
            // The checksum is compared only on reading past the end.
            io::copy(&mut bytes, &mut io::sink()).context("the zip is damaged")?;
        }
        ensure!(bytes.limit() > 0, "it is not of the size that the zip states");
        Ok(value)
    }
}

/// The files of the zip at `path`, by their paths.
pub fn open(path: &Path) -> Result<Vec<(String, Zipped)>> {
    let found = path.metadata()?;
    // Opening a pipe might never end.
    ensure!(found.is_file(), "it is not an ordinary file");
    ensure!(found.len() <= MAX_MEGABYTES << 20, "it is larger than {MAX_MEGABYTES} MB");
    let limit = Arc::new(AtomicU64::new(CONTENTS_BYTES));
    let file = LimitedFile { file: File::open(path)?, left: limit.clone() };
    let opened = ZipArchive::new(BufReader::new(file));
    let left = limit.swap(u64::MAX, Ordering::Relaxed);
    ensure!(left > 0, "it is no zip file, or holds more than {MAX_FILES} files");
    let mut files = list(&Arc::new(Mutex::new(opened.context("it is not a whole zip file")?)))?;
    let top = common_folder(&files).len();
    files.iter_mut().for_each(|(path, _)| path.replace_range(..top, ""));
    Ok(files)
}

/// Refuses a zip that is too large, or has a file that cannot be read safely.
fn list(shared: &Arc<Mutex<Zip>>) -> Result<Vec<(String, Zipped)>> {
    let mut zip = shared.lock().unwrap_or_else(PoisonError::into_inner);
    ensure!(zip.len() <= MAX_FILES, "it holds more than {MAX_FILES} files");
    let (mut wanted, mut total) = (Vec::new(), 0u64);
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index)?;
        // Many tools write UTF-8 without saying so.
        let path = str::from_utf8(entry.name_raw()).unwrap_or(entry.name()).replace('\\', "/");
        if path.ends_with('/') || path.split('/').any(is_metadata) {
            continue;
        }
        let escapes =
            path.starts_with('/') || path.contains(':') || path.split('/').any(|it| it == "..");
        ensure!(!escapes, "the path \"{path}\" leads outside the pack");
        ensure!(!entry.is_symlink(), "\"{path}\" is a link, which a pack cannot hold");
        ensure!(!entry.encrypted(), "\"{path}\" has a password; zip it again without one");
        ensure!(
            matches!(entry.compression(), CompressionMethod::Stored | CompressionMethod::Deflated),
            "\"{path}\" is packed by an unusual method; zip it again with Deflate"
        );
        total = total.saturating_add(entry.size());
        ensure!(total <= MAX_MEGABYTES << 20, "it unpacks to more than {MAX_MEGABYTES} MB");
        wanted.push((path, Zipped { zip: shared.clone(), index, size: entry.size() }));
    }
    Ok(wanted)
}

/// What macOS, Git and Windows's Linux leave lying about.
fn is_metadata(name: &str) -> bool {
    let is_hidden = name.starts_with('.') && name != "." && name != "..";
    is_hidden || name == "__MACOSX" || name.ends_with(":Zone.Identifier")
}

/// The one folder that holds all the files, if any. People zip a folder as often as its contents.
fn common_folder(files: &[(String, Zipped)]) -> &str {
    let first = files.first().and_then(|(path, _)| Some(&path[..=path.find('/')?]));
    first.filter(|top| files.iter().all(|(path, _)| path.starts_with(top))).unwrap_or_default()
}
