//! The beam race's models, sky and colours, all made by code.

mod models;
mod nebula;
mod parts;
mod theme;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Affine3A, UVec2, Vec3, vec3};

pub use models::RaceModel;
pub use theme::Theme;

use crate::race::MAX_RACERS;
use crate::raster::{CubeMap, Instance, Lighting, Material};
use crate::textures::brush::{paint, ramp};
use crate::textures::{Sprite, additive};

/// Each racer's colour, as `0xRRGGBB`.
pub const LIVERIES: [u32; MAX_RACERS] =
    [0xff8a1e, 0x35d6ff, 0xff4a8c, 0x7cf04a, 0xa878ff, 0xf4f0e0];

#[derive(Debug)]
pub struct Art {
    pub theme: &'static Theme,
    pub sky: Arc<CubeMap>,
    /// The beams' materials, in the theme's three colours.
    pub beams: [Arc<Material>; 3],
    pub trail: Arc<Material>,
    pub spark: Arc<Material>,
    pub plasma: Arc<Material>,
    pub rocks: Vec<Instance>,
    crafts: BTreeMap<String, RaceModel>,
}

impl Art {
    pub fn new(theme: &'static Theme) -> Self {
        let sky = Arc::new(nebula::paint(theme));
        let stone = Material::default().with_lighting(Lighting::PerVertex);
        let stone = Arc::new(stone.with_diffuse(vec3(0.36, 0.33, 0.34)));
        let rocks = (0..3).map(|seed| parts::rock(seed).mesh());
        let rocks = rocks.map(|it| Instance::new(it.into(), stone.clone(), Affine3A::IDENTITY));
        Self {
            theme,
            beams: theme.beams.map(|color| Arc::new(beam(color))),
            trail: Arc::new(Sprite::Streak.glowing()),
            spark: Arc::new(Sprite::Spark.glowing()),
            plasma: Arc::new(Sprite::Plasma.glowing()),
            rocks: rocks.collect(),
            crafts: RaceModel::all(&sky),
            sky,
        }
    }

    /// A replay may name a design that has no model, which then looks like a courier.
    pub fn craft(&self, name: &str) -> &RaceModel {
        self.crafts.get(name).unwrap_or_else(|| &self.crafts["courier"])
    }
}

/// A white core in a halo of `color`, with one bright arrowhead in each repeat.
fn beam(color: Vec3) -> Material {
    let size = UVec2::new(32, 64);
    let image = paint(size, |texel| {
        let place = texel / size.as_vec2();
        let out = (2.0 * place.x - 1.0).abs();
        let along = place.y + 0.12 * out;
        let pulse = ramp(0.35, 0.8, along) * ramp(0.84, 0.8, along);
        let halo = ramp(1.0, 0.0, out).powi(2) * 0.55 + 0.6 * pulse * ramp(0.8, 0.45, out);
        color * halo + Vec3::splat(ramp(0.22, 0.02, out) * (0.4 + 0.5 * pulse))
    });
    additive(&image)
}
