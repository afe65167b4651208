//! The second stage: finds the nearest triangle at each pixel of a tile, so that each is shaded once.
//!
//! A tile draws its entries from near to far, and each cell keeps a bound on its farthest pixel, so
//! most of what is hidden is rejected unseen. Of two triangles at one depth, the earlier in the scene
//! wins, so the order changes only the time that it takes.
//!
//! A cell that one triangle covers whole just names its owner. Only cells that are *split* between
//! triangles hold a depth and an id for each pixel.

mod cluster;
mod shape;
mod sorting;
mod spans;

pub use cluster::{Placed, prefetch_batches};
pub use sorting::{Sample, Sorter, rough_depth};
pub use spans::{Candidate, Candidates};

use super::cells::{Coverage, Members, TileBuffer, in_row, row_of, rows_in, span};
use super::geometry::{Shading, Triangle};
use super::simd::{Floats, Ints, Simd, kernel};
use super::stats::bytes_of;
use shape::{DepthPlane, Shape};
use spans::{Target, with_target};

/// The id of the background, which wins every tie.
const BACKGROUND: i32 = -1;

#[derive(Debug, Default)]
pub struct Visibility {
    pub depths: TileBuffer<f32>,
    pub ids: TileBuffer<i32>,
    /// What may show, in no order and perhaps more than once.
    pub marks: Vec<Mark>,
    /// The pixels of triangles with holes that await their alpha test.
    pub candidates: Candidates,
    /// The position of the tile's top left pixel.
    origin: (i32, i32),
    split: u64,
    /// The cells that have been drawn in since `farthest` was found. It is still a bound there.
    dirty: u64,
    /// No pixel of a cell is farther than this.
    farthest: [[f32; 8]; 8],
    /// For each cell that is not split: its id, a bound on its nearest depth, and which of `planes`
    /// its depths lie on.
    owners: [[i32; 8]; 8],
    nearest: [[f32; 8]; 8],
    owner_planes: [[i32; 8]; 8],
    planes: Vec<DepthPlane>,
    setups: cluster::Setups,
}

/// A triangle that is shaded on its own, or all of a draw's others, and the cells where they may show.
///
/// A triangle's id is twice its number in the scene, plus one if it is shaded on its own.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    /// The triangle's, or else the draw's first.
    pub id: i32,
    pub draw: u32,
    pub shading: Shading,
    pub cells: u64,
}

impl Visibility {
    /// `depth` is that of the far plane.
    pub fn clear(&mut self, origin: (i32, i32), depth: f32) {
        (self.origin, self.split, self.dirty) = (origin, 0, 0);
        self.owners = [[BACKGROUND; 8]; 8];
        self.owner_planes = [[0; 8]; 8];
        self.farthest = [[depth; 8]; 8];
        self.nearest = [[depth; 8]; 8];
        self.marks.clear();
        self.planes.clear();
        self.planes.push(DepthPlane { at_origin: depth, ..DepthPlane::default() });
    }

    /// The memory that its lists hold.
    pub fn bytes(&self) -> usize {
        bytes_of(&self.marks) + self.candidates.bytes() + bytes_of(&self.planes)
    }

    /// Draws one triangle of `placed`.
    pub fn add_triangle<S: Simd>(
        &mut self,
        placed: &Placed,
        triangle: &Triangle,
        shading: Shading,
    ) {
        with_target!(S, placed.target, |target| {
            let shape = Shape::<S>::of_triangle(triangle, self.origin);
            let id = placed.id(triangle.number as usize, shading);
            let cells = self.add_shape(target, &shape, id);
            self.mark(target, placed, id, shading, cells);
        });
    }

    /// Whether all of `cells` are certainly nearer than `depth`. Bounds are brought up to date only
    /// where the old ones cannot tell.
    #[inline(always)]
    pub fn hides<S: Simd>(&mut self, cells: u64, depth: f32) -> bool {
        let mut open = cells;
        for row in rows_in(cells) {
            open &= !in_row(
                Floats::<S>::splat(depth).less(Floats::new(self.farthest[row])).signs(),
                row,
            );
        }
        if open & !self.dirty != 0 {
            return false;
        }
        for cell in Members(open) {
            if self.refresh::<S>(cell) <= depth {
                return false;
            }
        }
        true
    }

    /// Finds the farthest depth in a split cell.
    #[inline(always)]
    fn refresh<S: Simd>(&mut self, cell: usize) -> f32 {
        let mut farthest = Floats::<S>::new(self.depths.0[span(cell, 0)]);
        for row in 1..8 {
            farthest = farthest.min(Floats::new(self.depths.0[span(cell, row)]));
        }
        let farthest = f32::from_bits(farthest.to_bits().least() as u32);
        self.farthest[cell / 8][cell % 8] = farthest;
        self.dirty &= !(1 << cell);
        farthest
    }

    /// Draws a triangle cell by cell, and returns the cells where it may show.
    #[inline(always)]
    fn add_shape<S: Simd>(&mut self, target: Target, shape: &Shape<S>, id: i32) -> u64 {
        if target == Target::Candidates {
            self.candidates.make_room();
        }
        let (mut cells, in_front) = self.compare_depths(shape);
        if cells & self.dirty != 0 {
            for cell in Members(cells & self.dirty) {
                self.refresh::<S>(cell);
            }
            cells = self.compare_depths(shape).0;
        }
        // Only a triangle that is shaded on its own is looked for among the owners.
        let may_own = target == Target::Depths || (target == Target::Ids && id & 1 == 1);
        let owned = if may_own { in_front & shape.covered } else { 0 };
        if owned != 0 {
            self.own(shape, owned, id);
        }
        let mut shown = owned;
        self.split_cells::<S>(cells & !owned);
        for cell in Members(cells & !owned) {
            let (mut walker, mut won) = (shape.walk(cell), Ints::default());
            for row in 0..8 {
                won = won | self.draw_span(target, &mut walker, span(cell, row), id);
            }
            shown |= u64::from(won.signs() != 0) << cell;
        }
        self.dirty |= shown & !owned;
        shown
    }

