//! Draws a small cluster's triangles, which are set up eight at a time.
//!
//! Positions are subpixels from the tile's centre pixel. They fit an `i16`, so one instruction
//! evaluates an edge at eight pixels. Sums may wrap, but near a triangle their true values fit.

use glam::Affine3A;

use super::shape::Walker;
use super::{Visibility, keep_nearest};
use crate::raster::Mesh;
use crate::raster::batch::{Batch, corner_in_view};
use crate::raster::cells::{CELL, Members, TILE};
use crate::raster::context::{Context, Winding};
use crate::raster::geometry::Entry;
use crate::raster::lens::{Lens, Points, SUBPIXEL_BITS, SUBPIXELS};
use crate::raster::mesh::CLUSTER_SIZE;
use crate::raster::simd::{Floats, Ints, Simd, kernel};

const HALF_TILE: i32 = TILE / 2;

/// A draw's mesh, and where it lies.
pub struct Placed<'a> {
    lens: &'a Lens,
    mesh: &'a Mesh,
    to_view: Affine3A,
    winding: Winding,
    pub first_id: i32,
}

impl<'a> Placed<'a> {
    #[inline]
    pub fn new(context: &Context<'a>, index: usize) -> Self {
        let draw = &context.draws.list[index];
        let (to_view, winding) = (context.to_view(draw), context.winding(draw));
        let first_id = context.draws.first_id(index);
        Self { lens: context.lens, mesh: draw.mesh, to_view, winding, first_id }
    }

    /// Asks for the batches that an entry names to be cached.
    #[inline(always)]
    pub fn prefetch<S: Simd>(&self, entry: &Entry) {
        for index in Members(entry.batches.into()) {
            let batch = self.mesh.batches.as_ptr().wrapping_add(entry.index as usize * 8 + index);
            for line in (0..size_of::<Batch>()).step_by(64) {
                S::prefetch(batch.wrapping_byte_add(line).cast());
            }
        }
    }
}

/// A cluster's triangles, ready to draw. Each starts at the top left of its first span.
#[derive(Debug)]
pub struct Setups {
    /// For each edge, the pair of its changes per subpixel in x and y.
    slopes: [Field<i32>; 3],
    edges: [Field<i32>; 3],
    /// The depth's change per pixel in x and in y, and its value at the start.
    depth: [Field<f32>; 3],
    first_spans: Field<i32>,
    /// The spans across and down that each triangle's box takes in, less one.
    sizes: [Field<i32>; 2],
}

/// A value for each triangle of a cluster.
type Field<T> = [[T; 8]; 8];

impl Default for Setups {
    fn default() -> Self {
        let ints = [[0; 8]; 8];
        Self {
            slopes: [ints; 3],
            edges: [ints; 3],
            depth: [[[0.0; 8]; 8]; 3],
            first_spans: ints,
            sizes: [ints; 2],
        }
    }
}

impl Visibility {
    /// Draws the cluster that `entry` names.
    pub fn add_cluster<S: Simd>(&mut self, placed: &Placed, entry: &Entry) {
        let first = entry.index as usize * CLUSTER_SIZE;
        let second = if placed.winding == Winding::Anticlockwise { 2 } else { 1 };
        kernel!(S, {
            self.split_cells::<S>(entry.cells);
            let mut triangles = 0;
            for index in Members(entry.batches.into()) {
                let batch = &placed.mesh.batches[first / 8 + index];
                let mut corners = [
                    self.corner::<S>(placed, batch, 0),
                    self.corner(placed, batch, second),
                    self.corner(placed, batch, 3 - second),
                ];
                if placed.winding == Winding::Either {
                    corners = clockwise(corners);
                }
                triangles |= u64::from(self.setups.set(index % 8, corners)) << (8 * index);
            }
            for triangle in Members(triangles) {
                self.add_small::<S>(triangle, placed.first_id + (first + triangle) as i32);
            }
        });
    }

    #[inline(always)]
    fn corner<S: Simd>(&self, placed: &Placed, batch: &Batch, corner: usize) -> Points<S> {
        let points = placed.lens.project(corner_in_view(batch, corner, &placed.to_view));
        Points {
            x: points.x - (self.origin.0 + HALF_TILE) * SUBPIXELS,
            y: points.y - (self.origin.1 + HALF_TILE) * SUBPIXELS,
            depth: points.depth,
        }
    }

    #[inline(always)]
    fn add_small<S: Simd>(&mut self, triangle: usize, id: i32) {
        let Setups { first_spans, sizes, .. } = &self.setups;
        let first = first_spans.as_flattened()[triangle] as usize;
        let [columns, rows] = [0, 1].map(|axis| sizes[axis].as_flattened()[triangle] as usize);
        self.add_column::<S>(triangle, id, 0, first, rows);
        // Most triangles have only one, so the loop is kept out of their way.
        if columns != 0 {
            kernel!(S, {
                for column in 1..columns + 1 {
                    self.add_column::<S>(triangle, id, column as i32 * CELL, first + column, rows);
                }
            });
        }
    }

