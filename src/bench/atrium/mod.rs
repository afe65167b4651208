//! The `atrium` scene: a flight through a sunlit court with two storeys of arcades.
//!
//! `building` and `court` make its triangles, `materials` its textures, and `bake` the light in its
//! shade, which is kept in the vertices' colours. The sun and its shadows are drawn for each frame.

mod bake;
mod builder;
mod building;
mod court;
mod flight;
mod furnishings;
mod materials;
mod patterns;
mod plants;
mod reflection;
mod sky;
mod voxels;

use std::sync::Arc;

use glam::{Affine3A, Vec3, vec3};

use crate::raster::{
    CubeMap, Instance, Light, Mesh, Scene, Shadow, ToneMapping, Vertex, parallel, srgb,
};
use bake::Bake;
use builder::{Builder, Detail, Part};
pub use flight::camera;
use materials::{Finish, Painted};
use voxels::Voxels;

/// The linear light on a white vertex. Baked colours can only take from it.
const AMBIENT: f32 = 0.7;

/// Stands in for the bounces that are not baked, and keeps the deepest shade cool.
const FILL: Vec3 = vec3(0.008, 0.018, 0.04);

pub fn scene() -> Scene {
    let painted = parallel::map(Finish::ALL.iter(), |finish| finish.paint());
    let (world, coarse) = rayon::join(|| build(Detail::Full), || build(Detail::Coarse));
    let bake = Bake::new(Voxels::new(&coarse, &painted));
    let mut instances = reflected(&coarse, &painted, &bake);
    instances.extend(parallel::map(world.parts.into_iter(), |((finish, _), part)| {
        let material = painted[finish as usize].material.clone();
        Instance::new(lit(part, &bake).into(), material, Affine3A::IDENTITY)
    }));

    let shadow = Shadow::default().with_size(2048).with_region(Some((vec3(0.0, 6.0, 2.0), 19.0)));
    let sun = Light::directional(-sky::TO_SUN, sky::SUN_LIGHT / AMBIENT);
    Scene::default()
        .with_instances(instances)
        .with_lights(vec![sun.with_is_linear(true).with_shadow(Some(shadow))])
        .with_ambient(Vec3::splat(srgb::to_shown(AMBIENT)))
        .with_tone_mapping(ToneMapping::RollOff)
        .with_sky(Some(Arc::new(CubeMap::from_fn(512, sky::color))))
}

fn build(detail: Detail) -> Builder {
    let mut builder = Builder::new(detail);
    building::build(&mut builder);
    court::build(&mut builder);
    builder
}

fn lit(Part { vertices, tints, triangles }: Part, bake: &Bake) -> Mesh {
    let color = |(vertex, tint): (&Vertex, Vec3)| {
        let share = (bake.ambient(vertex.position, vertex.normal) + FILL) / AMBIENT;
        (share / share.max_element().max(1.0) * tint).map(srgb::to_shown).extend(1.0)
    };
    let colors = vertices.iter().zip(tints).map(color).collect();
    Mesh::new(vertices, triangles).with_colors(colors)
}

fn reflected(world: &Builder, painted: &[Painted], bake: &Bake) -> Vec<Instance> {
    let materials: Vec<_> =
        painted.iter().map(|it| Arc::new(reflection::material(&it.material))).collect();
    let solids = Vec::from_iter(world.parts.iter().filter(|((finish, _), _)| !finish.is_clear()));
    let instance = |(&(finish, _), part): (&(Finish, _), &Part)| {
        let mesh = reflection::mesh(finish, part, bake)?;
        Some(Instance::new(mesh.into(), materials[finish as usize].clone(), Affine3A::IDENTITY))
    };
    parallel::map(solids.into_iter(), instance).into_iter().flatten().collect()
}
