//! Draws one tile from its bins, while it stays in the cache.

mod layers;
mod lines;
mod readback;

pub use readback::Readback;

use std::time::{Duration, Instant};

use glam::Vec2;

use super::cells::{Coverage, Members, TILE, TileBuffer, cells_under, span};
use super::context::Context;
use super::geometry::{Bins, Entry, Kind, Shading};
use super::lamps::{ShapedLamp, near};
use super::lens::Frustum;
use super::shading::{self, Fragments, Paint, PixelList, Shader};
use super::simd::{Ints, Simd, kernel};
use super::stats::bytes_of;
use super::visibility::{Mark, Placed, Sorter, Visibility, prefetch_batches};
use super::{View, pack_color};
use lines::{LinePass, draw_lines};

/// One thread's room to draw a tile in.
#[derive(Debug, Default)]
pub struct Tile {
    pub pixels: TileBuffer<i32>,
    visibility: Visibility,
    list: PixelList,
    sorter: Sorter,
    /// The tile's entries in the scene's order, each with the number of its bins.
    entries: Vec<(usize, Entry)>,
    /// The solid ones from near to far: a key for the depth, over an index into `entries`.
    order: Vec<u64>,
    /// The shaped lamps that reach the tile.
    lamps: Vec<ShapedLamp>,
    /// Those of them that reach the mesh, and the flat triangle, that is being shaded.
    near_lamps: [Vec<ShapedLamp>; 2],
    origin: (i32, i32),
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