    /// Draws the spans that are `offset` pixels to the right of a triangle's start.
    #[inline(always)]
    fn add_column<S: Simd>(
        &mut self,
        triangle: usize,
        id: i32,
        offset: i32,
        first: usize,
        rows: usize,
    ) {
        let Setups { slopes, edges, depth: [per_x, per_y, at_start], .. } = &self.setups;
        let columns = Ints::<S>::steps(1) + offset;
        let at_start = Floats::splat(at_start.as_flattened()[triangle]);
        let mut walker = Walker {
            edges: [Ints::default(); 3],
            edge_steps: [Ints::default(); 3],
            depth: columns
                .to_floats()
                .mul_add(Floats::splat(per_x.as_flattened()[triangle]), at_start),
            depth_step: Floats::splat(per_y.as_flattened()[triangle]),
        };
        for index in 0..3 {
            let slopes = Ints::splat(slopes[index].as_flattened()[triangle]);
            let at_start = edges[index].as_flattened()[triangle];
            walker.edges[index] = slopes.dot_pairs(columns << SUBPIXEL_BITS) + at_start;
            walker.edge_steps[index] = slopes.dot_pairs(Ints::splat(SUBPIXELS << 16));
        }
        let (mut span, last) = (first, (first + rows * 8).min(511));
        while span <= last {
            keep_nearest(
                &mut walker,
                Ints::splat(id),
                &mut self.depths.0[span],
                &mut self.ids.0[span],
            );
            span += 8;
        }
    }
}

impl Setups {
    /// Sets up one batch, and returns a bit for each triangle that faces the eye and has a pixel of
    /// the tile in its box.
    #[inline(always)]
    fn set<S: Simd>(&mut self, batch: usize, [a, b, c]: [Points<S>; 3]) -> u8 {
        let area = doubled_area([a, b, c]);
        let x = [a.x.to_floats(), b.x.to_floats(), c.x.to_floats()];
        let y = [a.y.to_floats(), b.y.to_floats(), c.y.to_floats()];
        let ((left, right), (top, bottom)) = (pixels_between(x), pixels_between(y));
        let lanes = !((area - 1) | (right - left) | (bottom - top)).signs();

        let left = left & -CELL;
        self.first_spans[batch] = (((top + HALF_TILE) << 3) + ((left + HALF_TILE) >> 3)).to_array();
        self.sizes[0][batch] = ((right - left) >> 3).to_array();
        self.sizes[1][batch] = (bottom - top).to_array();

        let (start_x, start_y) = (left << SUBPIXEL_BITS, top << SUBPIXEL_BITS);
        for (index, (from, to)) in [(a, b), (b, c), (c, a)].into_iter().enumerate() {
            let (per_x, per_y) = (from.y - to.y, to.x - from.x);
            let slopes = Ints::pairs(per_x, per_y);
            // Ordered by x first and then by y, the slopes of a top or left edge are above zero.
            let bias = Ints::splat(1).greater((per_x << 16) + per_y);
            let to_start = Ints::pairs(start_x - from.x, start_y - from.y);
            self.slopes[index][batch] = slopes.to_array();
            self.edges[index][batch] = (slopes.dot_pairs(to_start) + bias).to_array();
        }

        let (to_b, to_c) = (b.depth - a.depth, c.depth - a.depth);
        let per_area = area.to_floats().recip();
        let per_x = to_b.mul_add(y[2] - y[0], to_c * (y[0] - y[1])) * per_area;
        let per_y = to_c.mul_add(x[1] - x[0], to_b * (x[0] - x[2])) * per_area;
        let at_top = per_y.mul_add(start_y.to_floats() - y[0], a.depth);
        self.depth[0][batch] = (per_x * SUBPIXELS as f32).to_array();
        self.depth[1][batch] = (per_y * SUBPIXELS as f32).to_array();
        self.depth[2][batch] = per_x.mul_add(start_x.to_floats() - x[0], at_top).to_array();
        lanes
    }
}

/// Negative for triangles that run anticlockwise.
#[inline(always)]
fn doubled_area<S: Simd>([a, b, c]: [Points<S>; 3]) -> Ints<S> {
    Ints::pairs(b.x - a.x, b.y - a.y).dot_pairs(Ints::pairs(c.y - a.y, a.x - c.x))
}

#[inline(always)]
fn clockwise<S: Simd>([a, b, c]: [Points<S>; 3]) -> [Points<S>; 3] {
    let swaps = doubled_area([a, b, c]) >> 31;
    [a, select(swaps, c, b), select(swaps, b, c)]
}

#[inline(always)]
fn select<S: Simd>(mask: Ints<S>, set: Points<S>, clear: Points<S>) -> Points<S> {
    Points {
        x: mask.select(set.x, clear.x),
        y: mask.select(set.y, clear.y),
        depth: Floats::select(mask, set.depth, clear.depth),
    }
}

/// The first and last of the tile's pixel centres between three coordinates.
#[inline(always)]
fn pixels_between<S: Simd>([a, b, c]: [Floats<S>; 3]) -> (Ints<S>, Ints<S>) {
    let low = a.min(b).min(c).clamp((-HALF_TILE * SUBPIXELS) as f32, (TILE * SUBPIXELS) as f32);
    let high =
        a.max(b).max(c).clamp((-TILE * SUBPIXELS) as f32, ((HALF_TILE - 1) * SUBPIXELS) as f32);
    ((low.round() + (SUBPIXELS - 1)) >> SUBPIXEL_BITS, high.round() >> SUBPIXEL_BITS)
}
