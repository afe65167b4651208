//! The colour of a point of a triangle, term by term as `Material`, `Light` and `Fog` document it.

use carom::raster::*;
use glam::{DMat2, DVec2, DVec3, DVec4, Vec4Swizzles};

use super::eye::{Eye, Seen};
use super::geometry::{Role, Triangle};
use super::metallic::{Metallic, light_to_linear, to_linear, to_shown};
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
        let uvs = seen.triangle.uvs_of(Map::Normal);
        if material.normal_map.is_some() && (uvs[1] - uvs[0]).perp_dot(uvs[2] - uvs[0]).abs() < 1e-9
        {
            return None;
        }
        let color = match material.lighting {
            Lighting::MetallicRoughness => self.metallic_color(seen, pixel)?,
            _ => self.color(seen, pixel)?,
        };
        let (alpha, clearness) = (self.alpha(seen, pixel), self.clearness(seen, pixel));
        Some(match material.blend {
            Blend::Add | Blend::Multiply => color.extend(alpha * clearness),
            _ => self.scene.fog_color.as_dvec3().lerp(color, clearness).extend(alpha),
        })
    }

    pub fn alpha(&self, seen: &Seen, pixel: DVec2) -> f64 {
        self.read(Map::Color, seen, pixel).w * tint(seen, pixel).w
    }

    fn color(&self, seen: &Seen, pixel: DVec2) -> Option<DVec3> {
        let (material, read) = (&seen.triangle.material, |map| self.read(map, seen, pixel).xyz());
        let [light, highlights] = self.light(seen, pixel)?;
        let mirrored = self.reflection(seen, pixel, 0.0).unwrap_or_default();
        let added = (highlights * f64::from(material.specular) + mirrored) * read(Map::Specular)
            + material.emissive.as_dvec3() * read(Map::Emissive);
        let light = (tint(seen, pixel).xyz() * light).min(DVec3::splat(BRIGHTEST));
        Some(read(Map::Color) * self.light_map(seen, pixel) * light + added)
    }

    fn metallic_color(&self, seen: &Seen, pixel: DVec2) -> Option<DVec3> {
        let Triangle { material, colors, tint, .. } = seen.triangle;
        let read = |map| self.read(map, seen, pixel).xyz();
        let base = to_linear(read(Map::Color))
            * to_linear(self.light_map(seen, pixel))
            * to_linear(tint.xyz() * material.diffuse.as_dvec3())
            * mix(colors.map(|color| to_linear(color.xyz())), seen.weights(pixel));
        let finish = read(Map::MetallicRoughness);
        let (metal, roughness) = (f64::from(material.metallic), f64::from(material.roughness));
        let surface = Metallic {
            base,
            metal: metal * finish.z,
            roughness: roughness * finish.y,
            gloss: read(Map::Specular).y,
        };

        let (normal, position) = (self.normal(seen, pixel), seen.position(pixel));
        let to_eye = (self.eye.position - position).normalize();
        let ambient = to_linear(self.scene.ambient.into());
        let mirrored = self.reflection(seen, pixel, surface.roughness).map_or(ambient, to_linear);
        let mut sum = surface.surround(ambient, mirrored) * read(Map::Occlusion).x
            + to_linear(material.emissive.into()) * to_linear(read(Map::Emissive));
        for (light, casters) in self.scene.lights.iter().zip(&self.casters) {
            let (direction, share) = arriving(&light.with_color(glam::Vec3::ONE), position);
            let convert =
                if light.kind == LightKind::Directional { to_linear } else { light_to_linear };
            let color = convert((self.scene.ambient + light.color).into())
                - convert(self.scene.ambient.into());
            let reflected = color * share * surface.reflect(normal, direction, to_eye);
            if let Some(casters) = casters.as_ref().filter(|_| reflected.max_element() > 1e-4)
                && casters.hide(position, seen.triangle.front() * side(seen))?
            {
                continue;
            }
            sum += reflected;
        }
        Some(to_shown(sum.min(DVec3::ONE)))
    }

    fn read(&self, map: Map, seen: &Seen, pixel: DVec2) -> DVec4 {
        let Triangle { material, role, .. } = seen.triangle;
        let texture = match map {
            Map::Color => &material.texture,
            Map::Normal => &material.normal_map,
            Map::MetallicRoughness => &material.metallic_roughness_map,
            Map::Specular => &material.specular_map,
            Map::Emissive => &material.emissive_map,
            _ => &material.occlusion_map,
        };
        let Some(texture) = texture else { return DVec4::ONE };
        let best = if let Role::Card(_) = role { Filter::Trilinear } else { Filter::Anisotropic };
        let (uv, steps) = coordinates(seen.triangle.uvs_of(map), seen, pixel);
        self.samplers.texture((texture, map), best, uv, steps)
    }

    fn light_map(&self, seen: &Seen, pixel: DVec2) -> DVec3 {
        let Some(texture) = &seen.triangle.material.light_map else { return DVec3::ONE };
        let (uv, steps) = coordinates(seen.triangle.second_uvs, seen, pixel);
        self.samplers.texture((texture, Map::Color), Filter::Trilinear, uv, steps).xyz()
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
            // A point light casts no shadow, whatever it asks for.
            let is_plain = light.with_shadow(None) == Light::point(light.position, light.color);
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
        let Triangle { material, positions: [a, b, c], .. } = seen.triangle;
        let uvs = seen.triangle.uvs_of(Map::Normal);
        if material.normal_map.is_none() || material.lighting == Lighting::Unlit {
            return mesh_normal(seen, pixel);
        }
        let outward = mesh_normal(seen, pixel) * side(seen);
        let per_uv = DMat2::from_cols(uvs[1] - uvs[0], uvs[2] - uvs[0]).inverse();
        let [along_u, along_v] =
            [per_uv.x_axis, per_uv.y_axis].map(|it| (b - a) * it.x + (c - a) * it.y);
        let right = along_u.reject_from(outward).normalize();
        let down =
            outward.cross(right) * seen.triangle.front().cross(along_u).dot(along_v).signum();
        let bent = self.read(Map::Normal, seen, pixel).xyz() * 2.0 - 1.0;
        (right * bent.x - down * bent.y + outward * bent.z).normalize() * side(seen)
    }

    fn reflection(&self, seen: &Seen, pixel: DVec2, roughness: f64) -> Option<DVec3> {
        let reflection = seen.triangle.material.reflection.as_ref()?;
        let ray = self.eye.ray(pixel).normalize().reflect(self.normal(seen, pixel));
        let [across, down] = DVec2::AXES.map(|axis| {
            mesh_normal(seen, pixel + axis * STEP).distance(mesh_normal(seen, pixel)) / STEP
        });
        let radians_a_pixel = 2.0 * across.max(down) + self.eye.focal.recip();
        let level = |side: f64, last: f64| {
            (radians_a_pixel * side / 2.0).log2().max(roughness.max(reflection.blur.into()) * last)
        };
        Some(self.samplers.cube(&reflection.map, ray, level) * reflection.color.as_dvec3())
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

/// Texture coordinates at a pixel, and their changes from there to the next, each way.
fn coordinates(corners: [DVec2; 3], seen: &Seen, pixel: DVec2) -> (DVec2, [DVec2; 2]) {
    let at = |pixel| mix(corners, seen.weights(pixel));
    (at(pixel), DVec2::AXES.map(|axis| (at(pixel + axis * STEP) - at(pixel)) / STEP))
}

/// All that scales the texture but light.
fn tint(seen: &Seen, pixel: DVec2) -> DVec4 {
    let Triangle { material, colors, tint, .. } = seen.triangle;
    mix(*colors, seen.weights(pixel)) * tint * material.diffuse.extend(material.opacity).as_dvec4()
}

/// 1 if the front is seen, and -1 if the back is.
fn side(seen: &Seen) -> f64 {
    if seen.triangle.faces(seen.eye.position) { 1.0 } else { -1.0 }
}

fn mesh_normal(seen: &Seen, pixel: DVec2) -> DVec3 {
    mix(seen.triangle.normals, seen.weights(pixel)).normalize() * side(seen)
}