        self.find_lamps(context);
        self.shade_background::<S>(context);
        self.shade_solids(shader, context);
        self.draw_lines::<S>(LinePass::Solid, context, bins, index);
        self.shade_layers(shader, context, bins);
        self.draw_lines::<S>(LinePass::Layer, context, bins, index);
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
        self.visibility.bytes()
            + self.sorter.bytes()
            + bytes_of(&self.entries)
            + bytes_of(&self.order)
            + bytes_of(&self.lamps)
            + self.near_lamps.iter().map(bytes_of).sum::<usize>()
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
        self.order.clear();
        for (index, (_, entry)) in self.entries.iter().enumerate() {
            if matches!(entry.kind, Kind::Cluster | Kind::Solid(_)) {
                self.order.push(u64::from(!entry.nearest.max(0.0).to_bits()) << 32 | index as u64);
            }
        }
        self.order.sort_unstable();
        self.visibility.clear(self.origin, context.lens.depth(context.lens.far));
        kernel!(S, self.draw_solids(shader, context, bins));
    }

    #[inline(always)]
    fn draw_solids<S: Simd>(&mut self, shader: &mut Shader<S>, context: &Context, bins: &[Bins]) {
        let Self { visibility, entries, order, origin, .. } = self;
        let mut placed: Option<Placed> = None;
        for (turn, &key) in order.iter().enumerate() {
            let (share, entry) = &entries[key as u32 as usize];
            if entry.kind == Kind::Cluster
                && visibility.hides::<S>(entry.cells.cells(), entry.nearest)
            {
                continue;
            }
            if let Some((share, next)) =
                order.get(turn + 1).map(|&key| &entries[key as u32 as usize])
            {
                match next.kind {
                    Kind::Cluster => {
                        prefetch_batches::<S>(context.draws.list[next.draw as usize].mesh, next)
                    }
                    _ => bins[*share].prefetch_triangle::<S>(next),
                }
            }
            placed.take_if(|placed| placed.draw != entry.draw);
            let placed = placed.get_or_insert_with(|| Placed::new(context, entry.draw));
            if let Kind::Solid(shading) = entry.kind {
                let triangle = &bins[*share].triangles[entry.index as usize];
                visibility.add_triangle::<S>(placed, triangle, shading);
            } else {
                visibility.add_cluster::<S>(placed, entry);
            }
            if !visibility.candidates.is_empty() {
                let paint = Paint::for_alpha(context, entry.draw as usize, *origin);
                visibility.settle_candidates::<S>(|all| shader.cut(&paint, placed.first_id, all));
            }
        }
    }

    fn find_lamps(&mut self, context: &Context) {
        // The grid of a flat triangle is lit half a pixel beyond the outermost centres.
        let first = Vec2::new(self.origin.0 as f32, self.origin.1 as f32);
        let corners = [first - 0.5, first + (TILE as f32 + 0.5)];
        context.lamps.cull(Frustum::new(context.lens, corners), &mut self.lamps);
    }

    fn shade_background<S: Simd>(&mut self, context: &Context) {
        let Context { scene, options, lens, .. } = context;
        let in_frame = cells_under(lens.frame().relative_to(self.origin.0, self.origin.1));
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

    fn shade_solids<S: Simd>(&mut self, shader: &mut Shader<S>, context: &Context) {
        let Self { pixels, visibility, list, lamps, near_lamps: [near_mesh, near_plane], .. } =
            self;
        let marks = &mut visibility.marks;
        marks.sort_unstable_by_key(|mark| (mark.id, mark.shading));
        marks.dedup_by(|later, first| {
            first.cells |= if later.id == first.id { later.cells } else { 0 };
            later.id == first.id
        });
        for mark in marks.iter().filter(|mark| mark.shading != Shading::Together) {
            let number = (mark.id - context.draws.first_id(mark.draw as usize)) / 2;
            context.draws.list[mark.draw as usize].mesh.prefetch::<S>(number as usize);
        }
        let ids = &visibility.ids;
        for marks in visibility.marks.chunk_by(|one, other| one.draw == other.draw) {
            let draw = marks[0].draw as usize;
            let first_id = context.draws.first_id(draw);
            let number = |id: i32| id.wrapping_sub(first_id) as u32 as usize / 2;
            let mut paint = Paint::new(context, draw, self.origin);
            paint.lamps = near(lamps, || Some(paint.mesh_bounds()), near_mesh);
            let mut fragments = Fragments::new(shader, &paint, pixels);
            for mark @ &Mark { id, shading, cells, .. } in marks {
                match shading {
                    Shading::Flat | Shading::Alone => {
                        let coverage = kernel!(S, visibility.coverage_of_marked::<S>(mark));
                        let mut left = coverage.cells;
                        if shading == Shading::Flat {
                            left = shade_flat(&mut fragments, number(id), &coverage, near_plane);
                        }
                        list.copy::<S>(&coverage, left);
                        fragments.add_fragment(number(id), list);
                    }
                    Shading::Together => {
                        let wanted = first_id..context.draws.first_id(draw + 1);
                        list.find_small::<S>(ids, wanted, visibility.split_among(cells));
                        let ids = ids.0.as_flattened();
                        fragments.add_mixed(list.eights(), |pixel| {
                            number(ids[usize::from(pixel) % ids.len()])
                        });
                    }
                }
            }
            fragments.flush();
        }
    }

    fn draw_lines<S: Simd>(
        &mut self,
        pass: LinePass,
        context: &Context,
        bins: &[Bins],
        index: usize,
    ) {
        if context.draws.segments[pass as usize] > 0 {
            let Self { visibility, pixels, .. } = self;
            kernel!(S, draw_lines::<S>(pass, context, bins, index, visibility, pixels));
        }
    }
}

/// Shades what it can of a flat triangle cell by cell, and returns the cells that are left.
fn shade_flat<S: Simd>(
    fragments: &mut Fragments<S>,
    number: usize,
    coverage: &Coverage,
    room: &mut Vec<ShapedLamp>,
) -> u64 {
    if coverage.cells == 0 {
        return 0;
    }
    let paint = fragments.paint;
    let lamps = near(paint.lamps, || paint.plane_bounds(number, coverage.cells), room);
    fragments.shader.shade_flat(&Paint { lamps, ..*paint }, number, coverage, fragments.pixels)
}
