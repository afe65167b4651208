//! The light of a flat triangle at the corners of a tile's cells, and between them.

use super::combine::FixedLight;
use super::guard::Verdict;
use super::light::Lighter;
use super::maps::Texels;
use super::pixel_sampler::PixelSampler;
use super::points::Points;
use super::sample::{BOTH, modulate};
use super::surface::{Hit, Surface};
use super::{BLOCK, Paint};
use crate::raster::cells::{CELL, rows_in};
use crate::raster::simd::{Colors, Floats, Ints, Simd};

/// The corners in a row or a column of a tile's cells.
const SIDE: usize = 9;
const SPANS: usize = (SIDE * SIDE).div_ceil(8);
const _: () = assert!(SPANS <= BLOCK);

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

#[derive(Default)]
pub struct Grid<S: Simd> {
    /// At each corner: the diffuse light, the specular light, and the first times the light map.
    terms: [[[[i32; 2]; 8]; SPANS]; 3],
    /// The cells that use the last.
    mapped: u64,
    /// Whether there is any specular light.
    pub is_shiny: bool,
    hits: [Hit<S>; SPANS],
    sampler: PixelSampler<S>,
}

/// The light in one row of a cell, and its change to the next row.
pub struct Ramp<S: Simd> {
    diffuse: [Colors<S>; 2],
    specular: Option<[Colors<S>; 2]>,
}

impl<S: Simd> Grid<S> {
    /// Lights at least the corners of the smooth cells.
    #[inline(always)]
    pub fn light(
        &mut self,
        (lighter, texels): (&mut Lighter<S>, &mut Texels<S>),
        paint: &Paint,
        surface: &Surface<S>,
        &Verdict { smooth, mapped, .. }: &Verdict,
    ) {
        (self.mapped, self.is_shiny) = (mapped, false);
        if smooth == 0 {
            return;
        }
        let rows = rows_in(smooth);
        let spans = rows.start * SIDE / 8..((rows.end + 1) * SIDE).div_ceil(8);
        for (hit, &[x, y]) in self.hits.iter_mut().zip(&POSITIONS[spans.clone()]) {
            *hit = surface.hit(paint.rays(Floats::new(x), Floats::new(y)));
        }
        let points = &Points::on(paint, &self.hits[..spans.len()], surface);
        let (lights, mut specular) = (lighter.light(points, texels), Ints::default());
        for (span, &[diffuse, added]) in spans.clone().zip(lights) {
            (self.terms[0][span], self.terms[1][span]) = (by_corner(diffuse), by_corner(added));
            specular = specular | added[0] | added[1];
        }
        // Less than half a level of 255 does not count.
        self.is_shiny = (specular & !(7 * BOTH)).equal(Ints::default()).signs() != 0xFF;
        if mapped != 0
            && let Some(light_map) = texels.read_light_map(&mut self.sampler, points)
        {
            for (span, (&[diffuse, _], &light_map)) in spans.zip(lights.iter().zip(light_map)) {
                self.terms[2][span] = by_corner(modulate(Colors::join(diffuse), light_map).split());
            }
        }
    }

    /// Whether its light in a cell takes in the light map.
    #[inline(always)]
    pub fn holds_light_map(&self, cell: usize) -> bool {
        self.mapped >> cell & 1 == 1
    }

    #[inline(always)]
    pub fn ramp<const SHINY: bool>(&self, cell: usize) -> Ramp<S> {
        Ramp {
            diffuse: self.term(2 * usize::from(self.holds_light_map(cell)), cell),
            specular: if SHINY { Some(self.term(1, cell)) } else { None },
        }
    }

    #[inline(always)]
    fn term(&self, term: usize, cell: usize) -> [Colors<S>; 2] {
        const EIGHTH: i32 = 32768 / CELL;
        let corners = &self.terms[term].as_flattened()[cell % 64 + cell % 64 / 8..][..SIDE + 2];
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
fn by_corner<S: Simd>([blue_green, red_alpha]: [Ints<S>; 2]) -> [[i32; 2]; 8] {
    let (blue_green, red_alpha) = (blue_green.to_array(), red_alpha.to_array());
    std::array::from_fn(|lane| [blue_green[lane], red_alpha[lane]])
}

#[inline(always)]
fn advance<S: Simd>([light, step]: &mut [Colors<S>; 2]) -> Colors<S> {
    std::mem::replace(light, *light + *step)
}
