//! The JSON of a glTF file and the binary chunk after it, which are read one at a time.

use anyhow::{Context, Result, anyhow, ensure};
use gltf::json::Root;
use serde::Deserialize;
use serde_json::Value;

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

pub fn read_json(files: &Files, path: &str) -> Result<Root> {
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
    Ok(end)
}

fn parse(text: &str) -> Result<Root> {
    let mut json: Value = serde_json::from_str(text).context("its JSON is damaged")?;
    let length = |list: &Value| list.as_array().map_or(0, Vec::len);
    let skins = json["skins"].as_array().into_iter().flatten();
    limits::check("nodes", length(&json["nodes"]), limits::NODES)?;
    limits::check("joints", skins.map(|skin| length(&skin["joints"])).sum(), limits::NODES)?;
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
