//! Gathers spans of one draw into blocks, and finds their points and texels.
//!
//! Two blocks are under way at once: while one is lit, the texels of the next arrive in the cache.

use super::maps::{Samplers, Texels};
use super::pixel_list::{Eight, in_lanes};
use super::points::{Points, spans};
use super::surface::{Hit, Surface};
use super::{BLOCK, Paint};
use crate::raster::cells::TILE;
use crate::raster::simd::{Simd, kernel};

/// A block is closed once it has this many surfaces. More would crowd the first-level cache.
const BLOCK_SURFACES: usize = 8;
const SURFACES: usize = 2 * BLOCK_SURFACES;

#[derive(Default)]
pub struct Queue<S: Simd> {
    blocks: [Block<S>; 2],
    /// The block that spans are added to. The other is aimed at its texels, or empty.
    filling: usize,
    surfaces: [Surface<S>; SURFACES],
    latest_surface: usize,
}

#[derive(Default)]
struct Block<S: Simd> {
    /// With room to copy a whole block's worth after the last.
    pixels: [Eight; 2 * BLOCK],
    /// Which of the queue's surfaces each span has.
    surfaces: [u8; 2 * BLOCK],
    len: usize,
    /// A bit for each of those, and how many they are.
    used: u16,
    used_count: usize,
    hits: [Hit<S>; BLOCK],
    samplers: Samplers<S>,
}

impl<S: Simd> Queue<S> {
    /// Drops what it holds, so that no block that was aimed for one draw is read for another.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.blocks.iter_mut().for_each(|block| _ = block.take_len());
    }

    /// Room for the triangles of the spans that are pushed next. The first that is free is the most
    /// likely to be in the cache.
    #[inline(always)]
    pub fn new_surface(&mut self) -> &mut Surface<S> {
        self.latest_surface = (self.blocks[0].used | self.blocks[1].used).trailing_ones() as usize;
        &mut self.surfaces[self.latest_surface]
    }

    /// Adds a span to the block that is being filled, which must not be full.
    #[inline(always)]
    pub fn push(&mut self, span: Eight) {
        let block = &mut self.blocks[self.filling % 2];
        (block.pixels[block.len], block.surfaces[block.len]) = (span, self.latest_surface as u8);
        block.grow(1, self.latest_surface);
    }

    /// Adds the first `wanted` of `spans`, or as many as there is room for, and returns how many.
    #[inline(always)]
    pub fn push_many(&mut self, spans: &[Eight; BLOCK], wanted: usize) -> usize {
        let block = &mut self.blocks[self.filling % 2];
        let (len, count) = (block.len.min(BLOCK), wanted.min(BLOCK - block.len));
        block.pixels[len..][..BLOCK].copy_from_slice(spans);
        block.surfaces[len..][..BLOCK].fill(self.latest_surface as u8);
        block.grow(count, self.latest_surface);
        count
    }

    /// Whether the block that is being filled can take no more.
    #[inline(always)]
    pub fn is_full(&self) -> bool {
        let block = &self.blocks[self.filling % 2];
        (block.len == BLOCK) | (block.used_count == BLOCK_SURFACES)
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.blocks.iter().all(|block| block.len == 0)
    }

    /// Finds the points and the texels of the block that was being filled. Then reads the texels of
    /// the other, hands it to `finish`, and starts to fill that one.
    #[inline(always)]
    pub fn advance(
        &mut self,
        paint: &Paint,
        texels: &mut Texels<S>,
        finish: impl FnOnce(&Points<S>, &[Eight], &Texels<S>),
    ) {
        let block = &mut self.blocks[self.filling % 2];
        if block.len != 0 {
            kernel!(S, block.find_hits(paint, &self.surfaces));
            let (hits, choices) = (&block.hits[..block.len], &block.surfaces.as_chunks().0[0]);
            block.samplers.aim(&Points::new(paint, hits, &self.surfaces, choices));
        }
        self.filling ^= 1;
        let block = &mut self.blocks[self.filling % 2];
        if block.len != 0 {
            let (len, choices) = (block.take_len(), &block.surfaces.as_chunks().0[0]);
            let points = &Points::new(paint, &block.hits[..len], &self.surfaces, choices);
            // SAFETY: a block that is not empty was aimed by the call before this one, and the
            // queue's users empty it before they change `paint`.
            unsafe { block.samplers.read(points, texels) };
            finish(points, &block.pixels[..len], texels);
        }
    }
}

impl<S: Simd> Block<S> {
    #[inline(always)]
    fn grow(&mut self, spans: usize, surface: usize) {
        self.len += spans;
        self.used_count += usize::from(self.used >> surface & 1 == 0);
        self.used |= 1 << surface;
    }

    /// Empties it.
    #[inline(always)]
    fn take_len(&mut self) -> usize {
        (self.used, self.used_count) = (0, 0);
        std::mem::take(&mut self.len)
    }

    #[inline(always)]
    fn find_hits(&mut self, paint: &Paint, surfaces: &[Surface<S>; SURFACES]) {
        let rays = paint.rays_of_tile();
        let surface = |span: usize| &surfaces[usize::from(self.surfaces[span]) % SURFACES];
        for span in spans(self.len) {
            let (places, hit) = (in_lanes::<S>(&self.pixels[span]), &mut self.hits[span]);
            let (x, y) = (places & (TILE - 1), places >> TILE.ilog2() as i32);
            hit.ray = rays.at(x.to_floats(), y.to_floats());
            let Hit { weights, per_face, .. } = surface(span).hit(hit.ray);
            // A triangle that is seen edge-on can win a pixel whose ray misses it by far.
            hit.weights = [weights[0].clamp(0.0, 1.0), weights[1].clamp(0.0, 1.0)];
            hit.per_face = per_face;
        }
        if paint.needs_positions() || paint.context.lens.is_parallel {
            for span in spans(self.len) {
                surface(span).locate(&mut self.hits[span]);
            }
        }
    }
}
