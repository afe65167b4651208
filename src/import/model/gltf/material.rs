//! glTF's materials.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result};
use glam::{Affine2, Vec3};
use gltf_json::material::AlphaMode;
use gltf_json::{self as json, Index};

use super::asset::{Asset, valid};
use super::maps::Maps;
use super::textures::{Mapping, image_bytes, image_name};
use crate::import::Cache;
use crate::import::model::pictures::{PictureSet, Textures};
use crate::import::model::treatment::Treatment;
use crate::raster::{Blend, Cull, Depth, Lighting, Material, Mesh, srgb};

/// A mesh with no maps keeps its first coordinates, for any material that it is given later.
const PLAIN_MAPPINGS: &[Mapping] = &[Mapping { set: 0, transform: Affine2::IDENTITY }];

type Choice = Option<Index<json::Material>>;

/// The materials that a model's scene uses.
pub struct MaterialSet<'a> {
    asset: &'a Asset,
    maps: &'a BTreeMap<usize, Maps>,
    textures: BTreeMap<usize, Textures>,
    /// By the file's index, and by whether the mesh has vertices that can be seen through.
    made: BTreeMap<(Option<usize>, bool), Arc<Material>>,
}

/// The textures of each of the materials of `pictures`.
pub fn load_textures(asset: &Asset, cache: &Cache, pictures: &PictureSet) -> Result<Vec<Textures>> {
    let (textures, errors) = pictures.load(cache, true, |index| image_bytes(asset, index));
    match errors.into_iter().next() {
        Some((index, error)) => Err(error.context(image_name(asset, index))),
        None => Ok(textures),
    }
}

/// The sets of coordinates that a mesh needs for its material.
pub fn mappings(maps: &BTreeMap<usize, Maps>, choice: Choice) -> &[Mapping] {
    let own = choice.map(|index| &maps[&index.value()].mappings[..]);
    own.filter(|it| !it.is_empty()).unwrap_or(PLAIN_MAPPINGS)
}

impl<'a> MaterialSet<'a> {
    /// `textures` are in the order of `maps`.
    pub fn new(asset: &'a Asset, maps: &'a BTreeMap<usize, Maps>, textures: Vec<Textures>) -> Self {
        let textures = maps.keys().copied().zip(textures).collect();
        Self { asset, maps, textures, made: BTreeMap::new() }
    }

    pub fn material(&mut self, choice: Choice, mesh: &Mesh) -> Result<Arc<Material>> {
        let key = (choice.map(|it| it.value()), mesh.colors().iter().any(|color| color.w < 1.0));
        if !self.made.contains_key(&key) {
            let make = |index| self.make(index, key.1).with_context(|| format!("material {index}"));
            // White would hide the shape of a model that names no material.
            let matt = Material::default().with_lighting(Lighting::MetallicRoughness);
            let plain = || matt.with_diffuse(Vec3::splat(0.85));
            let material = key.0.map(make).transpose()?.unwrap_or_else(plain);
            self.made.insert(key, Arc::new(material));
        }
        Ok(self.made[&key].clone())
    }

    fn make(&self, index: usize, has_clear_vertices: bool) -> Result<Material> {
        let written = &self.asset.root.materials[index];
        let Maps { uses, factors, .. } = &self.maps[&index];
        let Textures { maps, has_alpha, .. } = self.textures[&index].clone();
        let [texture, normal_map, metallic_roughness_map, _, emissive_map, occlusion_map] = maps;
        let extensions = written.extensions.clone().unwrap_or_default();
        let mut material = Material {
            texture,
            uv_sets: uses.map(|it| it.map_or(0, |it| it.uv_set)),
            lighting: Lighting::MetallicRoughness,
            diffuse: as_shown(factors.color.truncate()),
            cull: if written.double_sided { Cull::None } else { Cull::Back },
            ..Material::default()
        };
        let is_clear = has_clear_vertices || factors.color.w < 1.0 || has_alpha;
        let mode = valid("alphaMode", &written.alpha_mode)?;
        let cutoff = written.alpha_cutoff.unwrap_or_default().0;
        match mode {
            AlphaMode::Mask if is_clear || cutoff > 1.0 => material.cutoff = Some(cutoff),
            AlphaMode::Blend if is_clear => {
                (material.blend, material.depth) = (Blend::Alpha, Depth::Sorted)
            }
            _ => {}
        }
        if mode != AlphaMode::Opaque {
            material.opacity = factors.color.w.clamp(0.0, 1.0);
        }
        if extensions.unlit.is_some() {
            return Ok(material.with_lighting(Lighting::Unlit));
        }
        if uses[0].is_some_and(|it| matches!(it.treatment, Treatment::Transmit(_))) {
            (material.blend, material.depth, material.cutoff) = (Blend::Alpha, Depth::Sorted, None);
        } else if factors.transmission > 0.0 {
            (material.blend, material.depth) = (Blend::Alpha, Depth::Sorted);
        }
        let strength = extensions.emissive_strength.map_or(1.0, |it| it.emissive_strength.0);
        Ok(Material {
            metallic: factors.metallic.clamp(0.0, 1.0),
            roughness: factors.roughness.clamp(0.0, 1.0),
            transmission: factors.transmission,
            emissive: as_shown(Vec3::from(written.emissive_factor.0) * strength),
            normal_map,
            metallic_roughness_map,
            emissive_map,
            occlusion_map,
            ..material
        })
    }
}

/// glTF's numbers are linear light, and a scene's colours are as they are shown, in sRGB.
pub fn as_shown(linear: Vec3) -> Vec3 {
    linear.max(Vec3::ZERO).min(Vec3::splat(256.0)).map(srgb::to_shown)
}
