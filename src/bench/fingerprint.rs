//! Tells files by what is in them, wherever they are and whatever they are called.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::picture::{FNV_START, fnv_1a};

/// One hash for the contents of all of `paths`, in any order. Stored results hold it, so the way
/// that it is made may not change.
pub fn fingerprint(paths: &[PathBuf]) -> Result<String> {
    let hash =
        |path: &PathBuf| hash_of(path).with_context(|| format!("cannot read {}", path.display()));
    let hashes = paths.iter().map(hash).collect::<Result<BTreeSet<_>>>()?;
    Ok(format!("{:016x}", fnv_1a(FNV_START, hashes.into_iter().flat_map(u64::to_le_bytes))))
}

fn hash_of(path: &Path) -> io::Result<u64> {
    let mut hash = FNV_START;
    // A pipe has been read already, and would not end.
    if !path.is_file() {
        return Ok(hash);
    }
    let mut file = BufReader::with_capacity(1 << 16, File::open(path)?);
    loop {
        let bytes = file.fill_buf()?;
        let length = bytes.len();
        if length == 0 {
            return Ok(hash);
        }
        hash = fnv_1a(hash, bytes.iter().copied());
        file.consume(length);
    }
}
