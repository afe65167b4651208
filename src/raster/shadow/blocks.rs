//! Bounds on each block of 8 × 8 texels of a shadow map, which tell where no shadow has an edge.

use glam::{Vec2, Vec3A};

use super::{FILTER_REACH, LEAST_LIFT, ROUNDING, ShadowMap};
use crate::raster::cells::{TileBuffer, span};
use crate::raster::lens::Lens;
use crate::raster::simd::{Floats, Simd};

/// Reading more texels than this each way would cost much of what lighting each pixel does.
const WIDEST_DETAIL: f32 = 24.0;

/// Eight blocks side by side. Each block's depths lie between two parallel planes. Bounds that
/// were level could not tell a sloping floor from something just above it.
#[derive(Clone, Copy, Debug, Default)]
pub struct BlockRow {
    per_x: [f32; 8],
    per_y: [f32; 8],
    /// The two planes' depths at a block's top left texel.
    nearest: [f32; 8],
    farthest: [f32; 8],
}

/// A flat surface, as the depth at which it is looked up at each place in a map.
pub struct Receiver<'a> {
    map: &'a ShadowMap,
    slope: Vec2,
    /// At the middle of the map.
    depth: f32,
}

impl BlockRow {
    pub fn level(depth: f32) -> Self {
        Self { nearest: [depth; 8], farthest: [depth; 8], ..Self::default() }
    }

    /// The blocks that are one row of a tile's cells.
    #[inline(always)]
    pub fn new<S: Simd>(tile: &TileBuffer<f32>, cell_row: usize) -> Self {
        let mut blocks = Self::default();
        let [mut nearest, mut farthest] = [[[0.0; 8]; 8]; 2];
        for column in 0..8 {
            let cell = cell_row * 8 + column;
            let (top, bottom) = (&tile.0[span(cell, 0)], &tile.0[span(cell, 7)]);
            let (per_x, per_y) = ((top[7] - top[0]) / 7.0, (bottom[0] - top[0]) / 7.0);
            let mut rise = Floats::<S>::counting() * per_x;
            let [mut most, mut least] = [Floats::new(*top) - rise; 2];
            for row in 1..8 {
                rise = rise + per_y;
                let level = Floats::new(tile.0[span(cell, row)]) - rise;
                (most, least) = (most.max(level), least.min(level));
            }
            (blocks.per_x[column], blocks.per_y[column]) = (per_x, per_y);
            (nearest[column], farthest[column]) = (most.to_array(), least.to_array());
        }
        blocks.nearest = Floats::<S>::greatest_of_each(&nearest).to_array();
        blocks.farthest = Floats::<S>::least_of_each(&farthest).to_array();
        blocks
    }
}

impl<'a> Receiver<'a> {
    /// The plane through `point` with this unit normal, lifted as [`ShadowMap::places`] lifts it.
    pub fn new(map: &'a ShadowMap, lens: &Lens, point: Vec3A, normal: Vec3A) -> Self {
        let (point, normal) =
            (map.to_light.transform_point3a(point), map.to_light.matrix3 * normal);
        let lift = ((normal.x.abs() + normal.y.abs()) * FILTER_REACH + LEAST_LIFT) / lens.focal;
        let tilted = normal - Vec3A::Z * (lift / (1.0 + lift * normal.z));
        let plane = tilted * (ROUNDING / normal.dot(point));
        Self { map, slope: plane.truncate() / lens.focal, depth: plane.z }
    }

    /// Whether it is all in the light or all in shadow between two places.
    #[inline(always)]
    pub fn is_even<S: Simd>(&self, low: Vec2, high: Vec2) -> bool {
        let (low, high) = (low - FILTER_REACH, high + FILTER_REACH);
        let last = (self.map.size - 1) as f32;
        if high.min_element() < 0.0 || low.max_element() > last {
            return true;
        }
        let [left, top, right, bottom] =
            [low.x, low.y, high.x, high.y].map(|at| at.min(last) as usize / 8);
        let mut is_lit = true;
        let mut is_dark = low.min_element() > 0.0 && high.max_element() < last;
        for group in left / 8..right / 8 + 1 {
            let lanes = (0xFF << left.saturating_sub(group * 8))
                & (0xFF >> (group * 8 + 7).saturating_sub(right));
            for row in top..bottom + 1 {
                let [lit, dark] = self.compare::<S>(group, row);
                (is_lit, is_dark) = (is_lit && lanes & !lit == 0, is_dark && lanes & !dark == 0);
                if !is_lit && !is_dark {
                    return false;
                }
            }
        }
        true
    }

    /// The same from the texels themselves, which is slower and surer. It gives up on a wide area.
    #[inline(always)]
    pub fn is_even_in_detail<S: Simd>(&self, low: Vec2, high: Vec2) -> bool {
        let (low, high) = ((low - FILTER_REACH).ceil(), (high + FILTER_REACH).floor());
        let last = (self.map.size - 1) as f32;
        let is_inside = low.cmpgt(Vec2::ZERO).all() && high.cmplt(Vec2::splat(last)).all();
        if !is_inside || (high - low).max_element() >= WIDEST_DETAIL {
            return false;
        }
        let [left, top, right, bottom] = [low.x, low.y, high.x, high.y].map(|at| at as usize);
        let doubt = Floats::<S>::splat(self.slope.abs().element_sum() * FILTER_REACH);
        let (mut any_dark, mut any_lit) = (0, 0);
        for x in (left..right + 1).step_by(8) {
            let corner = Vec2::new(x as f32, low.y) - last / 2.0;
            let mut rise = Floats::<S>::counting() * self.slope.x + self.slope.dot(corner);
            let (mut nearest, mut farthest) = (Floats::splat(f32::MIN), Floats::splat(f32::MAX));
            for y in top..bottom + 1 {
                let texels = self.map.depths[y * self.map.stride() + x..].as_chunks().0[0];
                let gain = Floats::new(texels) - self.depth - rise;
                (nearest, farthest) = (gain.max(nearest), gain.min(farthest));
                rise = rise + self.slope.y;
            }
            let lanes = 0xFF >> (x + 7).saturating_sub(right);
            any_dark |= lanes & !nearest.less(-doubt).signs();
            any_lit |= lanes & !doubt.less(farthest).signs();
        }
        any_dark == 0 || any_lit == 0
    }

    /// A bit for each of eight blocks that is wholly behind it, and for each that is wholly in front.
    #[inline(always)]
    fn compare<S: Simd>(&self, group: usize, row: usize) -> [u8; 2] {
        let blocks = &self.map.blocks[row * (self.map.size / 64) + group];
        let corner = Vec2::new((group * 64) as f32, (row * 8) as f32);
        let from_middle = corner - (self.map.size - 1) as f32 / 2.0;
        let rise = Floats::<S>::counting() * (8.0 * self.slope.x) + self.slope.dot(from_middle);
        let across = Floats::new(blocks.per_x) - self.slope.x;
        let down = Floats::new(blocks.per_y) - self.slope.y;
        let gain = (across + down) * 3.5 - rise;
        let doubt =
            (across.abs() + down.abs()) * 3.5 + self.slope.abs().element_sum() * FILTER_REACH;
        let nearest = Floats::new(blocks.nearest) - self.depth + gain;
        let farthest = Floats::new(blocks.farthest) - self.depth + gain;
        [nearest.less(-doubt).signs(), doubt.less(farthest).signs()]
    }
}
