//! Puts translucent triangles in order at each pixel of a tile.
//!
//! Whole triangles are first sorted roughly, which is right nearly everywhere. That order is then
//! tried out, and only the cells where it fails have a list of samples made and sorted for each pixel.

use super::shape::DepthPlane;
use crate::raster::cells::{Coverage, Members, TILE, TileBuffer, row_of, span};
use crate::raster::geometry::Triangle;
use crate::raster::simd::{Floats, Ints, Simd};
use crate::raster::stats::bytes_of;

const PIXELS: usize = (TILE * TILE) as usize;
/// So many are drawn before more are listed, which bounds the memory that a scene can ask for.
const MAX_SAMPLES: usize = 128 * PIXELS;
/// Depths within this factor count as equal, and then the earlier in the scene lies below.
const TIE: f32 = 1.0 + 1e-5;

/// One triangle at one pixel.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sample {
    pub draw: u32,
    pub number: u32,
    depth: f32,
    pub pixel: u16,
}

#[derive(Debug, Default)]
pub struct Sorter {
    /// The nearest depth that has been tried at each pixel.
    tried: TileBuffer<f32>,
    samples: Vec<Sample>,
    by_pixel: Vec<Sample>,
    /// For each pixel that has any left, the range of `by_pixel` that is yet to be drawn.
    ranges: Vec<[u32; 2]>,
}

/// About how near a triangle is within the tile whose top left pixel is `origin`. It sorts as a number.
pub fn rough_depth(triangle: &Triangle, origin: (i32, i32)) -> u32 {
    let (pixels, plane) =
        (triangle.pixels.relative_to(origin.0, origin.1), DepthPlane::new(triangle, origin));
    let [x, y] = [(pixels.left, pixels.right), (pixels.top, pixels.bottom)]
        .map(|(first, last)| (first.max(0) + last.min(TILE - 1)) as f32 / 2.0);
    (plane.at_origin + plane.per_x * x + plane.per_y * y).min(triangle.nearest).max(0.0).to_bits()
}

impl Sorter {
    /// Starts to try an order.
    pub fn clear(&mut self) {
        self.tried.0.fill([0.0; 8]);
    }

    /// The cells in which a triangle is not clearly in front of all that were tried before it.
    #[inline(always)]
    pub fn try_next<S: Simd>(
        &mut self,
        triangle: &Triangle,
        origin: (i32, i32),
        coverage: &Coverage,
    ) -> u64 {
        let (plane, mut failed) = (DepthPlane::new(triangle, origin), 0);
        for cell in Members(coverage.cells) {
            let (mut depth, mut any) = (plane.top_row::<S>(cell), Ints::default());
            for row in 0..8 {
                let (tried, shown) = (
                    &mut self.tried.0[span(cell, row)],
                    Ints::mask(row_of(coverage.pixels[cell], row)),
                );
                any = any | (depth.less(Floats::new(*tried) * TIE) & shown);
                *tried = depth.only(shown).max(Floats::new(*tried)).to_array();
                depth = depth + plane.per_y;
            }
            failed |= u64::from(any.signs() != 0) << cell;
        }
        failed
    }

    /// Lists the covered pixels in `cells` of a triangle of `draw`.
    pub fn add(
        &mut self,
        draw: u32,
        triangle: &Triangle,
        origin: (i32, i32),
        coverage: &Coverage,
        cells: u64,
    ) {
        let (plane, number) = (DepthPlane::new(triangle, origin), triangle.number);
        for cell in Members(coverage.cells & cells) {
            self.samples.extend(Members(coverage.pixels[cell]).map(|at| {
                let (x, y) = (cell % 8 * 8 + at % 8, cell / 8 * 8 + at / 8);
                let depth = plane.at_origin + plane.per_x * x as f32 + plane.per_y * y as f32;
                Sample { draw, number, depth, pixel: (y * TILE as usize + x) as u16 }
            }));
        }
    }

    pub fn is_full(&self) -> bool {
        self.samples.len() >= MAX_SAMPLES
    }

    /// Hands over all that was listed, from far to near at each pixel. Each list is of one draw, and
    /// names no pixel twice.
    pub fn drain(&mut self, mut draw: impl FnMut(&[Sample])) {
        if self.samples.is_empty() {
            return;
        }
        self.sort();
        let Self { samples, by_pixel, ranges, .. } = self;
        while !ranges.is_empty() {
            samples.clear();
            ranges.retain_mut(|[next, end]| {
                samples.push(by_pixel[*next as usize]);
                *next += 1;
                next < end
            });
            samples.sort_unstable_by_key(|sample| (sample.draw, sample.pixel));
            samples.chunk_by(|one, other| one.draw == other.draw).for_each(&mut draw);
        }
        samples.clear();
    }

    fn sort(&mut self) {
        let Self { samples, by_pixel, ranges, .. } = self;
        ranges.resize(PIXELS, [0; 2]);
        samples.iter().for_each(|sample| ranges[usize::from(sample.pixel)][1] += 1);
        let mut total = 0;
        for range in ranges.iter_mut() {
            (*range, total) = ([total; 2], total + range[1]);
        }
        by_pixel.resize(samples.len(), Sample::default());
        for &sample in samples.iter() {
            let end = &mut ranges[usize::from(sample.pixel)][1];
            by_pixel[*end as usize] = sample;
            *end += 1;
        }
        ranges.retain(|[start, end]| start < end);
        for &[start, end] in ranges.iter() {
            let here = &mut by_pixel[start as usize..end as usize];
            here.sort_unstable_by(|one, other| one.depth.total_cmp(&other.depth));
            for tied in here.chunk_by_mut(|farther, nearer| nearer.depth <= farther.depth * TIE) {
                tied.sort_unstable_by_key(|sample| (sample.draw, sample.number));
            }
        }
    }

    pub fn bytes(&self) -> usize {
        bytes_of(&self.samples) + bytes_of(&self.by_pixel) + bytes_of(&self.ranges)
    }
}
