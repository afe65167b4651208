//! One triangle within one tile.

use glam::DVec3;

use crate::raster::cells::{CELL, cell_centres, cell_origin, cells_under, in_row, rows_in};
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
    /// That of `triangle` in the tile whose top left pixel is (x, y).
    #[inline(always)]
    pub fn new(triangle: &Triangle, (x, y): (i32, i32)) -> Self {
        let at_origin = triangle.depth.dot(DVec3::new(x.into(), y.into(), 1.0)) as f32;
        Self { per_x: triangle.depth.x as f32, per_y: triangle.depth.y as f32, at_origin }
    }

    /// The depths of a cell's top row.
    #[inline(always)]
    pub fn top_row<S: Simd>(&self, cell: usize) -> Floats<S> {
        let (x, y) = cell_origin(cell);
        self.at(Floats::counting() + Ints::splat(x).to_floats(), Ints::splat(y).to_floats())
    }

    #[inline(always)]
    fn at<S: Simd>(&self, x: Floats<S>, y: Floats<S>) -> Floats<S> {
        x.mul_add(
            Floats::splat(self.per_x),
            y.mul_add(Floats::splat(self.per_y), Floats::splat(self.at_origin)),
        )
    }

    /// The farthest and the nearest depth in each cell of one row of cells.
    #[inline(always)]
    pub fn ranges<S: Simd>(&self, cell_row: usize) -> (Floats<S>, Floats<S>) {
        let [x, y] = cell_centres(cell_row);
        let reach = (self.per_x.abs() + self.per_y.abs()) * ((CELL - 1) as f32 / 2.0);
        (self.at(x, y) - reach, self.at(x, y) + reach)
    }
}

/// Steps a triangle's edge functions and depth down a column of spans.
pub struct Walker<S: Simd> {
    pub edges: [Ints<S>; 3],
    pub edge_steps: [Ints<S>; 3],
    pub depth: Floats<S>,
    pub depth_step: Floats<S>,
}

impl<S: Simd> Walker<S> {
    /// The next span: negative where a pixel is outside the triangle, and its depths.
    #[inline(always)]
    pub fn next_span(&mut self) -> (Ints<S>, Floats<S>) {
        let span = (self.edges[0] | self.edges[1] | self.edges[2], self.depth);
        for (edge, &step) in self.edges.iter_mut().zip(&self.edge_steps) {
            *edge = *edge + step;
        }
        self.depth = self.depth + self.depth_step;
        span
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
        let depth = DepthPlane::new(triangle, (x, y));
        let blank = TileEdge { at_origin: 0, per_x: 0, per_y: 0, along_span: Ints::splat(0) };
        let mut edges = [blank; 3];
        let mut touched = cells_under(triangle.pixels.relative_to(x, y));
        let mut covered = touched;
        for (local, edge) in edges.iter_mut().zip(&triangle.edges) {
            // An edge that is farther off keeps its sign across the tile either way.
            let at_origin = edge.at(x, y).clamp(-1 << 30, 1 << 30) as i32;
            let along_span = Ints::steps(edge.per_x);
            *local = TileEdge { at_origin, per_x: edge.per_x, per_y: edge.per_y, along_span };
        }
        let [mut corners, mut least, mut most] = [[Ints::default(); 3]; 3];
        let rows = rows_in(touched);
        for (index, (local, edge)) in edges.iter().zip(&triangle.edges).enumerate() {
            let (low, high) = edge.change_within(CELL);
            let first_row = (rows.start as i32 % 8) * CELL;
            corners[index] = (local.along_span << 3) + (local.at_origin + edge.per_y * first_row);
            (least[index], most[index]) = (Ints::splat(low), Ints::splat(high));
        }
        for row in rows {
            let [a, b, c] = corners;
            touched &= !in_row(((a + most[0]) | (b + most[1]) | (c + most[2])).signs(), row);
            covered &= !in_row(((a + least[0]) | (b + least[1]) | (c + least[2])).signs(), row);
            for (corners, edge) in corners.iter_mut().zip(&edges) {
                *corners = *corners + edge.per_y * CELL;
            }
        }
        Self { edges, depth, touched, covered: covered & touched }
    }

    /// Starts at the top of a cell.
    #[inline(always)]
    pub fn walk(&self, cell: usize) -> Walker<S> {
        let (x, y) = cell_origin(cell);
        let [mut edges, mut edge_steps] = [[Ints::default(); 3]; 2];
        for (index, edge) in self.edges.iter().enumerate() {
            edges[index] = edge.along_span + (edge.at_origin + edge.per_x * x + edge.per_y * y);
            edge_steps[index] = Ints::splat(edge.per_y);
        }
        Walker {
            edges,
            edge_steps,
            depth: self.depth.top_row(cell),
            depth_step: Floats::splat(self.depth.per_y),
        }
    }
}
