//! A glTF file's JSON and its buffers.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, bail, ensure};
use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use gltf_json::validation::Checked;
use gltf_json::{Index, Root, buffer};

use super::container;
use super::extensions::UNDERSTOOD;
use super::json::{Document, Transform};
use super::meshopt::{self, Compressed};
use crate::files::Files;
use crate::import::model::limits;
use crate::raster::parallel;

/// Each picture that is missing costs a search of its folder.
const MAX_LOOKED_FOR: usize = 2000;

pub struct Asset {
    pub root: Root,
    /// One for each node.
    pub transforms: Vec<Transform>,
    /// Paths in these start beside the glTF file.
    pub files: Files,
    buffers: Vec<Vec<u8>>,
    /// The bytes of each view that was compressed.
    decoded: BTreeMap<usize, Vec<u8>>,
    notices: Mutex<BTreeSet<String>>,
}

impl Asset {
    /// Reads no buffers yet, so that all that its JSON claims can be checked first.
    pub fn open(files: &Files, path: &str) -> Result<Self> {
        let Document { root, transforms } = container::read_json(files, path)?;
        let (buffers, decoded, notices) = Default::default();
        let asset =
            Self { root, transforms, files: files.beside(path)?, buffers, decoded, notices };
        let used = asset.root.extensions_used.iter();
        for name in used.filter(|it| !UNDERSTOOD.contains(&it.as_str())) {
            asset.notice(format!("the extension {name} is ignored"));
        }
        // Asking for a file has it count as an input, even a map that is not shown.
        let uris = asset.root.images.iter().filter_map(|image| image.uri.as_deref());
        uris.filter(|uri| is_path(uri))
            .take(MAX_LOOKED_FOR)
            .for_each(|uri| _ = asset.files.contains(uri));
        Ok(asset)
    }

    /// `files` and `path` are those that it was opened with.
    pub fn read_buffers(&mut self, files: &Files, path: &str) -> Result<()> {
        let mut chunk = container::read_binary_chunk(files, path)?;
        let compressed = self.compressed_views()?;
        for (index, buffer) in self.root.buffers.iter().enumerate() {
            // A fallback should say that it is one, but may just have no bytes.
            let has_none = buffer.uri.is_none() && index > 0 && !compressed.is_empty();
            if has_none || meshopt::is_fallback(buffer) {
                self.buffers.push(Vec::new());
                continue;
            }
            let bytes = match &buffer.uri {
                Some(uri) => self.fetch(uri, limits::MEGABYTES),
                None => {
                    chunk.take().context("it names no file, and there is no binary chunk for it")
                }
            };
            let bytes = bytes.with_context(|| format!("buffer {index}"))?;
            let (found, claimed) = (bytes.len() as u64, buffer.byte_length.0);
            ensure!(
                found >= claimed,
                "buffer {index} has {found} bytes, but should have {claimed}"
            );
            self.buffers.push(bytes);
        }
        let decoded = parallel::map(compressed.iter(), |(index, view)| {
            let bytes = view.decode(&self.buffers).with_context(|| format!("buffer view {index}"));
            Ok((*index, bytes?))
        });
        // The error that is told must not depend on which thread came first.
        self.decoded = decoded.into_iter().collect::<Result<_>>()?;
        Ok(())
    }

    /// Refuses views that would be too large together.
    fn compressed_views(&self) -> Result<Vec<(usize, Compressed)>> {
        let (mut views, mut total, most) = (Vec::new(), 0, size(limits::MEGABYTES << 20));
        for (index, view) in self.root.buffer_views.iter().enumerate() {
            let found = Compressed::of(view).with_context(|| format!("buffer view {index}"))?;
            if let Some(view) = found {
                limits::spend("bytes of meshopt data", &mut total, view.decoded_length(), most)?;
                views.push((index, view));
            }
        }
        Ok(views)
    }

    /// Refuses buffers that are too large together. Any number of them can name one large file.
    pub fn check_buffer_files(&self) -> Result<()> {
        let (mut total, most) = (0, size(limits::MEGABYTES << 20));
        for (index, buffer) in self.root.buffers.iter().enumerate() {
            let Some(path) = buffer.uri.as_deref().filter(|uri| is_path(uri)) else { continue };
            if meshopt::is_fallback(buffer) {
                continue;
            }
            let bytes = self.files.size(path, limits::MEGABYTES);
            let bytes = bytes.with_context(|| format!("buffer {index}"))?;
            limits::spend("bytes of buffers", &mut total, size(bytes), most)?;
        }
        Ok(())
    }

    /// The bytes of a file, or of a data URI.
    pub fn fetch(&self, uri: &str, megabytes: u64) -> Result<Vec<u8>> {
        let Some(data) = data_of(uri) else {
            ensure!(!uri.contains("://"), "\"{uri}\" is not a file, and nothing is downloaded");
            return self.files.read(uri, megabytes);
        };
        let (kind, text) = data.split_once(',').context("its data URI has no comma")?;
        let bytes = Cow::from(percent_encoding::percent_decode_str(text));
        if !kind.to_ascii_lowercase().ends_with(";base64") {
            return Ok(bytes.into_owned());
        }
        let lenient =
            GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
        (GeneralPurpose::new(&base64::alphabet::STANDARD, lenient).decode(bytes))
            .context("its data URI is damaged")
    }

    /// A view's bytes, and its stride if it has one.
    pub fn view(&self, index: Index<buffer::View>) -> Result<(&[u8], Option<usize>)> {
        let view = item("buffer view", &self.root.buffer_views, index.value())?;
        let stride = view.byte_stride.map(|stride| stride.0).filter(|&stride| stride > 0);
        if let Some(bytes) = self.decoded.get(&index.value()) {
            return Ok((bytes, stride));
        }
        let buffer = item("buffer", &self.buffers, view.buffer.value())?;
        let start = view.byte_offset.map_or(0, |offset| size(offset.0));
        let bytes = buffer.get(start..).and_then(|rest| rest.get(..size(view.byte_length.0)));
        let bytes =
            bytes.with_context(|| format!("buffer view {index} reaches outside its buffer"))?;
        Ok((bytes, stride))
    }

    /// Says that something will not be shown. Each notice is given once.
    pub fn notice(&self, notice: impl Into<String>) {
        self.notices.lock().unwrap_or_else(PoisonError::into_inner).insert(notice.into());
    }

    pub fn into_notices(self) -> Vec<String> {
        Vec::from_iter(self.notices.into_inner().unwrap_or_else(PoisonError::into_inner))
    }
}

pub fn is_path(uri: &str) -> bool {
    data_of(uri).is_none() && !uri.contains("://")
}

/// What follows the scheme of a data URI. A scheme may be in any case.
fn data_of(uri: &str) -> Option<&str> {
    let (scheme, rest) = uri.split_at_checked("data:".len())?;
    scheme.eq_ignore_ascii_case("data:").then_some(rest)
}

/// The `kind` of thing at `index`.
pub fn item<'a, T>(kind: &str, list: &'a [T], index: usize) -> Result<&'a T> {
    list.get(index).with_context(|| format!("{kind} {index} does not exist"))
}

/// The value of the property `name`, if it is one that glTF allows.
pub fn valid<T: Copy>(name: &str, value: &Checked<T>) -> Result<T> {
    match value {
        Checked::Valid(value) => Ok(*value),
        Checked::Invalid => bail!("its {name} is not one that glTF has"),
    }
}

/// A number too large for this machine is too large for any limit.
pub fn size(number: u64) -> usize {
    number.try_into().unwrap_or(usize::MAX)
}
