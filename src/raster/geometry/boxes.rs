//! The boxes of eight batches, or of eight triangles, on the screen.

use crate::raster::cells::TILE;
use crate::raster::lens::{Lens, Points, SUBPIXEL_BITS, SUBPIXELS};
use crate::raster::rect::Rect;
use crate::raster::simd::{Floats, Ints, Simd, Vectors};

/// A triangle up to this many pixels across is *small*, and is set up by each tile that it touches.
/// Any two of its corners, and any pixel of a span that it touches, are then less than 128 pixels
/// apart, which fits an `i16` of subpixels.
const SMALL: f32 = 112.0;
/// A depth that is interpolated may exceed those of the corners by this factor, from rounding.
const ROUNDING: f32 = 1.0 + 2e-6;

pub struct Boxes<S: Simd> {
    /// The first column and row of pixels that each may cover. They mean something only if it is small.
    first: [Ints<S>; 2],
    last: [Ints<S>; 2],
    nearest: Floats<S>,
    /// A bit for each that is small and beyond the near plane.
    pub small: u8,
}

impl<S: Simd> Boxes<S> {
    /// Of boxes in view space, from their least and their greatest corners.
    #[inline(always)]
    pub fn of_boxes([low, high]: [Vectors<S>; 2], lens: &Lens) -> Self {
        let [scale, nearest] = lens.scales_and_depths(low.z);
        let (most, least) = (scale * lens.focal, Floats::splat(lens.focal) / lens.divisors(high.z));
        let middle = lens.half_size() - 0.5;
        let [mut first, mut last] = [[Ints::default(); 2]; 2];
        let mut is_small = Floats::splat(lens.near).less(low.z);
        for (axis, (low, high)) in [(low.x, high.x), (low.y, high.y)].into_iter().enumerate() {
            let (low, high) = ((low * most).min(low * least), (high * most).max(high * least));
            is_small = is_small & (high - low).less(Floats::splat(SMALL));
            // Rounding inward from a little outside leaves room for snapping.
            first[axis] = (low + (middle[axis] + 0.45)).clamp(-1e6, 1e6).round();
            last[axis] = (high + (middle[axis] - 0.45)).clamp(-1e6, 1e6).round();
        }
        Self { first, last, nearest, small: is_small.signs() }
    }

    /// Of triangles that need no clipping.
    #[inline(always)]
    pub fn of_triangles([a, b, c]: [Points<S>; 3]) -> Self {
        let [mut first, mut last] = [[Ints::default(); 2]; 2];
        let mut is_small = Ints::splat(-1);
        for (axis, [a, b, c]) in [[a.x, b.x, c.x], [a.y, b.y, c.y]].into_iter().enumerate() {
            let (a, b, c) = (a.to_floats(), b.to_floats(), c.to_floats());
            let (low, high) = (a.min(b).min(c), a.max(b).max(c));
            is_small = is_small & (high - low).less(Floats::splat(SMALL * SUBPIXELS as f32));
            first[axis] = (low.round() + (SUBPIXELS - 1)) >> SUBPIXEL_BITS;
            last[axis] = high.round() >> SUBPIXEL_BITS;
        }
        Self { first, last, nearest: a.depth.max(b.depth).max(c.depth), small: is_small.signs() }
    }

    /// A bit for each that holds one of these pixels.
    #[inline(always)]
    pub fn touching(&self, Rect { left, top, right, bottom }: Rect) -> u8 {
        let mut misses = Ints::default();
        for (axis, (start, end)) in [(left, right), (top, bottom)].into_iter().enumerate() {
            let (first, last) = (self.first[axis], self.last[axis]);
            misses = misses | (last - first) | (last - start) | (Ints::splat(end) - first);
        }
        !misses.signs()
    }

    /// The same for the tile whose top left pixel is (x, y).
    #[inline(always)]
    pub fn in_tile(&self, x: i32, y: i32) -> u8 {
        self.touching(Rect { left: x, top: y, right: x + TILE - 1, bottom: y + TILE - 1 })
    }

    /// The box round those of `lanes`, and a depth that no pixel of them is nearer than.
    #[inline(always)]
    pub fn around(&self, lanes: u8) -> (Rect, f32) {
        let chosen = Ints::mask(lanes);
        let (highest, lowest) = (Ints::splat(1 << 20), Ints::splat(-1 << 20));
        let pixels = Rect {
            left: chosen.select(self.first[0], highest).least(),
            top: chosen.select(self.first[1], highest).least(),
            right: chosen.select(self.last[0], lowest).greatest(),
            bottom: chosen.select(self.last[1], lowest).greatest(),
        };
        (pixels, f32::from_bits((self.nearest.to_bits() & chosen).greatest() as u32) * ROUNDING)
    }
}
