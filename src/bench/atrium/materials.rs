//! The atrium's materials: each is one texture of colours, normals, roughness and metalness.

use std::sync::Arc;

use glam::{Vec2, Vec3, vec2, vec3};

use super::patterns::{self, Texel};
use crate::raster::{
    Blend, Casting, Cull, Image, Lighting, Maps, Material, Sampler, Texture, pack_color, srgb,
};

const CUTOFF: f32 = 0.5;

/// Defines `Finish`, and for each its pattern, its texels a side and the metres that those cover.
macro_rules! finishes {
    ($($name:ident: $pattern:ident, $side:literal, $metres:literal;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Finish { $($name),+ }

        impl Finish {
            pub const ALL: &[Self] = &[$(Self::$name),+];

            fn recipe(self) -> (fn(Vec2) -> Texel, usize, f32) {
                match self { $(Self::$name => (patterns::$pattern, $side, $metres)),+ }
            }
        }
    };
}

finishes! {
    Ashlar: ashlar, 512, 3.0;
    Limestone: limestone, 256, 1.0;
    Sandstone: sandstone, 256, 1.0;
    Frieze: frieze, 128, 0.375;
    Marble: marble, 256, 1.0;
    RoseMarble: rose_marble, 256, 1.0;
    Plaster: plaster, 512, 3.0;
    Mosaic: mosaic, 256, 0.5;
    Paving: paving, 512, 3.0;
    Chequer: chequer, 512, 1.5;
    Timber: timber, 256, 1.0;
    Door: door, 256, 0.8;
    RoofTile: roof_tile, 128, 0.5;
    Terracotta: terracotta, 128, 1.0;
    Glaze: glaze, 256, 1.0;
    Brass: brass, 128, 1.0;
    Iron: iron, 128, 1.0;
    Lamp: lamp, 64, 0.125;
    Crimson: crimson, 256, 1.0;
    Indigo: indigo, 256, 1.0;
    Rug: rug, 512, 1.0;
    Bark: bark, 128, 0.5;
    Peel: peel, 64, 0.25;
    Leaves: leaves, 256, 1.0;
    Blossom: blossom, 256, 1.0;
    Frond: frond, 256, 1.0;
    Water: water, 256, 3.0;
    Spray: spray, 64, 1.0;
}

/// A material, and what the baking of light needs to know of it.
pub struct Painted {
    pub material: Arc<Material>,
    /// Its mean colour, in linear light.
    pub albedo: Vec3,
}

impl Finish {
    pub fn is_foliage(self) -> bool {
        matches!(self, Self::Leaves | Self::Blossom | Self::Frond)
    }

    pub fn is_clear(self) -> bool {
        matches!(self, Self::Water | Self::Spray)
    }

    pub fn is_two_sided(self) -> bool {
        self.is_foliage() || matches!(self, Self::Crimson | Self::Indigo)
    }

    pub fn paint(self) -> Painted {
        let (pattern, side, metres) = self.recipe();
        let uv = |index| (vec2((index % side) as f32, (index / side) as f32) + 0.5) / side as f32;
        let texels: Vec<_> = (0..side * side).map(|index| pattern(uv(index))).collect();
        let cutoff = self.is_foliage().then_some(CUTOFF);
        let texture = texture(&texels, side, metres, cutoff).map(Arc::new);
        let mut material = Material::default()
            .with_lighting(Lighting::MetallicRoughness)
            .with_metallic(1.0)
            .with_texture(texture.clone())
            .with_normal_map(texture.clone())
            .with_metallic_roughness_map(texture)
            .with_uv_scale(Vec2::splat(metres.recip()))
            .with_cutoff(cutoff);
        if self.is_two_sided() {
            material.cull = Cull::None;
        }
        match self {
            Self::Water | Self::Spray => material.blend = Blend::Alpha,
            Self::Paving | Self::Chequer | Self::Rug => material.casting = Casting::Never,
            Self::Timber => material.casting = Casting::BothSides,
            Self::Lamp => material.emissive = vec3(1.0, 0.72, 0.34),
            _ => {}
        }
        let mean = texels.iter().map(|texel| texel.color).sum::<Vec3>() / texels.len() as f32;
        Painted { material: material.into(), albedo: mean.map(srgb::to_linear) }
    }
}

fn texture(texels: &[Texel], side: usize, metres: f32, cutoff: Option<f32>) -> Option<Texture> {
    let at = |x: usize, y: usize| &texels[(y & (side - 1)) * side + (x & (side - 1))];
    let color = Image::from_fn(side, side, |x, y| pack_color(at(x, y).color, at(x, y).alpha));
    let finish = Image::from_fn(side, side, |x, y| {
        pack_color(vec3(0.0, at(x, y).roughness, at(x, y).metallic), 1.0)
    });
    let normal = Image::from_fn(side, side, |x, y| {
        let right = at(x + side - 1, y).height - at(x + 1, y).height;
        let up = at(x, y + 1).height - at(x, y + side - 1).height;
        pack_color(vec3(right, up, 2000.0 * metres / side as f32).normalize() * 0.5 + 0.5, 1.0)
    });
    let maps = Maps::default()
        .with_color(Some(&color))
        .with_normal(Some(&normal))
        .with_metallic_roughness(Some(&finish))
        .with_cutoff(cutoff)
        .with_linear_light(true);
    Texture::from_maps(&maps, Sampler::default())
}
