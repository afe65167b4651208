//! A `Scene` through euc, which has one thread, no blending, no clipping and no textures of its own.
//! This side adds the near plane and bilinear sampling of the full-size texture.

use carom::internals::cli::Size;
use carom::raster::{Blend, Image, Instance, Lighting, Scene, pack_color};
use euc::buffer::Buffer2d;
use euc::rasterizer::Triangles;
use euc::{Interpolate, Pipeline, Target};
use glam::{Mat4, Vec2, Vec3A, Vec3Swizzles, Vec4};
use std::sync::Arc;

use crate::Peer;

const LIGHTS: usize = 4;

pub struct Euc {
    colors: Buffer2d<u32>,
    depths: Buffer2d<f32>,
    /// One for each instance.
    textures: Vec<Arc<Image>>,
}

/// Texture coordinates, then the diffuse light; or the normal, the position, and perhaps the
/// direction to each light.
#[derive(Clone, Copy)]
struct Varyings<const N: usize>([Vec3A; N]);

type Corner<const N: usize> = (Vec4, Varyings<N>);

struct Shader<'a, const N: usize> {
    scene: &'a Scene,
    instance: &'a Instance,
    texture: &'a Image,
}

impl Euc {
    pub fn can_draw(scene: &Scene) -> bool {
        scene.lights.len() == LIGHTS
            && scene.billboards.is_empty()
            && scene.instances.iter().all(|instance| instance.pose.is_none())
            && scene.instances.iter().map(|instance| &instance.material).all(|material| {
                material.blend == Blend::Opaque
                    && material.lighting != Lighting::Unlit
                    && material.texture.is_some()
            })
    }

    pub fn new(scene: &Scene, size: Size) -> Self {
        let runs = scene.instances.chunk_by(|a, b| Arc::ptr_eq(&a.material, &b.material));
        let textures = runs.flat_map(|run| {
            let image =
                run[0].material.texture.as_ref().map(|texture| texture.mipmaps().swap_remove(0));
            std::iter::repeat_n(Arc::new(image.unwrap_or_default()), run.len())
        });
        let sides = [size.width, size.height];
        Self {
            colors: Buffer2d::new(sides, 0),
            depths: Buffer2d::new(sides, 1.0),
            textures: textures.collect(),
        }
    }

    fn draw_instance<const N: usize>(&mut self, scene: &Scene, index: usize, to_clip: &Mat4) {
        let shader = Shader::<N> {
            scene,
            instance: &scene.instances[index],
            texture: &self.textures[index],
        };
        let corners = shader.corners(to_clip);
        let mut list = Vec::new();
        for &[a, b, c] in shader.instance.mesh.triangles() {
            // euc's front is counter-clockwise.
            push_clipped([a, c, b].map(|index| corners[index as usize]), &mut list);
        }
        shader.draw::<Triangles<_>, _>(&list, &mut self.colors, Some(&mut self.depths));
    }
}

impl Peer for Euc {
    fn draw(&mut self, scene: &Scene) {
        let [width, height] = self.colors.size();
        let to_clip = scene.camera.view_projection(width as f32 / height as f32);
        self.colors.clear(pack_color(scene.background, 1.0));
        self.depths.clear(1.0);
        // The room comes first in the scene and is behind all else.
        for (index, instance) in scene.instances.iter().enumerate().rev() {
            match instance.material.lighting {
                Lighting::PerVertex | Lighting::Unlit => {
                    self.draw_instance::<2>(scene, index, &to_clip)
                }
                Lighting::VertexDirections => {
                    self.draw_instance::<{ 3 + LIGHTS }>(scene, index, &to_clip)
                }
                _ => self.draw_instance::<3>(scene, index, &to_clip),
            }
        }
    }

    fn pixels(&mut self) -> Vec<u32> {
        self.colors.as_ref().to_vec()
    }
}

