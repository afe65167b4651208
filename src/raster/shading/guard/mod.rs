//! Bounds the error of lighting a cell of a flat triangle only at its corners.
//!
//! Interpolating a function across a cell is off by at most half its curvature times the squared
//! distance from centre to corner. Doing so on the screen, not in the world, adds its change over
//! that distance times the `skew`. A shadow has no such bound, so its edges are searched for.

mod bound;
mod light_map;
mod shadows;
mod squares;

use super::Paint;
use super::sources::Source;
use super::surface::{Hit, Surface};
use crate::raster::cells::{CELL, Members, cell_centres, in_row, rows_in};
use crate::raster::simd::{Floats, Simd, kernel};
use crate::raster::{Filter, Lighting, Wrap};
use squares::Squares;

/// A cell is lit per pixel if the bound on its error is above this share of full white.
const LIGHT_TOLERANCE: f32 = 2.0 / 255.0;

/// Above this skew a cell is not treated as flat at all. Below it, the mipmap at a cell's centre
/// is within 0.18 of a level of that at any of its pixels.
const MAX_SKEW: f32 = 1.0 / 24.0;

const HALF_CELL: f32 = CELL as f32 / 2.0;

/// How the cells of a flat triangle may be shaded.
pub struct Verdict {
    /// The cells that are seen too steeply to be treated as flat, reach a clamped edge, or need
    /// more samples than one.
    pub steep: u64,
    /// The cells that the grid lights well enough.
    pub smooth: u64,
    /// Those of them whose light map it can hold too.
    pub mapped: u64,
}

impl Verdict {
    #[inline(always)]
    pub fn new<S: Simd>(paint: &Paint, surface: &Surface<S>, cells: u64) -> Self {
        let gentle = gentle_cells(paint, surface, cells);
        let is_even = !paint.has_colors() && !paint.fog.is_some();
        let mut smooth = match paint.lighting {
            Lighting::Unlit if is_even => u64::MAX,
            _ if paint.context.options.exact => 0,
            _ => smooth_cells(paint, surface, cells & gentle),
        };
        if matches!(paint.lighting, Lighting::VertexDirections | Lighting::PerPixel) {
            for map in paint.lamps.iter().filter_map(|lamp| lamp.shadow) {
                let (map, cells) = (&paint.context.shadows[map], cells & gentle & smooth);
                smooth = kernel!(S, shadows::evenly_lit(paint, surface, map, cells));
            }
        }
        let (smooth, mut mapped) = (cells & gentle & smooth, 0);
        if let Some((_, map)) = paint.sources.light_map().filter(|_| !paint.context.options.exact) {
            mapped = kernel!(S, light_map::evenly_mapped(paint, surface, map, smooth));
        }
        Self { steep: cells & !gentle, smooth, mapped }
    }
}

/// Those of `cells` that one choice of mipmaps, and one sample for each pixel, serve.
#[inline(always)]
fn gentle_cells<S: Simd>(paint: &Paint, surface: &Surface<S>, cells: u64) -> u64 {
    let is_fussy = |it: &Source| it.texture.is_clamped() || it.filter == Filter::Anisotropic;
    let any_is_fussy = paint.sources.iter().any(|(_, source)| is_fussy(&source));
    let mut gentle = 0;
    for row in rows_in(cells) {
        let [x, y] = cell_centres(row);
        let hit = surface.hit(paint.rays(x, y));
        let mut is_gentle =
            skew(paint, surface, &hit, HALF_CELL).less(Floats::splat(MAX_SKEW)).signs();
        if any_is_fussy {
            for (_, source) in paint.sources.iter() {
                is_gentle &= kernel!(S, samples_simply(paint, surface, source, &hit));
            }
        }
        gentle |= in_row(is_gentle, row);
    }
    cells & gentle
}

/// A bit for each cell that needs no anisotropic filter, and whose samples stay away from the
/// texture's clamped edges. Cells are sampled as if it repeated.
#[inline(always)]
fn samples_simply<S: Simd>(
    paint: &Paint,
    surface: &Surface<S>,
    source: Source,
    centre: &Hit<S>,
) -> u8 {
    let Source { texture, filter, slot, .. } = source;
    let place = surface.place(paint.texel_scale(texture), slot, centre);
    // Its corners are eight pixels' sides from its centre, and a filter reaches two more.
    let reach = place.footprint().rough_sqrt() * 11.0 + 1.0;
    let mut clear = 0xFF;
    if filter == Filter::Anisotropic {
        // No side of a pixel is then longer than a texel: within a cell it grows by less than that.
        clear = place.footprint().less(Floats::splat(0.75)).signs();
    }
    for (axis, along) in place.uv.into_iter().enumerate() {
        if texture.sampler.wrap[axis] == Wrap::Clamp {
            clear &= reach.less((-(along - 0.5).abs() + 0.5) * texture.size[axis]).signs();
        }
    }
    clear
}

/// Most cells pass in squares of four, which takes a quarter of the work. The rest are tried singly.
#[inline(always)]
fn smooth_cells<S: Simd>(paint: &Paint, surface: &Surface<S>, cells: u64) -> u64 {
    let mut smooth = 0;
    for half in (0..2).filter(|half| (cells >> (32 * half)) as u32 != 0) {
        let x = Floats::new([0.0, 1.0, 2.0, 3.0, 0.0, 1.0, 2.0, 3.0]);
        let y = Floats::new([0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0]) + (2 * half) as f32;
        let [x, y] = [
            x * (4.0 * HALF_CELL) + (2.0 * HALF_CELL - 0.5),
            y * (4.0 * HALF_CELL) + (2.0 * HALF_CELL - 0.5),
        ];
        for square in Members(passes(paint, surface, [x, y], 2.0).into()) {
            smooth |= 0x0303 << (32 * half + square / 4 * 16 + square % 4 * 2);
        }
    }
    for row in rows_in(cells & !smooth) {
        smooth |= in_row(passes(paint, surface, cell_centres(row), 1.0), row);
    }
    smooth
}

/// A bit for each square of `side` by `side` cells whose cells are all within the tolerance.
#[inline(always)]
fn passes<S: Simd>(paint: &Paint, surface: &Surface<S>, [x, y]: [Floats<S>; 2], side: f32) -> u8 {
    kernel!(S, {
        let squares = Squares::new(paint, surface, [x, y], side);
        // A square's bound goes with its side squared, and holds for any part of it.
        squares.error().less(Floats::splat(LIGHT_TOLERANCE * side * side)).signs()
    })
}

/// By what share of itself the depth changes from a square's centre to its farthest corner.
#[inline(always)]
fn skew<S: Simd>(
    paint: &Paint,
    surface: &Surface<S>,
    centre: &Hit<S>,
    half_side: f32,
) -> Floats<S> {
    (surface.face.x.abs() + surface.face.y.abs())
        * centre.per_face.abs()
        * (half_side * paint.pixel)
}
