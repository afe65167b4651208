//! glTF's materials.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result};
use glam::{Vec3, Vec4};
use gltf::json::material::AlphaMode;
use gltf::json::{self, Index};

use super::asset::{Asset, valid};
use super::textures::{Mapping, Maps, image_bytes, image_name};
use crate::import::Cache;
use crate::import::model::pictures::{PictureSet, Textures};
use crate::raster::{Blend, Cull, Lighting, Material, Mesh, srgb};

/// How much of its colour the clearest glass keeps, so that it can still be seen.
const GLASS_OPACITY: f32 = 0.25;

type Choice = Option<Index<json::Material>>;

/// The materials that a model's scene uses.
pub struct MaterialSet<'a> {
    asset: &'a Asset,
    maps: &'a BTreeMap<usize, Maps>,
    textures: BTreeMap<usize, Textures>,
    /// By the file's index, and by whether the mesh has vertices that can be seen through.
    made: BTreeMap<(Option<usize>, bool), Arc<Material>>,
}

impl<'a> MaterialSet<'a> {
    pub fn new(
        asset: &'a Asset,
        cache: &Cache,
        maps: &'a BTreeMap<usize, Maps>,
        pictures: &PictureSet,
    ) -> Result<Self> {
        let (textures, errors) = pictures.load(cache, true, |index| image_bytes(asset, index));
        if let Some((index, error)) = errors.into_iter().next() {
            return Err(error.context(image_name(asset, index)));
        }
        let textures = maps.keys().copied().zip(textures).collect();
        Ok(Self { asset, maps, textures, made: BTreeMap::new() })
    }

    pub fn mappings(&self, choice: Choice) -> &[Mapping] {
        choice.map_or(&[], |index| std::slice::from_ref(&self.maps[&index.value()].mapping))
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
        let Textures { maps, has_alpha } = self.textures[&index].clone();
        let [texture, normal_map, metallic_roughness_map, _, emissive_map, _] = maps;
        let extensions = written.extensions.clone().unwrap_or_default();
        let pbr = &written.pbr_metallic_roughness;
        let (color, metallic, roughness) = match &extensions.pbr_specular_glossiness {
            Some(it) => (it.diffuse_factor.0, 0.0, 1.0 - it.glossiness_factor.0),
            None => (pbr.base_color_factor.0, pbr.metallic_factor.0, pbr.roughness_factor.0),
        };
        let mut material = Material {
            texture,
            lighting: Lighting::MetallicRoughness,
            diffuse: as_shown(Vec4::from(color).truncate()),
            cull: if written.double_sided { Cull::None } else { Cull::Back },
            ..Material::default()
        };
        let is_clear = has_clear_vertices || color[3] < 1.0 || has_alpha;
        let (mode, cutoff) = (valid("alphaMode", &written.alpha_mode)?, written.alpha_cutoff);
        if is_clear && mode != AlphaMode::Opaque {
            material.opacity = color[3].clamp(0.0, 1.0);
            match mode {
                AlphaMode::Mask => material.cutoff = Some(cutoff.unwrap_or_default().0),
                _ => material.blend = Blend::Alpha,
            }
        }
        if extensions.unlit.is_some() {
            return Ok(material.with_lighting(Lighting::Unlit));
        }
        let passed = extensions.transmission.map_or(0.0, |it| it.transmission_factor.0.min(1.0));
        if passed > 0.0 && material.cutoff.is_none() {
            material.blend = Blend::Alpha;
            material.opacity *= 1.0 - passed * (1.0 - GLASS_OPACITY);
        }
        let strength = extensions.emissive_strength.map_or(1.0, |it| it.emissive_strength.0);
        Ok(Material {
            metallic: metallic.clamp(0.0, 1.0),
            roughness: roughness.clamp(0.0, 1.0),
            emissive: as_shown(Vec3::from(written.emissive_factor.0) * strength),
            normal_map,
            metallic_roughness_map,
            emissive_map,
            ..material
        })
    }
}

/// glTF's numbers are linear light, and a scene's colours are as they are shown, in sRGB.
pub fn as_shown(linear: Vec3) -> Vec3 {
    linear.max(Vec3::ZERO).min(Vec3::splat(256.0)).map(srgb::to_shown)
}
