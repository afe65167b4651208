//! Lists of a tile's pixels.

use std::ops::Range;

use crate::raster::cells::{Coverage, Members, TILE, TileBuffer, row_of, rows_in, span};
use crate::raster::simd::{Ints, Simd, kernel};

pub const TILE_PIXELS: usize = (TILE * TILE) as usize;

/// For each byte, the numbers of its set bits and their count.
static SET_BITS: [([u16; 8], u16); 256] = {
    let mut table = [([0; 8], 0); 256];
    let mut index = 0;
    while index < 256 * 8 {
        let (entry, bit) = (&mut table[index / 8], index % 8);
        if (index / 8) >> bit & 1 == 1 {
            entry.0[entry.1 as usize] = bit as u16;
            entry.1 += 1;
        }
        index += 1;
    }
    table
};

/// Pixels of a tile, each as `y * TILE + x`.
#[derive(Debug)]
pub struct PixelList {
    /// With room to write a whole span after the last.
    pixels: [u16; TILE_PIXELS + 8],
    len: usize,
}

impl Default for PixelList {
    fn default() -> Self {
        Self { pixels: [0; TILE_PIXELS + 8], len: 0 }
    }
}

impl PixelList {
    /// Lists the pixels in `cells` whose id is in `wanted`.
    pub fn find<S: Simd>(&mut self, ids: &TileBuffer<i32>, wanted: Range<i32>, cells: u64) {
        kernel!(S, {
            let mut len = 0;
            for cell in Members(cells) {
                for row in 0..8 {
                    let ids = Ints::<S>::new(ids.0[span(cell, row)]);
                    let is_wanted = ids.greater(Ints::splat(wanted.start - 1))
                        & Ints::splat(wanted.end).greater(ids);
                    len = self.append(len, span(cell, row), is_wanted.signs());
                }
            }
            self.len = len;
        });
    }

    /// Lists the covered pixels in `cells`.
    pub fn copy(&mut self, coverage: &Coverage, cells: u64) {
        self.len = 0;
        for cell in Members(cells) {
            for row in rows_in(coverage.pixels[cell]) {
                self.len =
                    self.append(self.len, span(cell, row), row_of(coverage.pixels[cell], row));
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline(always)]
    fn append(&mut self, len: usize, span: usize, pixels: u8) -> usize {
        let (columns, count) = &SET_BITS[usize::from(pixels)];
        self.pixels[len..len + 8].copy_from_slice(&columns.map(|column| column + span as u16 * 8));
        len + usize::from(*count)
    }

    /// The list in eights, of which the last may repeat a pixel.
    pub fn eights(&mut self) -> &[[u16; 8]] {
        let last = self.pixels[self.len.saturating_sub(1)];
        self.pixels[self.len..self.len + 8].fill(last);
        self.pixels[..self.len.next_multiple_of(8)].as_chunks().0
    }
}
