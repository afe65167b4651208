//! The depth test, for one span of eight pixels.

use super::Visibility;
use super::shape::Walker;
use crate::raster::cells::{CELL, TILE};
use crate::raster::simd::{Floats, Ints, Simd};
use crate::raster::stats::bytes_of;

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

/// One span of a triangle with holes, of which some pixels are near enough to show.
#[derive(Clone, Copy, Debug, Default)]
pub struct Candidate {
    pub depths: [f32; 8],
    pub id: i32,
    pub span: u16,
    /// A bit for each of those pixels, and for each that has then passed its alpha test.
    pub pixels: u8,
    pub solid: u8,
}

/// A list that is added to with no branch, within the room that has been made.
#[derive(Debug, Default)]
pub struct Candidates {
    room: Vec<Candidate>,
    len: usize,
}

impl Candidates {
    /// For all the spans of one more triangle.
    #[inline(always)]
    pub fn make_room(&mut self) {
        let needed = self.len + (TILE * TILE / CELL) as usize + 1;
        if self.room.len() < needed {
            self.room.resize(needed.next_power_of_two(), Candidate::default());
        }
    }

    /// Adds one, unless it has no pixels.
    #[inline(always)]
    pub fn push(&mut self, candidate: Candidate) {
        if let Some(slot) = self.room.get_mut(self.len) {
            *slot = candidate;
            self.len += usize::from(candidate.pixels != 0);
        }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Empties the list, and lends what was in it.
    #[inline(always)]
    pub fn take(&mut self) -> &mut [Candidate] {
        &mut self.room[..std::mem::take(&mut self.len)]
    }

    pub fn bytes(&self) -> usize {
        bytes_of(&self.room)
    }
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
        let (id_lanes, old_ids) = (Ints::splat(id), Ints::new(self.ids.0[span]));
        let wins = wins((depth, id_lanes), (old_depth, old_ids));
        if target == Target::Ids {
            self.depths.0[span] = depth.max(old_depth).to_array();
            self.ids.0[span] = wins.overwrite(id_lanes, old_ids).to_array();
        } else {
            let (depths, span, pixels) = (depth.to_array(), span as u16, wins.signs());
            self.candidates.push(Candidate { depths, id, span, pixels, solid: 0 });
        }
        wins
    }

    /// Has the candidates tested by `cut`, draws their solid pixels, and forgets them.
    #[inline(always)]
    pub fn settle_candidates<S: Simd>(&mut self, cut: impl FnOnce(&mut [Candidate])) {
        let candidates = self.candidates.take();
        cut(candidates);
        for &mut Candidate { depths, id, span, solid, .. } in candidates {
            let span = usize::from(span) % self.ids.0.len();
            let new = (Floats::<S>::new(depths), Ints::splat(id));
            let old = (Floats::new(self.depths.0[span]), Ints::new(self.ids.0[span]));
            // One of the same cluster may have come first.
            let wins = wins(new, old) & Ints::mask(solid);
            self.depths.0[span] =
                wins.overwrite(new.0.to_bits(), old.0.to_bits()).as_floats().to_array();
            self.ids.0[span] = wins.overwrite(new.1, old.1).to_array();
        }
    }
}

/// Depths have the order of their bits, and a lower id counts as one step nearer.
#[inline(always)]
fn wins<S: Simd>(
    (depth, id): (Floats<S>, Ints<S>),
    (old_depth, old_id): (Floats<S>, Ints<S>),
) -> Ints<S> {
    (depth.to_bits() - old_id.greater(id)).greater(old_depth.to_bits())
}
