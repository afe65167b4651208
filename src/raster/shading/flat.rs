//! Shades a flat triangle cell by cell.

use super::cell_sampler::{CellRow, CellSampler, Mapping};
use super::combine::FixedLight;
use super::grid::Grid;
use super::guard::Verdict;
use super::light::Lighter;
use super::maps::Texels;
use super::points::Points;
use super::sample::{WHITE, modulate};
use super::surface::{Hit, Surface};
use super::{Paint, Shader};
use crate::raster::cells::{Coverage, Members, TileBuffer, row_of, rows_in, span};
use crate::raster::simd::{Colors, Ints, Simd, kernel};
use crate::raster::{Blend, Map};

/// Each cell is aimed at this many turns early, so that its texels have time to arrive. One turn was
/// 3% slower on a room, and three were 7% slower on many layers.
const AHEAD: usize = 2;
const RING: usize = AHEAD + 1;

/// What is worked out for one triangle in one tile.
#[derive(Default)]
pub struct Room<S: Simd> {
    surface: Surface<S>,
    grid: Grid<S>,
    /// For its texture, and for its light map.
    rows: [[CellRow; 8]; 2],
    /// Of a cell that is lit per pixel.
    hits: [Hit<S>; 8],
}

impl<S: Simd> Shader<S> {
    /// Shades triangle `number` where `coverage` says, and returns the cells that it left to `fragments`.
    pub fn shade_flat(
        &mut self,
        paint: &Paint,
        number: usize,
        coverage: &Coverage,
        pixels: &mut TileBuffer<i32>,
    ) -> u64 {
        let Self {
            lighter,
            texels,
            flat: Room { surface, grid, rows: [rows, light_map_rows], hits },
            ..
        } = self;
        kernel!(S, surface.splat(paint, number));
        let surface = &*surface;
        let verdict @ Verdict { steep, smooth, mapped } =
            kernel!(S, Verdict::new(paint, surface, coverage.cells));
        let all = coverage.cells & !steep;
        if all == 0 {
            return steep;
        }
        kernel!(S, grid.light((lighter, texels), paint, surface, &verdict));
        let (mut colors, mut light_map) = (None, None);
        if let Some(source) = paint.sources.of(Map::Color) {
            colors = Some(kernel!(S, Mapping::new(paint, source, surface, all, rows)));
        }
        if let Some((_, source)) = paint.sources.light_map().filter(|_| all != mapped) {
            let cells = all & !mapped;
            light_map =
                Some(kernel!(S, Mapping::new(paint, source, surface, cells, light_map_rows)));
        }
        let (colors, light_map) = (colors.as_ref(), light_map.as_ref());
        let mut cells = Cells {
            lighter,
            texels,
            hits,
            paint,
            surface,
            grid,
            colors,
            light_map,
            smooth,
            coverage,
            pixels,
        };
        match (paint.material.blend, cells.grid.is_shiny) {
            (Blend::Opaque, false) => kernel!(S, cells.shade::<false, false>(all)),
            (Blend::Opaque, true) => kernel!(S, cells.shade::<false, true>(all)),
            (_, false) => kernel!(S, cells.shade::<true, false>(all)),
            (_, true) => kernel!(S, cells.shade::<true, true>(all)),
        }
        steep
    }
}

struct Cells<'a, S: Simd> {
    lighter: &'a mut Lighter<S>,
    texels: &'a Texels<S>,
    hits: &'a mut [Hit<S>; 8],
    paint: &'a Paint<'a>,
    surface: &'a Surface<S>,
    grid: &'a Grid<S>,
    colors: Option<&'a Mapping<'a>>,
    light_map: Option<&'a Mapping<'a>>,
    smooth: u64,
    coverage: &'a Coverage,
    pixels: &'a mut TileBuffer<i32>,
}

