//! Draws segments into a tile.

use std::ops::Range;

use glam::{Vec2, Vec2Swizzles, Vec4};

use crate::raster::cells::{TILE, TileBuffer};
use crate::raster::context::Context;
use crate::raster::draws::Role;
use crate::raster::geometry::{Bins, NUDGE};
use crate::raster::lines::{Segment, pack, unpack, width_of};
use crate::raster::simd::Simd;
use crate::raster::visibility::Visibility;
use crate::raster::{Blend, Depth, Material};

/// A line up to this wide has one pixel in each column, or in each row if it is steep.
const THIN: f32 = 1.5;
/// How many segments ahead the next is asked into the cache. A point cloud may be in any order.
const LOOKAHEAD: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinePass {
    /// Those that hide things, which come before the triangles that are seen through.
    Solid,
    /// The others, which come after them.
    Layer,
}

/// One segment, and the tile that it is drawn in.
struct Pen<'a> {
    pixels: &'a mut TileBuffer<i32>,
    depths: &'a mut TileBuffer<f32>,
    segment: &'a Segment,
    material: &'a Material,
    hides: bool,
}

/// Draws the segments of one pass in the tile at `index`.
#[inline(always)]
pub fn draw_lines<S: Simd>(
    pass: LinePass,
    context: &Context,
    bins: &[Bins],
    index: usize,
    visibility: &mut Visibility,
    pixels: &mut TileBuffer<i32>,
) {
    let (x, y) = context.tile_origin(index);
    let (origin, hides) = (Vec2::new(x as f32, y as f32), pass == LinePass::Solid);
    let is_in_pass = |draw: u32| (context.draws.list[draw as usize].role == Role::Solid) == hides;
    for segments in bins.iter().map(|it| it.lines.of_tile(index)).filter(|it| it.len() > 0) {
        visibility.split_cells::<S>(u64::MAX);
        let mut later = segments.clone();
        later.by_ref().take(LOOKAHEAD).for_each(prefetch::<S>);
        for segment in segments {
            if let Some(later) = later.next() {
                prefetch::<S>(later);
            }
            if is_in_pass(segment.draw) {
                let material = context.draws.list[segment.draw as usize].material;
                let depths = &mut visibility.depths;
                Pen { pixels, depths, segment, material, hides }.draw(origin);
            }
        }
    }
}

#[inline(always)]
fn prefetch<S: Simd>(segment: &Segment) {
    let words = std::ptr::from_ref(segment).cast::<u64>();
    S::prefetch(words);
    S::prefetch(words.wrapping_add(size_of::<Segment>() / 8 - 1));
}

impl Pen<'_> {
    #[inline(always)]
    fn draw(&mut self, origin: Vec2) {
        let (from, to) = (self.segment.ends[0] - origin, self.segment.ends[1] - origin);
        let width = width_of(self.material);
        if from == to {
            return self.square(from, width);
        }
        // From here on x is the axis that it runs most along.
        let is_steep = (to - from).y.abs() > (to - from).x.abs();
        let (ends, strides) =
            if is_steep { ([from.yx(), to.yx()], [TILE, 1]) } else { ([from, to], [1, TILE]) };
        if width <= THIN { self.thin(ends, strides) } else { self.wide(ends, strides, width / 2.0) }
    }

    #[inline(always)]
    fn square(&mut self, centre: Vec2, side: f32) {
        let side = (side + 0.5).floor();
        let (left, top) = ((centre.x - side / 2.0).ceil(), (centre.y - side / 2.0).ceil());
        for y in within_tile(top, top + side) {
            for x in within_tile(left, left + side) {
                self.plot(y * TILE + x, 0.0);
            }
        }
    }

    /// It colours the columns of both its ends, so that even the shortest shows.
    #[inline(always)]
    fn thin(&mut self, [from, to]: [Vec2; 2], strides: [i32; 2]) {
        let nearest = |at: f32| (at - 0.5).ceil();
        let per_column = (to.x - from.x).recip();
        for x in within_tile(nearest(from.x.min(to.x)), nearest(from.x.max(to.x)) + 1.0) {
            let share = ((x as f32 - from.x) * per_column).clamp(0.0, 1.0);
            let y = nearest(from.y + (to.y - from.y) * share) as i32;
            if (0..TILE).contains(&y) {
                self.plot(x * strides[0] + y * strides[1], share);
            }
        }
    }

    /// Its ends are round, so that a strip has no notches.
    #[inline(always)]
    fn wide(&mut self, ends: [Vec2; 2], strides: [i32; 2], radius: f32) {
        let (from, to) = (ends[0] - NUDGE, ends[1] - NUDGE);
        let step = to - from;
        let (slope, per_length) = (step.y / step.x, step / step.length_squared());
        let reach = radius * (1.0 + slope * slope).sqrt();
        let (left, right) = (from.x.min(to.x) - radius, from.x.max(to.x) + radius);
        for x in within_tile(left.ceil(), right.ceil()) {
            let middle = from.y + (x as f32 - from.x) * slope;
            for y in within_tile((middle - reach).ceil(), (middle + reach).ceil()) {
                let offset = Vec2::new(x as f32, y as f32) - from;
                let share = offset.dot(per_length).clamp(0.0, 1.0);
                if offset.distance_squared(step * share) <= radius * radius {
                    self.plot(x * strides[0] + y * strides[1], share);
                }
            }
        }
    }

    /// Colours one pixel of the tile, which is a `share` of the way along the segment.
    #[inline(always)]
    fn plot(&mut self, pixel: i32, share: f32) {
        let &Segment { depths: [from, to], colors: [first, second], perspective, .. } =
            self.segment;
        let depth = from + (to - from) * share;
        let behind = &mut self.depths.0.as_flattened_mut()[pixel as usize];
        if !(*behind < depth || self.material.depth == Depth::Ignored) {
            return;
        }
        let mut color = first;
        if first != second {
            let share = share * perspective / (1.0 - share + share * perspective);
            color = pack(unpack(first).lerp(unpack(second), share));
        }
        if self.material.cutoff.is_some_and(|cutoff| unpack(color).w < cutoff * 255.0) {
            return;
        }
        if self.hides {
            *behind = depth;
        }
        let pixel = &mut self.pixels.0.as_flattened_mut()[pixel as usize];
        *pixel = blend(self.material.blend, color, *pixel as u32) as i32;
    }
}

/// The rows or columns of a tile from `first` up to `end`, which are whole numbers.
#[inline(always)]
fn within_tile(first: f32, end: f32) -> Range<i32> {
    (first as i32).max(0)..(end as i32).min(TILE)
}

#[inline(always)]
fn blend(blend: Blend, color: u32, behind: u32) -> u32 {
    let mix = |full: fn(Vec4, Vec4) -> Vec4| {
        let (color, behind) = (unpack(color), unpack(behind));
        pack(behind.lerp(full(color, behind), color.w / 255.0))
    };
    match blend {
        Blend::Opaque => color,
        Blend::Alpha => mix(|color, _| color),
        Blend::Add => mix(|color, behind| color + behind),
        Blend::Multiply => mix(|color, behind| color * behind / 255.0),
    }
}
