//! The depth test, for one span of eight pixels.

use super::Visibility;
use super::shape::Walker;
use crate::raster::cells::Members;
use crate::raster::simd::{Floats, Ints, Simd};

/// What becomes of the pixels that pass the test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// They take the triangle's depth and id.
    Ids,
    /// They take only its depth, for a shadow map.
    Depths,
    /// They become [`Candidate`]s.
    Candidates,
}

/// Compiles a kernel for each target, with no choice between them left in it.
macro_rules! with_target {
    ($simd:ty, $value:expr, |$target:ident| $body:expr) => {
        match $value {
            Target::Ids => kernel!($simd, {
                let $target = Target::Ids;
                $body
            }),
            Target::Depths => kernel!($simd, {
                let $target = Target::Depths;
                $body
            }),
            Target::Candidates => kernel!($simd, {
                let $target = Target::Candidates;
                $body
            }),
        }
    };
}
pub(super) use with_target;

/// A pixel of a triangle with holes that is near enough to show, if its alpha is high enough.
#[derive(Clone, Copy, Debug, Default)]
pub struct Candidate {
    /// As `y * TILE + x`.
    pub pixel: u16,
    pub id: i32,
    pub depth: f32,
}

impl Visibility {
    /// Tests the walker's next span, and returns a mask of the pixels that passed.
    #[inline(always)]
    pub(super) fn draw_span<S: Simd>(
        &mut self,
        target: Target,
        walker: &mut Walker<S>,
        span: usize,
        id: i32,
    ) -> Ints<S> {
        let (outside, depth) = walker.next_span();
        // A negative depth loses to any other.
        let depth = (depth.to_bits() | (outside & i32::MIN)).as_floats();
        let old_depth = Floats::new(self.depths.0[span]);
        if target == Target::Depths {
            self.depths.0[span] = depth.max(old_depth).to_array();
            return old_depth.less(depth);
        }
        // Depths have the order of their bits, and a lower id counts as one step nearer.
        let (id_lanes, old_ids) = (Ints::splat(id), Ints::new(self.ids.0[span]));
        let wins = (depth.to_bits() - old_ids.greater(id_lanes)).greater(old_depth.to_bits());
        if target == Target::Ids {
            self.depths.0[span] = depth.max(old_depth).to_array();
            self.ids.0[span] = wins.overwrite(id_lanes, old_ids).to_array();
        } else {
            let depths = depth.to_array();
            for lane in Members(wins.signs().into()) {
                let pixel = (8 * span + lane) as u16;
                self.candidates.push(Candidate { pixel, id, depth: depths[lane % 8] });
            }
        }
        wins
    }

    /// Draws the candidates, which have passed their alpha test, and forgets them.
    pub fn accept_candidates(&mut self) {
        let (depths, ids) = (self.depths.0.as_flattened_mut(), self.ids.0.as_flattened_mut());
        for Candidate { pixel, id, depth } in self.candidates.drain(..) {
            let pixel = usize::from(pixel) % depths.len();
            // One of the same cluster may have come first.
            let wins = (depth > depths[pixel]) | ((depth == depths[pixel]) & (id < ids[pixel]));
            depths[pixel] = std::hint::select_unpredictable(wins, depth, depths[pixel]);
            ids[pixel] = std::hint::select_unpredictable(wins, id, ids[pixel]);
        }
    }
}
