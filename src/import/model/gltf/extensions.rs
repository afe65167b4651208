//! Which of glTF's extensions are read.

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

pub const UNDERSTOOD: &[&str] = &[
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_texture_basisu",
    "KHR_texture_transform",
];

/// Refuses an extension that a file requires, unless it is understood.
pub fn check_required(name: &str) -> Result<()> {
    let is_known = UNDERSTOOD.contains(&name);
    ensure!(is_known, "it requires the extension \"{name}\", which is not supported");
    Ok(())
}

/// The extension `name`, out of those `others` of an object for which gltf-json has no type.
pub fn read<T: DeserializeOwned>(
    others: Option<&Map<String, Value>>,
    name: &str,
) -> Result<Option<T>> {
    let found = others.and_then(|others| others.get(name));
    found.map(T::deserialize).transpose().with_context(|| format!("its {name} is not valid"))
}
