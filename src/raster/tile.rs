//! Draws one tile from its bins, while it stays in the cache.

use std::time::{Duration, Instant};

use super::cells::{Coverage, Members, TileBuffer, cells_under, span};
use super::context::Context;
use super::geometry::{Bins, Entry, Kind, Shading, Triangle, bytes_of};
use super::lens::Rect;
use super::shading::{self, Paint, PixelList, Shader, Triangles};
use super::simd::{Ints, Simd, kernel};
use super::visibility::{Mark, Placed, Visibility};
use super::{View, pack_color};

/// One thread's room to draw a tile in.
#[derive(Debug, Default)]
pub struct Tile {
    pub pixels: TileBuffer<i32>,
    visibility: Visibility,
    list: PixelList,
    /// The tile's entries in the scene's order, each with the number of its bins.
    entries: Vec<(usize, Entry)>,
    singles: Vec<(Single, Mark)>,
    runs: Vec<Run>,
    origin: (i32, i32),
}

/// One triangle to shade on its own.
#[derive(Clone, Copy, Debug)]
struct Single {
    instance: usize,
    number: usize,
    shading: Shading,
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
        shader: &mut Shader<S>,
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
        self.find_others::<S>(context, bins);
        let visibility_time = started.elapsed();

        self.shade_background::<S>(context);
        self.shade_singles(shader, context);
        self.shade_runs(shader, context);
        self.shade_layers(shader, context, bins);
        match context.options.view {
            View::Overdraw => shading::show_overdraw(&mut self.pixels),
            View::TileCost => shading::show_tile_cost(&mut self.pixels, started.elapsed()),
            _ => {}
        }
        visibility_time
    }

    /// The memory that its lists hold.
    pub fn bytes(&self) -> usize {
        bytes_of(&self.entries) + bytes_of(&self.singles) + bytes_of(&self.runs)
    }

    fn find_flats<S: Simd>(&mut self, bins: &[Bins]) {
        self.singles.clear();
        for &(share, entry) in &self.entries {
            if entry.kind == Kind::Opaque(Shading::Flat) {
                let triangle = &bins[share].triangles[entry.index as usize];
                let mark = self.visibility.add_flat::<S>(triangle);
                self.singles.push((Single::new(entry, triangle, Shading::Flat), mark));
            }
        }
    }

    fn find_others<S: Simd>(&mut self, context: &Context, bins: &[Bins]) {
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
                let triangle = || &bins[share].triangles[entry.index as usize];
                match entry.kind {
                    Kind::Cluster => {
                        self.visibility.add_cluster::<S>(&placed, &entry);
                        cells |= entry.cells;
                    }
                    Kind::Opaque(Shading::Alone) => {
                        let mark = self.visibility.add_marked::<S>(triangle());
                        self.singles.push((Single::new(entry, triangle(), Shading::Alone), mark));
                    }
                    Kind::Opaque(Shading::Together) => {
                        let id = placed.first_id + triangle().number as i32;
                        cells |= self.visibility.add::<S>(triangle(), id);
                    }
                    Kind::Opaque(Shading::Flat) | Kind::Layer(_) => {}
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

    fn shade_singles<S: Simd>(&mut self, shader: &mut Shader<S>, context: &Context) {
        for index in 0..self.singles.len() {
            let (single, mark) = self.singles[index];
            if single.shading == Shading::Flat {
                let coverage = kernel!(S, self.visibility.coverage_of_marked::<S>(mark));
                self.shade_single(shader, context, single, &coverage);
            } else {
                self.list.find::<S>(&self.visibility.ids, mark.id..mark.id + 1, mark.cells);
                self.shade_list(shader, context, single.instance, Some(single.number));
            }
        }
    }

    fn shade_runs<S: Simd>(&mut self, shader: &mut Shader<S>, context: &Context) {
        for index in 0..self.runs.len() {
            let Run { instance, cells } = self.runs[index];
            let wanted = context.first_id(instance)..context.first_id(instance + 1);
            self.list.find::<S>(&self.visibility.ids, wanted, cells);
            self.shade_list(shader, context, instance, None);
        }
    }

    /// Shades the listed pixels, which show triangle `number` or else whichever their ids name.
    fn shade_list<S: Simd>(
        &mut self,
        shader: &mut Shader<S>,
        context: &Context,
        instance: usize,
        number: Option<usize>,
    ) {
        if !self.list.is_empty() {
            let by_id =
                Triangles::ById { ids: &self.visibility.ids, first_id: context.first_id(instance) };
            let paint = Paint::new(context, instance, self.origin);
            shader.shade_packed(
                &paint,
                &mut self.list,
                number.map_or(by_id, Triangles::One),
                &mut self.pixels,
            );
        }
    }

    fn shade_layers<S: Simd>(&mut self, shader: &mut Shader<S>, context: &Context, bins: &[Bins]) {
        for index in 0..self.entries.len() {
            let (share, entry) = self.entries[index];
            if let Kind::Layer(shading) = entry.kind {
                let triangle = &bins[share].triangles[entry.index as usize];
                let coverage = self.visibility.coverage_of_layer::<S>(triangle);
                self.shade_single(
                    shader,
                    context,
                    Single::new(entry, triangle, shading),
                    &coverage,
                );
            }
        }
    }

    fn shade_single<S: Simd>(
        &mut self,
        shader: &mut Shader<S>,
        context: &Context,
        single: Single,
        coverage: &Coverage,
    ) {
        let mut left = coverage.cells;
        if left != 0 && single.shading == Shading::Flat {
            let paint = Paint::new(context, single.instance, self.origin);
            left = shader.shade_flat(&paint, single.number, coverage, &mut self.pixels);
        }
        self.list.copy(coverage, left);
        self.shade_list(shader, context, single.instance, Some(single.number));
    }
}

impl Single {
    fn new(entry: Entry, triangle: &Triangle, shading: Shading) -> Self {
        Self { instance: entry.instance as usize, number: triangle.number as usize, shading }
    }
}
