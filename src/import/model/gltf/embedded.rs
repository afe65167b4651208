//! Long data URIs, whose Base64 stays in the file until the model is known to be within the limits.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::ops::Range;

use anyhow::{Result, ensure};
use gltf::json::Root;

use crate::files::Files;
use crate::import::model::limits::MEGABYTES;

const OPENING: &str = ";base64,";
/// Shorter runs stay in the text, so that the columns in most messages are those of the file.
const LONG_RUN: u64 = 64 << 10;

/// The text of `json`, with `@START-END@` in place of each long run of Base64.
pub fn skim(json: impl Read) -> io::Result<Vec<u8>> {
    let (mut json, mut text, mut place) = (BufReader::with_capacity(1 << 16, json), Vec::new(), 0);
    while let length @ 1.. = json.read_until(b',', &mut text)? {
        place += length as u64;
        if !text.ends_with(OPENING.as_bytes()) {
            continue;
        }
        let (start, before) = (place, text.len());
        while let run @ [_, ..] = leading_base64(json.fill_buf()?) {
            let length = run.len();
            place += length as u64;
            if place - start < LONG_RUN {
                text.extend(run);
            }
            json.consume(length);
        }
        if place - start >= LONG_RUN {
            text.truncate(before);
            write!(text, "@{start}-{place}@")?;
        }
    }
    Ok(text)
}

fn leading_base64(bytes: &[u8]) -> &[u8] {
    let fits = |byte: &u8| byte.is_ascii_alphanumeric() | matches!(byte, b'+' | b'/' | b'=');
    // With no early exit, this is done many bytes at a time.
    let is_whole = bytes.iter().fold(true, |all, byte| all & fits(byte));
    if is_whole { bytes } else { &bytes[..bytes.iter().take_while(|it| fits(it)).count()] }
}

/// Where in the file the run is that was skimmed from `uri`, and where in `uri` its mark is.
pub fn skimmed(uri: &str) -> Option<(Range<u64>, Range<usize>)> {
    let at = uri.find(OPENING)? + OPENING.len();
    let (mark, _) = uri[at..].strip_prefix('@')?.split_once('@')?;
    let (start, end) = mark.split_once('-')?;
    let run = start.parse().ok()?..end.parse().ok()?;
    (!run.is_empty()).then_some((run, at..at + mark.len() + 2))
}

/// Puts back what was skimmed from the file at `path`, in one pass, as a zip allows no other.
pub fn restore(root: &mut Root, files: &Files, path: &str) -> Result<()> {
    let buffers = root.buffers.iter_mut().map(|it| &mut it.uri);
    let uris = buffers.chain(root.images.iter_mut().map(|it| &mut it.uri)).flatten();
    let mut marked = Vec::from_iter(uris.filter_map(|uri| Some((skimmed(uri)?, uri))));
    marked.sort_by_key(|((run, _), _)| run.start);
    files.read_with(path, MEGABYTES, |file| {
        let mut place = 0;
        for ((run, mark), uri) in marked {
            ensure!(run.start >= place, "its data URI is damaged");
            skip(file, run.start - place)?;
            let after = uri.split_off(mark.end);
            uri.truncate(mark.start);
            file.take(run.end - run.start).read_to_string(uri)?;
            uri.push_str(&after);
            place = run.end;
        }
        Ok(())
    })
}

pub fn skip(file: &mut dyn Read, bytes: u64) -> io::Result<()> {
    let mut skipped = BufReader::with_capacity(1 << 16, file.take(bytes));
    io::copy(&mut skipped, &mut io::sink()).map(drop)
}
