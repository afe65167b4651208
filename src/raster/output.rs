//! Hands each of a frame's tiles to exactly one thread.
//!
//! Large frames are written with streaming stores, which do not first read what they replace.

use std::marker::PhantomData;
use std::sync::atomic::{AtomicUsize, Ordering};

use bytemuck::cast_slice;

use super::Frame;
use super::cells::{TILE, TileBuffer};
use super::simd::Simd;

const SIDE: usize = TILE as usize;

/// A frame of this many pixels is written past the cache, where it would only push the textures out.
const LARGE_FRAME: usize = 900_000;

const LONGEST_RUN: usize = 16;

/// The tiles of a frame that have yet to be claimed.
pub struct Tiles<'a> {
    pixels: *mut u32,
    width: usize,
    height: usize,
    streams: bool,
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
        let rows_start_on_lines = pixels.addr().is_multiple_of(64) && width.is_multiple_of(16);
        let streams = rows_start_on_lines && width * height >= LARGE_FRAME;
        Self { pixels, width, height, streams, next: AtomicUsize::new(0), frame: PhantomData }
    }

    /// Claims tiles until none is left, while `threads` threads do the same.
    pub fn claims(&self, threads: usize) -> impl Iterator<Item = Claim<'_>> {
        let count = self.width.div_ceil(SIDE) * self.height.div_ceil(SIDE);
        let runs = std::iter::from_fn(move || {
            // Neighbours share texels, so they are taken in runs, which shorten toward the end.
            let left = count.saturating_sub(self.next.load(Ordering::Relaxed));
            let length = (left / (8 * threads)).clamp(1, LONGEST_RUN);
            let first = self.next.fetch_add(length, Ordering::Relaxed);
            (first < count).then(|| first..count.min(first + length))
        });
        runs.flatten().map(|index| Claim { tiles: self, index })
    }
}

impl Claim<'_> {
    pub fn index(&self) -> usize {
        self.index
    }

    /// Copies the part of a finished tile that lies within the frame.
    #[inline(always)]
    pub fn write<S: Simd>(self, tile: &TileBuffer<i32>) {
        let &Tiles { pixels, width, height, streams, .. } = self.tiles;
        let across = width.div_ceil(SIDE);
        let (left, top) = (self.index % across * SIDE, self.index / across * SIDE);
        let rows = cast_slice::<_, u32>(&tile.0).as_chunks::<SIDE>().0;
        for (y, row) in (top..height).zip(rows) {
            // SAFETY: the row is cut to the frame, and belongs to this tile, which was claimed once.
            let target = unsafe {
                std::slice::from_raw_parts_mut(pixels.add(y * width + left), SIDE.min(width - left))
            };
            match target.as_mut_array::<SIDE>() {
                Some(whole) if streams => {
                    for (target, &span) in whole.as_chunks_mut().0.iter_mut().zip(row.as_chunks().0)
                    {
                        // SAFETY: rows start on cache lines, and streaming is ended below.
                        unsafe { S::stream(target, span) };
                    }
                }
                Some(whole) => *whole = *row,
                None => target.copy_from_slice(&row[..target.len()]),
            }
        }
        S::end_streaming();
    }
}
