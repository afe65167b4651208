//! glTF 2.0, as text or binary.
//!
//! The gltf crate parses it. That crate's checks and readers panic on some broken files and refuse
//! some harmless ones, so every index and range is checked here, where it is used.

mod accessor;
mod animation;
mod asset;
mod material;
mod mesh;
mod nodes;
mod textures;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::{Context, Result};
use gltf::json;
use rayon::prelude::*;

use super::{Model, Part, limits};
use crate::content::{Cache, Files};
use asset::{Asset, item};
use material::Palette;
use nodes::Tree;

pub fn load(cache: &Cache, files: &Files, bytes: &[u8]) -> Result<Model> {
    let asset = Asset::parse(files, bytes)?;
    let tree = Tree::new(&asset)?;
    let (parts, skins) = (parts(&asset, &tree, cache)?, tree.skins(&asset)?);
    for (part, skin) in parts.iter().filter_map(|part| Some((part, part.skin?))) {
        let joints = skins.get(skin).with_context(|| format!("skin {skin} does not exist"))?;
        mesh::check_joints(&part.mesh, joints.len()).with_context(|| format!("skin {skin}"))?;
    }
    let (clips, viewpoints) = (animation::clips(&asset, &tree)?, tree.viewpoints(&asset)?);
    let mut model = Model::new(tree.nodes, parts, skins, clips)?;
    (model.viewpoints, model.notices) = (viewpoints, asset.into_notices());
    Ok(model)
}

/// Each mesh that the scene shows is built once, however many nodes carry it.
fn parts(asset: &Asset, tree: &Tree, cache: &Cache) -> Result<Vec<Part>> {
    let carriers = tree.meshes(asset);
    let used: BTreeSet<_> = carriers.iter().map(|carrier| carrier.mesh).collect();
    let mut primitives: Vec<(usize, &json::mesh::Primitive)> = Vec::new();
    let mut triangles = 0;
    for index in used {
        for primitive in &item("mesh", &asset.root.meshes, index)?.primitives {
            let count = mesh::count(asset, primitive).with_context(|| format!("mesh {index}"))?;
            limits::spend("triangles", &mut triangles, count, limits::STORED_TRIANGLES)?;
            primitives.extend((count > 0).then_some((index, primitive)));
        }
    }
    let materials = primitives.iter().filter_map(|(_, primitive)| primitive.material);
    let mut palette = Palette::new(asset, cache, materials.map(|it| it.value()).collect())?;
    let build = |&(index, primitive): &(usize, &json::mesh::Primitive)| {
        let mapping = palette.mapping(primitive.material);
        mesh::build(asset, primitive, mapping).with_context(|| format!("mesh {index}"))
    };
    let meshes: Vec<_> = primitives.par_iter().map(build).collect();
    let mut built: BTreeMap<usize, Vec<_>> = BTreeMap::new();
    for ((index, primitive), mesh) in primitives.into_iter().zip(meshes) {
        let mesh = Arc::new(mesh?);
        let material = palette.material(primitive.material, &mesh)?;
        built.entry(index).or_default().push((mesh, material));
    }
    let mut parts = Vec::new();
    for carrier in carriers {
        for (mesh, material) in built.get(&carrier.mesh).into_iter().flatten().cloned() {
            let skin = carrier.skin.filter(|_| !mesh.weights().is_empty());
            parts.push(Part { mesh, material, node: carrier.node, skin });
        }
        limits::check("parts", parts.len(), limits::NODES)?;
    }
    Ok(parts)
}
