//! glTF 2.0, as text or binary.
//!
//! The gltf crate parses it. That crate's checks and readers panic on some broken files and refuse
//! some harmless ones, so every index and range is checked here, where it is used.

mod accessor;
mod animation;
mod asset;
mod attributes;
mod container;
mod draco;
mod extensions;
mod instancing;
mod json;
mod lights;
mod material;
mod mesh;
mod meshopt;
mod morph;
mod nodes;
mod parts;
mod tangents;
mod textures;
mod topology;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::{Context, Result};
use gltf::json::mesh::Primitive;
use rayon::prelude::*;

use super::pictures::PictureSet;
use super::{Model, ModelSize};
use crate::files::Files;
use crate::import::{Cache, LoadOptions};
use asset::{Asset, item};
use material::MaterialSet;
use mesh::Built;
use nodes::Tree;
use parts::{Assembly, Piece};
use textures::{Maps, image_header, image_name};

/// A model that has been found to be within the limits, but of which nothing is built yet.
struct Plan {
    asset: Asset,
    tree: Tree,
    /// The mesh, and the index in it, of each primitive that is shown and not empty.
    primitives: Vec<(usize, usize)>,
    /// The maps of each material that those use.
    maps: BTreeMap<usize, Maps>,
    pictures: PictureSet,
    /// It leaves out the textures, which `pictures` counts.
    size: ModelSize,
}

pub fn survey(files: &Files, path: &str) -> Result<ModelSize> {
    let Plan { pictures, size, .. } = Plan::new(files, path, &LoadOptions::default())?;
    Ok(ModelSize { textures: pictures.textures, ..size })
}

pub fn load(cache: &Cache, files: &Files, path: &str, options: &LoadOptions) -> Result<Model> {
    let plan = Plan::new(files, path, options)?;
    let (pieces, Plan { asset, mut tree, .. }) = (plan.pieces(cache)?, plan);
    let Assembly { parts, skins, morph_weights, .. } = Assembly::new(&asset, &mut tree, &pieces)?;
    let lights = lights::read(&asset, &tree)?;
    let (clips, viewpoints) = (animation::clips(&asset, &tree)?, tree.viewpoints(&asset)?);
    let mut model = Model::new(tree.nodes, parts, skins, clips)?;
    (model.morph_weights, model.lights) = (morph_weights, lights);
    (model.viewpoints, model.notices) = (viewpoints, asset.into_notices());
    Ok(model)
}

impl Plan {
    fn new(files: &Files, path: &str, options: &LoadOptions) -> Result<Self> {
        let mut asset = Asset::open(files, path)?;
        let tree = Tree::new(&asset)?;
        let (primitives, size) = parts::count(&asset, &tree)?;
        animation::check_keys(&asset)?;
        asset.check_buffer_files()?;
        let used = primitives.iter().filter_map(|&at| primitive(&asset, at).material);
        let mut maps = BTreeMap::new();
        for index in BTreeSet::from_iter(used.map(|it| it.value())) {
            let found = Maps::new(&asset, item("material", &asset.root.materials, index)?);
            maps.insert(index, found.with_context(|| format!("material {index}"))?);
        }
        asset.read_buffers(files, path)?;
        let header =
            |it| image_header(&asset, it).map(Some).with_context(|| image_name(&asset, it));
        let pictures = PictureSet::new(maps.values().map(|it| it.uses).collect(), options, header)?;
        pictures.notice.iter().for_each(|notice| asset.notice(notice));
        Ok(Self { asset, tree, primitives, maps, pictures, size })
    }

    /// Each mesh that the scene shows is built once, however many nodes carry it.
    fn pieces(&self, cache: &Cache) -> Result<BTreeMap<usize, Vec<Piece>>> {
        let Self { asset, primitives, .. } = self;
        let mut material_set = MaterialSet::new(asset, cache, &self.maps, &self.pictures)?;
        let build = |&at: &(usize, usize)| {
            let primitive = primitive(asset, at);
            let mappings = material_set.mappings(primitive.material);
            mesh::build(asset, primitive, mappings).with_context(|| format!("mesh {}", at.0))
        };
        let meshes: Vec<_> = primitives.par_iter().map(build).collect();
        let mut pieces: BTreeMap<usize, Vec<_>> = BTreeMap::new();
        for (&at, built) in primitives.iter().zip(meshes) {
            let Built { mesh, tangents, offset } = built?;
            let material = material_set.material(primitive(asset, at).material, &mesh)?;
            let mesh = Arc::new(tangents::attach(mesh, tangents, &material));
            pieces.entry(at.0).or_default().push(Piece { mesh, material, offset });
        }
        Ok(pieces)
    }
}

fn primitive(asset: &Asset, (mesh, index): (usize, usize)) -> &Primitive {
    &asset.root.meshes[mesh].primitives[index]
}
