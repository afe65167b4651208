//! Fills the background from a cube map.

use std::hint::black_box;

use glam::{Mat3A, Vec2, Vec3A};

use super::cube_sampler::{CubePlaces, CubeTaps};
use super::sample::to_pixels;
use crate::raster::CubeMap;
use crate::raster::cells::{Members, TILE, TileBuffer, cell_origin, span};
use crate::raster::context::Context;
use crate::raster::cube_map::{FACES, locate};
use crate::raster::simd::{Floats, Ints, Simd, Vectors, kernel};

/// Sets every pixel of `cells`, in the tile whose top left pixel is `origin`. The whole sky is read
/// from the mipmap whose texels are nearest to pixels in size at the middle of the frame.
pub fn shade_sky<S: Simd>(
    sky: &CubeMap,
    context: &Context,
    origin: (i32, i32),
    cells: u64,
    pixels: &mut TileBuffer<i32>,
) {
    if cells == 0 {
        return;
    }
    let angle = context.lens.pixel_angle();
    let level = (sky.sides[0] as f32 / 2.0 * angle).log2().min(sky.last_level).round() as usize;
    let to_world = context.lens.rotation.transpose();
    let ray = if context.lens.is_parallel { Vec2::ZERO } else { context.ray(origin) };
    let first = to_world * ray.extend(1.0).to_vec3a();
    let rays = Mat3A::from_cols(to_world.x_axis * angle, to_world.y_axis * angle, first);
    // Most tiles lie within one face, which saves choosing one for each pixel.
    match sole_face(rays) {
        Some(face) => {
            let [centre, right, down] = FACES[face].map(Vec3A::from);
            let rays = Mat3A::from_cols(right, down, centre).transpose() * rays;
            kernel!(S, fill::<S>(sky, level, rays, Some(face), cells, pixels));
        }
        None => kernel!(S, fill::<S>(sky, level, rays, None, cells, pixels)),
    }
}

/// `rays` takes a pixel's (x, y, 1) to its direction.
fn sole_face(rays: Mat3A) -> Option<usize> {
    let last = (TILE - 1) as f32;
    let corners = [(0.0, 0.0), (last, 0.0), (0.0, last), (last, last)];
    let faces = corners.map(|(x, y)| locate((rays * Vec3A::new(x, y, 1.0)).into()).0);
    (faces == [faces[0]; 4]).then_some(faces[0])
}

/// With a `face`, `rays` gives directions along that face's axes.
#[inline(always)]
fn fill<S: Simd>(
    sky: &CubeMap,
    level: usize,
    rays: Mat3A,
    face: Option<usize>,
    cells: u64,
    pixels: &mut TileBuffer<i32>,
) {
    let (side, first_word) = (Ints::splat(sky.sides[level]), Ints::splat(sky.first_words[level]));
    let mut taps = [CubeTaps::<S>::default(); 8];
    for cell in Members(cells) {
        let (x, y) = cell_origin(cell);
        let start = Vectors::splat(&(rays.z_axis + rays.y_axis * y as f32));
        let mut direction =
            Vectors::splat(&rays.x_axis).mul_add(Floats::counting() + x as f32, start);
        for taps in &mut taps {
            let places = match face {
                Some(face) => CubePlaces::on_face(face, direction),
                None => CubePlaces::new(direction),
            };
            *taps = places.taps(side, first_word);
            direction = direction + Vectors::splat(&rays.y_axis);
        }
        for (row, taps) in black_box(&taps).iter().enumerate() {
            taps.prefetch_beyond(sky);
            // SAFETY: `level` is one of the sky's.
            pixels.0[span(cell, row)] = to_pixels(unsafe { taps.read(sky) }).to_array();
        }
    }
}
