//! The first stage: culls instances and clusters, and sorts what is left into tiles.

mod billboards;
mod bins;
mod clip;
mod quad;
mod triangle;

use std::ops::Range;

use glam::{Affine3A, DVec3, I64Vec2, Vec2, Vec3, Vec3A};

pub use billboards::{count_quads, quad_material};
pub use bins::{Bins, Entry, Kind, Shading};
pub use quad::{NUDGE, Quad};
pub use triangle::Triangle;

use super::batch::corner_in_view;
use super::cells::{Members, TILE, cells_under};
use super::context::{Context, Winding};
use super::draws::Role;
use super::lens::{Footprint, GUARD_BAND, Lens, Points};
use super::mesh::CLUSTER_SIZE;
use super::patches::eye_in_mesh;
use super::simd::{Floats, Simd, Vectors, kernel};
use super::{Cull, Depth, Lighting, Mesh, View};
use clip::Polygon;
use triangle::Corner;

/// A cluster up to this many pixels across is binned whole. Its vertices are then within 122 pixels
/// of the centre of any tile that it touches, which fits an `i16` of subpixels.
const SMALL_CLUSTER: f32 = 88.0;

/// A triangle of this many pixels is shaded on its own.
const LARGE_TRIANGLE: i64 = 200;

/// Fills `bins` from one of `shares` equal parts of the scene.
pub fn bin_share<S: Simd>(context: &Context, share: usize, shares: usize, bins: &mut Bins) {
    let part = |count: usize| count * share / shares..count * (share + 1) / shares;
    bins.clear();
    bin_clusters::<S>(context, part(context.draws.clusters()), bins);
    if !context.is_shadow && context.options.view.shows_materials() {
        kernel!(S, billboards::bin_quads::<S>(context, part(count_quads(context.scene)), bins));
    }
    bins.sort(context.tile_count());
}

/// Bins a range of the scene's clusters, which are numbered through all draws.
fn bin_clusters<S: Simd>(context: &Context, clusters: Range<usize>, bins: &mut Bins) {
    let firsts = &context.draws.first_clusters;
    let first_draw = firsts.partition_point(|&first| first <= clusters.start) - 1;
    for (draw, ends) in firsts.windows(2).enumerate().skip(first_draw) {
        if ends[0] >= clusters.end {
            break;
        }
        if !context.is_shadow || context.draws.list[draw].casts_shadow() {
            let own = clusters.start.saturating_sub(ends[0])..clusters.end.min(ends[1]) - ends[0];
            kernel!(S, Binner::new(context, draw, bins).bin::<S>(own));
        }
    }
}

/// Bins one draw.
struct Binner<'a> {
    lens: &'a Lens,
    tiles_across: i32,
    bins: &'a mut Bins,
    draw: u32,
    mesh: &'a Mesh,
    to_view: Affine3A,
    cull: Cull,
    winding: Winding,
    role: Role,
    has_holes: bool,
    ignores_depth: bool,
    /// Whether triangles may be shaded cell by cell, and whether their normals matter for that.
    allows_flat: bool,
    ignores_normals: bool,
}

impl<'a> Binner<'a> {
    fn new(context: &'a Context, index: usize, bins: &'a mut Bins) -> Self {
        let (draw, view) = (&context.draws.list[index], context.options.view);
        let lighting = draw.material.true_lighting();
        Self {
            lens: context.lens,
            tiles_across: context.tiles_across(),
            bins,
            draw: index as u32,
            mesh: draw.mesh,
            to_view: context.to_view(draw),
            cull: context.cull(draw),
            winding: context.winding(draw),
            role: if view == View::Overdraw { Role::Layer } else { draw.role },
            has_holes: draw.material.cutoff.is_some(),
            ignores_depth: draw.material.depth == Depth::Ignored,
            allows_flat: view.shows_materials(),
            ignores_normals: context.is_shadow
                || matches!(lighting, Lighting::Unlit | Lighting::PerVertex),
        }
    }

    #[inline(always)]
    fn bin<S: Simd>(&mut self, clusters: Range<usize>) {
        if matches!(self.lens.footprint(&self.mesh.bounds, &self.to_view), Footprint::Unseen) {
            return;
        }
        let eye = if self.cull == Cull::Back { eye_in_mesh(&self.to_view) } else { Vec3A::NAN };
        let is_whole = self.role == Role::Solid && !self.has_holes;
        for index in clusters {
            let cluster = &self.mesh.clusters[index];
            let batches = cluster.patches.may_face::<S>(eye);
            if batches == 0 {
                continue;
            }
            match self.lens.footprint(&cluster.bounds, &self.to_view) {
                Footprint::Unseen => {}
                Footprint::Within(size)
                    if is_whole && size.cmple(Vec2::splat(SMALL_CLUSTER)).all() =>
                {
                    self.bin_whole::<S>(index, batches);
                }
                _ => kernel!(S, self.bin_triangles::<S>(index, batches)),
            }
        }
    }

