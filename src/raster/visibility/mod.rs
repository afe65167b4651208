//! The second stage: finds the nearest triangle at each pixel of a tile, so that each is shaded once.
//!
//! A cell that one flat triangle covers whole just names its owner. Only cells that are *split*
//! between triangles hold a depth and an id for each pixel.

mod cluster;
mod shape;

pub use cluster::Placed;

use super::cells::{Coverage, Members, TileBuffer, in_row, row_of, rows_in, span};
use super::geometry::Triangle;
use super::simd::{Floats, Ints, Simd, kernel};
use shape::{DepthPlane, Shape, Walker};

/// The id of the background. Triangles that are shaded on their own count down from it, in the order
/// that the tile met them; any other triangle's id is its number in the scene.
const BACKGROUND: i32 = -1;

#[derive(Debug, Default)]
pub struct Visibility {
    pub depths: TileBuffer<f32>,
    pub ids: TileBuffer<i32>,
    /// The position of the tile's top left pixel.
    origin: (i32, i32),
    split: u64,
    /// The id of each cell that is not split.
    owners: [[i32; 8]; 8],
    /// No pixel of a cell is farther than this.
    farthest: [[f32; 8]; 8],
    /// No flat triangle in a cell is nearer than this.
    nearest: [[f32; 8]; 8],
    /// The depth of the background and of each marked triangle.
    planes: Vec<DepthPlane>,
    setups: cluster::Setups,
}

/// A triangle that is shaded on its own, and the cells where it may show.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub id: i32,
    pub cells: u64,
}

impl Visibility {
    pub fn clear(&mut self, origin: (i32, i32), far: f32) {
        let depth = far.recip();
        self.origin = origin;
        self.split = 0;
        self.owners = [[BACKGROUND; 8]; 8];
        self.farthest = [[depth; 8]; 8];
        self.nearest = [[depth; 8]; 8];
        self.planes.clear();
        self.planes.push(DepthPlane { at_origin: depth, ..DepthPlane::default() });
    }

    /// Draws a flat triangle. These come before all others.
    pub fn add_flat<S: Simd>(&mut self, triangle: &Triangle) -> Mark {
        kernel!(S, {
            let shape = Shape::<S>::new(triangle, self.origin);
            let id = BACKGROUND - self.planes.len() as i32;
            self.planes.push(shape.depth);
            let (cells, in_front) = self.compare_depths(&shape);
            let owned = in_front & shape.covered;
            for row in rows_in(cells) {
                let (far, near) = shape.depth.ranges::<S>(row);
                let farthest = Floats::new(self.farthest[row]);
                let nearest = Floats::new(self.nearest[row]);
                self.farthest[row] =
                    choose(row_of(shape.covered, row), far.max(farthest), farthest);
                self.nearest[row] = choose(row_of(cells, row), near.max(nearest), nearest);
                let owners = Ints::<S>::new(self.owners[row]);
                self.owners[row] =
                    Ints::mask(row_of(owned, row)).select(Ints::splat(id), owners).to_array();
            }
            self.split &= !owned;
            self.add_pixels(&shape, cells & !owned, id);
            Mark { id, cells }
        })
    }

    /// An id for any other triangle that is shaded on its own.
    pub fn new_mark(&mut self) -> i32 {
        self.planes.push(DepthPlane::default());
        BACKGROUND + 1 - self.planes.len() as i32
    }

    /// Draws the pixels of a triangle that `coverage` names, and returns their cells.
    pub fn add_covered<S: Simd>(
        &mut self,
        triangle: &Triangle,
        coverage: &Coverage,
        id: i32,
    ) -> u64 {
        kernel!(S, {
            let plane = DepthPlane::new(triangle, self.origin);
            self.split_cells::<S>(coverage.cells);
            for cell in Members(coverage.cells) {
                let mut depth = plane.top_row::<S>(cell);
                for row in 0..8 {
                    let (span, shown) = (span(cell, row), row_of(coverage.pixels[cell], row));
                    self.depths.0[span] = choose(shown, depth, Floats::new(self.depths.0[span]));
                    let ids = Ints::<S>::new(self.ids.0[span]);
                    self.ids.0[span] = Ints::mask(shown).select(Ints::splat(id), ids).to_array();
                    depth = depth + plane.per_y;
                }
            }
            coverage.cells
        })
    }

    /// Draws a triangle pixel by pixel, and returns the cells where it may show.
    pub fn add<S: Simd>(&mut self, triangle: &Triangle, id: i32) -> u64 {
        kernel!(S, {
            let shape = Shape::<S>::new(triangle, self.origin);
            let (cells, _) = self.compare_depths(&shape);
            self.add_pixels(&shape, cells, id);
            cells
        })
    }

