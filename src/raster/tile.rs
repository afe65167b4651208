//! Draws one tile from its bins, while it stays in the cache.

use std::time::{Duration, Instant};

use super::cells::{Coverage, Members, TileBuffer, cells_under, span};
use super::context::Context;
use super::geometry::{Bins, Entry, Kind};
use super::lens::Rect;
use super::shading::{self, Paint, PixelList, Triangles, shade_flat, shade_packed};
use super::simd::{Ints, Simd, kernel};
use super::visibility::{FlatId, Placed, Visibility};
use super::{View, pack_color};

/// One thread's room to draw a tile in.
#[derive(Debug, Default)]
pub struct Tile {
    pub pixels: TileBuffer<i32>,
    visibility: Visibility,
    list: PixelList,
    /// The tile's entries in the scene's order, each with the number of its bins.
    entries: Vec<(usize, Entry)>,
    flats: Vec<Flat>,
    runs: Vec<Run>,
    origin: (i32, i32),
}

/// An opaque triangle to shade cell by cell.
#[derive(Clone, Copy, Debug)]
struct Flat {
    instance: usize,
    number: usize,
    id: FlatId,
}

/// All of an instance's other opaque triangles, and the cells where they may show.
#[derive(Clone, Copy, Debug)]
struct Run {
    instance: usize,
    cells: u64,
}

impl Tile {
    /// Draws tile `index` into `self.pixels`, and returns how long visibility took.
    pub fn draw<S: Simd>(
        &mut self,
        context: &Context,
        bins: &[Bins],
        index: usize,
        started: Instant,
    ) -> Duration {
        self.origin = context.tile_origin(index);
        self.entries.clear();
        for (share, bins) in bins.iter().enumerate() {
            self.entries.extend(bins.of_tile(index).iter().map(|&entry| (share, entry)));
        }
        self.visibility.clear(self.origin, context.lens.far);
        self.find_flats::<S>(bins);
        self.find_runs::<S>(context, bins);
        let visibility_time = started.elapsed();

        self.shade_background::<S>(context);
        self.shade_flats::<S>(context);
        self.shade_runs::<S>(context);
        self.shade_layers::<S>(context, bins);
        match context.options.view {
            View::Overdraw => shading::show_overdraw(&mut self.pixels),
            View::TileCost => shading::show_tile_cost(&mut self.pixels, started.elapsed()),
            _ => {}
        }
        visibility_time
    }

    fn find_flats<S: Simd>(&mut self, bins: &[Bins]) {
        self.flats.clear();
        for &(share, entry) in &self.entries {
            if entry.kind == (Kind::Opaque { flat: true }) {
                let triangle = &bins[share].triangles[entry.index as usize];
                let id = self.visibility.add_flat::<S>(triangle);
                self.flats.push(Flat {
                    instance: entry.instance as usize,
                    number: triangle.number as usize,
                    id,
                });
            }
        }
    }

    fn find_runs<S: Simd>(&mut self, context: &Context, bins: &[Bins]) {
        self.runs.clear();
        for entries in self.entries.chunk_by(|a, b| a.1.instance == b.1.instance) {
            let instance = entries[0].1.instance as usize;
            let placed = Placed {
                lens: &context.lens,
                mesh: &context.scene.instances[instance].mesh,
                to_view: context.to_view(instance),
                first_id: context.first_id(instance),
            };
            let mut cells = 0;
            for &(share, entry) in entries {
                match entry.kind {
                    Kind::Cluster => {
                        self.visibility.add_cluster::<S>(
                            &placed,
                            entry.index as usize,
                            entry.cells,
                        );
                        cells |= entry.cells;
                    }
                    Kind::Opaque { flat: false } => {
                        let triangle = &bins[share].triangles[entry.index as usize];
                        cells |= self
                            .visibility
                            .add_curved::<S>(triangle, placed.first_id + triangle.number as i32);
                    }
                    Kind::Opaque { flat: true } | Kind::Layer { .. } => {}
                }
            }
            if cells != 0 {
                self.runs.push(Run { instance, cells });
            }
        }
    }

    fn shade_background<S: Simd>(&mut self, context: &Context) {
        let counts_layers = context.options.view == View::Overdraw;
        let color =
            if counts_layers { 0 } else { pack_color(context.scene.background, 0.0) as i32 };
        let frame = Rect {
            left: 0,
            top: 0,
            right: context.lens.width - 1,
            bottom: context.lens.height - 1,
        };
        let in_frame = cells_under(frame.relative_to(self.origin.0, self.origin.1));
        kernel!(S, {
            for cell in Members(self.visibility.open_cells::<S>() & in_frame) {
                for row in 0..8 {
                    self.pixels.0[span(cell, row)] = Ints::<S>::splat(color).to_array();
                }
            }
        });
    }

    fn shade_flats<S: Simd>(&mut self, context: &Context) {
        for index in 0..self.flats.len() {
            let Flat { instance, number, id } = self.flats[index];
            let coverage = kernel!(S, self.visibility.coverage_of_flat::<S>(id));
            self.shade_triangle::<S>(context, instance, number, &coverage, true);
        }
    }

    fn shade_runs<S: Simd>(&mut self, context: &Context) {
        let ids = &self.visibility.ids;
        for &Run { instance, cells } in &self.runs {
            let first_id = context.first_id(instance);
            self.list.find::<S>(ids, first_id..context.first_id(instance + 1), cells);
            if !self.list.is_empty() {
                let paint = Paint::new(context, instance, self.origin);
                shade_packed::<S>(
                    &paint,
                    &mut self.list,
                    Triangles::ById { ids, first_id },
                    &mut self.pixels,
                );
            }
        }
    }

    fn shade_layers<S: Simd>(&mut self, context: &Context, bins: &[Bins]) {
        for index in 0..self.entries.len() {
            let (share, entry) = self.entries[index];
            if let Kind::Layer { flat } = entry.kind {
                let triangle = &bins[share].triangles[entry.index as usize];
                let coverage = self.visibility.coverage_of_layer::<S>(triangle);
                self.shade_triangle::<S>(
                    context,
                    entry.instance as usize,
                    triangle.number as usize,
                    &coverage,
                    flat,
                );
            }
        }
    }

    fn shade_triangle<S: Simd>(
        &mut self,
        context: &Context,
        instance: usize,
        number: usize,
        coverage: &Coverage,
        flat: bool,
    ) {
        if coverage.cells == 0 {
            return;
        }
        let paint = Paint::new(context, instance, self.origin);
        let left = if flat {
            shade_flat::<S>(&paint, number, coverage, &mut self.pixels)
        } else {
            coverage.cells
        };
        if left != 0 {
            self.list.copy(coverage, left);
            shade_packed::<S>(&paint, &mut self.list, Triangles::One(number), &mut self.pixels);
        }
    }
}
