//! A plain, slow renderer: one ray for each pixel and triangle, in world space and `f64`.
//!
//! It shares no code and no shortcut with the rasterizer, and does not snap vertices to subpixels.

use std::collections::HashMap;
use std::sync::Arc;

use carom::raster::{Blend, Filter, Image, Instance, Lighting, Material, Scene};
use glam::{DVec2, DVec3, DVec4, Vec4Swizzles};

/// A pixel is in doubt if its centre is within this many pixels of an edge, which snapping may move.
const EDGE_DOUBT: f64 = 1.0 / 128.0;
/// It is also in doubt if two surfaces are within this share of their distance of each other.
const DEPTH_DOUBT: f64 = 3e-4;

pub struct Picture {
    /// Red, green and blue from 0 to 255, not rounded; `None` where the pixel is in doubt.
    pub pixels: Vec<Option<DVec3>>,
    /// The pixels that show something.
    pub covered: usize,
}

struct Eye {
    position: DVec3,
    right: DVec3,
    up: DVec3,
    forward: DVec3,
    focal: f64,
    size: DVec2,
}

struct Triangle<'a> {
    positions: [DVec3; 3],
    normals: [DVec3; 3],
    uvs: [DVec2; 3],
    material: &'a Material,
    mipmaps: &'a [Image],
}

pub fn render(scene: &Scene, width: usize, height: usize, filter: Filter) -> Picture {
    let eye = Eye::new(scene, width, height);
    let mut mipmaps = HashMap::new();
    for texture in scene.instances.iter().filter_map(|instance| instance.material.texture.as_ref())
    {
        mipmaps.entry(Arc::as_ptr(texture)).or_insert_with(|| texture.mipmaps());
    }
    let mut all: Vec<_> = (scene.instances.iter())
        .flat_map(|instance| {
            let texture = instance.material.texture.as_ref();
            triangles(instance, texture.map_or(&[], |texture| &mipmaps[&Arc::as_ptr(texture)]))
        })
        .collect();
    all.sort_by_key(|triangle| triangle.material.blend != Blend::Opaque);

    let mut colors = vec![scene.background.as_dvec3(); width * height];
    let mut depths = vec![f64::from(scene.camera.far); width * height];
    let mut is_sure = vec![true; width * height];
    let near = f64::from(scene.camera.near);
    for triangle in all.iter().filter(|triangle| triangle.faces(eye.position)) {
        for pixel in eye.pixels_near(triangle, near) {
            let index = pixel.y as usize * width + pixel.x as usize;
            let (depth, margin) = triangle.depth_and_margin(&eye, pixel);
            if !(margin > -EDGE_DOUBT
                && depth > near * 0.99
                && depth < depths[index] * (1.0 + DEPTH_DOUBT))
            {
                continue;
            }
            is_sure[index] &= margin > EDGE_DOUBT
                && depth > near * 1.01
                && depth < depths[index] * (1.0 - DEPTH_DOUBT);
            let color = triangle.shade(scene, &eye, pixel, filter).clamp(DVec4::ZERO, DVec4::ONE);
            match triangle.material.blend {
                Blend::Opaque => (colors[index], depths[index]) = (color.xyz(), depth),
                _ => colors[index] = colors[index].lerp(color.xyz(), color.w),
            }
        }
    }
    let covered = colors.iter().filter(|&&color| color != scene.background.as_dvec3()).count();
    let pixels =
        colors.into_iter().zip(is_sure).map(|(color, is_sure)| is_sure.then_some(color * 255.0));
    Picture { pixels: pixels.collect(), covered }
}

fn triangles<'a>(
    instance: &'a Instance,
    mipmaps: &'a [Image],
) -> impl Iterator<Item = Triangle<'a>> {
    let transform = instance.transform.as_daffine3();
    let normal_matrix = transform.matrix3.inverse().transpose();
    instance.mesh.triangles().iter().map(move |indices| {
        let corners = indices.map(|index| instance.mesh.vertices()[index as usize]);
        Triangle {
            positions: corners.map(|corner| transform.transform_point3(corner.position.into())),
            normals: corners.map(|corner| normal_matrix * corner.normal.as_dvec3()),
            uvs: corners.map(|corner| corner.uv.into()),
            material: &instance.material,
            mipmaps,
        }
    })
}

impl Eye {
    fn new(scene: &Scene, width: usize, height: usize) -> Self {
        let camera = scene.camera;
        let forward = camera.forward.as_dvec3().normalize();
        let right = camera.up.as_dvec3().cross(forward).normalize();
        let size = DVec2::new(width as f64, height as f64);
        let focal = size.y / 2.0 / (f64::from(camera.vertical_fov) / 2.0).tan();
        Self {
            position: camera.position.into(),
            right,
            up: forward.cross(right),
            forward,
            focal,
            size,
        }
    }

    fn ray(&self, pixel: DVec2) -> DVec3 {
        let offset = (pixel - self.size / 2.0) / self.focal;
        self.forward + self.right * offset.x - self.up * offset.y
    }

