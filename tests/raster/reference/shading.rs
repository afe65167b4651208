//! The colour of a point of a triangle, term by term as `Material`, `Light` and `Fog` document it.

use std::sync::Arc;

use carom::raster::*;
use glam::{DMat2, DVec2, DVec3, DVec4, Vec4Swizzles};

use super::eye::{Eye, Seen};
use super::geometry::{Role, Triangle};
use super::mix;
use super::sampling::Samplers;
use super::shadows::Casters;

/// The step, in pixels, by which slopes are found.
const STEP: f64 = 1e-4;
/// Light is cut off at this many times white.
const BRIGHTEST: f64 = 5.99;

pub struct Shader<'a> {
    scene: &'a Scene,
    eye: &'a Eye,
    samplers: Samplers,
    /// For each light.
    casters: Vec<Option<Casters<'a>>>,
}

impl<'a> Shader<'a> {
    pub fn new(
        scene: &'a Scene,
        eye: &'a Eye,
        casters: Vec<Option<Casters<'a>>>,
        filter: Filter,
    ) -> Self {
        Self { scene, eye, samplers: Samplers::new(filter), casters }
    }

    pub fn background(&self, pixel: DVec2) -> DVec3 {
        let Some(sky) = &self.scene.sky else { return self.scene.background.into() };
        let level = |side: f64, _| (side / 2.0 / self.eye.focal).log2().round();
        self.samplers.cube(sky, self.eye.ray(pixel), level)
    }

    /// The colour and the alpha. `None` near the edge of a shadow, and where texture coordinates
    /// give a normal map no axes.
    pub fn shade(&self, seen: &Seen, pixel: DVec2) -> Option<DVec4> {
        let material = &seen.triangle.material;
        let uvs = seen.triangle.uvs;
        if material.normal_map.is_some() && (uvs[1] - uvs[0]).perp_dot(uvs[2] - uvs[0]).abs() < 1e-9
        {
            return None;
        }
        let [light, highlights] = self.light(seen, pixel)?;
        let (texel, tint) = (self.read(&material.texture, seen, pixel), tint(seen, pixel));
        let shine = highlights * f64::from(material.specular) + self.reflection(seen, pixel);
        let added = shine * self.read(&material.specular_map, seen, pixel).xyz()
            + material.emissive.as_dvec3() * self.read(&material.emissive_map, seen, pixel).xyz();
        let color = texel.xyz() * (tint.xyz() * light).min(DVec3::splat(BRIGHTEST)) + added;
        let (alpha, clearness) = (texel.w * tint.w, self.clearness(seen, pixel));
        Some(match material.blend {
            Blend::Add | Blend::Multiply => color.extend(alpha * clearness),
            _ => self.scene.fog_color.as_dvec3().lerp(color, clearness).extend(alpha),
        })
    }

    pub fn alpha(&self, seen: &Seen, pixel: DVec2) -> f64 {
        self.read(&seen.triangle.material.texture, seen, pixel).w * tint(seen, pixel).w
    }

    fn read(&self, texture: &Option<Arc<Texture>>, seen: &Seen, pixel: DVec2) -> DVec4 {
        let Some(texture) = texture else { return DVec4::ONE };
        let uv_at = |pixel| mix(seen.triangle.uvs, seen.weights(pixel));
        let uv = uv_at(pixel);
        let steps = DVec2::AXES.map(|axis| (uv_at(pixel + axis * STEP) - uv) / STEP);
        self.samplers.texture(texture, uv, steps)
    }

    /// The scattered light, and the highlights.
    fn light(&self, seen: &Seen, pixel: DVec2) -> Option<[DVec3; 2]> {
        let (triangle, weights) = (seen.triangle, seen.weights(pixel));
        let Triangle { material, positions, .. } = triangle;
        let needs_unit_vectors = material.normal_map.is_some()
            || material.reflection.is_some()
            || material.highlight == Highlight::Phong;
        let lighting = match material.lighting {
            Lighting::Unlit => return Some([DVec3::ONE, DVec3::ZERO]),
            _ if needs_unit_vectors => Lighting::PerPixel,
            lighting => lighting,
        };
        let side = side(seen);
        let unit_normals = triangle.normals.map(|normal| normal.normalize() * side);
        let normal = match lighting {
            Lighting::PerPixel => self.normal(seen, pixel),
            _ => mix(unit_normals, weights),
        };
        let position = seen.position(pixel);
        let to_eye = (self.eye.position - position).normalize();
        let (mut scattered, mut highlights) = (self.scene.ambient.as_dvec3(), DVec3::ZERO);
        for (light, casters) in self.scene.lights.iter().zip(&self.casters) {
            if lighting == Lighting::PerVertex {
                let at_corners = [0, 1, 2].map(|corner| {
                    let (direction, color) = arriving(light, positions[corner]);
                    color * unit_normals[corner].dot(direction).max(0.0)
                });
                scattered += mix(at_corners, weights);
                continue;
            }
            let (mut direction, color) = arriving(light, position);
            let is_plain = *light == Light::point(light.position, light.color);
            if lighting == Lighting::VertexDirections && is_plain {
                direction = mix(positions.map(|corner| arriving(light, corner).0), weights);
            }
            let cosine = match material.highlight {
                Highlight::Phong => direction.dot((-to_eye).reflect(normal)),
                _ => normal.dot((direction + to_eye).normalize()),
            };
            let terms =
                [normal.dot(direction).max(0.0), cosine.max(0.0).powi(material.power as i32)];
            let most = color.max_element() * (terms[0] + terms[1] * f64::from(material.specular));
            if let Some(casters) = casters.as_ref().filter(|_| most > 1e-3)
                && casters.hide(position, triangle.front() * side)?
            {
                continue;
            }
            scattered += color * terms[0];
            highlights += color * terms[1];
        }
        Some([scattered, highlights])
    }

