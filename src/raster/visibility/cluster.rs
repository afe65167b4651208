//! Draws a small cluster's triangles, which are set up eight at a time.
//!
//! Positions are subpixels from the tile's centre pixel. They fit an `i16`, so one instruction
//! evaluates an edge at eight pixels. Sums may wrap, but near a triangle their true values fit.

use glam::Affine3A;

use super::Visibility;
use crate::raster::Mesh;
use crate::raster::cells::{CELL, Members, TILE};
use crate::raster::lens::{Lens, Points, SUBPIXEL_BITS, SUBPIXELS, corner_in_view};
use crate::raster::mesh::Batch;
use crate::raster::simd::{Floats, Ints, Simd, kernel};

const HALF_TILE: i32 = TILE / 2;

/// An instance's mesh, and where it lies.
pub struct Placed<'a> {
    pub lens: &'a Lens,
    pub mesh: &'a Mesh,
    pub to_view: Affine3A,
    pub first_id: i32,
}

/// Eight triangles, ready to draw.
struct Setup {
    /// For each edge, the pair of its changes per subpixel in x and y.
    slopes: [[i32; 8]; 3],
    at_centre: [[i32; 8]; 3],
    /// The depth's change per pixel in x and in y, and its value at the tile's centre.
    depth: [[f32; 8]; 3],
    /// The first and last pixel that each may cover, in x and then in y, from the tile's centre.
    columns: [[i32; 8]; 2],
    rows: [[i32; 8]; 2],
}

impl Visibility {
    /// Draws one cluster, which touches at most `cells`.
    pub fn add_cluster<S: Simd>(&mut self, placed: &Placed, cluster: usize, cells: u64) {
        kernel!(S, {
            self.split_cells::<S>(cells);
            for (first, batch) in placed.mesh.batches_of(cluster) {
                let corners = [
                    self.corner::<S>(placed, batch, 0),
                    self.corner(placed, batch, 1),
                    self.corner(placed, batch, 2),
                ];
                let Some((setup, lanes)) = Setup::new(corners) else { continue };
                for lane in Members(lanes.into()) {
                    self.add_small::<S>(&setup, lane & 7, placed.first_id + (first + lane) as i32);
                }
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
    fn add_small<S: Simd>(&mut self, setup: &Setup, lane: usize, id: i32) {
        let [per_x, per_y, at_centre] =
            [setup.depth[0][lane], setup.depth[1][lane], setup.depth[2][lane]];
        let (top, bottom) = (setup.rows[0][lane], setup.rows[1][lane]);
        let mut x = setup.columns[0][lane] & -CELL;
        while x <= setup.columns[1][lane] {
            let columns = Ints::<S>::steps(1) + x;
            let mut position =
                Ints::pairs(columns << SUBPIXEL_BITS, Ints::splat(top << SUBPIXEL_BITS));
            let mut depth = columns
                .to_floats()
                .mul_add(Floats::splat(per_x), Floats::splat(at_centre + per_y * top as f32));
            for y in top..bottom + 1 {
                let mut outside = Ints::splat(0);
                for (slopes, at_centre) in setup.slopes.iter().zip(&setup.at_centre) {
                    outside =
                        outside | (position.dot_pairs(Ints::splat(slopes[lane])) + at_centre[lane]);
                }
                let span = (y + HALF_TILE) * (TILE / CELL) + ((x + HALF_TILE) >> 3);
                self.keep_nearest(span as usize % 512, outside, depth, id);
                position = position + (SUBPIXELS << 16);
                depth = depth + per_y;
            }
            x += CELL;
        }
    }
}

impl Setup {
    /// The triangles, and a bit for each that faces the eye and has a pixel of the tile in its box.
    #[inline(always)]
    fn new<S: Simd>([a, b, c]: [Points<S>; 3]) -> Option<(Self, u8)> {
        let area = Ints::pairs(b.x - a.x, b.y - a.y).dot_pairs(Ints::pairs(c.y - a.y, a.x - c.x));
        let faces_eye = area.greater(Ints::splat(0)).signs();
        if faces_eye == 0 {
            return None;
        }
        let x = [a.x.to_floats(), b.x.to_floats(), c.x.to_floats()];
        let y = [a.y.to_floats(), b.y.to_floats(), c.y.to_floats()];
        let ((left, right), (top, bottom)) = (pixels_between(x), pixels_between(y));
        let lanes = faces_eye & !(left.greater(right) | top.greater(bottom)).signs();
        if lanes == 0 {
            return None;
        }

        let (to_b, to_c) = (b.depth - a.depth, c.depth - a.depth);
        let per_area = area.to_floats().recip();
        let per_x = (to_b * (y[2] - y[0]) - to_c * (y[1] - y[0])) * per_area;
        let per_y = (to_c * (x[1] - x[0]) - to_b * (x[2] - x[0])) * per_area;
        let at_centre = a.depth - per_x.mul_add(x[0], per_y * y[0]);
        let [ab, bc, ca] = [edge(a, b), edge(b, c), edge(c, a)];
        let setup = Self {
            slopes: [ab.0, bc.0, ca.0],
            at_centre: [ab.1, bc.1, ca.1],
            depth: [
                (per_x * SUBPIXELS as f32).to_array(),
                (per_y * SUBPIXELS as f32).to_array(),
                at_centre.to_array(),
            ],
            columns: [left.to_array(), right.to_array()],
            rows: [top.to_array(), bottom.to_array()],
        };
        Some((setup, lanes))
    }
}

/// The first and last of the tile's pixel centres between three coordinates.
#[inline(always)]
fn pixels_between<S: Simd>([a, b, c]: [Floats<S>; 3]) -> (Ints<S>, Ints<S>) {
    let low = a.min(b).min(c).clamp((-HALF_TILE * SUBPIXELS) as f32, (TILE * SUBPIXELS) as f32);
    let high = a.max(b).max(c).min(Floats::splat(((HALF_TILE - 1) * SUBPIXELS) as f32));
    ((low.round() + (SUBPIXELS - 1)) >> SUBPIXEL_BITS, high.round() >> SUBPIXEL_BITS)
}

/// An edge's pair of slopes and its value at the tile's centre, under the top-left rule.
#[inline(always)]
fn edge<S: Simd>(from: Points<S>, to: Points<S>) -> ([i32; 8], [i32; 8]) {
    let (per_x, per_y) = (from.y - to.y, to.x - from.x);
    let slopes = Ints::pairs(per_x, per_y);
    // Ordered by x first and then by y, the slopes of a top or left edge are above zero.
    let bias = Ints::splat(1).greater((per_x << 16) + per_y);
    (slopes.to_array(), (bias - slopes.dot_pairs(Ints::pairs(from.x, from.y))).to_array())
}