/// Adds the part of a triangle that is beyond the near plane.
fn push_clipped<const N: usize>(triangle: [Corner<N>; 3], list: &mut Vec<Corner<N>>) {
    let start = list.len();
    for (index, from) in triangle.iter().enumerate() {
        let to = &triangle[(index + 1) % 3];
        if from.0.z >= 0.0 {
            list.push(*from);
        }
        if (from.0.z >= 0.0) != (to.0.z >= 0.0) {
            let share = from.0.z / (from.0.z - to.0.z);
            list.push((
                from.0.lerp(to.0, share),
                Varyings::lerp2(from.1, to.1, 1.0 - share, share),
            ));
        }
    }
    if list.len() == start + 4 {
        list.extend([list[start], list[start + 2]]);
    }
}

impl<const N: usize> Interpolate for Varyings<N> {
    fn lerp2(a: Self, b: Self, x: f32, y: f32) -> Self {
        Self::lerp3(a, b, b, x, y, 0.0)
    }

    fn lerp3(a: Self, b: Self, c: Self, x: f32, y: f32, z: f32) -> Self {
        Self(std::array::from_fn(|index| a.0[index] * x + b.0[index] * y + c.0[index] * z))
    }
}

impl<const N: usize> Shader<'_, N> {
    fn corners(&self, to_clip: &Mat4) -> Vec<Corner<N>> {
        let transform = self.instance.transform;
        let normal_matrix = transform.matrix3.inverse().transpose();
        let corners = self.instance.mesh.vertices().iter().map(|vertex| {
            let world = transform.transform_point3a(vertex.position.into());
            let normal = (normal_matrix * Vec3A::from(vertex.normal)).normalize();
            let varyings = std::array::from_fn(|index| match index {
                0 => vertex.uv.extend(0.0).into(),
                1 if N == 2 => (0..LIGHTS)
                    .map(|light| self.color(light) * normal.dot(self.toward(light, world)).max(0.0))
                    .sum(),
                1 => normal,
                2 => world,
                _ => self.toward(index - 3, world),
            });
            (*to_clip * world.extend(1.0), Varyings(varyings))
        });
        corners.collect()
    }

    fn toward(&self, light: usize, from: Vec3A) -> Vec3A {
        (Vec3A::from(self.scene.lights[light].position) - from).normalize()
    }

    fn color(&self, light: usize) -> Vec3A {
        self.scene.lights[light].color.into()
    }

    fn sample(&self, uv: Vec2) -> Vec3A {
        let (width, height) = (self.texture.width(), self.texture.height());
        // Whole repeats are added so that casting rounds down.
        let position = (uv + 4.0) * Vec2::new(width as f32, height as f32) - 0.5;
        let corner = position.as_uvec2();
        let share = position - corner.as_vec2();
        let texel = |x: u32, y: u32| {
            let pixel = self.texture.pixel(
                (corner.x + x) as usize & (width - 1),
                (corner.y + y) as usize & (height - 1),
            );
            let [_, red, green, blue] = pixel.to_be_bytes();
            Vec3A::new(red.into(), green.into(), blue.into())
        };
        let row = |y| texel(0, y).lerp(texel(1, y), share.x);
        row(0).lerp(row(1), share.y) * (1.0 / 255.0)
    }
}

impl<const N: usize> Pipeline for Shader<'_, N> {
    type Vertex = Corner<N>;
    type VsOut = Varyings<N>;
    type Pixel = u32;

    fn vert(&self, (position, varyings): &Corner<N>) -> ([f32; 4], Varyings<N>) {
        (position.to_array(), *varyings)
    }

    fn frag(&self, Varyings(varyings): &Varyings<N>) -> u32 {
        let material = &self.instance.material;
        let texel = self.sample(varyings[0].xy()) * Vec3A::from(material.diffuse);
        let [_, normal, world, directions @ ..] = &varyings[..] else {
            return pack_color((texel * varyings[1]).into(), 1.0);
        };
        let normal = if directions.is_empty() { normal.normalize() } else { *normal };
        let to_eye = (Vec3A::from(self.scene.camera.position) - world).normalize();
        let lit = (0..LIGHTS).map(|light| {
            let direction =
                directions.get(light).copied().unwrap_or_else(|| self.toward(light, *world));
            let highlight =
                normal.dot((direction + to_eye).normalize()).max(0.0).powi(material.power as i32);
            self.color(light)
                * (texel * normal.dot(direction).max(0.0) + material.specular * highlight)
        });
        pack_color(lit.sum::<Vec3A>().into(), 1.0)
    }
}
