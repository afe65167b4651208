//! Draws a billboard or a sprite, which has one depth, one colour and one choice of mipmaps.

use glam::Vec2;

use super::BLOCK;
use super::combine::{FixedLight, fixed_alpha, to_pairs};
use super::pixel_sampler::PixelSampler;
use super::sample::{MipChoice, WHITE};
use crate::raster::cells::{TILE, TileBuffer};
use crate::raster::geometry::Quad;
use crate::raster::simd::{Colors, Floats, Ints, Simd, Vectors, kernel};
use crate::raster::{Filter, Material};

/// Draws the part of `quad` that is in front of `depths`, in the tile whose top left is `origin`.
pub fn shade_quad<S: Simd>(
    quad: &Quad,
    material: &Material,
    filter: Filter,
    origin: (i32, i32),
    (depths, pixels): (&TileBuffer<f32>, &mut TileBuffer<i32>),
) {
    let Some(rect) = quad.pixels.relative_to(origin.0, origin.1).within(TILE, TILE) else { return };
    let (depths, pixels) = (depths.0.as_flattened(), pixels.0.as_flattened_mut());
    let [per_x, per_y] = [quad.to_square.matrix2.x_axis, quad.to_square.matrix2.y_axis];
    let at_origin = quad.to_square.transform_point2(Vec2::new(origin.0 as f32, origin.1 as f32));
    let uv_size = quad.uv[1] - quad.uv[0];
    kernel!(S, {
        let color = Vectors::splat(&quad.color.truncate().into());
        let alpha = fixed_alpha(Floats::splat(quad.color.w));
        let light = FixedLight::new(to_pairs(color, alpha, Vectors::splat(&quad.glow)));
        let mut texture = None;
        if let Some(it) = &material.texture {
            let filter = filter.min(it.sampler.filter);
            let [across, down] =
                [per_x, per_y].map(|per| (per * uv_size * it.size).length_squared());
            let choice = MipChoice::new(it, filter, Floats::splat(across.max(down)));
            texture = Some((PixelSampler::<S>::new(it, filter), choice));
        }
        // Spans start where the quad does, not on cells, so that a small one needs few of them.
        for left in (rect.left..rect.right + 1).step_by(8) {
            let start = left.min(TILE - 8);
            let is_new = (Ints::steps(1) + start).greater(Ints::splat(left - 1));
            let x = Floats::counting() + start as f32;
            let mut rows = rect.top..rect.bottom + 1;
            while !rows.is_empty() {
                let mut spans = [(0, Ints::default()); BLOCK];
                let mut count = 0;
                for y in rows.by_ref() {
                    let first = (y * TILE + start) as usize;
                    let in_row = at_origin + per_y * y as f32;
                    let s = x.mul_add(Floats::splat(per_x.x), Floats::splat(in_row.x));
                    let t = x.mul_add(Floats::splat(per_x.y), Floats::splat(in_row.y));
                    let shown = is_new
                        & Floats::splat(-f32::MIN_POSITIVE).less(s.min(t))
                        & s.max(t).less(Floats::splat(1.0))
                        & Floats::new(eight(depths, first)).less(Floats::splat(quad.depth));
                    if shown.signs() == 0 {
                        continue;
                    }
                    if let Some((sampler, choice)) = &mut texture {
                        let (u, v) = (s * uv_size.x + quad.uv[0].x, t * uv_size.y + quad.uv[0].y);
                        sampler.aim_span(count, choice, choice.blends(), [u, v]);
                    }
                    spans[count] = (first, shown);
                    count += 1;
                    if count == BLOCK {
                        break;
                    }
                }
                for (span, &(first, shown)) in spans[..count].iter().enumerate() {
                    let texels = match &texture {
                        Some((sampler, choice)) => sampler.read_span(span, choice, choice.blends()),
                        None => Colors::splat(WHITE),
                    };
                    let behind = Ints::new(eight(pixels, first));
                    let drawn = shown.select(light.blend(material.blend, texels, behind), behind);
                    pixels[first..first + 8].copy_from_slice(&drawn.to_array());
                }
            }
        }
    });
}

#[inline(always)]
fn eight<T: Copy>(values: &[T], first: usize) -> [T; 8] {
    values[first..first + 8].as_chunks().0[0]
}
