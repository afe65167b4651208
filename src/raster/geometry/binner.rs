//! Bins one draw, looking no closer at its triangles than it must.
//!
//! A batch that is small on the screen is binned whole. Any other is projected, and its small
//! triangles are binned as one. Only triangles that are wider than a tile or need clipping, and
//! those of layers, are set up singly: once, for all the tiles that they touch.

use std::ops::Range;

use glam::{Affine3A, DVec3, I64Vec2, Vec3, Vec3A};

use super::boxes::Boxes;
use super::clip::Polygon;
use super::triangle::Corner;
use super::{Bins, Entry, Kind, LARGE_TRIANGLE, Shading, Triangle, quad};
use crate::raster::batch::corner_in_view;
use crate::raster::cells::{CellBox, Members, TILE, in_row};
use crate::raster::context::{Context, Winding};
use crate::raster::draws::Role;
use crate::raster::lens::{GUARD_BAND, Lens, Points};
use crate::raster::mesh::CLUSTER_SIZE;
use crate::raster::patches::eye_in_mesh;
use crate::raster::rect::Rect;
use crate::raster::simd::{Floats, Ints, Simd, Vectors, kernel};
use crate::raster::{Cull, Depth, Lighting, Mesh, View};

/// Small things that lie further apart than this many tiles are binned one by one.
const MAX_TILES: i32 = 16;

pub struct Binner<'a> {
    lens: &'a Lens,
    tiles_across: i32,
    bins: &'a mut Bins,
    draw: u32,
    mesh: &'a Mesh,
    to_view: Affine3A,
    cull: Cull,
    winding: Winding,
    role: Role,
    ignores_depth: bool,
    /// Whether triangles may be shaded cell by cell, and whether their normals matter for that.
    allows_flat: bool,
    ignores_normals: bool,
}

