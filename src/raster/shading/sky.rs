//! Fills the background from a cube map.

use std::hint::black_box;

use super::cube_sampler::{CubePlaces, CubeTaps};
use super::sample::to_pixels;
use crate::raster::CubeMap;
use crate::raster::cells::{Members, TileBuffer, cell_origin, span};
use crate::raster::context::Context;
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
    let focal = context.lens.focal;
    let level = (sky.sides[0] as f32 / 2.0 / focal).log2().min(sky.last_level).round() as usize;
    let to_world = context.lens.world_to_view.matrix3.transpose();
    let first = to_world * context.ray(origin).extend(1.0).to_vec3a();
    let (per_x, per_y) = (to_world.x_axis / focal, to_world.y_axis / focal);
    kernel!(S, {
        let (side, first_word) =
            (Ints::splat(sky.sides[level]), Ints::splat(sky.first_words[level]));
        let mut taps = [CubeTaps::<S>::default(); 8];
        for cell in Members(cells) {
            let (x, y) = cell_origin(cell);
            let start = Vectors::splat(&(first + per_y * y as f32));
            let mut direction =
                Vectors::splat(&per_x).mul_add(Floats::counting() + x as f32, start);
            for taps in &mut taps {
                *taps = CubePlaces::new(direction).taps(side, first_word);
                direction = direction + Vectors::splat(&per_y);
            }
            for (row, taps) in black_box(&taps).iter().enumerate() {
                // SAFETY: `level` is one of the sky's.
                pixels.0[span(cell, row)] = to_pixels(unsafe { taps.read(sky) }).to_array();
            }
        }
    });
}
