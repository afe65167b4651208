//! Draws a cluster's small triangles, which are set up eight at a time.
//!
//! Positions are subpixels from the tile's top left pixel. Their differences fit an `i16`, so one
//! instruction evaluates an edge at eight pixels. Sums may wrap, but near a triangle their true
//! values fit.

use glam::Affine3A;

use super::Visibility;
use super::shape::{DepthPlane, Shape, TileEdge, Walker};
use super::spans::{Target, with_target};
use crate::raster::Mesh;
use crate::raster::batch::{Batch, corner_in_view};
use crate::raster::cells::{CELL, Members, TILE, cells_under, in_row, row_of};
use crate::raster::context::{Context, Winding};
use crate::raster::geometry::{Entry, LARGE_TRIANGLE, Shading};
use crate::raster::lens::{Lens, Points, SUBPIXEL_BITS, SUBPIXELS};
use crate::raster::mesh::CLUSTER_SIZE;
use crate::raster::rect::Rect;
use crate::raster::simd::{Floats, Ints, Simd, kernel};

/// A triangle whose box takes in more spans than this is quicker drawn cell by cell.
const MAX_SPANS: i32 = 48;

/// A draw's mesh, and where it lies.
pub struct Placed<'a> {
    lens: &'a Lens,
    mesh: &'a Mesh,
    to_view: Affine3A,
    winding: Winding,
    pub(super) target: Target,
    pub draw: u32,
    pub first_id: i32,
}

impl<'a> Placed<'a> {
    #[inline]
    pub fn new(context: &Context<'a>, index: u32) -> Self {
        let draw = &context.draws.list[index as usize];
        let target = match draw.material.cutoff {
            Some(_) => Target::Candidates,
            None if context.is_shadow => Target::Depths,
            None => Target::Ids,
        };
        Self {
            lens: context.lens,
            mesh: draw.mesh,
            to_view: context.to_view(draw),
            winding: context.winding(draw),
            target,
            draw: index,
            first_id: context.draws.first_id(index as usize),
        }
    }

    #[inline(always)]
    pub(super) fn id(&self, number: usize, shading: Shading) -> i32 {
        self.first_id + 2 * number as i32 + i32::from(shading != Shading::Together)
    }
}

/// Asks for the batches of `mesh` that an entry names to be cached.
#[inline(always)]
pub fn prefetch_batches<S: Simd>(mesh: &Mesh, entry: &Entry) {
    for index in batches_of(entry) {
        let batch = mesh.batches.as_ptr().wrapping_add(entry.index as usize * 8 + index / 8);
        for line in (0..size_of::<Batch>()).step_by(64) {
            S::prefetch(batch.wrapping_byte_add(line).cast());
        }
    }
}