    #[inline(always)]
    fn bin_whole<S: Simd>(&mut self, cluster: usize, batches: u8) {
        let boxes = self.mesh.clusters[cluster].patches.on_screen::<S>(self.lens, &self.to_view);
        let Some(pixels) = boxes.around(batches).within(self.lens.width, self.lens.height) else {
            return;
        };
        let tiles = pixels.in_squares(TILE);
        for y in tiles.top..tiles.bottom + 1 {
            for x in tiles.left..tiles.right + 1 {
                let batches = batches & boxes.in_tile(x * TILE, y * TILE);
                if batches != 0 {
                    let cells = cells_under(pixels.relative_to(x * TILE, y * TILE));
                    let entry = Entry {
                        draw: self.draw,
                        index: cluster as u32,
                        kind: Kind::Cluster,
                        batches,
                        cells,
                    };
                    self.bins.add(y * self.tiles_across + x, entry);
                }
            }
        }
    }

    #[inline(always)]
    fn bin_triangles<S: Simd>(&mut self, cluster: usize, batches: u8) {
        for index in Members(batches.into()) {
            let first = cluster * CLUSTER_SIZE + index * 8;
            let batch = &self.mesh.batches[first / 8];
            let a = corner_in_view::<S>(batch, 0, &self.to_view);
            let b = corner_in_view::<S>(batch, 1, &self.to_view);
            let c = corner_in_view::<S>(batch, 2, &self.to_view);
            let unclipped = self.needs_no_clip(a) & self.needs_no_clip(b) & self.needs_no_clip(c);
            let on_screen = [
                corners(self.lens.project(a)),
                corners(self.lens.project(b)),
                corners(self.lens.project(c)),
            ];
            let count = (self.mesh.triangles.len() - first).min(8);
            for lane in Members((1 << count) - 1) {
                if unclipped >> lane & 1 == 1 {
                    self.bin_triangle(
                        [on_screen[0][lane], on_screen[1][lane], on_screen[2][lane]],
                        first + lane,
                    );
                } else {
                    self.bin_clipped::<S>(
                        [point(a, lane), point(b, lane), point(c, lane)],
                        first + lane,
                    );
                }
            }
        }
    }

    /// A bit for each point that is beyond the near plane and within the guard band.
    #[inline(always)]
    fn needs_no_clip<S: Simd>(&self, points: Vectors<S>) -> u8 {
        let reach = points.z * (GUARD_BAND / self.lens.focal);
        let is_ahead =
            Floats::splat(self.lens.near).less(points.z) & reach.less(Floats::splat(f32::MAX));
        (is_ahead & points.x.abs().less(reach) & points.y.abs().less(reach)).signs()
    }

    #[inline(always)]
    fn bin_clipped<S: Simd>(&mut self, triangle: [Vec3; 3], number: usize) {
        let polygon = Polygon::clip(triangle, self.lens);
        let points = Vectors::<S>::new(
            Floats::new(polygon.lanes(0)),
            Floats::new(polygon.lanes(1)),
            Floats::new(polygon.lanes(2)),
        );
        let fan = corners(self.lens.project(points));
        for last in 2..polygon.len {
            self.bin_triangle([fan[0], fan[last - 1], fan[last]], number);
        }
    }

    fn bin_triangle(&mut self, corners: [Corner; 3], number: usize) {
        let Some(mut triangle) = Triangle::new(corners, self.winding, number as u32, self.lens)
        else {
            return;
        };
        if self.ignores_depth {
            triangle.depth = DVec3::Z * f64::from(quad::FOREMOST);
        } else if self.role == Role::Coat {
            triangle.lift();
        }
        let has_flat_normals =
            self.mesh.clusters[number / CLUSTER_SIZE].flat >> (number % CLUSTER_SIZE) & 1 == 1;
        let shading = if self.allows_flat
            && (has_flat_normals || self.ignores_normals)
            && triangle.is_broad()
        {
            Shading::Flat
        } else if triangle.area() >= LARGE_TRIANGLE {
            Shading::Alone
        } else {
            Shading::Together
        };
        let kind = match self.role {
            Role::Solid if self.has_holes => Kind::Cut(shading),
            Role::Solid => Kind::Opaque(shading),
            Role::Layer | Role::Coat => Kind::Layer(shading),
        };
        let entry = Entry {
            draw: self.draw,
            index: self.bins.triangles.len() as u32,
            kind,
            ..Entry::default()
        };
        let tiles = triangle.pixels.in_squares(TILE);
        for y in tiles.top..tiles.bottom + 1 {
            for x in tiles.left..tiles.right + 1 {
                if triangle.may_touch_tile(x * TILE, y * TILE) {
                    self.bins.add(y * self.tiles_across + x, entry);
                }
            }
        }
        self.bins.triangles.push(triangle);
    }
}

#[inline(always)]
fn corners<S: Simd>(points: Points<S>) -> [Corner; 8] {
    let (x, y, depth) = (points.x.to_array(), points.y.to_array(), points.depth.to_array());
    std::array::from_fn(|lane| Corner {
        position: I64Vec2::new(x[lane].into(), y[lane].into()),
        depth: depth[lane],
    })
}

#[inline(always)]
fn point<S: Simd>(points: Vectors<S>, lane: usize) -> Vec3 {
    Vec3::new(points.x.to_array()[lane], points.y.to_array()[lane], points.z.to_array()[lane])
}
