//! One triangle within one tile.

use glam::DVec3;

use crate::raster::cells::{CELL, cell_origin, cells_under, in_row, rows_in};
use crate::raster::geometry::Triangle;
use crate::raster::simd::{Floats, Ints, Simd};

/// Depth as a function of the position in a tile.
#[derive(Clone, Copy, Debug, Default)]
pub struct DepthPlane {
    pub per_x: f32,
    pub per_y: f32,
    pub at_origin: f32,
}

impl DepthPlane {
    /// The depths of one row of a cell.
    #[inline(always)]
    pub fn row<S: Simd>(&self, cell: usize, row: usize) -> Floats<S> {
        let (x, y) = cell_origin(cell);
        let corner = self.at_origin + self.per_x * x as f32 + self.per_y * y as f32;
        let top = Floats::counting().mul_add(Floats::splat(self.per_x), Floats::splat(corner));
        Floats::splat(row as f32).mul_add(Floats::splat(self.per_y), top)
    }

    /// The farthest and the nearest depth in each cell of one row of cells.
    #[inline(always)]
    pub fn ranges<S: Simd>(&self, cell_row: usize) -> (Floats<S>, Floats<S>) {
        let middle = (CELL - 1) as f32 / 2.0;
        let y = (cell_row as i32 * CELL) as f32 + middle;
        let first = self.at_origin + self.per_x * middle + self.per_y * y;
        let centres = Floats::counting() * (self.per_x * CELL as f32) + first;
        let reach = (self.per_x.abs() + self.per_y.abs()) * middle;
        (centres - reach, centres + reach)
    }
}

#[derive(Clone, Copy)]
struct TileEdge<S: Simd> {
    at_origin: i32,
    per_x: i32,
    per_y: i32,
    /// Its change from the first pixel of a span to each of the eight.
    along_span: Ints<S>,
}

pub struct Shape<S: Simd> {
    edges: [TileEdge<S>; 3],
    pub depth: DepthPlane,
    /// The cells that it may cover part of.
    pub touched: u64,
    /// The cells that it covers whole.
    pub covered: u64,
}

impl<S: Simd> Shape<S> {
    /// The part of `triangle` in the tile whose top left pixel is (x, y).
    #[inline(always)]
    pub fn new(triangle: &Triangle, (x, y): (i32, i32)) -> Self {
        let at_origin = triangle.depth.dot(DVec3::new(x.into(), y.into(), 1.0)) as f32;
        let depth = DepthPlane {
            per_x: triangle.depth.x as f32,
            per_y: triangle.depth.y as f32,
            at_origin,
        };
        let blank = TileEdge { at_origin: 0, per_x: 0, per_y: 0, along_span: Ints::splat(0) };
        let mut edges = [blank; 3];
        let mut touched = cells_under(triangle.pixels.relative_to(x, y));
        let mut covered = touched;
        for (local, edge) in edges.iter_mut().zip(&triangle.edges) {
            // An edge that is farther off keeps its sign across the tile either way.
            let at_origin = edge.at(x, y).clamp(-1 << 30, 1 << 30) as i32;
            let along_span = Ints::steps(edge.per_x);
            *local = TileEdge { at_origin, per_x: edge.per_x, per_y: edge.per_y, along_span };
            let (least, most) = edge.change_within(CELL);
            for row in rows_in(touched) {
                let corners = (along_span << 3) + (at_origin + edge.per_y * CELL * row as i32);
                touched &= !in_row((corners + most).signs(), row);
                covered &= !in_row((corners + least).signs(), row);
            }
        }
        Self { edges, depth, touched, covered: covered & touched }
    }

    /// Negative for each pixel in one row of a cell that is outside the triangle.
    #[inline(always)]
    pub fn outside(&self, cell: usize, row: usize) -> Ints<S> {
        let (x, y) = cell_origin(cell);
        let mut outside = Ints::splat(0);
        for edge in &self.edges {
            let top = edge.along_span + (edge.at_origin + edge.per_x * x + edge.per_y * y);
            outside = outside | (top + edge.per_y * row as i32);
        }
        outside
    }
}
