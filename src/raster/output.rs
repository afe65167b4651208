//! Hands each of a frame's tiles to exactly one thread.

use std::marker::PhantomData;
use std::sync::atomic::{AtomicUsize, Ordering};

use bytemuck::cast_slice;

use super::Frame;
use super::cells::{TILE, TileBuffer};

const SIDE: usize = TILE as usize;

/// The tiles of a frame that have yet to be claimed.
pub struct Tiles<'a> {
    pixels: *mut u32,
    width: usize,
    height: usize,
    next: AtomicUsize,
    frame: PhantomData<&'a mut [u32]>,
}

// SAFETY: pixels are written only through a `Claim`, and no two claims share a pixel.
unsafe impl Sync for Tiles<'_> {}

/// The sole right to write one tile.
pub struct Claim<'a> {
    tiles: &'a Tiles<'a>,
    index: usize,
}

impl<'a> Tiles<'a> {
    pub fn new(frame: &'a mut Frame) -> Self {
        let (width, height) = (frame.width(), frame.height());
        let pixels = frame.pixels_mut().as_mut_ptr();
        Self { pixels, width, height, next: AtomicUsize::new(0), frame: PhantomData }
    }

    /// The next tile, row by row.
    pub fn claim(&self) -> Option<Claim<'_>> {
        let index = self.next.fetch_add(1, Ordering::Relaxed);
        (index < self.width.div_ceil(SIDE) * self.height.div_ceil(SIDE))
            .then_some(Claim { tiles: self, index })
    }
}

impl Claim<'_> {
    pub fn index(&self) -> usize {
        self.index
    }

    /// Copies the part of a finished tile that lies within the frame.
    #[inline(always)]
    pub fn write(self, tile: &TileBuffer<i32>) {
        let &Tiles { pixels, width, height, .. } = self.tiles;
        let across = width.div_ceil(SIDE);
        let (left, top) = (self.index % across * SIDE, self.index / across * SIDE);
        let rows = cast_slice::<_, u32>(&tile.0).as_chunks::<SIDE>().0;
        for (y, row) in (top..height).zip(rows) {
            // SAFETY: the row is cut to the frame, and belongs to this tile, which was claimed once.
            let target = unsafe {
                std::slice::from_raw_parts_mut(pixels.add(y * width + left), SIDE.min(width - left))
            };
            match target.as_mut_array::<SIDE>() {
                Some(whole) => *whole = *row,
                None => target.copy_from_slice(&row[..target.len()]),
            }
        }
    }
}
