//! The frame is cut into tiles, a tile into 8 × 8 cells, and a cell into 8 rows of 8 pixels.
//!
//! A set of a tile's cells, or of a cell's pixels, is a `u64` with a byte for each row.

use super::rect::Rect;
use super::simd::{Floats, Ints, Simd};

/// The side of a tile in pixels.
pub const TILE: i32 = 64;
/// The side of a cell in pixels.
pub const CELL: i32 = 8;

/// One value for each pixel of a tile, row by row, in spans of a cell's width.
#[derive(Debug)]
#[repr(align(64))]
pub struct TileBuffer<T>(pub [[T; 8]; 512]);

impl<T: Copy + Default> Default for TileBuffer<T> {
    fn default() -> Self {
        Self([[T::default(); 8]; 512])
    }
}

/// The index in a [`TileBuffer`] of one row of a cell.
#[inline(always)]
pub fn span(cell: usize, row: usize) -> usize {
    (cell & 0o70) * 8 + (row & 7) * 8 + (cell & 7)
}

/// The position in its tile of a cell's top left pixel.
#[inline(always)]
pub fn cell_origin(cell: usize) -> (i32, i32) {
    ((cell % 8) as i32 * CELL, (cell / 8) as i32 * CELL)
}

/// The x and the y of the centres of one row of cells, where whole numbers are pixel centres.
#[inline(always)]
pub fn cell_centres<S: Simd>(row: usize) -> [Floats<S>; 2] {
    let middle = (CELL - 1) as f32 / 2.0;
    [Floats::counting() * CELL as f32 + middle, Ints::splat(row as i32 * CELL).to_floats() + middle]
}

/// The cells touched by `pixels`, which are measured from the tile's top left.
#[inline(always)]
pub fn cells_under(pixels: Rect) -> u64 {
    CellBox::under(pixels).map_or(0, CellBox::cells)
}

/// A rectangle of a tile's cells, as its first and its last.
#[derive(Clone, Copy, Debug, Default)]
pub struct CellBox([u8; 2]);

impl CellBox {
    /// That which `pixels` touch. They are measured from the tile's top left.
    #[inline(always)]
    pub fn under(pixels: Rect) -> Option<Self> {
        let Rect { left, top, right, bottom } = pixels.within(TILE, TILE)?.in_squares(CELL);
        Some(Self([(8 * top + left) as u8, (8 * bottom + right) as u8]))
    }

    #[inline(always)]
    pub fn cells(self) -> u64 {
        let [first, last] = self.0;
        let (left, top, right, bottom) = (first & 7, first >> 3 & 7, last & 7, last >> 3 & 7);
        let columns: u64 = (2 << right) - (1 << left);
        (columns * 0x0101_0101_0101_0101) >> (8 * (7 - bottom + top)) << (8 * top)
    }
}

/// One row of a set.
#[inline(always)]
pub fn row_of(set: u64, row: usize) -> u8 {
    (set >> (8 * row)) as u8
}

/// The set that holds only `bits`, in one row.
#[inline(always)]
pub fn in_row(bits: u8, row: usize) -> u64 {
    u64::from(bits) << (8 * row)
}

/// The members of a set, lowest first.
pub struct Members(pub u64);

impl Iterator for Members {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let member = (self.0 != 0).then(|| self.0.trailing_zeros() as usize & 63);
        self.0 &= self.0.wrapping_sub(1);
        member
    }
}

/// The rows of a set that hold a member.
#[inline(always)]
pub fn rows_in(set: u64) -> std::ops::Range<usize> {
    set.trailing_zeros() as usize / 8..8 - set.leading_zeros() as usize / 8
}

/// The columns of a set that hold a member.
#[inline(always)]
pub fn columns_in(set: u64) -> std::ops::Range<usize> {
    let columns = [32, 16, 8].into_iter().fold(set, |all, shift| all | all >> shift) as u8;
    columns.trailing_zeros() as usize..8 - columns.leading_zeros() as usize
}

/// The pixels of a tile in which one triangle shows.
#[derive(Debug)]
pub struct Coverage {
    pub cells: u64,
    /// Those whose pixels are all set.
    pub whole: u64,
    /// The pixels of each of those cells.
    pub pixels: [u64; 64],
}

impl Coverage {
    /// Every pixel of `cells`.
    #[inline(always)]
    pub fn whole(cells: u64) -> Self {
        Self { cells, whole: cells, pixels: [u64::MAX; 64] }
    }

    #[inline(always)]
    pub fn add(&mut self, cell: usize, pixels: u64) {
        self.cells |= u64::from(pixels != 0) << cell;
        self.whole |= u64::from(pixels == u64::MAX) << cell;
        self.pixels[cell] = pixels;
    }
}
