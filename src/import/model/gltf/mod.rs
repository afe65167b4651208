//! glTF 2.0, as text or binary.
//!
//! The gltf-json crate parses it. The gltf crate's checks and readers panic on some broken files and refuse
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
mod maps;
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
use glam::DVec3;
use gltf_json::mesh::Primitive;

use super::pictures::{PictureSet, Textures};
use super::{Model, ModelSize};
use crate::files::Files;
use crate::import::{Cache, LoadOptions, Stage};
use crate::raster::{Map, Mesh, parallel};
use asset::{Asset, item};
use maps::Maps;
use material::{MaterialSet, load_textures, mappings};
use mesh::Built;
use nodes::Tree;
use parts::{Assembly, Piece};
use textures::{image_header, image_name};

/// A primitive's mesh, and the offset of its [`Piece`].
type PlacedMesh = (Arc<Mesh>, Option<DVec3>);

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
    #[cfg_attr(not(feature = "game"), expect(dead_code, reason = "only levels survey models"))]
    size: ModelSize,
}

#[cfg(feature = "game")]
pub fn survey(files: &Files, path: &str) -> Result<ModelSize> {
    let Plan { pictures, size, .. } = Plan::new(files, path, &LoadOptions::default())?;
    Ok(ModelSize { textures: pictures.textures, ..size })
}

pub fn load(cache: &Cache, files: &Files, path: &str, options: &LoadOptions) -> Result<Model> {
    let mut plan = Plan::new(files, path, options)?;
    let tree = std::mem::take(&mut plan.tree);
    let load = |pictures| load_textures(&plan.asset, cache, pictures);
    // The meshes can use the memory that decoding has freed, but a shot needs them first.
    let early = options.shot.is_none().then(|| load(&plan.pictures)).transpose()?;
    let meshes = plan.meshes(options)?;
    let fitted = plan.pictures.fitted_to_shot(|it| plan.assemble(tree.clone(), &meshes, it))?;
    let textures = early.map_or_else(|| load(fitted.as_ref().unwrap_or(&plan.pictures)), Ok)?;
    let mut model = plan.assemble(tree, &meshes, textures)?;
    model.notices = plan.asset.into_notices();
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

    /// One for each of the primitives, however many nodes carry it.
    fn meshes(&self, options: &LoadOptions) -> Result<Vec<PlacedMesh>> {
        let step = options.start(Stage::Meshes, self.primitives.len());
        let build = |&at: &(usize, usize)| {
            let primitive = primitive(&self.asset, at);
            let mappings = mappings(&self.maps, primitive.material);
            let Built { mesh, tangents, offset } = mesh::build(&self.asset, primitive, mappings)
                .with_context(|| format!("mesh {}", at.0))?;
            let uses = primitive.material.map(|index| &self.maps[&index.value()].uses);
            let normal_set = uses.and_then(|uses| Some(uses[Map::Normal as usize]?.uv_set));
            let mesh = Arc::new(tangents::attach(mesh, tangents, normal_set));
            step();
            Ok((mesh, offset))
        };
        // Of several mistakes, the first is told.
        parallel::map(self.primitives.iter(), build).into_iter().collect()
    }

    /// The model, with `textures` for each entry of `maps`.
    fn assemble(
        &self,
        mut tree: Tree,
        meshes: &[PlacedMesh],
        textures: Vec<Textures>,
    ) -> Result<Model> {
        let (asset, pieces) = (&self.asset, self.pieces(meshes, textures)?);
        let Assembly { parts, skins, morph_weights, .. } =
            Assembly::new(asset, &mut tree, &pieces)?;
        let lights = lights::read(asset, &tree)?;
        let (clips, viewpoints) = (animation::clips(asset, &tree)?, tree.viewpoints(asset)?);
        let mut model = Model::new(tree.nodes, parts, skins, clips)?;
        (model.morph_weights, model.lights, model.viewpoints) = (morph_weights, lights, viewpoints);
        Ok(model)
    }

    fn pieces(
        &self,
        meshes: &[PlacedMesh],
        textures: Vec<Textures>,
    ) -> Result<BTreeMap<usize, Vec<Piece>>> {
        let mut material_set = MaterialSet::new(&self.asset, &self.maps, textures);
        let mut pieces: BTreeMap<usize, Vec<_>> = BTreeMap::new();
        for (&at, (mesh, offset)) in self.primitives.iter().zip(meshes.iter().cloned()) {
            let material = material_set.material(primitive(&self.asset, at).material, &mesh)?;
            pieces.entry(at.0).or_default().push(Piece { mesh, material, offset });
        }
        Ok(pieces)
    }
}

fn primitive(asset: &Asset, (mesh, index): (usize, usize)) -> &Primitive {
    &asset.root.meshes[mesh].primitives[index]
}
