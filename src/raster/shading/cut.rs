//! Finds the holes that an alpha cut-off leaves in triangles.

use super::pixel_list::{Eight, SET_BITS};
use super::sample::channels;
use super::{BLOCK, Paint, Shader};
use crate::raster::Map;
use crate::raster::cells::{Coverage, Members, in_row, row_of, span};
use crate::raster::simd::{Floats, Simd, kernel};
use crate::raster::visibility::{Candidate, Candidates};

/// More than the spans of the two blocks that are under way.
const RING: usize = (2 * BLOCK).next_power_of_two();

/// Which candidate each pixel that is being tested came from. A cluster has at most 32,768.
struct Origins {
    ring: [[u16; 8]; RING],
    queued: usize,
    tested: usize,
}

impl<S: Simd> Shader<S> {
    /// Marks the pixels of `candidates` whose alpha reaches the cut-off as solid. They are tested
    /// eight at a time, with any of the draw's triangles in any lane.
    pub fn cut(&mut self, paint: &Paint, first_id: i32, candidates: &mut [Candidate]) {
        let mut origins = Origins { ring: [[0; 8]; RING], queued: 0, tested: 0 };
        kernel!(S, {
            let (mut pixels, mut from, mut len) = ([0; 16], [0; 16], 0);
            let (mut next, mut latest) = (0, None);
            while next < candidates.len() || len != 0 {
                while len < 8
                    && let Some(candidate) = candidates.get(next)
                {
                    let (columns, count) = &SET_BITS[usize::from(candidate.pixels)];
                    pixels[len..][..8].copy_from_slice(&columns.map(|it| it + 8 * candidate.span));
                    from[len..][..8].fill(next as u16);
                    (next, len) = (next + 1, len + usize::from(*count));
                }
                for lane in len..8 {
                    (pixels[lane], from[lane]) = (pixels[len - 1], from[len - 1]);
                }
                let [[eight, spare_pixels], [these, spare]]: [[Eight; 2]; 2] =
                    bytemuck::cast([pixels, from]);
                [pixels, from] = bytemuck::cast([[spare_pixels; 2], [spare; 2]]);
                len = len.saturating_sub(8);

                // A triangle's candidates are together.
                let number =
                    |from: u16| ((candidates[usize::from(from)].id - first_id) / 2) as usize;
                if number(these[0]) != number(these[7]) {
                    self.queue.new_surface().gather(paint, these.map(number));
                    latest = None;
                } else if latest.replace(number(these[0])) != Some(number(these[0])) {
                    self.queue.new_surface().splat(paint, number(these[0]));
                }
                self.queue.push(eight);
                origins.ring[origins.queued % RING] = these;
                origins.queued += 1;
                if self.queue.is_full() {
                    self.test_block(paint, candidates, &mut origins);
                }
            }
        });
        while !self.queue.is_empty() {
            self.test_block(paint, candidates, &mut origins);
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

    /// Aims the block that was being filled, and tests the one before it.
    fn test_block(&mut self, paint: &Paint, candidates: &mut [Candidate], origins: &mut Origins) {
        let cutoff = paint.material.cutoff.unwrap_or_default();
        self.queue.advance(paint, &mut self.texels, |points, spans, texels| {
            kernel!(S, {
                let colors = texels.of(&paint.sources, Map::Color);
                for ((span, surface, hit), pixels) in points.iter().zip(spans) {
                    let mut alpha = Floats::<S>::splat(paint.opacity);
                    if let Some(colors) = colors {
                        alpha = alpha * channels(colors[span]).1;
                    }
                    if paint.has_colors() {
                        alpha = alpha * surface.alpha(hit);
                    }
                    let solid = !alpha.less(Floats::splat(cutoff)).signs();
                    mark(candidates, &origins.ring[origins.tested % RING], pixels, solid);
                    origins.tested += 1;
                }
            })
        });
    }
}

#[inline(always)]
fn mark(candidates: &mut [Candidate], origins: &[u16; 8], pixels: &Eight, solid: u8) {
    if solid == 0 {
        return;
    }
    for (lane, (&origin, pixel)) in origins.iter().zip(pixels).enumerate() {
        candidates[usize::from(origin)].solid |= (solid >> lane & 1) << (pixel % 8);
    }
}
