//! What the numbers of an MTL material mean. Exporters disagree, so `illum` alone decides nothing.

use glam::Vec3;

use super::mtl::Mtl;
use crate::import::model::pictures::Textures;
use crate::raster::{Blend, Depth, Lighting, Material};

pub const PLAIN_GREY: Vec3 = Vec3::splat(0.85);
/// A diffuse colour under this is a way of saying that nothing is scattered.
const DARK: f32 = 0.1;

impl Mtl {
    pub fn material(&self, Textures { maps, has_alpha, is_graded }: Textures) -> Material {
        let [texture, normal_map, metallic_roughness_map, specular_map, emissive_map, _] = maps;
        // Exporters leave a colour black when a map stands in for it.
        let factor = |given: Option<Vec3>, has_map: bool, usual: Vec3| match has_map {
            true => given.filter(|&it| it != Vec3::ZERO).unwrap_or(Vec3::ONE),
            false => given.unwrap_or(usual),
        };
        let opacity = self.opacity().or((is_graded && has_alpha).then_some(1.0));
        let plain = Material {
            diffuse: factor(
                self.diffuse,
                texture.is_some() && self.color_map.is_some(),
                PLAIN_GREY,
            ),
            texture,
            specular: self.shine(),
            power: self.shininess.unwrap_or(1.0).clamp(1.0, 1024.0) as u32,
            roughness: if self.shine() > 0.0 { self.roughness_from_shininess() } else { 1.0 },
            emissive: factor(self.emissive, emissive_map.is_some(), Vec3::ZERO),
            normal_map,
            specular_map,
            emissive_map,
            metallic_roughness_map,
            opacity: opacity.unwrap_or(1.0),
            blend: if opacity.is_some() { Blend::Alpha } else { Blend::Opaque },
            cutoff: (opacity.is_none() && has_alpha).then_some(0.5),
            ..Material::default()
        };
        let material = if self.is_physical() { self.physical(plain) } else { plain };
        if material.blend == Blend::Opaque { material } else { material.with_depth(Depth::Sorted) }
    }

    /// Whether it needs [`Lighting::MetallicRoughness`].
    pub fn is_physical(&self) -> bool {
        self.states_finish() || self.glass().is_some() || self.mirror().is_some()
    }

    pub fn is_blended(&self) -> bool {
        self.opacity().is_some() || self.glass().is_some()
    }

    /// The strength of its Blinn-Phong highlights.
    pub fn shine(&self) -> f32 {
        let is_shiny = self.illum.is_none_or(|model| model >= 2);
        // A power near zero is a way of saying matt, and would wash everything white.
        let is_tight = self.shininess.is_some_and(|power| power >= 2.0);
        if is_shiny && is_tight { mean(self.specular.unwrap_or_default()) } else { 0.0 }
    }

    fn physical(&self, mut material: Material) -> Material {
        material.lighting = Lighting::MetallicRoughness;
        material.roughness = self.roughness_from_shininess();
        if let Some((transmission, color)) = self.glass() {
            let diffuse = color.unwrap_or(material.diffuse);
            let (blend, opacity, cutoff) = (Blend::Alpha, 1.0, None);
            material = Material { diffuse, transmission, blend, opacity, cutoff, ..material };
        } else if let Some((metallic, color)) = self.mirror().filter(|_| !self.states_finish()) {
            (material.metallic, material.diffuse) = (metallic, color.unwrap_or(material.diffuse));
        }
        // A map stands in for its number.
        let has_maps = material.metallic_roughness_map.is_some();
        let stated = |number: Option<f32>, is_mapped: bool| {
            if has_maps && is_mapped { Some(1.0) } else { number.map(|it| it.clamp(0.0, 1.0)) }
        };
        let roughness = stated(self.roughness, self.roughness_map.is_some());
        let metallic = stated(self.metallic, self.metallic_map.is_some());
        Material {
            roughness: roughness.unwrap_or(material.roughness),
            metallic: metallic.unwrap_or(material.metallic),
            ..material
        }
    }

    /// Whether it has any of the statements for physically based materials.
    fn states_finish(&self) -> bool {
        self.roughness.or(self.metallic).is_some()
            || self.roughness_map.is_some()
            || self.metallic_map.is_some()
    }

    /// `None` if it is opaque. Some write 0 for that, and nobody means a surface to be invisible.
    fn opacity(&self) -> Option<f32> {
        self.dissolve.or(self.transparency.map(|it| 1.0 - it)).filter(|&it| 0.0 < it && it < 1.0)
    }

    fn roughness_from_shininess(&self) -> f32 {
        let Some(power) = self.shininess.map(|it| it.clamp(0.0, 1000.0)) else {
            return if self.states_finish() { 1.0 } else { 0.0 };
        };
        // Blender's rule reaches a mirror at 1000, the top of the range. The other gives a GGX
        // highlight the width of the Blinn-Phong one.
        let blenders = 1.0 - (power / 1000.0).sqrt();
        let same_width = (2.0 / (power + 2.0)).sqrt().sqrt();
        if self.is_from_blender { blenders } else { blenders.min(same_width) }
    }

    /// If it is a mirror: how far it is metal, and its colour unless that is the diffuse one.
    fn mirror(&self) -> Option<(f32, Option<Vec3>)> {
        if !matches!(self.illum?, 3 | 5 | 8) {
            return None;
        }
        if self.is_from_blender {
            return Some((self.ambient.map_or(1.0, mean), None));
        }
        // What scatters more than it mirrors is polished paint.
        let (mirrored, scattered) = (self.specular?, self.diffuse.unwrap_or_default());
        let is_mirror =
            self.color_map.is_none() && mirrored.max_element() > scattered.max_element();
        is_mirror.then_some((1.0, Some(mirrored)))
    }

    /// If it is glass: the share of light that passes, and its colour unless that is the diffuse one.
    /// Maya writes `illum 4` on everything, and others 7, so something else must say so too.
    fn glass(&self) -> Option<(f32, Option<Vec3>)> {
        let refracts = matches!(self.illum?, 6 | 7);
        if !refracts && !matches!(self.illum?, 4 | 9) || self.alpha_map.is_some() {
            return None;
        }
        let is_dark =
            self.color_map.is_none() && self.diffuse.is_some_and(|it| it.max_element() < DARK);
        let filter = self.filter.filter(|&it| it != Vec3::ZERO);
        let tint = filter.map_or(Vec3::ONE, |it| it / it.max_element());
        let is_dense = self.refractive_index.is_some_and(|it| it > 1.0) && !self.is_from_blender;
        let has_no_dissolve = self.dissolve.or(self.transparency).is_none();
        match (self.opacity(), filter.map(mean).filter(|&it| it < 0.99)) {
            (Some(opacity), _) => Some((1.0 - opacity, None)),
            // The specification's `Tf` is what passes, and Maya's is what does not.
            (None, Some(share)) if refracts => {
                Some((share.max(1.0 - share), is_dark.then_some(tint)))
            }
            (None, Some(share)) if has_no_dissolve => Some((1.0 - share, None)),
            (None, None) if is_dense && is_dark && (refracts || filter.is_some()) => {
                Some((1.0, Some(tint)))
            }
            _ => None,
        }
    }
}

fn mean(color: Vec3) -> f32 {
    color.element_sum() / 3.0
}
