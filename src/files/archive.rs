//! A zip from a stranger. A file of it is unpacked only when it is read, and never onto the disk.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use zip::{CompressionMethod, ZipArchive};

/// For the zip, and for all that it holds once unpacked.
const MAX_MEGABYTES: u64 = 256;
const MAX_FILES: usize = 4096;
/// A table of contents is read whole before it can be counted, so only this much is read for it.
const CONTENTS_BYTES: u64 = 4 << 20;

type Zip = ZipArchive<BufReader<Rationed>>;

/// A file that seems to end once so many bytes have been read.
#[derive(Debug)]
struct Rationed {
    file: File,
    left: Arc<AtomicU64>,
}

impl Read for Rationed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = (&self.file).take(self.left.load(Ordering::Relaxed)).read(buffer)?;
        self.left.fetch_sub(count as u64, Ordering::Relaxed);
        Ok(count)
    }
}

impl Seek for Rationed {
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
    let ration = Arc::new(AtomicU64::new(CONTENTS_BYTES));
    let file = Rationed { file: File::open(path)?, left: ration.clone() };
    let opened = ZipArchive::new(BufReader::new(file));
    let left = ration.swap(u64::MAX, Ordering::Relaxed);
    ensure!(left > 0, "it is no zip file, or holds more than {MAX_FILES} files");
    let mut zip = opened.context("it is not a whole zip file")?;
    let wanted = survey(&mut zip)?;
    let (top, zip) = (common_folder(&wanted).len(), Arc::new(Mutex::new(zip)));
    let file = |Listed { path, index, size }| {
        (path[top..].to_owned(), Zipped { zip: zip.clone(), index, size })
    };
    Ok(wanted.into_iter().map(file).collect())
}

struct Listed {
    path: String,
    index: usize,
    size: u64,
}

fn survey(zip: &mut Zip) -> Result<Vec<Listed>> {
    ensure!(zip.len() <= MAX_FILES, "it holds more than {MAX_FILES} files");
    let (mut wanted, mut total) = (Vec::new(), 0u64);
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index)?;
        // Many tools write UTF-8 without saying so.
        let path = str::from_utf8(entry.name_raw()).unwrap_or(entry.name()).replace('\\', "/");
        if path.ends_with('/') || path.split('/').any(is_litter) {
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
        wanted.push(Listed { path, index, size: entry.size() });
    }
    Ok(wanted)
}

/// What macOS, Git and Windows's Linux leave lying about.
fn is_litter(name: &str) -> bool {
    let is_hidden = name.starts_with('.') && name != "." && name != "..";
    is_hidden || name == "__MACOSX" || name.ends_with(":Zone.Identifier")
}

/// People zip a folder as often as its contents.
fn common_folder(files: &[Listed]) -> &str {
    let first = files.first().and_then(|it| Some(&it.path[..=it.path.find('/')?]));
    first.filter(|top| files.iter().all(|it| it.path.starts_with(top))).unwrap_or_default()
}
