//! A held weapon keeps its place in the view, so its light is painted: each normal looks up the
//! picture of a lit ball, a matcap. That costs one texel a pixel, however many lights a level has.

use std::sync::Arc;

use glam::{Affine3A, UVec2, Vec2, Vec3, vec3};

use crate::raster::{Casting, Filter, Instance, Lighting, Material, Sampler, Texture};
use crate::textures::brush::{paint, ramp};
use crate::view::scenery::mesh_builder::{MeshBuilder, Point};

const SIDE: u32 = 64;
/// A matcap holds its light over this, so that highlights can be brighter than the paint.
const GAIN: f32 = 2.0;
/// The ball's radius, as a share of half its picture.
const FILL: f32 = 0.94;

/// The light on a surface, by its normal: x is right, y up and z toward the eye.
pub type Shader = fn(Vec3) -> Vec3;

fn key(normal: Vec3) -> f32 {
    normal.dot(vec3(-0.3, 0.8, 0.52))
}

fn highlight(normal: Vec3, power: i32) -> f32 {
    normal.dot(vec3(0.0, 0.52, 0.854)).max(normal.dot(vec3(-0.3, 0.46, 0.835))).max(0.0).powi(power)
}

pub fn enamel(normal: Vec3) -> Vec3 {
    let lit = vec3(0.36, 0.38, 0.46).lerp(vec3(1.0, 0.98, 0.92), ramp(-0.25, 1.0, key(normal)));
    let rim = ramp(0.45, 0.0, normal.z) * ramp(-0.4, 0.6, normal.y + normal.x);
    lit + vec3(0.16, 0.2, 0.28) * rim + 0.14 * highlight(normal, 24)
}

/// It mirrors a bright sky over dark ground.
pub fn metal(normal: Vec3) -> Vec3 {
    let up = normal.y + 0.3 * normal.x;
    let ground = vec3(0.26, 0.24, 0.25) + vec3(0.34, 0.26, 0.2) * ramp(-0.4, -0.95, up);
    let sky = vec3(1.25, 1.22, 1.15).lerp(vec3(0.6, 0.68, 0.85), ramp(0.15, 0.75, up));
    ground.lerp(sky, ramp(-0.22, 0.08, up))
        + 0.6 * highlight(normal, 30)
        + 0.4 * ramp(0.8, 0.98, up)
}

/// Hottest where it faces the eye.
pub fn lamp(normal: Vec3) -> Vec3 {
    Vec3::splat(0.72 + 0.55 * normal.z.powi(3) + 0.6 * highlight(normal, 40))
}

pub fn matcap(shader: Shader) -> Arc<Material> {
    let image = paint(UVec2::splat(SIDE), |texel| {
        let place = ((2.0 * texel / SIDE as f32 - 1.0) / FILL).clamp_length_max(1.0);
        shader(vec3(place.x, -place.y, (1.0 - place.length_squared()).max(0.0).sqrt())) / GAIN
    });
    let texture = Texture::with_sampler(&image, Sampler::default().with_filter(Filter::Bilinear));
    let material = Material::default().with_texture(Some(Arc::new(texture))).with_fogged(false);
    let material = material.with_diffuse(Vec3::splat(GAIN)).with_casting(Casting::Never);
    Arc::new(material.with_lighting(Lighting::Unlit))
}

/// `part` in the light of `matcap`, for when `rest` takes it to the camera's space.
pub fn shaded(part: MeshBuilder, matcap: &Arc<Material>, rest: Affine3A) -> Instance {
    let part = part.with(|Point { vertex, .. }| {
        let sight = rest.transform_point3(vertex.position).normalize();
        let right = Vec3::Y.cross(sight).normalize();
        let normal = rest.transform_vector3(vertex.normal);
        let place = Vec2::new(normal.dot(right), -normal.dot(sight.cross(right)));
        vertex.uv = 0.5 + 0.5 * FILL * place;
    });
    Instance::new(Arc::new(part.mesh()), matcap.clone(), Affine3A::IDENTITY)
}
