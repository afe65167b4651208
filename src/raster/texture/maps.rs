//! The pictures that one texture can be made of.

use std::borrow::Cow;

use glam::{Vec2, Vec3};

use super::cutout;
use crate::raster::{Image, pack_color};

/// What a material uses a texture for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Map {
    /// Its [`texture`](field@crate::raster::Material::texture).
    Color,
    /// Its [`normal_map`](field@crate::raster::Material::normal_map).
    Normal,
    /// Its [`metallic_roughness_map`](field@crate::raster::Material::metallic_roughness_map).
    MetallicRoughness,
    /// Its [`specular_map`](field@crate::raster::Material::specular_map).
    Specular,
    /// Its [`emissive_map`](field@crate::raster::Material::emissive_map).
    Emissive,
    /// Its [`occlusion_map`](field@crate::raster::Material::occlusion_map).
    Occlusion,
}

impl Map {
    /// How many kinds there are.
    pub const COUNT: usize = 6;
}

/// Maps of one size, for [`Texture::from_maps`](super::Texture::from_maps).
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Maps<'a> {
    /// Colour and alpha. White if it is absent.
    pub color: Option<&'a Image>,
    /// Only the part of each unit normal along the surface is kept, so all point outward.
    pub normal: Option<&'a Image>,
    /// Roughness in green and metalness in blue, as glTF has them.
    pub metallic_roughness: Option<&'a Image>,
    /// The colour of highlights.
    pub specular: Option<&'a Image>,
    /// The colour of the light given off.
    pub emissive: Option<&'a Image>,
    /// In red, how much ambient light reaches the surface.
    pub occlusion: Option<&'a Image>,
    /// The alpha at which the colours will be cut out. Each mipmap's alpha is then scaled so that as
    /// much of it passes as of the picture, or leaves and fences would thin out with distance.
    pub cutoff: Option<f32>,
    /// Whether the colours' alpha will be used. Clear texels then take their colour from their
    /// neighbours, or it would show as a fringe.
    pub is_see_through: bool,
    /// Saves memory at some cost in speed, for a scene with hundreds of small pictures.
    pub is_compact: bool,
    /// Whether the mipmaps of colours are averaged in linear light, as glTF's are, or as shown.
    pub linear_light: bool,
}

builders!(Maps<'a> {
    with_color(color: Option<&'a Image>),
    with_normal(normal: Option<&'a Image>),
    with_metallic_roughness(metallic_roughness: Option<&'a Image>),
    with_specular(specular: Option<&'a Image>),
    with_emissive(emissive: Option<&'a Image>),
    with_occlusion(occlusion: Option<&'a Image>),
    with_cutoff(cutoff: Option<f32>),
    with_is_see_through(is_see_through: bool),
    with_is_compact(is_compact: bool),
    with_linear_light(linear_light: bool),
});

impl Maps<'_> {
    /// In the order of [`Map`].
    pub(super) fn all(&self) -> [Option<&Image>; Map::COUNT] {
        [
            self.color,
            self.normal,
            self.metallic_roughness,
            self.specular,
            self.emissive,
            self.occlusion,
        ]
    }

    /// The colours, or else white of this size. Holes are filled if it `bleeds`.
    pub(super) fn colors(&self, [width, height]: [usize; 2], bleeds: bool) -> Cow<'_, Image> {
        let white = || Cow::Owned(Image::from_fn(width, height, |_, _| u32::MAX));
        let mut colors = self.color.map_or_else(white, Cow::Borrowed);
        if bleeds && cutout::has_holes(&colors) {
            cutout::bleed(colors.to_mut());
        }
        colors
    }

    /// The specular or the emissive map. That of number `occluded` has any occlusion in its alpha.
    pub(super) fn extra(&self, index: usize, occluded: usize) -> Option<Cow<'_, Image>> {
        let map = [self.specular, self.emissive][index];
        let Some(occlusion) = self.occlusion.filter(|_| index == occluded) else {
            return map.map(Cow::Borrowed);
        };
        let mut both = map.unwrap_or(occlusion).clone();
        for (texel, open) in both.frame().pixels_mut().iter_mut().zip(occlusion.pixels()) {
            *texel = *texel & 0xFF_FFFF | open >> 16 << 24;
        }
        Some(Cow::Owned(both))
    }

    /// The metallic-roughness map, with each unit normal's x in red and its y in alpha.
    pub(super) fn surface(&self) -> Option<Image> {
        let mut surface = self.metallic_roughness.or(self.normal)?.clone();
        if let Some(normals) = self.normal {
            for (texel, &normal) in surface.frame().pixels_mut().iter_mut().zip(normals.pixels()) {
                let [x, y, z] =
                    [16, 8, 0].map(|shift| (normal >> shift & 0xFF) as i32 as f32 - 127.5);
                let scale = 127.5 / (x * x + y * y + z * z).sqrt();
                *texel = *texel & 0xFFFF | to_byte(x * scale) << 16 | to_byte(y * scale) << 24;
            }
        }
        Some(surface)
    }
}

/// From -127.5 to 127.5. The sum has no bits left for a fraction; `as` would not be vectorised.
fn to_byte(part: f32) -> u32 {
    (part + 127.5 + 8_388_608.0).to_bits() & 0xFF
}

/// The texel of a normal map that a texel of [`Maps::surface`] stands for.
pub fn normal_of(surface: u32) -> u32 {
    let along = Vec2::new((surface >> 16 & 0xFF) as f32, (surface >> 24) as f32) / 127.5 - 1.0;
    let normal = Vec3::from((along, (1.0 - along.length_squared()).max(0.0).sqrt()));
    pack_color(normal * 0.5 + 0.5, 1.0)
}