/// A triangle of each batch of which an entry names any.
#[inline(always)]
fn batches_of(entry: &Entry) -> Members {
    const LOW: u64 = 0x7F7F_7F7F_7F7F_7F7F;
    Members((((entry.triangles & LOW) + LOW) | entry.triangles) & !LOW)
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

/// Which triangles of a batch, or of a cluster, are drawn and shaded in which way.
#[derive(Clone, Copy, Default)]
struct Classes {
    /// Those that face the eye and have a pixel of the tile in their box.
    drawn: u64,
    /// Those with more than [`MAX_SPANS`].
    wide: u64,
    /// Those that are shaded on their own.
    large: u64,
}

impl Visibility {
    /// Draws the triangles that `entry` names.
    pub fn add_cluster<S: Simd>(&mut self, placed: &Placed, entry: &Entry) {
        let first = entry.index as usize * CLUSTER_SIZE;
        let Classes { drawn, wide, large } = kernel!(S, self.set_up::<S>(placed, entry));
        if drawn == 0 {
            return;
        }
        with_target!(S, placed.target, |target| {
            let large = if target == Target::Depths { 0 } else { large };
            if drawn & !wide != 0 {
                self.split_cells::<S>(entry.cells.cells());
                self.dirty |= entry.cells.cells();
            }
            for triangle in Members(drawn & !wide & !large) {
                self.add_small::<S>(
                    target,
                    triangle,
                    placed.id(first + triangle, Shading::Together),
                );
            }
            for triangle in Members(drawn & !wide & large) {
                let id = placed.id(first + triangle, Shading::Alone);
                if self.add_small::<S>(target, triangle, id).signs() != 0 {
                    let cells = cells_under(self.setups.pixels(triangle));
                    self.mark(target, placed, id, Shading::Alone, cells);
                }
            }
            let mut together = if drawn & !wide & !large != 0 { entry.cells.cells() } else { 0 };
            for triangle in Members(drawn & wide) {
                let shading =
                    if large >> triangle & 1 == 1 { Shading::Alone } else { Shading::Together };
                let id = placed.id(first + triangle, shading);
                let cells = self.add_shape(target, &self.setups.shape::<S>(triangle), id);
                match shading {
                    Shading::Together => together |= cells,
                    _ => self.mark(target, placed, id, shading, cells),
                }
            }
            self.mark(target, placed, placed.first_id, Shading::Together, together);
        });
    }

    #[inline(always)]
    fn set_up<S: Simd>(&mut self, placed: &Placed, entry: &Entry) -> Classes {
        let second = if placed.winding == Winding::Anticlockwise { 2 } else { 1 };
        let mut all = Classes::default();
        for index in batches_of(entry).map(|triangle| triangle / 8) {
            let batch = &placed.mesh.batches[entry.index as usize * 8 + index];
            let mut corners = [
                self.corner::<S>(placed, batch, 0),
                self.corner(placed, batch, second),
                self.corner(placed, batch, 3 - second),
            ];
            if placed.winding == Winding::Either {
                corners = clockwise(corners);
            }
            let [drawn, wide, large] = self.setups.set(index, corners);
            all.drawn |= in_row(drawn & row_of(entry.triangles, index), index);
            all.wide |= in_row(wide, index);
            all.large |= in_row(large, index);
        }
        all
    }

    #[inline(always)]
    fn corner<S: Simd>(&self, placed: &Placed, batch: &Batch, corner: usize) -> Points<S> {
        let points = placed.lens.project(corner_in_view(batch, corner, &placed.to_view));
        Points {
            x: points.x - self.origin.0 * SUBPIXELS,
            y: points.y - self.origin.1 * SUBPIXELS,
            depth: points.depth,
        }
    }

    /// Walks a triangle's box, and returns a mask that is set somewhere if any pixel passed.
    #[inline(always)]
    fn add_small<S: Simd>(&mut self, target: Target, triangle: usize, id: i32) -> Ints<S> {
        if target == Target::Candidates {
            self.candidates.make_room();
        }
        let Setups { first_spans, sizes: [columns, rows], .. } = &self.setups;
        let first = first_spans.as_flattened()[triangle] as usize;
        let columns = columns.as_flattened()[triangle] as usize;
        let rows = rows.as_flattened()[triangle] as usize;
        let mut won = self.add_column::<S>(target, triangle, id, 0, first, rows);
        for column in 1..columns + 1 {
            won = won
                | self.add_column::<S>(
                    target,
                    triangle,
                    id,
                    column as i32 * CELL,
                    first + column,
                    rows,
                );
        }
        won
    }

    /// Draws the spans that are `offset` pixels to the right of a triangle's start.
    #[inline(always)]
    fn add_column<S: Simd>(
        &mut self,
        target: Target,
        triangle: usize,
        id: i32,
        offset: i32,
        first: usize,
        rows: usize,
    ) -> Ints<S> {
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
        let mut won = Ints::default();
        while span <= last {
            won = won | self.draw_span(target, &mut walker, span, id);
            span += 8;
        }
        won
    }
}

impl Setups {
    /// Sets up one batch, and returns its [`Classes`].
    #[inline(always)]
    fn set<S: Simd>(&mut self, batch: usize, [a, b, c]: [Points<S>; 3]) -> [u8; 3] {
        let area = doubled_area([a, b, c]);
        let x = [a.x.to_floats(), b.x.to_floats(), c.x.to_floats()];
        let y = [a.y.to_floats(), b.y.to_floats(), c.y.to_floats()];
        let ((left, right), (top, bottom)) = (pixels_between(x), pixels_between(y));
        let lanes = !((area - 1) | (right - left) | (bottom - top)).signs();

        let left = left & -CELL;
        self.first_spans[batch] = ((top << 3) + (left >> 3)).to_array();
        let (columns, rows) = ((right - left) >> 3, bottom - top);
        (self.sizes[0][batch], self.sizes[1][batch]) = (columns.to_array(), rows.to_array());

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

        let is_wide = (columns + 1).dot_pairs(rows + 1).greater(Ints::splat(MAX_SPANS));
        let is_large = area.greater(Ints::splat(2 * LARGE_TRIANGLE * SUBPIXELS * SUBPIXELS));
        [lanes, is_wide.signs(), is_large.signs()]
    }

    /// The spans of a triangle's box.
    #[inline(always)]
    fn pixels(&self, triangle: usize) -> Rect {
        let first = self.first_spans.as_flattened()[triangle];
        let size = |axis: usize| self.sizes[axis].as_flattened()[triangle];
        let (columns, rows) = (size(0), size(1));
        let (left, top) = ((first & 7) * CELL, first >> 3);
        Rect { left, top, right: left + columns * CELL + (CELL - 1), bottom: top + rows }
    }

    #[inline(always)]
    fn shape<S: Simd>(&self, triangle: usize) -> Shape<S> {
        let pixels @ Rect { left, top, .. } = self.pixels(triangle);
        let mut edges = [TileEdge::default(); 3];
        for (index, edge) in edges.iter_mut().enumerate() {
            let slopes = self.slopes[index].as_flattened()[triangle];
            let (per_x, per_y) = (slopes << 16 >> 16, slopes >> 16);
            // Pixel centres lie whole pixels apart, so rounding down changes the sign at none of them.
            let at_start = self.edges[index].as_flattened()[triangle] >> SUBPIXEL_BITS;
            *edge = TileEdge { per_x, per_y, at_origin: at_start - per_x * left - per_y * top };
        }
        let term = |index: usize| self.depth[index].as_flattened()[triangle];
        let (per_x, per_y, at_start) = (term(0), term(1), term(2));
        let at_origin = at_start - (per_x * left as f32 + per_y * top as f32);
        Shape::new(edges, DepthPlane { per_x, per_y, at_origin }, pixels)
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
    let low = a.min(b).min(c).clamp(0.0, (TILE * SUBPIXELS) as f32);
    let high = a.max(b).max(c).clamp(-SUBPIXELS as f32, ((TILE - 1) * SUBPIXELS) as f32);
    ((low.round() + (SUBPIXELS - 1)) >> SUBPIXEL_BITS, high.round() >> SUBPIXEL_BITS)
}