    /// The unit normal of the side that is seen. A bump in a front is a dent in its back.
    fn normal(&self, seen: &Seen, pixel: DVec2) -> DVec3 {
        let Triangle { material, positions: [a, b, c], uvs, .. } = seen.triangle;
        if material.normal_map.is_none() || material.lighting == Lighting::Unlit {
            return mesh_normal(seen, pixel);
        }
        let outward = mesh_normal(seen, pixel) * side(seen);
        let per_uv = DMat2::from_cols(uvs[1] - uvs[0], uvs[2] - uvs[0]).inverse();
        let [right, down] = [per_uv.x_axis, per_uv.y_axis]
            .map(|it| ((b - a) * it.x + (c - a) * it.y).reject_from(outward).normalize());
        let bent = self.read(&material.normal_map, seen, pixel).xyz() * 2.0 - 1.0;
        (right * bent.x - down * bent.y + outward * bent.z).normalize() * side(seen)
    }

    fn reflection(&self, seen: &Seen, pixel: DVec2) -> DVec3 {
        let Some(reflection) = &seen.triangle.material.reflection else { return DVec3::ZERO };
        let ray = self.eye.ray(pixel).normalize().reflect(self.normal(seen, pixel));
        let [across, down] = DVec2::AXES.map(|axis| {
            mesh_normal(seen, pixel + axis * STEP).distance(mesh_normal(seen, pixel)) / STEP
        });
        let radians_a_pixel = 2.0 * across.max(down) + self.eye.focal.recip();
        let level = |side: f64, last: f64| {
            (radians_a_pixel * side / 2.0).log2().max(f64::from(reflection.blur) * last)
        };
        self.samplers.cube(&reflection.map, ray, level) * reflection.color.as_dvec3()
    }

    fn clearness(&self, seen: &Seen, pixel: DVec2) -> f64 {
        let point = if let Role::Card(it) = seen.triangle.role { it } else { seen.position(pixel) };
        let distance = point.distance(self.eye.position) - self.eye.setback;
        match self.scene.fog {
            _ if !seen.triangle.material.fogged => 1.0,
            Fog::Linear { start, end } => {
                ((f64::from(end) - distance) / f64::from(end - start)).clamp(0.0, 1.0)
            }
            Fog::Exp { density } => (-f64::from(density) * distance).exp(),
            Fog::Exp2 { density } => (-(f64::from(density) * distance).powi(2)).exp(),
            _ => 1.0,
        }
    }
}

/// The unit vector to a light, and its colour at `point`, shadows apart.
fn arriving(light: &Light, point: DVec3) -> (DVec3, DVec3) {
    let backward = -light.direction.as_dvec3().normalize();
    if light.kind == LightKind::Directional {
        return (backward, light.color.into());
    }
    let (direction, distance) = (light.position.as_dvec3() - point).normalize_and_length();
    let [a, b, c] = light.attenuation.map(f64::from);
    let window = (1.0 - (distance / f64::from(light.range)).powi(2)).max(0.0).powi(2);
    let mut share = window / (a + b * distance + c * distance * distance);
    if let LightKind::Spot { inner, outer } = light.kind {
        let [inner, outer] = [inner, outer].map(|angle| f64::from(angle).cos());
        let within = ((direction.dot(backward) - outer) / (inner - outer)).clamp(0.0, 1.0);
        share *= within * within * (3.0 - 2.0 * within);
    }
    (direction, light.color.as_dvec3() * share)
}

/// All that scales the texture but light.
fn tint(seen: &Seen, pixel: DVec2) -> DVec4 {
    let Triangle { material, colors, .. } = seen.triangle;
    mix(*colors, seen.weights(pixel)) * material.diffuse.extend(material.opacity).as_dvec4()
}

/// 1 if the front is seen, and -1 if the back is.
fn side(seen: &Seen) -> f64 {
    if seen.triangle.faces(seen.eye.position) { 1.0 } else { -1.0 }
}

fn mesh_normal(seen: &Seen, pixel: DVec2) -> DVec3 {
    mix(seen.triangle.normals, seen.weights(pixel)).normalize() * side(seen)
}
