//! The reflection in the pool, made as games long did: a copy of the scene hangs upside down under
//! the water. The sun cannot reach it, so all its light is baked.

use glam::{Vec3, vec3};

use super::bake::Bake;
use super::builder::Part;
use super::court::{POOL, WATER_LEVEL};
use super::materials::Finish;
use crate::raster::{Casting, Lighting, Material, Mesh, Vertex, srgb};

const WATER_TINT: Vec3 = vec3(0.85, 1.05, 1.2);

/// The mirror image of those triangles of a part that the pool can see, if there are any.
pub fn mesh(finish: Finish, part: &Part, bake: &Bake) -> Option<Mesh> {
    let is_seen = |triangle: &&[u32; 3]| {
        finish.is_two_sided() || faces_pool(triangle.map(|it| part.vertices[it as usize].position))
    };
    let (mut vertices, mut colors) = (Vec::new(), Vec::new());
    let mut copies = vec![None; part.vertices.len()];
    let mut copy = |index: u32| {
        *copies[index as usize].get_or_insert_with(|| {
            let Vertex { position, normal, uv } = part.vertices[index as usize];
            let light = bake.ambient(position, normal) + bake.sun(position, normal) * 0.75;
            let light = light * WATER_TINT;
            colors.push((light * part.tints[index as usize]).map(srgb::to_shown).extend(1.0));
            let position = position.with_y(2.0 * WATER_LEVEL - position.y);
            vertices.push(Vertex { position, normal: normal.with_y(-normal.y), uv });
            vertices.len() as u32 - 1
        })
    };
    let seen = part.triangles.iter().filter(is_seen);
    let triangles: Vec<_> = seen.map(|&[a, b, c]| [a, c, b].map(&mut copy)).collect();
    (!triangles.is_empty()).then(|| Mesh::new(vertices, triangles).with_colors(colors))
}

pub fn material(real: &Material) -> Material {
    Material::default()
        .with_lighting(Lighting::Unlit)
        .with_texture(real.texture.clone())
        .with_uv_scale(real.uv_scale)
        .with_emissive(real.emissive)
        .with_cutoff(real.cutoff)
        .with_cull(real.cull)
        .with_casting(Casting::Never)
}

fn faces_pool([a, b, c]: [Vec3; 3]) -> bool {
    let normal = (b - a).cross(c - a);
    let furthest = vec3(POOL.x.copysign(normal.x), WATER_LEVEL, POOL.y.copysign(normal.z));
    normal.dot(furthest - a) > 1e-6
}