impl<S: Simd> Cells<'_, S> {
    #[inline(always)]
    fn shade<const BLEND: bool, const SHINY: bool>(&mut self, cells: u64) {
        let mut texels = [Colors::splat(WHITE); 8];
        let mut light_map = None;
        if let Some(mapping) = self.light_map {
            light_map = Some(CellSampler::new(mapping));
        }
        let Some(mapping) = self.colors else {
            for cell in Members(cells) {
                if let Some(sampler) = &mut light_map {
                    texels = [Colors::splat(WHITE); 8];
                    self.apply_light_map(sampler, cell, &mut texels);
                }
                self.light_cell::<BLEND, SHINY>(cell, &texels);
            }
            return;
        };
        let mut samplers = [CellSampler::new(mapping); RING];
        let mut upcoming = Members(cells);
        for (sampler, cell) in samplers[..AHEAD].iter_mut().zip(&mut upcoming) {
            sampler.aim_and_prefetch(cell);
        }
        for (turn, cell) in Members(cells).enumerate() {
            let (now, later) = (turn % RING, (turn + AHEAD) % RING);
            if let Some(cell) = upcoming.next() {
                samplers[later].aim(cell);
            }
            samplers[now].read(&samplers[later], &mut texels);
            if let Some(sampler) = &mut light_map {
                self.apply_light_map(sampler, cell, &mut texels);
            }
            self.light_cell::<BLEND, SHINY>(cell, &texels);
        }
    }

    #[inline(always)]
    fn light_cell<const BLEND: bool, const SHINY: bool>(
        &mut self,
        cell: usize,
        texels: &[Colors<S>; 8],
    ) {
        if self.smooth >> cell & 1 == 0 {
            return kernel!(S, self.light_each_pixel::<BLEND>(cell, texels));
        }
        let (shown, blend) = (self.coverage.pixels[cell], self.paint.material.blend);
        let mut ramp = self.grid.ramp::<SHINY>(cell);
        let pixels = &mut self.pixels.0;
        if shown == u64::MAX {
            for (row, &texels) in texels.iter().enumerate() {
                let span = &mut pixels[span(cell, row)];
                *span = finish::<S, BLEND>(blend, ramp.next_row(), texels, span).to_array();
            }
        } else {
            for (row, &texels) in texels.iter().enumerate() {
                put::<S, BLEND>(
                    blend,
                    ramp.next_row(),
                    texels,
                    row_of(shown, row),
                    &mut pixels[span(cell, row)],
                );
            }
        }
    }

    #[inline(always)]
    fn light_each_pixel<const BLEND: bool>(&mut self, cell: usize, texels: &[Colors<S>; 8]) {
        let (shown, blend) = (self.coverage.pixels[cell], self.paint.material.blend);
        let rows = rows_in(shown);
        self.surface.hit_cell(self.paint, cell, self.hits);
        let points = &Points::on(self.paint, &self.hits[rows.clone()], self.surface);
        for (&light, row) in self.lighter.light(points, self.texels).iter().zip(rows) {
            put::<S, BLEND>(
                blend,
                FixedLight::new(light),
                texels[row],
                row_of(shown, row),
                &mut self.pixels.0[span(cell, row)],
            );
        }
    }

    #[inline(always)]
    fn apply_light_map(
        &self,
        sampler: &mut CellSampler<S>,
        cell: usize,
        texels: &mut [Colors<S>; 8],
    ) {
        if !self.grid.holds_light_map(cell) {
            modulate_cell(sampler, cell, texels);
        }
    }
}

fn modulate_cell<S: Simd>(sampler: &mut CellSampler<S>, cell: usize, texels: &mut [Colors<S>; 8]) {
    kernel!(S, {
        let mut light = [Colors::default(); 8];
        sampler.aim(cell);
        sampler.read(sampler, &mut light);
        for (texels, light) in texels.iter_mut().zip(light) {
            *texels = modulate(*texels, light);
        }
    });
}

#[inline(always)]
fn finish<S: Simd, const BLEND: bool>(
    blend: Blend,
    light: FixedLight<S>,
    texels: Colors<S>,
    behind: &[i32; 8],
) -> Ints<S> {
    if BLEND { light.blend(blend, texels, Ints::new(*behind)) } else { light.opaque(texels) }
}

/// Sets the pixels of `span` that `shown` names.
#[inline(always)]
fn put<S: Simd, const BLEND: bool>(
    blend: Blend,
    light: FixedLight<S>,
    texels: Colors<S>,
    shown: u8,
    span: &mut [i32; 8],
) {
    *span = Ints::mask(shown)
        .overwrite(finish::<S, BLEND>(blend, light, texels, span), Ints::new(*span))
        .to_array();
}
