//! What can be told of a picture from the start of its file.

use anyhow::{Context, Result};

use super::budget::fingerprint;
use super::{ImageFile, MAX_MEGABYTES};
use crate::files::{Files, cannot_read};

/// Nearly every header fits in this.
const USUAL_BYTES: u64 = 16 << 10;

/// That of a picture within the limits.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Header {
    pub size: [usize; 2],
    /// The length of its file.
    pub bytes: u64,
    /// Equal pictures have the same, and others hardly ever.
    fingerprint: u64,
}

impl Header {
    pub fn of(file: &[u8]) -> Result<Self> {
        Ok(Self::new(ImageFile::open(file)?.size(), file, file.len() as u64))
    }

    /// `None` unless all of the header is in this `start` of a file of so many `bytes`.
    pub fn of_start(start: &[u8], bytes: u64) -> Option<Result<Self>> {
        ImageFile::of_any_size(start).ok().filter(|file| file.size != [0; 2])?;
        Some(Self::of(start).map(|header| Self { bytes, ..header }))
    }

    /// Reads no more of the file at `path` than it must.
    pub fn read(files: &Files, path: &str) -> Result<Self> {
        let bytes = files.size(path, MAX_MEGABYTES)?;
        let mut length = USUAL_BYTES;
        loop {
            let start = files.read_start(path, MAX_MEGABYTES, length)?;
            let is_cut = length < bytes && ImageFile::is_incomplete(&start);
            if !is_cut {
                let file = ImageFile::open(&start).with_context(|| cannot_read(path));
                return Ok(Self::new(file?.size(), &start, bytes));
            }
            length *= 32;
        }
    }

    /// In a texture of it whose sides are at most `longest`.
    pub fn texels(&self, longest: usize) -> usize {
        self.size.map(|side| side.next_power_of_two().min(longest)).iter().product()
    }

    fn new(size: [usize; 2], start: &[u8], bytes: u64) -> Self {
        let fingerprint = fingerprint(&start[..start.len().min(USUAL_BYTES as usize)]);
        Self { size, bytes, fingerprint }
    }
}
