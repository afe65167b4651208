//! The segments that each tile has to draw.

use glam::Vec2;

use super::Segment;
use crate::raster::cells::TILE;
use crate::raster::context::Context;
use crate::raster::stats::bytes_of;

/// Those of one share of the scene, in the scene's order.
#[derive(Debug, Default)]
pub struct LineBins {
    segments: Vec<Segment>,
    /// A tile, and a segment that may show in it.
    unsorted: Vec<(u32, u32)>,
    sorted: Vec<u32>,
    /// Where each tile's run of `sorted` starts, and at the end where the last one's stops. Empty if
    /// there are no segments.
    starts: Vec<u32>,
}

impl LineBins {
    pub fn clear(&mut self) {
        self.segments.clear();
        self.unsorted.clear();
        self.starts.clear();
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        bytes_of(&self.segments)
            + bytes_of(&self.unsorted)
            + bytes_of(&self.sorted)
            + bytes_of(&self.starts)
    }

    /// Adds a segment to the tiles that it passes within `reach` pixels of.
    #[inline(always)]
    pub(super) fn add(&mut self, segment: Segment, reach: f32, context: &Context) {
        let ([from, to], lens) = (segment.ends, context.lens);
        let across = context.tiles_across();
        let (low, high) = (from.min(to), from.max(to));
        let rows = tile(low.y - reach, lens.height)..tile(high.y + reach, lens.height) + 1;
        let is_slanted = rows.len() > 1 && high.y - low.y > 1.0;
        for row in rows {
            let (mut left, mut right) = (low.x, high.x);
            if is_slanted {
                let edges = Vec2::new(-reach, TILE as f32 + reach) + (row * TILE) as f32;
                let shares = ((edges - from.y) / (to.y - from.y)).clamp(Vec2::ZERO, Vec2::ONE);
                let crossings = from.x + shares * (to.x - from.x);
                (left, right) = (crossings.min_element(), crossings.max_element());
            }
            for column in tile(left - reach, lens.width)..tile(right + reach, lens.width) + 1 {
                self.unsorted.push(((row * across + column) as u32, self.segments.len() as u32));
            }
        }
        self.segments.push(segment);
    }

    /// Groups the segments by tile.
    pub(super) fn sort(&mut self, tile_count: usize) {
        self.starts.resize(tile_count + 1, 0);
        self.unsorted.iter().for_each(|&(tile, _)| self.starts[tile as usize] += 1);
        let mut total = 0;
        for end in &mut self.starts {
            total += *end;
            *end = total;
        }
        self.sorted.resize(self.unsorted.len(), 0);
        for &(tile, segment) in self.unsorted.iter().rev() {
            self.starts[tile as usize] -= 1;
            self.sorted[self.starts[tile as usize] as usize] = segment;
        }
    }

    #[inline(always)]
    pub fn of_tile(&self, tile: usize) -> impl ExactSizeIterator<Item = &Segment> + Clone {
        let run = self.starts.get(tile..tile + 2).map_or(0..0, |it| it[0] as usize..it[1] as usize);
        self.sorted[run].iter().map(|&index| &self.segments[index as usize])
    }
}

/// The row or column of tiles that is nearest to a place along a `side` of the frame.
#[inline(always)]
fn tile(at: f32, side: i32) -> i32 {
    (at as i32).min(side - 1).max(0) / TILE
}
