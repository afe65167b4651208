//! The starts of the pictures inside a large model, read before its buffers are.

use std::collections::BTreeMap;
use std::io::Read;

use anyhow::Result;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use gltf::json::{Image, Root};

use super::asset::{Asset, is_path};
use super::{container, embedded};
use crate::files::Files;
use crate::import::model::limits::MEGABYTES;
use crate::import::picture::Header;

/// A smaller model is quicker read whole.
const LARGE_BYTES: u64 = 64 << 20;
/// Room for a camera's metadata too.
const START_BYTES: u64 = 256 << 10;

/// Where a picture's file lies.
#[derive(Clone, Copy)]
struct Span<'a> {
    /// A buffer's file, or else it is in the model's own.
    file: Option<&'a str>,
    /// Of the data in that file.
    start: u64,
    is_base64: bool,
    /// Of the picture in that data, once decoded.
    offset: u64,
    length: u64,
}

/// By image. One whose header cannot be had so cheaply is left out, and is checked with the buffers.
pub fn headers(
    asset: &Asset,
    files: &Files,
    path: &str,
) -> Result<BTreeMap<usize, Result<Header>>> {
    let (root, mut headers) = (&asset.root, BTreeMap::new());
    let claims = root.buffers.iter().map(|it| it.byte_length.0);
    if claims.fold(files.size(path, MEGABYTES)?, u64::saturating_add) < LARGE_BYTES {
        return Ok(headers);
    }
    let chunk = container::binary_chunk_start(files, path)?;
    let spans = root.images.iter().map(|image| Span::of(root, image, chunk)).enumerate();
    let mut spans = Vec::from_iter(spans.filter_map(|(index, span)| Some((index, span?))));
    spans.sort_by_key(|(_, span)| (span.file, span.place()));
    for spans in spans.chunk_by(|a, b| a.1.file == b.1.file) {
        let (files, path) = spans[0].1.file.map_or((files, path), |it| (&asset.files, it));
        files.read_with(path, MEGABYTES, |file| {
            let mut place = 0;
            for (index, span) in spans {
                let Some(gap) = span.place().checked_sub(place) else { continue };
                embedded::skip(file, gap)?;
                let mut stored = Vec::new();
                file.take(span.stored_length()).read_to_end(&mut stored)?;
                place = span.place().saturating_add(stored.len() as u64);
                headers.extend(span.header(&stored).map(|header| (*index, header)));
            }
            Ok(())
        })?;
    }
    Ok(headers)
}

impl<'a> Span<'a> {
    /// `chunk` is where the model's binary chunk starts.
    fn of(root: &'a Root, image: &'a Image, chunk: Option<u64>) -> Option<Self> {
        let plain = |file, start| Self { file, start, is_base64: false, offset: 0, length: 0 };
        let skimmed = |uri: &str| {
            let (run, mark) = embedded::skimmed(uri)?;
            let length = (run.end - run.start) / 4 * 3;
            (mark.end == uri.len()).then(|| Self {
                is_base64: true,
                length,
                ..plain(None, run.start)
            })
        };
        let Some(view) = image.buffer_view else { return skimmed(image.uri.as_ref()?) };
        let view = root.get(view)?;
        let buffer = match root.get(view.buffer)?.uri.as_deref() {
            None => plain(None, chunk?),
            Some(uri) if is_path(uri) => plain(Some(uri), 0),
            Some(uri) => skimmed(uri)?,
        };
        let (offset, length) = (view.byte_offset.unwrap_or_default().0, view.byte_length.0);
        (offset.max(length) <= MEGABYTES << 20).then_some(Self { offset, length, ..buffer })
    }

    /// In its file. Base64 can be entered only at a group of four letters, which hold three bytes.
    fn place(&self) -> u64 {
        self.start.saturating_add(if self.is_base64 { self.offset / 3 * 4 } else { self.offset })
    }

    fn stored_length(&self) -> u64 {
        let length = self.length.min(START_BYTES);
        if self.is_base64 { (self.offset % 3 + length) / 3 * 4 } else { length }
    }

    fn header(&self, stored: &[u8]) -> Option<Result<Header>> {
        if !self.is_base64 {
            return Header::of_start(stored, self.length);
        }
        let bytes = STANDARD.decode(stored).ok()?;
        Header::of_start(bytes.get(self.offset as usize % 3..)?, self.length)
    }
}