    /// Gives whole `cells`, none of them split, to a triangle.
    #[inline(always)]
    fn own<S: Simd>(&mut self, shape: &Shape<S>, cells: u64, id: i32) {
        let plane = Ints::splat(self.planes.len() as i32);
        self.planes.push(shape.depth);
        for row in rows_in(cells) {
            let ((far, near), owns) =
                (shape.depth.ranges::<S>(row), Ints::mask(row_of(cells, row)));
            for (bounds, new) in [(&mut self.farthest[row], far), (&mut self.nearest[row], near)] {
                *bounds = owns
                    .overwrite(new.to_bits(), Floats::new(*bounds).to_bits())
                    .as_floats()
                    .to_array();
            }
            for (owners, new) in
                [(&mut self.owners[row], Ints::splat(id)), (&mut self.owner_planes[row], plane)]
            {
                *owners = owns.overwrite(new, Ints::new(*owners)).to_array();
            }
        }
    }

    /// Notes that triangle `id` may show in `cells`.
    #[inline(always)]
    fn mark(&mut self, target: Target, placed: &Placed, id: i32, shading: Shading, cells: u64) {
        if target == Target::Depths || cells == 0 {
            return;
        }
        let id = if shading == Shading::Together { placed.first_id } else { id };
        match self.marks.last_mut() {
            Some(last) if last.id == id && last.shading == shading => last.cells |= cells,
            _ => self.marks.push(Mark { id, draw: placed.draw, shading, cells }),
        }
    }

    /// Those of `cells` that show some background.
    #[inline(always)]
    pub fn open_cells<S: Simd>(&self, cells: u64) -> u64 {
        let mut open = self.cells_owned::<S>(BACKGROUND);
        for cell in Members(cells & self.split) {
            // No other id is negative.
            let mut any = Ints::<S>::default();
            for row in 0..8 {
                any = any | Ints::new(self.ids.0[span(cell, row)]);
            }
            open |= u64::from(any.signs() != 0) << cell;
        }
        open & cells
    }

    /// Where a marked triangle shows.
    #[inline(always)]
    pub fn coverage_of_marked<S: Simd>(&self, mark: &Mark) -> Coverage {
        let may_own = mark.cells & !self.split != 0;
        let mut coverage =
            Coverage::whole(if may_own { self.cells_owned::<S>(mark.id) } else { 0 });
        let id = Ints::<S>::splat(mark.id);
        for cell in Members(mark.cells & self.split) {
            let mut rows = [Ints::default(); 8];
            for (row, shows) in rows.iter_mut().enumerate() {
                *shows = Ints::new(self.ids.0[span(cell, row)]).equal(id);
            }
            coverage.add(cell, Ints::cell_signs(rows));
        }
        coverage
    }

    /// Where a triangle is in front of all that has been drawn. It hides nothing itself.
    pub fn coverage_of_layer<S: Simd>(&mut self, triangle: &Triangle) -> Coverage {
        kernel!(S, {
            let shape = Shape::<S>::of_triangle(triangle, self.origin);
            let (cells, in_front) = self.compare_depths(&shape);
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

    /// The cells where `shape` may show, and those that are not split where it is in front.
    #[inline(always)]
    fn compare_depths<S: Simd>(&self, shape: &Shape<S>) -> (u64, u64) {
        let (mut shown, mut in_front) = (0, 0);
        for row in rows_in(shape.touched) {
            let (far, near) = shape.depth.ranges::<S>(row);
            shown |= in_row(Floats::new(self.farthest[row]).less(near).signs(), row);
            in_front |= in_row(Floats::new(self.nearest[row]).less(far).signs(), row);
        }
        (shown & shape.touched, in_front & shape.touched & !self.split)
    }

    #[inline(always)]
    fn cells_owned<S: Simd>(&self, id: i32) -> u64 {
        let mut cells = 0;
        for (row, owners) in self.owners.iter().enumerate() {
            cells |= in_row(Ints::<S>::new(*owners).equal(Ints::splat(id)).signs(), row);
        }
        cells & !self.split
    }

    /// Those of `cells` that hold a depth and an id for each pixel.
    #[inline(always)]
    pub fn split_among(&self, cells: u64) -> u64 {
        cells & self.split
    }

    /// Gives each pixel of `cells` a depth and an id of its own.
    #[inline(always)]
    pub fn split_cells<S: Simd>(&mut self, cells: u64) {
        for cell in Members(cells & !self.split) {
            let owner = self.owners[cell / 8][cell % 8];
            let plane = self.planes[self.owner_planes[cell / 8][cell % 8] as usize];
            let mut depth = plane.top_row::<S>(cell);
            for row in 0..8 {
                self.depths.0[span(cell, row)] = depth.to_array();
                depth = depth + plane.per_y;
                self.ids.0[span(cell, row)] = Ints::<S>::splat(owner).to_array();
            }
        }
        self.split |= cells;
    }
}
