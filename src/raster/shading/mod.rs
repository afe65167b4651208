//! The third stage: textures and lights the pixels that show.
//!
//! `flat` shades one broad, flat triangle cell by cell, and does its slow work on a grid. `packed`
//! shades a list of pixels with any triangle in any lane, so that small triangles waste no lanes.

mod cell_sampler;
mod combine;
mod flat;
mod grid;
mod guard;
mod inspect;
mod light;
mod packed;
mod pixel_list;
mod pixel_sampler;
mod sample;
mod surface;

use glam::{Affine3A, Mat3A, Vec2};

pub use inspect::{show_overdraw, show_tile_cost};
pub use packed::Triangles;
pub use pixel_list::PixelList;

use super::context::{Context, ViewLight};
use super::simd::{Floats, Simd};
use super::{Material, Mesh, Options};
use combine::LightPairs;
use light::Lighter;
use surface::{Hit, Surface, Surfaces};

/// The spans of eight pixels that go through each step of shading together: as many as a cell has.
const BLOCK: usize = 8;

/// One thread's room to shade in.
#[derive(Default)]
pub struct Shader<S: Simd> {
    surfaces: [Surface<S>; BLOCK],
    hits: [Hit<S>; BLOCK],
    lighter: Lighter<S>,
}

impl<S: Simd> Shader<S> {
    /// The light at the first `spans` hits, which all lie on one triangle.
    #[inline(always)]
    fn light_one(&mut self, paint: &Paint, surface: &Surface<S>, spans: usize) -> &[LightPairs<S>] {
        self.lighter.light(paint, Surfaces::one(surface), &self.hits[..spans])
    }
}

/// All that is needed to shade one instance in one tile.
pub struct Paint<'a> {
    options: Options,
    mesh: &'a Mesh,
    material: &'a Material,
    lights: &'a [ViewLight],
    to_view: Affine3A,
    /// Turns normals into view space, and changes their length.
    normals_to_view: Mat3A,
    /// The ray through the centre of the tile's top left pixel.
    first_ray: Vec2,
    /// How much a ray changes from one pixel to the next.
    pixel: f32,
    /// The cosine below which a highlight is too faint to see.
    faintest: f32,
}

impl<'a> Paint<'a> {
    pub fn new(context: &Context<'a>, index: usize, (x, y): (i32, i32)) -> Self {
        let instance = &context.scene.instances[index];
        Self {
            options: context.options,
            mesh: &instance.mesh,
            material: &instance.material,
            lights: context.lights,
            to_view: context.to_view(index),
            normals_to_view: context.lens.world_to_view.matrix3
                * normal_matrix(instance.transform.matrix3),
            first_ray: context.lens.ray(Vec2::new(x as f32, y as f32) + 0.5),
            pixel: context.lens.focal.recip(),
            faintest: faintest_cosine(&instance.material, context.lights),
        }
    }

    /// The rays through positions in the tile, where whole numbers are pixel centres.
    #[inline(always)]
    fn rays<S: Simd>(&self, x: Floats<S>, y: Floats<S>) -> [Floats<S>; 2] {
        let pixel = Floats::splat(self.pixel);
        [
            x.mul_add(pixel, Floats::splat(self.first_ray.x)),
            y.mul_add(pixel, Floats::splat(self.first_ray.y)),
        ]
    }
}

/// The cosine at which all the highlights together come to under a third of a level of 255.
fn faintest_cosine(material: &Material, lights: &[ViewLight]) -> f32 {
    let light: f32 = lights.iter().map(|light| light.color.max_element()).sum();
    let strength = (material.specular * light).clamp(1.0, 1e6);
    (1000.0 * strength).powf(-1.0 / material.power.max(1) as f32)
}

/// The inverse transpose up to its scale, which unlike that also exists for a flattened instance.
fn normal_matrix(matrix: Mat3A) -> Mat3A {
    let largest = matrix.abs();
    let Mat3A { x_axis: x, y_axis: y, z_axis: z } =
        matrix / largest.x_axis.max(largest.y_axis).max(largest.z_axis).max_element();
    let sign = if x.dot(y.cross(z)) < 0.0 { -1.0 } else { 1.0 };
    Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y)) * sign
}
