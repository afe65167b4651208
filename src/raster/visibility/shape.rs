//! One triangle within one tile.

use glam::DVec3;

use crate::raster::cells::{CELL, TILE, cell_centres, cell_origin, cells_under, in_row, rows_in};
use crate::raster::geometry::{Edge, Triangle};
use crate::raster::rect::Rect;
use crate::raster::simd::{Floats, Ints, Simd};

/// The most that stepping through a cell is off by, as a share of the largest term.
const ROUNDING: f32 = 1e-6;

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

    /// Bounds on the farthest and the nearest depth in each cell of one row of cells. They leave room
    /// for rounding, so whatever they decide, a test at each pixel would have decided too.
    #[inline(always)]
    pub fn ranges<S: Simd>(&self, cell_row: usize) -> (Floats<S>, Floats<S>) {
        let [x, y] = cell_centres(cell_row);
        let slope = self.per_x.abs() + self.per_y.abs();
        let rounding = (self.at_origin.abs() + slope * TILE as f32) * ROUNDING;
        let reach = slope * ((CELL - 1) as f32 / 2.0) + rounding;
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
        let ([a, b, c], steps) = (self.edges, &self.edge_steps);
        self.edges = [a + steps[0], b + steps[1], c + steps[2]];
        self.depth = self.depth + self.depth_step;
        span
    }
}

/// A pixel (x, y) of the tile is on the inner side if `x * per_x + y * per_y + at_origin` is not
/// negative. Sums may wrap, but in the cells of the triangle's box their true values fit.
#[derive(Clone, Copy, Default)]
pub struct TileEdge {
    pub per_x: i32,
    pub per_y: i32,
    pub at_origin: i32,
}

impl TileEdge {
    #[inline(always)]
    fn at(&self, x: i32, y: i32) -> i32 {
        self.at_origin.wrapping_add(self.per_x * x + self.per_y * y)
    }
}

pub struct Shape<S: Simd> {
    edges: [TileEdge; 3],
    /// Each edge's change from the first pixel of a span to each of the eight.
    along_span: [Ints<S>; 3],
    pub depth: DepthPlane,
    /// The cells that it may cover part of.
    pub touched: u64,
    /// The cells that it covers whole.
    pub covered: u64,
}

impl<S: Simd> Shape<S> {
    /// The part of `triangle` in the tile whose top left pixel is (x, y).
    #[inline(always)]
    pub fn of_triangle(triangle: &Triangle, (x, y): (i32, i32)) -> Self {
        // An edge that is farther off keeps its sign across the tile either way.
        let moved = |edge: Edge| TileEdge {
            per_x: edge.per_x,
            per_y: edge.per_y,
            at_origin: edge.at(x, y).clamp(-1 << 30, 1 << 30) as i32,
        };
        let [a, b, c] = triangle.edges;
        let edges = [moved(a), moved(b), moved(c)];
        Self::new(edges, DepthPlane::new(triangle, (x, y)), triangle.pixels.relative_to(x, y))
    }

    /// `pixels` is the triangle's box, measured from the tile's top left.
    #[inline(always)]
    pub fn new(edges: [TileEdge; 3], depth: DepthPlane, pixels: Rect) -> Self {
        let mut touched = cells_under(pixels);
        let mut covered = touched;
        let [mut along_span, mut corners, mut least, mut most, mut steps] =
            [[Ints::default(); 3]; 5];
        let rows = rows_in(touched);
        for (index, edge) in edges.iter().enumerate() {
            along_span[index] = Ints::steps(edge.per_x);
            steps[index] = Ints::splat(edge.per_y * CELL);
            corners[index] = (along_span[index] << 3) + edge.at(0, (rows.start as i32 % 8) * CELL);
            least[index] = Ints::splat((edge.per_x.min(0) + edge.per_y.min(0)) * (CELL - 1));
            most[index] = Ints::splat((edge.per_x.max(0) + edge.per_y.max(0)) * (CELL - 1));
        }
        for row in rows {
            let [a, b, c] = corners;
            touched &= !in_row(((a + most[0]) | (b + most[1]) | (c + most[2])).signs(), row);
            covered &= !in_row(((a + least[0]) | (b + least[1]) | (c + least[2])).signs(), row);
            corners = [a + steps[0], b + steps[1], c + steps[2]];
        }
        Self { edges, along_span, depth, touched, covered: covered & touched }
    }

    /// Starts at the top of a cell.
    #[inline(always)]
    pub fn walk(&self, cell: usize) -> Walker<S> {
        let (x, y) = cell_origin(cell);
        let [mut edges, mut edge_steps] = [[Ints::default(); 3]; 2];
        for (index, edge) in self.edges.iter().enumerate() {
            edges[index] = self.along_span[index] + edge.at(x, y);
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
