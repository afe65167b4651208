//! The third stage: textures and lights the pixels that show.
//!
//! `flat` shades one broad, flat triangle cell by cell, and does its slow work on a grid.
//! `fragments` shades all else, with any material. Both get their light from `light`, and join it
//! with the texture in `combine`.

mod cell_sampler;
mod combine;
mod corners;
mod cube_sampler;
mod cut;
mod flat;
mod fragments;
mod grid;
mod guard;
mod inspect;
mod light;
mod maps;
mod paint;
mod pixel_list;
mod pixel_sampler;
mod quad;
mod quad_outline;
mod quad_sampler;
mod sample;
mod sky;
mod surface;
mod varying;

use std::ops::Range;

pub use fragments::Fragments;
pub use inspect::{show_overdraw, show_tile_cost};
pub use paint::Paint;
pub use pixel_list::PixelList;
pub use quad::QuadShader;
pub use sky::shade_sky;

use super::cells::cell_origin;
use super::simd::{Floats, Simd};
use combine::LightPairs;
use fragments::Queue;
use light::Lighter;
use maps::Texels;
use surface::{Hit, Points, Surface};

/// The spans of eight pixels that go through each step of shading together: as many as a cell has.
const BLOCK: usize = 8;

/// One thread's room to shade in.
#[derive(Default)]
pub struct Shader<S: Simd> {
    queue: Queue<S>,
    texels: Texels<S>,
    /// Of a flat triangle.
    hits: [Hit<S>; BLOCK],
    lighter: Lighter<S>,
}

impl<S: Simd> Shader<S> {
    /// The light at the first `spans` hits, which all lie on one triangle that suits a grid.
    #[inline(always)]
    fn light_one(&mut self, paint: &Paint, surface: &Surface<S>, spans: usize) -> &[LightPairs<S>] {
        self.lighter.light(&Points::new(paint, &self.hits[..spans], [surface; BLOCK]), &self.texels)
    }

    /// Sets a hit for each of some rows of a cell.
    #[inline(always)]
    fn hit_rows(&mut self, paint: &Paint, surface: &Surface<S>, cell: usize, rows: Range<usize>) {
        let (x, y) = cell_origin(cell);
        for (hit, row) in self.hits.iter_mut().zip(rows) {
            let y = Floats::splat((y + row as i32) as f32);
            *hit = surface.hit(paint.rays(Floats::counting() + x as f32, y));
        }
    }
}
