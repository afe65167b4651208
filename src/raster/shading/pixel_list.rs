//! Lists of a tile's pixels.

use std::ops::Range;

use super::BLOCK;
use crate::raster::cells::{Coverage, Members, TILE, TileBuffer, span};
use crate::raster::simd::{Ints, Simd, kernel};

pub const TILE_PIXELS: usize = (TILE * TILE) as usize;

/// Eight pixels of a [`PixelList`].
pub type Eight = [u16; 8];

/// For each byte, the numbers of its set bits, and their count.
static SET_BITS: ([Eight; 256], [u8; 256]) = {
    let (mut numbers, mut counts) = ([[0; 8]; 256], [0; 256]);
    let mut index = 0;
    while index < 256 * 8 {
        let (byte, bit) = (index / 8, index % 8);
        if byte >> bit & 1 == 1 {
            numbers[byte][counts[byte] as usize] = bit as u16;
            counts[byte] += 1;
        }
        index += 1;
    }
    (numbers, counts)
};

/// The pixels of a tile's first cell.
const FIRST_CELL: [u16; 64] = {
    let (mut pixels, mut index) = ([0; 64], 0);
    while index < 64 {
        pixels[index] = (index / 8 * TILE as usize + index % 8) as u16;
        index += 1;
    }
    pixels
};

/// Pixels of a tile, each as `y * TILE + x`.
#[derive(Debug)]
pub struct PixelList {
    /// With room to read a whole block after the last.
    pixels: [u16; TILE_PIXELS + 8 * BLOCK],
    len: usize,
}

impl Default for PixelList {
    fn default() -> Self {
        Self { pixels: [0; _], len: 0 }
    }
}

impl PixelList {
    /// Lists the pixels in `cells` that show small triangles with ids in `wanted`.
    pub fn find_small<S: Simd>(&mut self, ids: &TileBuffer<i32>, wanted: Range<i32>, cells: u64) {
        kernel!(S, {
            let mut len = 0;
            for cell in Members(cells) {
                for row in 0..8 {
                    let ids = Ints::<S>::new(ids.0[span(cell, row)]);
                    let other =
                        (ids - wanted.start) | (Ints::splat(wanted.end - 1) - ids) | ids << 31;
                    len = self.append(len, first_pixel(cell, row), !other.signs());
                }
            }
            self.len = len;
        });
    }

    /// Lists the covered pixels in `cells`. Whole cells come first, so that their rows stay spans.
    pub fn copy<S: Simd>(&mut self, coverage: &Coverage, cells: u64) {
        kernel!(S, {
            let mut len = 0;
            for cell in Members(cells & coverage.whole) {
                let room = &mut self.pixels[len % TILE_PIXELS..][..64];
                for (slot, pixel) in room.iter_mut().zip(FIRST_CELL) {
                    *slot = pixel + first_pixel(cell, 0);
                }
                len += 64;
            }
            for cell in Members(cells & !coverage.whole) {
                for (row, pixels) in coverage.pixels[cell].to_le_bytes().into_iter().enumerate() {
                    len = self.append(len, first_pixel(cell, row), pixels);
                }
            }
            self.len = len;
        });
    }

    #[inline(always)]
    fn append(&mut self, len: usize, first: u16, pixels: u8) -> usize {
        let (pixels, count) = pixels_of(first, pixels);
        // Nothing is added to a list that is full.
        self.pixels[len % TILE_PIXELS..][..8].copy_from_slice(&pixels);
        len + count
    }

    /// Some of its [eights](Self::eights), and whatever lies beyond them.
    #[inline(always)]
    pub fn block_from(&self, first: usize) -> &[Eight; BLOCK] {
        &self.pixels.as_chunks().0[first..].as_chunks().0[0]
    }

    /// The list in eights, of which the last may repeat a pixel.
    pub fn eights(&mut self) -> &[Eight] {
        let last = self.pixels[self.len.saturating_sub(1)];
        self.pixels[self.len..self.len + 8].fill(last);
        self.pixels[..self.len.next_multiple_of(8)].as_chunks().0
    }
}

/// Those pixels of the span that starts at `first` whose bits are set, and how many they are.
#[inline(always)]
pub fn pixels_of(first: u16, bits: u8) -> (Eight, usize) {
    let (mut pixels, count) = (SET_BITS.0[usize::from(bits)], SET_BITS.1[usize::from(bits)]);
    for pixel in &mut pixels {
        *pixel += first;
    }
    (pixels, count.into())
}

/// The same pixels, one in each lane.
#[inline(always)]
pub fn in_lanes<S: Simd>(pixels: &Eight) -> Ints<S> {
    let mut lanes = [0; 8];
    for (lane, &pixel) in lanes.iter_mut().zip(pixels) {
        *lane = pixel.into();
    }
    Ints::new(lanes)
}

#[inline(always)]
fn first_pixel(cell: usize, row: usize) -> u16 {
    span(cell, 0) as u16 * 8 + (row * TILE as usize) as u16
}