    /// Those of `cells` that show some background.
    #[inline(always)]
    pub fn open_cells<S: Simd>(&self, cells: u64) -> u64 {
        let mut open = self.cells_owned::<S>(BACKGROUND);
        for cell in Members(cells & self.split) {
            let mut is_open = Ints::<S>::default();
            for row in 0..8 {
                is_open =
                    is_open | Ints::new(self.ids.0[span(cell, row)]).equal(Ints::splat(BACKGROUND));
            }
            open |= u64::from(is_open.signs() != 0) << cell;
        }
        open & cells
    }

    /// Where a marked triangle shows.
    #[inline(always)]
    pub fn coverage_of_marked<S: Simd>(&self, mark: Mark) -> Coverage {
        let mut coverage = Coverage::whole(self.cells_owned::<S>(mark.id));
        for cell in Members(mark.cells & self.split) {
            let mut pixels = 0;
            for row in 0..8 {
                let ids = Ints::<S>::new(self.ids.0[span(cell, row)]);
                pixels |= in_row(ids.equal(Ints::splat(mark.id)).signs(), row);
            }
            coverage.add(cell, pixels);
        }
        coverage
    }

    /// Where a triangle is in front of all that has been drawn. It hides nothing itself.
    pub fn coverage_of_layer<S: Simd>(&mut self, triangle: &Triangle) -> Coverage {
        kernel!(S, {
            let shape = Shape::<S>::new(triangle, self.origin);
            let (cells, in_front) = self.compare_depths(&shape);
            let in_front = in_front & !self.split;
            let mut coverage = Coverage::whole(in_front & shape.covered);
            self.split_cells::<S>(cells & !in_front);
            for cell in Members(cells & !coverage.cells) {
                let mut pixels = 0;
                let mut walker = shape.walk(cell);
                for row in 0..8 {
                    let (outside, depth) = walker.next_span();
                    let mut shown = !outside.signs();
                    if in_front >> cell & 1 == 0 {
                        shown &= Floats::new(self.depths.0[span(cell, row)]).less(depth).signs();
                    }
                    pixels |= in_row(shown, row);
                }
                coverage.add(cell, pixels);
            }
            coverage
        })
    }

    /// The cells where `shape` may show, and those where it is in front of every flat triangle.
    #[inline(always)]
    fn compare_depths<S: Simd>(&self, shape: &Shape<S>) -> (u64, u64) {
        let (mut shown, mut in_front) = (0, 0);
        for row in rows_in(shape.touched) {
            let (far, near) = shape.depth.ranges::<S>(row);
            shown |= in_row(Floats::new(self.farthest[row]).less(near).signs(), row);
            in_front |= in_row(Floats::new(self.nearest[row]).less(far).signs(), row);
        }
        (shown & shape.touched, in_front & shape.touched)
    }

    #[inline(always)]
    fn cells_owned<S: Simd>(&self, id: i32) -> u64 {
        let mut cells = 0;
        for (row, owners) in self.owners.iter().enumerate() {
            cells |= in_row(Ints::<S>::new(*owners).equal(Ints::splat(id)).signs(), row);
        }
        cells & !self.split
    }

    /// Gives each pixel of `cells` a depth and an id of its own.
    #[inline(always)]
    pub fn split_cells<S: Simd>(&mut self, cells: u64) {
        for cell in Members(cells & !self.split) {
            let owner = self.owners[cell / 8][cell % 8];
            let plane = self.planes[(BACKGROUND - owner) as usize];
            let mut depth = plane.top_row::<S>(cell);
            for row in 0..8 {
                self.depths.0[span(cell, row)] = depth.to_array();
                depth = depth + plane.per_y;
                self.ids.0[span(cell, row)] = Ints::<S>::splat(owner).to_array();
            }
        }
        self.split |= cells;
    }

    #[inline(always)]
    fn add_pixels<S: Simd>(&mut self, shape: &Shape<S>, cells: u64, id: i32) {
        self.split_cells::<S>(cells);
        for cell in Members(cells) {
            let mut walker = shape.walk(cell);
            for row in 0..8 {
                let span = span(cell, row);
                keep_nearest(
                    &mut walker,
                    Ints::splat(id),
                    &mut self.depths.0[span],
                    &mut self.ids.0[span],
                );
            }
        }
    }
}

/// The depth test, for the walker's next span.
#[inline(always)]
fn keep_nearest<S: Simd>(
    walker: &mut Walker<S>,
    id: Ints<S>,
    depths: &mut [f32; 8],
    ids: &mut [i32; 8],
) {
    let (outside, depth) = walker.next_span();
    // A negative depth loses to any other.
    let depth = (depth.to_bits() | (outside & i32::MIN)).as_floats();
    let old_depth = Floats::new(*depths);
    *depths = depth.max(old_depth).to_array();
    *ids = old_depth.less(depth).select(id, Ints::new(*ids)).to_array();
}

/// `set` in the lanes that `bits` names, and `clear` in the others.
#[inline(always)]
fn choose<S: Simd>(bits: u8, set: Floats<S>, clear: Floats<S>) -> [f32; 8] {
    Floats::select(Ints::mask(bits), set, clear).to_array()
}
