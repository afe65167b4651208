//! glTF's physically based materials, as near as Blinn-Phong comes.
//!
//! Every map but the base colour makes drawing slower, so one that would change little is left out.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result};
use glam::{Vec3, Vec4, vec3};
use gltf::json::material::AlphaMode;
use gltf::json::{self, Index};

use super::asset::{Asset, valid};
use super::textures::{Mapping, Maps, Slot, image_bytes, image_name};
use crate::content::image_file::texels;
use crate::content::model::pictures::{Album, Picture};
use crate::content::{Cache, CubeMapSource, Files};
use crate::raster::{Blend, Cull, Lighting, Material, Mesh, Reflection, Texture, pack_color};

/// The strength of the highlight on a smooth surface that is not metal.
const PLAIN_SHINE: f32 = 0.35;
/// A highlight, or a change in one across a map, that is weaker than this is not worth drawing.
const FAINT: f32 = 0.06;
/// Only metal that is smooth enough to mirror this share of its surroundings is given a reflection.
const LEAST_MIRRORING: f32 = 0.3;
/// How much of its colour the clearest glass keeps, so that it can still be seen.
const GLASS_OPACITY: f32 = 0.25;

type Choice = Option<Index<json::Material>>;

/// The materials that a model's scene uses.
pub struct Palette<'a> {
    asset: &'a Asset,
    cache: &'a Cache,
    maps: &'a BTreeMap<usize, Maps>,
    pictures: BTreeMap<usize, Picture>,
    /// By the file's index, and by whether the mesh has vertices that can be seen through.
    made: BTreeMap<(Option<usize>, bool), Arc<Material>>,
}

impl<'a> Palette<'a> {
    pub fn new(
        asset: &'a Asset,
        cache: &'a Cache,
        maps: &'a BTreeMap<usize, Maps>,
        album: &Album<usize>,
    ) -> Result<Self> {
        let named = |(index, picture): (usize, Result<_>)| {
            Ok((index, picture.with_context(|| image_name(asset, index))?))
        };
        let decoded = album.decode(cache, |index| image_bytes(asset, index));
        let pictures = decoded.into_iter().map(named).collect::<Result<_>>()?;
        Ok(Self { asset, cache, maps, pictures, made: BTreeMap::new() })
    }

    pub fn mapping(&self, choice: Choice) -> Mapping {
        choice.map(|index| self.maps[&index.value()].mapping).unwrap_or_default()
    }

    pub fn material(&mut self, choice: Choice, mesh: &Mesh) -> Result<Arc<Material>> {
        let key = (choice.map(|it| it.value()), mesh.colors().iter().any(|color| color.w < 1.0));
        if !self.made.contains_key(&key) {
            let make = |index| self.make(index, key.1).with_context(|| format!("material {index}"));
            // White would hide the shape of a model that names no material.
            let plain = || Material::default().with_diffuse(Vec3::splat(0.85));
            let material = key.0.map(make).transpose()?.unwrap_or_else(plain);
            self.made.insert(key, Arc::new(material));
        }
        Ok(self.made[&key].clone())
    }

    fn make(&self, index: usize, has_clear_vertices: bool) -> Result<Material> {
        let (written, maps) = (&self.asset.root.materials[index], &self.maps[&index]);
        let extensions = written.extensions.clone().unwrap_or_default();
        let pbr = &written.pbr_metallic_roughness;
        let (color, metallic, roughness) = match &extensions.pbr_specular_glossiness {
            Some(it) => (it.diffuse_factor.0, 0.0, 1.0 - it.glossiness_factor.0),
            None => (pbr.base_color_factor.0, pbr.metallic_factor.0, pbr.roughness_factor.0),
        };
        let mut material = Material {
            texture: self.plain(maps.color)?,
            diffuse: as_shown(Vec4::from(color).truncate()),
            cull: if written.double_sided { Cull::None } else { Cull::Back },
            ..Material::default()
        };
        let is_clear = has_clear_vertices
            || color[3] < 1.0
            || maps.color.is_some_and(|slot| !self.pictures[&slot.image].is_opaque);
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
        material.emissive = as_shown(Vec3::from(written.emissive_factor.0) * strength);
        material.emissive_map = self.plain(maps.emissive)?;
        if let Some((slot, normal)) = maps.normal.zip(written.normal_texture.as_ref()) {
            material.normal_map = self.normal_map(slot, normal.scale)?;
        }
        self.polish(&mut material, maps, [metallic, roughness].map(|it| it.clamp(0.0, 1.0)))?;
        Ok(material)
    }

