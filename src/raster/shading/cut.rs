//! Finds the holes that an alpha cut-off leaves in triangles.

use super::sample::channels;
use super::{Paint, Shader};
use crate::raster::Map;
use crate::raster::simd::{Floats, Simd, kernel};
use crate::raster::visibility::Candidate;

impl<S: Simd> Shader<S> {
    /// Keeps those of `candidates` whose alpha reaches the cut-off, in their order. They are tested
    /// eight at a time, with any of the draw's triangles in any lane.
    pub fn cut(&mut self, paint: &Paint, first_id: i32, candidates: &mut Vec<Candidate>) {
        let (Some(cutoff), Some(&last)) = (paint.material.cutoff, candidates.last()) else {
            return;
        };
        let count = candidates.len();
        candidates.resize(count.next_multiple_of(8), last);
        let mut progress = Progress { tested: 0, kept: 0, count };
        kernel!(S, {
            let mut latest = None;
            for first in (0..count).step_by(8) {
                let eight: [Candidate; 8] = candidates[first..].as_chunks().0[0];
                let numbers = eight.map(|candidate| ((candidate.id - first_id) / 2) as usize);
                // A triangle's candidates are together.
                if numbers[0] != numbers[7] {
                    self.queue.new_surface().gather(paint, numbers);
                    latest = None;
                } else if latest.replace(numbers[0]) != Some(numbers[0]) {
                    self.queue.new_surface().splat(paint, numbers[0]);
                }
                self.queue.push(eight.map(|candidate| candidate.pixel));
                if self.queue.is_full() {
                    self.test_block(paint, cutoff, candidates, &mut progress);
                }
            }
        });
        while !self.queue.is_empty() {
            self.test_block(paint, cutoff, candidates, &mut progress);
        }
        candidates.truncate(progress.kept);
    }

    /// Aims the block that was being filled, and tests the one before it.
    fn test_block(
        &mut self,
        paint: &Paint,
        cutoff: f32,
        candidates: &mut [Candidate],
        progress: &mut Progress,
    ) {
        self.queue.advance(paint, &mut self.texels, |points, _, texels| {
            kernel!(S, {
                let colors = texels.of(&paint.sources, Map::Color);
                let Progress { mut tested, mut kept, count } = *progress;
                for (span, surface, hit) in points.iter() {
                    let mut alpha = Floats::<S>::splat(paint.opacity);
                    if let Some(colors) = colors {
                        alpha = alpha * channels(colors[span]).1;
                    }
                    if paint.has_colors() {
                        alpha = alpha * surface.uv.at(hit.weights).z;
                    }
                    let solid = !alpha.less(Floats::splat(cutoff)).signs();
                    for lane in 0..(count - tested).min(8) {
                        candidates[kept] = candidates[tested];
                        (tested, kept) = (tested + 1, kept + usize::from(solid >> lane & 1));
                    }
                }
                *progress = Progress { tested, kept, count };
            })
        });
    }
}

/// How many candidates have been tested, and have passed, of how many.
#[derive(Clone, Copy)]
struct Progress {
    tested: usize,
    kept: usize,
    count: usize,
}
