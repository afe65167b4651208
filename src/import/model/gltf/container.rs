//! The JSON of a glTF file and the binary chunk after it, which are read one at a time.

use std::io::Read;

use anyhow::{Context, Result, anyhow, ensure};
use gltf::json::Root;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::embedded;
use crate::files::{Files, decode};
use crate::import::model::limits::{self, MEGABYTES};

pub const UNDERSTOOD: [&str; 6] = [
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
];
/// Blender calls this required, though a model is whole without its lights.
const LIGHTS: &str = "KHR_lights_punctual";
const GLB_MAGIC: &[u8] = b"glTF";
const GLB_HEADER_LENGTH: usize = 12;
const CHUNK_HEADER_LENGTH: usize = 8;
const JSON_START: usize = GLB_HEADER_LENGTH + CHUNK_HEADER_LENGTH;

/// The lists that have limits, which take no memory like this.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Lengths {
    nodes: Vec<IgnoredAny>,
    joints: Vec<IgnoredAny>,
    skins: Vec<Lengths>,
}

/// Its long data URIs are [skimmed](embedded::skim).
pub fn read_json(files: &Files, path: &str) -> Result<Root> {
    let (size, start) = (files.size(path, MEGABYTES)?, files.read_start(path, MEGABYTES, 256)?);
    let (skipped, end) = if start.starts_with(GLB_MAGIC) {
        (JSON_START, json_end(&start, size)?)
    } else {
        let is_json = decode(&start).chars().find(char::is_ascii_graphic);
        ensure!(is_json.is_none_or(|it| it == '{'), "it is not a glTF or OBJ model");
        (0, size)
    };
    let values = files.read_with(path, MEGABYTES, |file| count_values(&mut file.take(end)))?;
    limits::check("values in its JSON", values, limits::JSON_VALUES)?;
    let bytes = files.read_with(path, MEGABYTES, |file| Ok(embedded::skim(file.take(end))?))?;
    let text = decode(bytes.get(skipped..).unwrap_or(&[]));
    parse(text.trim_end_matches(['\0', '\u{1a}']))
}

/// Where the bytes of a binary file's second chunk would start.
pub fn binary_chunk_start(files: &Files, path: &str) -> Result<Option<u64>> {
    let start = files.read_start(path, MEGABYTES, JSON_START as u64)?;
    let end = start.starts_with(GLB_MAGIC).then(|| json_end(&start, files.size(path, MEGABYTES)?));
    Ok(end.transpose()?.map(|end| end + CHUNK_HEADER_LENGTH as u64))
}

/// `None` if the file has none.
pub fn read_binary_chunk(files: &Files, path: &str) -> Result<Option<Vec<u8>>> {
    if files.read_start(path, MEGABYTES, GLB_MAGIC.len() as u64)? != GLB_MAGIC {
        return Ok(None);
    }
    let mut bytes = files.read(path, MEGABYTES)?;
    bytes.truncate(claimed_length(&bytes, bytes.len() as u64)?);
    let glb = (gltf::Glb::from_slice(&bytes))
        .map_err(|error| anyhow!("it is not a binary glTF 2.0 file: {error}"))?;
    let Some(length) = glb.bin.map(|chunk| chunk.len()) else { return Ok(None) };
    let start = JSON_START + glb.json.len() + CHUNK_HEADER_LENGTH;
    bytes.drain(..start);
    bytes.truncate(length);
    Ok(Some(bytes))
}

fn word(bytes: &[u8], index: usize) -> Result<u32> {
    let word = bytes.as_chunks().0.get(index).context("the file is cut short")?;
    Ok(u32::from_le_bytes(*word))
}

/// Of a binary file of `size` bytes that begins with `start`.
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
    Ok(end)
}

/// Roughly, and no further than just past the limit.
fn count_values(json: &mut dyn Read) -> Result<usize> {
    let (mut values, mut block) = (0, vec![0; 1 << 16]);
    while values <= limits::JSON_VALUES
        && let length @ 1.. = json.read(&mut block)?
    {
        values += block[..length].iter().filter(|it| matches!(it, b',' | b'{' | b'[')).count();
    }
    Ok(values)
}

fn parse(text: &str) -> Result<Root> {
    // What is wrong with the text is better said below.
    let lengths: Lengths = serde_json::from_str(text).unwrap_or_default();
    limits::check("nodes", lengths.nodes.len(), limits::NODES)?;
    limits::check("joints", lengths.skins.iter().map(|it| it.joints.len()).sum(), limits::NODES)?;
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
