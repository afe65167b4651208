//! A zip from a stranger, unpacked into memory. Nothing of it is ever written to disk.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use zip::ZipArchive;

use super::Files;

/// For the zip, and for all that it holds once unpacked.
const MAX_MEGABYTES: u64 = 256;
const MAX_FILES: usize = 4096;
/// A table of contents is read whole before it can be counted, so only this much is read for it.
const CONTENTS_BYTES: u64 = 4 << 20;

type Zip<'a> = ZipArchive<BufReader<Rationed<'a>>>;

/// A file that seems to end once so many bytes have been read.
struct Rationed<'a> {
    file: File,
    left: &'a Cell<u64>,
}

impl Read for Rationed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = (&self.file).take(self.left.get()).read(buffer)?;
        self.left.update(|left| left - count as u64);
        Ok(count)
    }
}

impl Seek for Rationed<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}

pub(super) fn unpack(path: &Path) -> Result<Files> {
    let file = File::open(path)?;
    ensure!(file.metadata()?.len() <= MAX_MEGABYTES << 20, "it is larger than {MAX_MEGABYTES} MB");
    let ration = Cell::new(CONTENTS_BYTES);
    let opened = ZipArchive::new(BufReader::new(Rationed { file, left: &ration }));
    ensure!(ration.get() > 0, "it is no zip file, or holds more than {MAX_FILES} files");
    let mut zip = opened.context("it is not a whole zip file")?;
    ration.set(u64::MAX);
    let wanted = survey(&mut zip)?;
    let top = common_folder(&wanted);
    let mut files = Vec::new();
    for (index, name) in &wanted {
        let bytes = read(&mut zip, *index).with_context(|| format!("cannot unpack \"{name}\""))?;
        files.push((name[top.len()..].to_owned(), bytes));
    }
    Ok(Files::in_memory(&path.display().to_string(), files))
}

/// The index and path of each file. It reads only the table of contents, and so refuses quickly.
fn survey(zip: &mut Zip) -> Result<Vec<(usize, String)>> {
    ensure!(zip.len() <= MAX_FILES, "it holds more than {MAX_FILES} files");
    let (mut wanted, mut total) = (Vec::new(), 0u64);
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index)?;
        // Many tools write UTF-8 without saying so.
        let name = match str::from_utf8(entry.name_raw()) {
            Ok(name) => name.replace('\\', "/"),
            Err(_) => entry.name().replace('\\', "/"),
        };
        let escapes =
            name.starts_with('/') || name.contains(':') || name.split('/').any(|it| it == "..");
        ensure!(!escapes, "the path \"{name}\" leads outside the pack");
        ensure!(!entry.is_symlink(), "\"{name}\" is a link, which a pack cannot hold");
        total = total.saturating_add(entry.size());
        ensure!(total <= MAX_MEGABYTES << 20, "it unpacks to more than {MAX_MEGABYTES} MB");
        // What macOS and Git leave lying about.
        let is_litter = |part: &str| part == "__MACOSX" || (part.starts_with('.') && part != ".");
        if !name.ends_with('/') && !name.split('/').any(is_litter) {
            wanted.push((index, name));
        }
    }
    Ok(wanted)
}

/// People zip a folder as often as its contents.
fn common_folder(files: &[(usize, String)]) -> &str {
    let first = files.first().and_then(|(_, name)| Some(&name[..=name.find('/')?]));
    first.filter(|top| files.iter().all(|(_, name)| name.starts_with(top))).unwrap_or_default()
}

fn read(zip: &mut Zip, index: usize) -> Result<Vec<u8>> {
    let entry = zip.by_index(index)?;
    let (size, mut bytes) = (entry.size(), Vec::new());
    entry.take(size + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 == size, "it is not of the size that the zip states");
    Ok(bytes)
}