    /// Adds the highlight, and the reflection of smooth metal.
    fn polish(&self, material: &mut Material, maps: &Maps, factors: [f32; 2]) -> Result<()> {
        let finish = |texel: Vec4| (factors[0] * texel.z, factors[1] * texel.y);
        let shine = |texel| {
            let (metallic, roughness) = finish(texel);
            (PLAIN_SHINE + (1.0 - PLAIN_SHINE) * metallic) * (1.0 - roughness)
        };
        let mean =
            |slot: Option<Slot>| slot.map_or(Vec4::ONE, |it| self.pictures[&it.image].mean());
        let typical = mean(maps.metallic_roughness);
        material.specular = if shine(typical) < FAINT { 0.0 } else { shine(typical) };
        if let Some(slot) = maps.metallic_roughness {
            let picture = &self.pictures[&slot.image];
            let widen = |(least, most): (f32, f32), it: f32| (least.min(it), most.max(it));
            let (least, most) = picture.samples().map(shine).fold((1.0, 0.0), widen);
            if most - least > 2.0 * FAINT {
                let treat = || picture.map(|it| pack_color(Vec3::splat(shine(it) / most), 1.0));
                let recipe = ("shine", factors.map(f32::to_bits));
                material.specular_map =
                    Some(picture.treated(self.cache, slot.sampler, recipe, treat)?);
                material.specular = most;
            }
        }
        let (metallic, roughness) = finish(typical);
        // The lobe that matches GGX has a power of 2 / roughness⁴ - 2, and gamma widens it.
        material.power = ((2.0 / roughness.powi(4) - 2.0) / 2.2).clamp(4.0, 256.0) as u32;
        let mirroring = metallic * (1.0 - roughness);
        if mirroring >= LEAST_MIRRORING {
            let studio = CubeMapSource::Painted("studio".into());
            let map = self.cache.cube_map(&Files::built_in(), &studio)?;
            let color = material.diffuse * mean(maps.color).truncate() * mirroring;
            material.reflection = Some(Reflection::new(map, color).with_blur(roughness));
            material.diffuse *= 1.0 - 0.7 * mirroring;
        }
        Ok(())
    }

    fn normal_map(&self, slot: Slot, scale: f32) -> Result<Option<Arc<Texture>>> {
        let picture = &self.pictures[&slot.image];
        let normal = |texel: Vec4| (texel.truncate() * 2.0 - 1.0) * vec3(scale, scale, 1.0);
        if picture.samples().all(|texel| normal(texel).truncate().length() < FAINT / 2.0) {
            return Ok(None);
        }
        if scale == 1.0 {
            return self.plain(Some(slot));
        }
        let treat = || picture.map(|texel| texels::pack_normal(normal(texel)));
        picture.treated(self.cache, slot.sampler, ("normal", scale.to_bits()), treat).map(Some)
    }

    fn plain(&self, slot: Option<Slot>) -> Result<Option<Arc<Texture>>> {
        slot.map(|slot| self.pictures[&slot.image].texture(self.cache, slot.sampler)).transpose()
    }
}

/// glTF's numbers are linear light, and we mix colours as they are shown, in sRGB.
pub fn as_shown(linear: Vec3) -> Vec3 {
    linear.map(|part| match part {
        1.0 => 1.0,
        0.003_130_8.. => 1.055 * libm::powf(part.min(256.0), 1.0 / 2.4) - 0.055,
        _ => 12.92 * part.max(0.0),
    })
}
