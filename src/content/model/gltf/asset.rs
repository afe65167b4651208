//! A glTF file's JSON and its buffers.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, anyhow, bail, ensure};
use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use gltf::json::validation::Checked;
use gltf::json::{Index, Root, buffer};
use serde::Deserialize;
use serde_json::Value;

use crate::content::Files;
use crate::content::model::limits;
use crate::store;

const UNDERSTOOD: [&str; 6] = [
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
];
/// Blender calls this required, though a model is whole without its lights.
const LIGHTS: &str = "KHR_lights_punctual";
const GLB_HEADER_LENGTH: usize = 12;

pub struct Asset<'a> {
    pub root: Root,
    files: &'a Files,
    buffers: Vec<Cow<'a, [u8]>>,
    notices: Mutex<BTreeSet<String>>,
}

impl<'a> Asset<'a> {
    pub fn parse(files: &'a Files, bytes: &'a [u8]) -> Result<Self> {
        let (root, mut blob) = if bytes.starts_with(b"glTF") {
            let glb = split_binary(bytes)?;
            (parse_json(&glb.json)?, glb.bin)
        } else {
            (parse_json(bytes)?, None)
        };
        let mut asset = Self { root, files, buffers: Vec::new(), notices: Mutex::default() };
        let mut total = 0;
        for (index, buffer) in asset.root.buffers.iter().enumerate() {
            let bytes = match &buffer.uri {
                Some(uri) => asset.fetch(uri, limits::MEGABYTES).map(Cow::Owned),
                None => {
                    blob.take().context("it names no file, and there is no binary chunk for it")
                }
            };
            let bytes = bytes.with_context(|| format!("buffer {index}"))?;
            let (found, claimed) = (bytes.len() as u64, buffer.byte_length.0);
            ensure!(
                found >= claimed,
                "buffer {index} has {found} bytes, but should have {claimed}"
            );
            let most = (limits::MEGABYTES << 20) as usize;
            limits::spend("bytes of buffers", &mut total, bytes.len(), most)?;
            asset.buffers.push(bytes);
        }
        for name in
            asset.root.extensions_used.iter().filter(|it| !UNDERSTOOD.contains(&it.as_str()))
        {
            asset.notice(format!("the extension {name} is ignored"));
        }
        Ok(asset)
    }

    /// The bytes of a file, or of a data URI.
    pub fn fetch(&self, uri: &str, megabytes: u64) -> Result<Vec<u8>> {
        let Some(data) = uri.strip_prefix("data:") else {
            ensure!(!uri.contains("://"), "\"{uri}\" is not a file, and nothing is downloaded");
            return self.files.read(uri, megabytes);
        };
        let (kind, text) = data.split_once(',').context("its data URI has no comma")?;
        let bytes = Cow::from(percent_encoding::percent_decode_str(text));
        if !kind.ends_with(";base64") {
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
        let buffer = item("buffer", &self.buffers, view.buffer.value())?;
        let start = view.byte_offset.map_or(0, |offset| size(offset.0));
        let bytes = buffer.get(start..).and_then(|rest| rest.get(..size(view.byte_length.0)));
        let bytes =
            bytes.with_context(|| format!("buffer view {index} reaches outside its buffer"))?;
        Ok((bytes, view.byte_stride.map(|stride| stride.0).filter(|&stride| stride > 0)))
    }

    /// Says that something will not be shown. Each notice is given once.
    pub fn notice(&self, notice: impl Into<String>) {
        self.notices.lock().unwrap_or_else(PoisonError::into_inner).insert(notice.into());
    }

    pub fn into_notices(self) -> Vec<String> {
        Vec::from_iter(self.notices.into_inner().unwrap_or_else(PoisonError::into_inner))
    }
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

fn split_binary(bytes: &[u8]) -> Result<gltf::Glb<'_>> {
    let claimed = bytes.get(8..GLB_HEADER_LENGTH).and_then(|word| word.try_into().ok());
    let claimed = claimed.map_or(usize::MAX, |word| u32::from_le_bytes(word) as usize);
    ensure!(claimed >= GLB_HEADER_LENGTH, "its header is damaged");
    let whole = bytes.get(..claimed).context("the file is cut short")?;
    gltf::Glb::from_slice(whole)
        .map_err(|error| anyhow!("it is not a binary glTF 2.0 file: {error}"))
}

fn parse_json(bytes: &[u8]) -> Result<Root> {
    let text = store::decode(bytes);
    let text = text.trim_end_matches('\0');
    ensure!(text.trim_start().starts_with('{'), "it is not a glTF or OBJ model");
    let mut json: Value = serde_json::from_str(text).context("its JSON is damaged")?;
    let version = json["asset"]["version"].as_str().context("it names no glTF version")?;
    ensure!(version.starts_with("2."), "it is glTF {version}, and only 2.0 is read");
    for name in json["extensionsRequired"].as_array().into_iter().flatten() {
        let is_known = name == LIGHTS || UNDERSTOOD.iter().any(|known| name == known);
        ensure!(is_known, "it requires the extension {name}, which is not supported");
    }
    // glTF allows a scene with no nodes and a channel with no node, but the crate does not.
    for scene in objects(json.get_mut("scenes")) {
        scene.entry("nodes").or_insert(Value::Array(Vec::new()));
    }
    for animation in objects(json.get_mut("animations")) {
        if let Some(Value::Array(channels)) = animation.get_mut("channels") {
            channels.retain(|channel| !channel["target"]["node"].is_null());
        }
    }
    // Only an error from the text itself says where it is.
    Root::deserialize(json).or_else(|_| serde_json::from_str(text)).context("it is not valid glTF")
}

fn objects(list: Option<&mut Value>) -> impl Iterator<Item = &mut serde_json::Map<String, Value>> {
    list.and_then(Value::as_array_mut).into_iter().flatten().filter_map(Value::as_object_mut)
}
