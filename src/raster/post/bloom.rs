//! Gathers what is bright onto the corners of the cells.
//!
//! Each pixel is shared among its cell's four corners by nearness. That keeps both the amount of
//! light and its centre, so a glow neither flickers nor jumps as its source moves.

use std::ops::Range;

use super::{AHEAD, CELL, load, row};
use crate::raster::Frame;
use crate::raster::simd::{Colors, Ints, Simd};
use crate::raster::texture::widen;

/// What a corner gets from four cells, for each step by which all their pixels pass the threshold.
pub const FULL_WEIGHT: f32 = 256.0;

/// What one strip gives to the corners along its top, and to those along its bottom. A word holds
/// four channels of 16 bits.
#[derive(Debug, Default)]
pub struct Glow(pub [Vec<u64>; 2]);

/// The threshold as a channel's value.
pub fn level(threshold: f32) -> i16 {
    (threshold * 255.0).round() as i16
}

impl Glow {
    #[inline(always)]
    pub fn gather<S: Simd>(&mut self, frame: &Frame, rows: Range<usize>, threshold: f32) {
        let cells = frame.width().div_ceil(CELL);
        for corners in &mut self.0 {
            corners.clear();
            corners.resize(cells + 1, 0);
        }
        let rows: [_; CELL] = std::array::from_fn(|y| row(frame, (rows.start + y) as isize));
        let threshold = level(threshold);
        for cell in 0..cells {
            // A sum of running sums weighs the first row 8 times and the last one once.
            let (mut sum, mut sums) = (Colors::<S>::default(), Colors::<S>::default());
            for row in rows {
                S::prefetch(row.as_ptr().wrapping_add(cell * CELL + AHEAD).cast());
                let colors = Colors::unpack(load::<S>(row, cell * CELL));
                sum = sum + (colors - colors.at_most(threshold));
                sums = sums + sum;
            }
            if (sum.pack() & 0xFF_FFFF).equal(Ints::default()).signs() == u8::MAX {
                continue;
            }
            // The weights 15, 13 … 1 and their mirror image each add up to 64.
            let upper = (sums << 1) - sum;
            for (corners, part) in self.0.iter_mut().zip([upper, (sum << 4) - upper]) {
                let [left, right] = share_across(((part + 32) >> 6).pack().to_array());
                corners[cell] += left;
                corners[cell + 1] += right;
            }
        }
    }
}

/// The same weights along a row, in all four channels at once.
#[inline(always)]
fn share_across(pixels: [i32; CELL]) -> [u64; 2] {
    let (mut sum, mut sums) = (0, 0);
    for pixel in pixels {
        sum += widen(pixel as u32 & 0xFF_FFFF);
        sums += sum;
    }
    let left = 2 * sums - sum;
    [left, 16 * sum - left]
}
