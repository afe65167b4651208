//! Draws one tile from its bins, while it stays in the cache.

use std::time::{Duration, Instant};

use super::cells::{Coverage, Members, TILE, TileBuffer, cells_under, span};
use super::context::Context;
use super::geometry::{Bins, Entry, Kind, Shading, Triangle, quad_material};
use super::lamps::{ShapedLamp, near};
use super::rect::Rect;
use super::shading::{self, Paint, PixelList, QuadShader, Shader, Triangles};
use super::simd::{Ints, Simd, kernel};
use super::stats::bytes_of;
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
    /// The shaped lamps that reach the tile.
    lamps: Vec<ShapedLamp>,
    /// Those of them that reach what is being shaded.
    near_lamps: Vec<ShapedLamp>,
    origin: (i32, i32),
}

/// One triangle to shade on its own.
#[derive(Clone, Copy, Debug)]
struct Single {
    draw: usize,
    number: usize,
    shading: Shading,
}

/// All of a draw's other solid triangles, and the cells where they may show.
#[derive(Clone, Copy, Debug)]
struct Run {
    draw: usize,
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
        self.find_nearest(shader, context, bins, index);
        let visibility_time = started.elapsed();

        // The grid of a flat triangle is lit half a pixel beyond the outermost centres.
        let (x, y) = self.origin;
        let rays = [(x - 1, y - 1), (x + TILE, y + TILE)].map(|pixel| context.ray(pixel));
        context.lamps.cull(rays, &mut self.lamps);
        self.shade_background::<S>(context);
        self.shade_singles(shader, context);
        self.shade_runs(shader, context);
        self.shade_layers(shader, context, bins);
        self.shade_quads::<S>(context, bins);
        match context.options.view {
            View::Overdraw => shading::show_overdraw(&mut self.pixels),
            View::TileCost => shading::show_tile_cost(&mut self.pixels, started.elapsed()),
            _ => {}
        }
        visibility_time
    }

    /// The depth at each pixel of tile `index`, unless nothing is in it.
    pub fn find_depths<S: Simd>(
        &mut self,
        shader: &mut Shader<S>,
        context: &Context,
        bins: &[Bins],
        index: usize,
    ) -> Option<&TileBuffer<f32>> {
        self.find_nearest(shader, context, bins, index);
        if self.entries.is_empty() {
            return None;
        }
        kernel!(S, self.visibility.split_cells::<S>(u64::MAX));
        Some(&self.visibility.depths)
    }

    /// The memory that its lists hold.
    pub fn bytes(&self) -> usize {
        bytes_of(&self.entries)
            + bytes_of(&self.singles)
            + bytes_of(&self.runs)
            + bytes_of(&self.lamps)
            + bytes_of(&self.near_lamps)
    }

    fn find_nearest<S: Simd>(
        &mut self,
        shader: &mut Shader<S>,
        context: &Context,
        bins: &[Bins],
        index: usize,
    ) {
        self.origin = context.tile_origin(index);
        self.entries.clear();
        for (share, bins) in bins.iter().enumerate() {
            self.entries.extend(bins.of_tile(index).iter().map(|&entry| (share, entry)));
        }
        self.visibility.clear(self.origin, context.lens.far);
        self.find_flats::<S>(bins);
        self.find_others(shader, context, bins);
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

    fn find_others<S: Simd>(&mut self, shader: &mut Shader<S>, context: &Context, bins: &[Bins]) {
        self.runs.clear();
        let mut entries = (self.entries.iter().copied())
            .filter(|(_, entry)| {
                !matches!(entry.kind, Kind::Opaque(Shading::Flat) | Kind::Layer(_) | Kind::Quad)
            })
            .peekable();
        while let Some(&(_, Entry { draw: index, .. })) = entries.peek() {
            let draw = index as usize;
            let placed = Placed::new(context, draw);
            let mut cells = 0;
            while let Some((share, entry)) = entries.next_if(|(_, entry)| entry.draw == index) {
                let (Kind::Opaque(shading) | Kind::Cut(shading)) = entry.kind else {
                    if let Some((_, next)) = entries.peek().filter(|(_, next)| next.draw == index) {
                        placed.prefetch::<S>(next);
                    }
                    self.visibility.add_cluster::<S>(&placed, &entry);
                    cells |= entry.cells;
                    continue;
                };
                let triangle = &bins[share].triangles[entry.index as usize];
                let single = Single::new(entry, triangle, shading);
                let id = match shading {
                    Shading::Together => placed.first_id + triangle.number as i32,
                    Shading::Flat | Shading::Alone => self.visibility.new_mark(),
                };
                let shown = if entry.kind == Kind::Opaque(shading) {
                    self.visibility.add::<S>(triangle, id)
                } else {
                    let mut coverage = self.visibility.coverage_of_layer::<S>(triangle);
                    let paint = Paint::new(context, draw, self.origin);
                    shader.cut(&paint, single.number, &mut coverage);
                    self.visibility.add_covered::<S>(triangle, &coverage, id)
                };
                match shading {
                    Shading::Together => cells |= shown,
                    _ => self.singles.push((single, Mark { id, cells: shown })),
                }
            }
            if cells != 0 {
                self.runs.push(Run { draw, cells });
            }
        }
    }

    fn shade_background<S: Simd>(&mut self, context: &Context) {
        let Context { scene, options, lens, .. } = context;
        let frame = Rect { left: 0, top: 0, right: lens.width - 1, bottom: lens.height - 1 };
        let in_frame = cells_under(frame.relative_to(self.origin.0, self.origin.1));
        let cells = kernel!(S, self.visibility.open_cells::<S>(in_frame));
        if let Some(sky) = scene.sky.as_ref().filter(|_| options.view.shows_materials()) {
            return shading::shade_sky::<S>(sky, context, self.origin, cells, &mut self.pixels);
        }
        let counts_layers = options.view == View::Overdraw;
        let color = if counts_layers { 0 } else { pack_color(scene.background, 0.0) as i32 };
        kernel!(S, {
            for cell in Members(cells) {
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
                self.shade_list(shader, context, single.draw, Some(single.number));
            }
        }
    }

    fn shade_runs<S: Simd>(&mut self, shader: &mut Shader<S>, context: &Context) {
        for index in 0..self.runs.len() {
            let Run { draw, cells } = self.runs[index];
            let wanted = context.draws.first_id(draw)..context.draws.first_id(draw + 1);
            self.list.find::<S>(&self.visibility.ids, wanted, cells);
            self.shade_list(shader, context, draw, None);
        }
    }

    /// Shades the listed pixels, which show triangle `number` or else whichever their ids name.
    fn shade_list<S: Simd>(
        &mut self,
        shader: &mut Shader<S>,
        context: &Context,
        draw: usize,
        number: Option<usize>,
    ) {
        if !self.list.is_empty() {
            let (ids, first_id) = (&self.visibility.ids, context.draws.first_id(draw));
            let triangles = number.map_or(Triangles::ById { ids, first_id }, Triangles::One);
            let mut paint = Paint::new(context, draw, self.origin);
            paint.lamps = near(&self.lamps, || Some(paint.mesh_bounds()), &mut self.near_lamps);
            shader.shade_packed(&paint, &mut self.list, triangles, &mut self.pixels);
        }
    }

    fn shade_layers<S: Simd>(&mut self, shader: &mut Shader<S>, context: &Context, bins: &[Bins]) {
        for index in 0..self.entries.len() {
            let (share, entry) = self.entries[index];
            if let Kind::Layer(shading) = entry.kind {
                let triangle = &bins[share].triangles[entry.index as usize];
                let single = Single::new(entry, triangle, shading);
                let mut coverage = self.visibility.coverage_of_layer::<S>(triangle);
                if context.draws.list[single.draw].material.cutoff.is_some() {
                    let paint = Paint::new(context, single.draw, self.origin);
                    shader.cut(&paint, single.number, &mut coverage);
                }
                self.shade_single(shader, context, single, &coverage);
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
            let mut paint = Paint::new(context, single.draw, self.origin);
            let bounds = || paint.plane_bounds(single.number, left);
            paint.lamps = near(&self.lamps, bounds, &mut self.near_lamps);
            left = shader.shade_flat(&paint, single.number, coverage, &mut self.pixels);
        }
        self.list.copy(coverage, left);
        self.shade_list(shader, context, single.draw, Some(single.number));
    }

    fn shade_quads<S: Simd>(&mut self, context: &Context, bins: &[Bins]) {
        let Self { entries, visibility, pixels, origin, .. } = self;
        let quad = |(share, entry): &(usize, Entry)| bins[*share].quads.get(entry.index as usize);
        entries.retain(|(_, entry)| entry.kind == Kind::Quad);
        let material = |(_, entry): &(usize, Entry)| quad_material(context.scene, entry);
        for batch in entries.chunk_by(|a, b| std::ptr::eq(material(a), material(b))) {
            kernel!(S, {
                let mut shader =
                    QuadShader::<S>::new(material(&batch[0]), context.options.filter, pixels);
                let mut later = batch.iter().skip(2).filter_map(quad);
                for quad in batch.iter().filter_map(quad) {
                    if let Some(quad) = later.next() {
                        let words = std::ptr::from_ref(quad).cast::<u64>();
                        S::prefetch(words);
                        S::prefetch(words.wrapping_add(size_of_val(quad) / 8 - 1));
                    }
                    let cells = cells_under(quad.pixels.relative_to(origin.0, origin.1));
                    visibility.split_cells::<S>(cells);
                    shader.add(quad, *origin, &visibility.depths);
                }
                shader.finish();
            });
        }
    }
}

impl Single {
    fn new(entry: Entry, triangle: &Triangle, shading: Shading) -> Self {
        Self { draw: entry.draw as usize, number: triangle.number as usize, shading }
    }
}