    /// The centres of the pixels in a box round the triangle; of all, if it reaches the near plane.
    fn pixels_near(&self, triangle: &Triangle, near: f64) -> impl Iterator<Item = DVec2> {
        let offsets = triangle.positions.map(|position| position - self.position);
        let [a, b, c] = offsets.map(|offset| {
            let across = DVec2::new(offset.dot(self.right), -offset.dot(self.up));
            across * self.focal / offset.dot(self.forward) + self.size / 2.0
        });
        let (low, high) =
            match offsets.iter().filter(|offset| offset.dot(self.forward) > near).count() {
                0 => (DVec2::ZERO, DVec2::ZERO),
                3 => (a.min(b).min(c), (a.max(b).max(c) + 1.0).min(self.size)),
                _ => (DVec2::ZERO, self.size),
            };
        let row = move |y| {
            (low.x as u32..high.x as u32).map(move |x| DVec2::new(x.into(), f64::from(y)) + 0.5)
        };
        (low.y as u32..high.y as u32).flat_map(row)
    }
}

impl Triangle<'_> {
    fn faces(&self, eye: DVec3) -> bool {
        let [a, b, c] = self.positions;
        (b - a).cross(c - a).dot(eye - a) > 0.0
    }

    /// The normals of the planes through the eye and each edge, pointing inward.
    fn sides(&self, eye: &Eye) -> [DVec3; 3] {
        let [a, b, c] = self.positions.map(|position| position - eye.position);
        [c.cross(b), a.cross(c), b.cross(a)]
    }

    fn weights(&self, eye: &Eye, pixel: DVec2) -> DVec3 {
        let volumes = DVec3::from(self.sides(eye).map(|side| side.dot(eye.ray(pixel))));
        volumes / volumes.element_sum()
    }

    /// The distance ahead of the eye, and how many pixels inside the nearest edge.
    fn depth_and_margin(&self, eye: &Eye, pixel: DVec2) -> (f64, f64) {
        let margins = self.sides(eye).map(|side| {
            side.dot(eye.ray(pixel)) * eye.focal / side.dot(eye.right).hypot(side.dot(eye.up))
        });
        let position = mix(self.positions, self.weights(eye, pixel));
        ((position - eye.position).dot(eye.forward), DVec3::from(margins).min_element())
    }

    fn shade(&self, scene: &Scene, eye: &Eye, pixel: DVec2, filter: Filter) -> DVec4 {
        let weights = self.weights(eye, pixel);
        let position = mix(self.positions, weights);
        let unit_normals = self.normals.map(DVec3::normalize);
        let (mut diffuse, mut specular) = (DVec3::ZERO, DVec3::ZERO);
        for light in &scene.lights {
            let toward = |from: DVec3| (light.position.as_dvec3() - from).normalize();
            let (normal, direction) = match self.material.lighting {
                Lighting::Unlit => continue,
                Lighting::PerVertex => {
                    let at_corners = [0, 1, 2].map(|corner| {
                        unit_normals[corner].dot(toward(self.positions[corner])).max(0.0)
                    });
                    diffuse += light.color.as_dvec3() * weights.dot(at_corners.into());
                    continue;
                }
                Lighting::VertexDirections => {
                    (mix(unit_normals, weights), mix(self.positions.map(toward), weights))
                }
                _ => (mix(self.normals, weights).normalize(), toward(position)),
            };
            let halfway = (direction + (eye.position - position).normalize()).normalize();
            diffuse += light.color.as_dvec3() * normal.dot(direction).max(0.0);
            specular += light.color.as_dvec3()
                * normal.dot(halfway).max(0.0).powi(self.material.power as i32);
        }
        if self.material.lighting == Lighting::Unlit {
            diffuse = DVec3::ONE;
        }
        let texel = self.texel(eye, pixel, filter);
        let color = texel.xyz() * self.material.diffuse.as_dvec3() * diffuse;
        (color + specular * f64::from(self.material.specular)).extend(texel.w)
    }

    fn texel(&self, eye: &Eye, pixel: DVec2, filter: Filter) -> DVec4 {
        let Some(largest) = self.mipmaps.first() else { return DVec4::ONE };
        let uv_at =
            |pixel| mix(self.uvs.map(|uv| uv.extend(0.0)), self.weights(eye, pixel)).truncate();
        let uv = uv_at(pixel);
        let step = |axis: DVec2| {
            ((uv_at(pixel + axis * 1e-4) - uv) * 1e4 * size_of_image(largest)).length()
        };
        let level =
            step(DVec2::X).max(step(DVec2::Y)).log2().clamp(0.0, (self.mipmaps.len() - 1) as f64);
        let nearest = &self.mipmaps[level.round() as usize];
        match filter {
            Filter::Nearest => fetch(nearest, uv * size_of_image(nearest)),
            Filter::Bilinear => bilinear(nearest, uv),
            _ => {
                let [finer, coarser] = [level.floor(), level.ceil()]
                    .map(|level| bilinear(&self.mipmaps[level as usize], uv));
                finer.lerp(coarser, level.fract())
            }
        }
    }
}

fn mix([a, b, c]: [DVec3; 3], weights: DVec3) -> DVec3 {
    a * weights.x + b * weights.y + c * weights.z
}

fn size_of_image(image: &Image) -> DVec2 {
    DVec2::new(image.width() as f64, image.height() as f64)
}

fn fetch(image: &Image, position: DVec2) -> DVec4 {
    let texel = position.floor().rem_euclid(size_of_image(image));
    let [alpha, red, green, blue] = image.pixel(texel.x as usize, texel.y as usize).to_be_bytes();
    DVec4::from([red, green, blue, alpha].map(f64::from)) / 255.0
}

fn bilinear(image: &Image, uv: DVec2) -> DVec4 {
    let position = uv * size_of_image(image) - 0.5;
    let share = position - position.floor();
    let row = |start: DVec2| fetch(image, start).lerp(fetch(image, start + DVec2::X), share.x);
    row(position).lerp(row(position + DVec2::Y), share.y)
}
