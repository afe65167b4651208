//! The light of a flat triangle at the corners of a tile's cells, and between them.

use super::combine::FixedLight;
use super::sample::BOTH;
use super::surface::Surface;
use super::{BLOCK, Paint, Shader};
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

pub struct Grid {
    /// The diffuse and then the specular light at each corner.
    terms: [[[i32; 2]; SPANS * 8]; 2],
    /// Whether there is any specular light.
    pub is_shiny: bool,
}

/// The light in one row of a cell, and its change to the next row.
pub struct Ramp<S: Simd> {
    diffuse: [Colors<S>; 2],
    specular: Option<[Colors<S>; 2]>,
}

impl Grid {
    /// Lights at least the corners of `cells`.
    #[inline(always)]
    pub fn new<S: Simd>(
        shader: &mut Shader<S>,
        paint: &Paint,
        surface: &Surface<S>,
        cells: u64,
    ) -> Self {
        let mut grid = Self { terms: [[[0; 2]; SPANS * 8]; 2], is_shiny: false };
        let mut specular = Ints::default();
        let rows = rows_in(cells);
        let mut span = rows.start * SIDE / 8;
        let end = ((rows.end + 1) * SIDE).div_ceil(8).max(span);
        for positions in POSITIONS[span..end].chunks(BLOCK) {
            for (hit, &[x, y]) in shader.hits.iter_mut().zip(positions) {
                *hit = surface.hit(paint.rays(Floats::new(x), Floats::new(y)));
            }
            for terms in shader.light_one(paint, surface, positions.len()) {
                for (corners, [blue_green, red]) in grid.terms.iter_mut().zip(terms) {
                    let (blue_green, red) = (blue_green.to_array(), red.to_array());
                    for (lane, corner) in corners[span * 8..][..8].iter_mut().enumerate() {
                        *corner = [blue_green[lane], red[lane]];
                    }
                }
                specular = specular | terms[1][0] | terms[1][1];
                span += 1;
            }
        }
        // Less than half a level of 255 does not count.
        grid.is_shiny = (specular & !(7 * BOTH)).equal(Ints::default()).signs() != 0xFF;
        grid
    }

    #[inline(always)]
    pub fn ramp<S: Simd, const SHINY: bool>(&self, cell: usize) -> Ramp<S> {
        Ramp {
            diffuse: self.term(0, cell),
            specular: if SHINY { Some(self.term(1, cell)) } else { None },
        }
    }

    #[inline(always)]
    fn term<S: Simd>(&self, term: usize, cell: usize) -> [Colors<S>; 2] {
        const EIGHTH: i32 = 32768 / CELL;
        let corners = &self.terms[term][cell % 64 + cell % 64 / 8..][..SIDE + 2];
        let across = Colors::spread(Ints::steps(EIGHTH) + EIGHTH / 2);
        let top = Colors::repeat(corners[0]).lerp(Colors::repeat(corners[1]), across);
        let bottom = Colors::repeat(corners[SIDE]).lerp(Colors::repeat(corners[SIDE + 1]), across);
        let step = (bottom - top).scale(Colors::splat(EIGHTH as i16));
        [top + (step >> 1), step]
    }
}

impl<S: Simd> Ramp<S> {
    #[inline(always)]
    pub fn next_row(&mut self) -> FixedLight<S> {
        let specular = match &mut self.specular {
            Some(specular) => Some(advance(specular)),
            None => None,
        };
        FixedLight { diffuse: advance(&mut self.diffuse), specular }
    }
}

#[inline(always)]
fn advance<S: Simd>([light, step]: &mut [Colors<S>; 2]) -> Colors<S> {
    std::mem::replace(light, *light + *step)
}
