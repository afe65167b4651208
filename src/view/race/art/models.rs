//! The ships, traffic, power-ups and gates of `assets/race/models.ron`.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Affine3A, Vec3, Vec4, vec3};
use serde::Deserialize;

use super::parts::Part;
use crate::raster::{CubeMap, Instance, Lighting, Material, Reflection};
use crate::textures::brush::rgb;
use crate::view::scenery::mesh_builder::join;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
enum Finish {
    /// Glossy, in the model's colour.
    Paint,
    Metal,
    Pale,
    Glass,
    /// Unlit, in the model's colour.
    Glow,
}

#[derive(Deserialize)]
struct ModelDef {
    color: u32,
    #[serde(default)]
    eye: Vec3,
    #[serde(default)]
    engines: Vec<(Vec3, f32)>,
    parts: Vec<(Finish, Part)>,
}

#[derive(Debug)]
pub struct RaceModel {
    /// Its paint. A racer has its livery instead.
    pub color: Vec3,
    /// Where the pilot's eye is.
    pub eye: Vec3,
    /// The place and the size of each flame.
    pub engines: Vec<(Vec3, f32)>,
    parts: Vec<(Finish, Instance)>,
}

impl RaceModel {
    /// All of them by name, mirroring `sky`.
    pub(super) fn all(sky: &Arc<CubeMap>) -> BTreeMap<String, Self> {
        let definitions: BTreeMap<String, ModelDef> =
            ron::from_str(include_str!("../../../../assets/race/models.ron"))
                .expect("a test reads the file");
        let finishes = [Finish::Paint, Finish::Metal, Finish::Pale, Finish::Glass, Finish::Glow];
        let materials = finishes.map(|finish| (finish, Arc::new(finish.material(sky))));
        definitions
            .into_iter()
            .map(|(name, definition)| (name, Self::new(definition, &materials)))
            .collect()
    }

    fn new(definition: ModelDef, materials: &[(Finish, Arc<Material>)]) -> Self {
        let ModelDef { color, eye, mut engines, parts } = definition;
        let build = |(finish, material): &(Finish, Arc<Material>)| {
            let builder = join(parts.iter().filter(|it| it.0 == *finish).map(|it| it.1.builder()));
            let mesh = (!builder.points.is_empty()).then(|| Arc::new(builder.mesh()))?;
            Some((*finish, Instance::new(mesh, material.clone(), Affine3A::IDENTITY)))
        };
        let outboard = engines.clone().into_iter().filter(|engine| engine.0.x > 0.0);
        engines.extend(outboard.map(|(place, size)| (place.with_x(-place.x), size)));
        let parts = materials.iter().filter_map(build).collect();
        Self { color: rgb(color), eye, engines, parts }
    }

    pub fn instances(&self, transform: Affine3A, color: Vec3) -> impl Iterator<Item = Instance> {
        self.parts.iter().map(move |(finish, part)| {
            let tint = match finish {
                Finish::Paint => color.extend(1.0),
                Finish::Glow => color.lerp(Vec3::ONE, 0.3).extend(1.0),
                _ => Vec4::ONE,
            };
            part.clone().with_transform(transform).with_tint(tint)
        })
    }
}

impl Finish {
    fn material(self, sky: &Arc<CubeMap>) -> Material {
        let (diffuse, mirrored, power) = match self {
            Self::Paint => (Vec3::splat(0.85), 0.6, 24),
            Self::Metal => (vec3(0.2, 0.22, 0.27), 0.8, 16),
            Self::Pale => (vec3(0.68, 0.71, 0.78), 0.55, 24),
            Self::Glass => (vec3(0.02, 0.05, 0.1), 1.6, 48),
            Self::Glow => return Material::default().with_lighting(Lighting::Unlit),
        };
        let reflection = Reflection::new(sky.clone(), Vec3::splat(mirrored)).with_blur(0.25);
        (Material::default().with_diffuse(diffuse).with_specular(0.6).with_power(power))
            .with_reflection(Some(reflection))
    }
}