impl<'a> Binner<'a> {
    pub fn new(context: &'a Context, index: usize, bins: &'a mut Bins) -> Self {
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
            ignores_depth: draw.material.depth == Depth::Ignored,
            allows_flat: view.shows_materials() && draw.material.suits_grid(),
            ignores_normals: matches!(lighting, Lighting::Unlit | Lighting::PerVertex),
        }
    }

    #[inline(always)]
    pub fn bin<S: Simd>(&mut self, clusters: Range<usize>) {
        if !self.lens.may_see(&self.mesh.bounds, &self.to_view) {
            return;
        }
        let eye = match self.cull {
            Cull::Back => eye_in_mesh(&self.to_view, self.lens, &self.mesh.bounds),
            _ => Vec3A::NAN,
        };
        for index in clusters {
            let cluster = &self.mesh.clusters[index];
            if !self.lens.may_see(&cluster.bounds, &self.to_view) {
                continue;
            }
            let mut batches = cluster.patches.may_face::<S>(eye);
            if batches != 0 && self.role == Role::Solid {
                let boxes = Boxes::of_boxes(cluster.patches.in_view::<S>(&self.to_view), self.lens);
                self.bin_small(&boxes, batches & boxes.small, index, whole_batches);
                batches &= !boxes.small;
            }
            for batch in Members(batches.into()) {
                kernel!(S, self.bin_batch::<S>(index, batch));
            }
        }
    }

    /// Gives each tile one entry for those of `lanes` that touch it. `triangles` says which of the
    /// cluster's triangles some lanes stand for.
    #[inline(always)]
    fn bin_small<S: Simd>(
        &mut self,
        boxes: &Boxes<S>,
        lanes: u8,
        cluster: usize,
        triangles: impl Fn(u8) -> u64,
    ) {
        let frame = self.lens.frame();
        let mut left = lanes & boxes.touching(frame);
        let mut lanes = left;
        while left != 0 {
            let (pixels, nearest) = boxes.around(lanes);
            let tiles =
                pixels.within(self.lens.width, self.lens.height).unwrap_or(frame).in_squares(TILE);
            let count = (tiles.right - tiles.left + 1) * (tiles.bottom - tiles.top + 1);
            if count <= MAX_TILES || lanes.is_power_of_two() {
                for y in tiles.top..tiles.bottom + 1 {
                    for x in tiles.left..tiles.right + 1 {
                        let here = lanes & boxes.in_tile(x * TILE, y * TILE);
                        let (pixels, nearest) = match here {
                            0 => continue,
                            _ if here == lanes => (pixels, nearest),
                            _ => boxes.around(here),
                        };
                        self.add_cluster([x, y], cluster, triangles(here), pixels, nearest);
                    }
                }
                left &= !lanes;
            }
            lanes = left & left.wrapping_neg();
        }
    }

    #[inline(always)]
    fn add_cluster(
        &mut self,
        [x, y]: [i32; 2],
        index: usize,
        triangles: u64,
        pixels: Rect,
        nearest: f32,
    ) {
        if let Some(cells) = CellBox::under(pixels.relative_to(x * TILE, y * TILE)) {
            let (draw, index, kind) = (self.draw, index as u32, Kind::Cluster);
            let entry = Entry { draw, index, kind, nearest, triangles, cells };
            self.bins.add(y * self.tiles_across + x, entry);
        }
    }

    #[inline(always)]
    fn bin_batch<S: Simd>(&mut self, cluster: usize, index: usize) {
        let first = cluster * CLUSTER_SIZE + index * 8;
        let batch = &self.mesh.batches[first / 8];
        let a = corner_in_view::<S>(batch, 0, &self.to_view);
        let b = corner_in_view::<S>(batch, 1, &self.to_view);
        let c = corner_in_view::<S>(batch, 2, &self.to_view);
        let present = ((1_u32 << (self.mesh.triangles.len() - first).min(8)) - 1) as u8;
        let unclipped = self.needs_no_clip(a) & self.needs_no_clip(b) & self.needs_no_clip(c);
        let mut clipped = present & !unclipped;
        if clipped != 0 {
            clipped &= !self.outside([a, b, c]);
        }

        let points = [self.lens.project(a), self.lens.project(b), self.lens.project(c)];
        let boxes = Boxes::of_triangles(points);
        let mut lanes =
            present & unclipped & boxes.touching(self.lens.frame()) & !self.facing_away(points);
        if self.role == Role::Solid {
            self.bin_small(&boxes, lanes & boxes.small, cluster, |lanes| in_row(lanes, index));
            lanes &= !boxes.small;
        }
        if lanes | clipped == 0 {
            return;
        }
        let on_screen = [corners(points[0]), corners(points[1]), corners(points[2])];
        for lane in Members((lanes | clipped).into()) {
            if clipped >> lane & 1 == 1 {
                self.bin_clipped::<S>(
                    [point(a, lane), point(b, lane), point(c, lane)],
                    first + lane,
                );
            } else {
                self.bin_triangle(on_screen.each_ref().map(|it| it[lane]), first + lane);
            }
        }
    }

    /// A bit for each triangle that is wholly outside one of the view's planes.
    #[inline(always)]
    fn outside<S: Simd>(&self, [a, b, c]: [Vectors<S>; 3]) -> u8 {
        let (a, b, c) = (self.lens.outcodes(a), self.lens.outcodes(b), self.lens.outcodes(c));
        let mut any = Ints::default();
        for plane in 0..a.len() {
            any = any | (a[plane] & b[plane] & c[plane]);
        }
        any.signs()
    }

    /// A bit for each triangle that is certainly culled. Rounding keeps the order of two products.
    #[inline(always)]
    fn facing_away<S: Simd>(&self, [a, b, c]: [Points<S>; 3]) -> u8 {
        let clockwise = (b.x - a.x).to_floats() * (c.y - a.y).to_floats();
        let anticlockwise = (b.y - a.y).to_floats() * (c.x - a.x).to_floats();
        match self.winding {
            Winding::Clockwise => clockwise.less(anticlockwise).signs(),
            Winding::Anticlockwise => anticlockwise.less(clockwise).signs(),
            Winding::Either => 0,
        }
    }

    /// A bit for each point that is beyond the near plane and within the guard band.
    #[inline(always)]
    fn needs_no_clip<S: Simd>(&self, points: Vectors<S>) -> u8 {
        let reach = self.lens.divisors(points.z) * (GUARD_BAND / self.lens.focal);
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
        } else if triangle.area() >= LARGE_TRIANGLE.into() {
            Shading::Alone
        } else {
            Shading::Together
        };
        let kind = match self.role {
            Role::Solid => Kind::Solid(shading),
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
                    let nearest = triangle.nearest_in_tile(x * TILE, y * TILE);
                    self.bins.add(y * self.tiles_across + x, Entry { nearest, ..entry });
                }
            }
        }
        self.bins.triangles.push(triangle);
    }
}

/// Every triangle of the batches that `lanes` names.
#[inline(always)]
fn whole_batches(lanes: u8) -> u64 {
    let spread = (u64::from(lanes) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
    (((spread + 0x7F7F_7F7F_7F7F_7F7F) >> 7) & 0x0101_0101_0101_0101) * 0xFF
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
