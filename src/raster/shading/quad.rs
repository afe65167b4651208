//! Draws a billboard or a sprite, which has one depth and one colour.

use glam::Vec2;

use super::BLOCK;
use super::combine::{FixedLight, fixed_alpha, to_pairs};
use super::quad_sampler::QuadSampler;
use super::sample::WHITE;
use crate::raster::cells::{Members, TILE, TileBuffer};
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
    kernel!(S, {
        let color = Vectors::splat(&quad.color.truncate().into());
        let alpha = fixed_alpha(Floats::splat(quad.color.w));
        let light = FixedLight::new(to_pairs(color, alpha, Vectors::splat(&quad.glow)));
        let mut sampler = None;
        if let Some(texture) = &material.texture {
            sampler = Some(QuadSampler::<S>::new(quad, texture, filter));
        }
        let mut places = [[Floats::default(); 2]; BLOCK];
        let mut firsts = [0; BLOCK];
        // Spans start where the quad does, not on cells, so that a small one needs few of them.
        for left in (rect.left..rect.right + 1).step_by(8) {
            let strip = Strip::new(quad, origin, left);
            let mut rows = Members(0);
            for y in rect.top..rect.bottom + 1 {
                let shown = strip.shown(strip.places(y), depths, strip.first_pixel(y));
                rows.0 |= u64::from(shown.signs() != 0) << y;
            }
            while rows.0 != 0 {
                let count = BLOCK.min(rows.0.count_ones() as usize);
                for (span, y) in (0..count).zip(&mut rows) {
                    (places[span], firsts[span]) =
                        (strip.places(y as i32), strip.first_pixel(y as i32));
                }
                if let Some(sampler) = &mut sampler {
                    sampler.aim(&places[..count]);
                }
                for (span, &first) in firsts[..count].iter().enumerate() {
                    let texels = match &sampler {
                        Some(sampler) => sampler.read(span),
                        None => Colors::splat(WHITE),
                    };
                    let behind = Ints::new(eight(pixels, first));
                    let drawn = light.blend(material.blend, texels, behind);
                    let drawn = strip.shown(places[span], depths, first).select(drawn, behind);
                    pixels[first..first + 8].copy_from_slice(&drawn.to_array());
                }
            }
        }
    });
}

/// Eight columns of a tile, under a quad.
struct Strip<S: Simd> {
    left: i32,
    /// Where its top row is in the quad's unit square.
    top: [Floats<S>; 2],
    per_y: Vec2,
    /// The quad's, or one that loses in the columns of the strip before.
    depth: Floats<S>,
}

impl<S: Simd> Strip<S> {
    #[inline(always)]
    fn new(quad: &Quad, (x, y): (i32, i32), wanted_left: i32) -> Self {
        let (left, steps) = (wanted_left.min(TILE - 8), quad.to_square.matrix2);
        let corner = quad.to_square.transform_point2(Vec2::new((x + left) as f32, y as f32));
        let is_new = Ints::steps(1).greater(Ints::splat(wanted_left - left - 1));
        let across = Floats::counting();
        Self {
            left,
            top: [across * steps.x_axis.x + corner.x, across * steps.x_axis.y + corner.y],
            per_y: steps.y_axis,
            depth: Floats::splat(quad.depth).only(is_new),
        }
    }

    #[inline(always)]
    fn first_pixel(&self, y: i32) -> usize {
        (y * TILE + self.left) as usize
    }

    #[inline(always)]
    fn places(&self, y: i32) -> [Floats<S>; 2] {
        let y = Ints::splat(y).to_floats();
        let [s, t] = self.top;
        [y.mul_add(Floats::splat(self.per_y.x), s), y.mul_add(Floats::splat(self.per_y.y), t)]
    }

    #[inline(always)]
    fn shown(&self, [s, t]: [Floats<S>; 2], depths: &[f32], first: usize) -> Ints<S> {
        Floats::splat(-f32::MIN_POSITIVE).less(s.min(t))
            & s.max(t).less(Floats::splat(1.0))
            & Floats::new(eight(depths, first)).less(self.depth)
    }
}

#[inline(always)]
fn eight<T: Copy>(values: &[T], first: usize) -> [T; 8] {
    values[first..first + 8].as_chunks().0[0]
}
