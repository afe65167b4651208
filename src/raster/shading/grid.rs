//! The light of a flat triangle at the corners of a tile's cells, and between them.

use super::combine::{FixedLight, channel_pairs};
use super::surface::Surface;
use super::{Paint, light};
use crate::raster::cells::{CELL, rows_in};
use crate::raster::simd::{Colors, Floats, Ints, Simd};

/// The corners in a row or a column of a tile's cells.
const SIDE: usize = 9;
const SPANS: usize = (SIDE * SIDE).div_ceil(8);

/// The x and the y of every corner, row by row, eight at a time.
const POSITIONS: [[[f32; 8]; 2]; SPANS] = {
    let mut positions = [[[0.0; 8]; 2]; SPANS];
    let mut corner = 0;
    while corner < SPANS * 8 {
        positions[corner / 8][0][corner % 8] = (corner % SIDE) as f32 * CELL as f32 - 0.5;
        positions[corner / 8][1][corner % 8] = (corner / SIDE) as f32 * CELL as f32 - 0.5;
        corner += 1;
    }
    positions
};

/// The diffuse and then the specular light at each corner.
pub struct Grid([[[i32; 2]; SPANS * 8]; 2]);

/// The light in one row of a cell, and its change to the next row.
pub struct Ramp<S: Simd> {
    light: FixedLight<S>,
    step: FixedLight<S>,
}

impl Grid {
    /// Lights at least the corners of `cells`.
    #[inline(always)]
    pub fn new<S: Simd>(paint: &Paint, surface: &Surface<S>, cells: u64) -> Self {
        let mut grid = Self([[[0; 2]; SPANS * 8]; 2]);
        let rows = rows_in(cells);
        for span in rows.start * SIDE / 8..((rows.end + 1) * SIDE).div_ceil(8) {
            let [x, y] = POSITIONS[span];
            let hit = surface.hit(paint.rays(Floats::new(x), Floats::new(y)));
            let terms = channel_pairs(light::at_hit(paint, surface, &hit));
            for (corners, [blue_green, red]) in grid.0.iter_mut().zip(terms) {
                let (blue_green, red) = (blue_green.to_array(), red.to_array());
                for (lane, corner) in corners[span * 8..][..8].iter_mut().enumerate() {
                    *corner = [blue_green[lane], red[lane]];
                }
            }
        }
        grid
    }

    #[inline(always)]
    pub fn ramp<S: Simd>(&self, cell: usize) -> Ramp<S> {
        let (diffuse, diffuse_step) = self.term(0, cell);
        let (specular, specular_step) = self.term(1, cell);
        Ramp {
            light: FixedLight { diffuse, specular },
            step: FixedLight { diffuse: diffuse_step, specular: specular_step },
        }
    }

    #[inline(always)]
    fn term<S: Simd>(&self, term: usize, cell: usize) -> (Colors<S>, Colors<S>) {
        const EIGHTH: i32 = 32768 / CELL;
        let corners = &self.0[term][cell + cell / 8..][..SIDE + 2];
        let across = Colors::spread(Ints::steps(EIGHTH) + EIGHTH / 2);
        let top = Colors::repeat(corners[0]).lerp(Colors::repeat(corners[1]), across);
        let bottom = Colors::repeat(corners[SIDE]).lerp(Colors::repeat(corners[SIDE + 1]), across);
        let step = (bottom - top).scale(Colors::splat(EIGHTH as i16));
        (top + (step >> 1), step)
    }
}

impl<S: Simd> Ramp<S> {
    #[inline(always)]
    pub fn next_row(&mut self) -> FixedLight<S> {
        let light = self.light;
        self.light.diffuse = light.diffuse + self.step.diffuse;
        self.light.specular = light.specular + self.step.specular;
        light
    }
}
