//! Finds the holes that an alpha cut-off leaves in triangles.

use super::pixel_list::{Eight, pixels_of};
use super::sample::channels;
use super::{Paint, Shader};
use crate::raster::Map;
use crate::raster::cells::{Coverage, Members, in_row, row_of, span};
use crate::raster::simd::{Floats, Simd, kernel};
use crate::raster::visibility::{Candidate, Candidates};

/// The most candidates whose pixels are listed at once. A byte numbers them.
const CHUNK: usize = 1 << u8::BITS;

/// The pixels of some candidates, packed together.
pub struct Room {
    /// With room to pad the last eight.
    pixels: [u16; 8 * CHUNK + 8],
    /// Which candidate each is from.
    origins: [u8; 8 * CHUNK + 8],
}

impl Default for Room {
    fn default() -> Self {
        Self { pixels: [0; _], origins: [0; _] }
    }
}

impl Room {
    /// Returns how many eights they make, of which the last may repeat a pixel.
    #[inline(always)]
    fn list(&mut self, candidates: &[Candidate]) -> usize {
        let mut len = 0;
        for (origin, candidate) in candidates.iter().enumerate() {
            let (pixels, count) = pixels_of(8 * candidate.span, candidate.pixels);
            self.pixels[len..][..8].copy_from_slice(&pixels);
            self.origins[len..][..8].fill(origin as u8);
            len += count;
        }
        let last = len.saturating_sub(1);
        let (pixel, origin) = (self.pixels[last], self.origins[last]);
        self.pixels[len..][..8].fill(pixel);
        self.origins[len..][..8].fill(origin);
        len.div_ceil(8)
    }

    #[inline(always)]
    fn eight(&self, index: usize) -> (&Eight, &[u8; 8]) {
        (&self.pixels.as_chunks().0[index], &self.origins.as_chunks().0[index])
    }
}

impl<S: Simd> Shader<S> {
    /// Marks the pixels of `candidates` whose alpha reaches the cut-off as solid. They are tested
    /// eight at a time, with any of the draw's triangles in any lane.
    pub fn cut(&mut self, paint: &Paint, first_id: i32, candidates: &mut [Candidate]) {
        for chunk in candidates.chunks_mut(CHUNK) {
            let mut tested = 0;
            kernel!(S, self.queue_chunk(paint, first_id, chunk, &mut tested));
            while !self.queue.is_empty() {
                self.test_block(paint, chunk, &mut tested);
            }
        }
    }

    #[inline(always)]
    fn queue_chunk(
        &mut self,
        paint: &Paint,
        first_id: i32,
        candidates: &mut [Candidate],
        tested: &mut usize,
    ) {
        for candidate in &*candidates {
            paint.mesh.prefetch::<S>((candidate.id - first_id) as usize / 2);
        }
        let mut latest = None;
        for index in 0..self.cut.list(candidates) {
            let (&pixels, origins) = self.cut.eight(index);
            let number =
                |lane: usize| (candidates[usize::from(origins[lane])].id - first_id) as usize / 2;
            // A triangle's candidates are together.
            if number(0) != number(7) {
                let mut numbers = [0; 8];
                for (lane, slot) in numbers.iter_mut().enumerate() {
                    *slot = number(lane);
                }
                self.queue.new_surface().gather(paint, numbers);
                latest = None;
            } else if latest.replace(number(0)) != Some(number(0)) {
                self.queue.new_surface().splat(paint, number(0));
            }
            self.queue.push(pixels);
            if self.queue.is_full() {
                self.test_block(paint, candidates, tested);
            }
        }
    }

    /// Takes the holes out of the `coverage` of triangle `number`. `room` is empty, before and after.
    pub fn cut_layer(
        &mut self,
        paint: &Paint,
        number: usize,
        coverage: &mut Coverage,
        room: &mut Candidates,
    ) {
        room.make_room();
        coverage.whole = 0;
        for cell in Members(std::mem::take(&mut coverage.cells)) {
            let (shown, id) = (std::mem::take(&mut coverage.pixels[cell]), 2 * number as i32);
            for row in 0..8 {
                let (span, pixels) = (span(cell, row) as u16, row_of(shown, row));
                room.push(Candidate { id, span, pixels, ..Candidate::default() });
            }
        }
        let candidates = room.take();
        self.cut(paint, 0, candidates);
        for candidate in candidates {
            let span = usize::from(candidate.span);
            let (cell, row) = (span / 64 * 8 + span % 8, span / 8 % 8);
            coverage.add(cell, coverage.pixels[cell] | in_row(candidate.solid, row));
        }
    }

    /// Aims the block that was being filled, and tests the one before it. `tested` counts eights.
    fn test_block(&mut self, paint: &Paint, candidates: &mut [Candidate], tested: &mut usize) {
        let cutoff = paint.material.cutoff.unwrap_or_default();
        self.queue.advance(paint, &mut self.texels, |points, _, texels| {
            kernel!(S, {
                let colors = texels.of(&paint.sources, Map::Color);
                for (span, surface, hit) in points.iter() {
                    let mut alpha = Floats::<S>::splat(paint.opacity);
                    if let Some(colors) = colors {
                        alpha = alpha * channels(colors[span]).1;
                    }
                    if paint.has_colors() {
                        alpha = alpha * surface.alpha(hit);
                    }
                    let solid = !alpha.less(Floats::splat(cutoff)).signs();
                    mark(candidates, self.cut.eight(*tested + span), solid);
                }
                *tested += points.len();
            })
        });
    }
}

#[inline(always)]
fn mark(candidates: &mut [Candidate], (pixels, origins): (&Eight, &[u8; 8]), solid: u8) {
    if solid == 0 {
        return;
    }
    for (lane, (&origin, pixel)) in origins.iter().zip(pixels).enumerate() {
        candidates[usize::from(origin)].solid |= (solid >> lane & 1) << (pixel % 8);
    }
}
