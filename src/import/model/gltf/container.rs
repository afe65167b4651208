//! The JSON of a glTF file and the binary chunk after it, which are read one at a time.

use anyhow::{Context, Result, ensure};

use super::json::{Document, parse};
use crate::files::{Files, decode};
use crate::import::model::limits::{self, MEGABYTES};

const GLB_MAGIC: &[u8] = b"glTF";
const JSON_CHUNK: &[u8; 4] = b"JSON";
const BINARY_CHUNK: &[u8] = b"BIN\0";
const GLB_HEADER_LENGTH: usize = 12;
const CHUNK_HEADER_LENGTH: usize = 8;
const JSON_START: usize = GLB_HEADER_LENGTH + CHUNK_HEADER_LENGTH;

pub fn read_json(files: &Files, path: &str) -> Result<Document> {
    let (size, start) = (files.size(path, MEGABYTES)?, files.read_start(path, MEGABYTES, 256)?);
    let (skipped, end) = if start.starts_with(GLB_MAGIC) {
        (JSON_START, json_end(&start, size)?)
    } else {
        let is_json = decode(&start).0.chars().find(char::is_ascii_graphic);
        ensure!(is_json.is_none_or(|it| it == '{'), "it is not a glTF or OBJ model");
        (0, size)
    };
    let most = limits::JSON_MEGABYTES;
    ensure!(
        end <= most << 20,
        "its JSON is larger than {most} MB; save it as .glb, or with its buffers beside it"
    );
    let bytes = files.read_start(path, MEGABYTES, end)?;
    let values = bytes.iter().filter(|byte| matches!(byte, b',' | b'{' | b'[')).count();
    limits::check("values in its JSON", values, limits::JSON_VALUES)?;
    parse(decode(bytes.get(skipped..).unwrap_or(&[])).0.trim_end_matches(['\0', '\u{1a}']))
}

/// `None` if the file has none.
pub fn read_binary_chunk(files: &Files, path: &str) -> Result<Option<Vec<u8>>> {
    if files.read_start(path, MEGABYTES, GLB_MAGIC.len() as u64)? != GLB_MAGIC {
        return Ok(None);
    }
    let mut bytes = files.read(path, MEGABYTES)?;
    bytes.truncate(claimed_length(&bytes, bytes.len() as u64)?);
    let mut at = json_end(&bytes, bytes.len() as u64)? as usize;
    // Chunks of other types are for extensions. Less than a header is padding.
    while let Some(header) = bytes.get(at..).and_then(|rest| rest.get(..CHUNK_HEADER_LENGTH)) {
        let start = at + CHUNK_HEADER_LENGTH;
        at = start.saturating_add(word(header, 0)? as usize);
        if header.ends_with(BINARY_CHUNK) {
            ensure!(at <= bytes.len(), "its binary chunk is cut short");
            bytes.truncate(at);
            bytes.drain(..start);
            return Ok(Some(bytes));
        }
    }
    Ok(None)
}

fn word(bytes: &[u8], index: usize) -> Result<u32> {
    let word = bytes.as_chunks().0.get(index).context("the file is cut short")?;
    Ok(u32::from_le_bytes(*word))
}

/// The length in the header of a binary file that has `size` bytes and begins with `start`.
fn claimed_length(start: &[u8], size: u64) -> Result<usize> {
    let claimed = word(start, 2)? as usize;
    ensure!(claimed >= GLB_HEADER_LENGTH, "its header is damaged");
    ensure!(claimed as u64 <= size, "the file is cut short");
    Ok(claimed)
}

fn json_end(start: &[u8], size: u64) -> Result<u64> {
    let (claimed, version) = (claimed_length(start, size)?, word(start, 1)?);
    ensure!(version == 2, "it is glTF {version}, and only 2.0 is read");
    let end = JSON_START as u64 + u64::from(word(start, 3)?);
    ensure!(end <= claimed as u64, "its header is damaged");
    ensure!(word(start, 4)?.to_le_bytes() == *JSON_CHUNK, "its first chunk is not JSON");
    Ok(end)
}
