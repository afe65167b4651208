//! Shadow maps: the depth of what is nearest to a light, and how much of the light gets past it.

mod blocks;
mod reach;

use bytemuck::cast;
use glam::{Affine3A, Vec3, Vec3A};

pub use blocks::{BlockRow, Receiver};

use super::bounds::Bounds;
use super::cells::{TILE, TileBuffer};
use super::draws::Draws;
use super::lens::Lens;
use super::simd::{Floats, Ints, Simd, Vectors};
use super::stats::bytes_of;
use super::{Camera, Light, LightKind};
use reach::Reach;

const SIDE: usize = TILE as usize;
const MAX_SIZE: u32 = 4096;
/// A wider cone would leave few texels for its middle.
const WIDEST_CONE: f32 = 1.4;
/// A directional light's map is drawn from this many of its heights away. Its rays then turn by a
/// ninth of a degree at most, and an `f32` still tells depths apart well within a texel.
const SUN_SETBACK: f32 = 256.0;
/// Depths are compared with this much to spare for their rounding.
const ROUNDING: f32 = 1.0 + 6e-7;
/// The filter reads texels up to this far from a point, each way.
const FILTER_REACH: f32 = 2.0;
/// The texels by which even a surface that faces the light is lifted.
const LEAST_LIFT: f32 = 0.25;
/// The texels after each row. The filter's loads reach into them, and without them all the rows of a
/// window would compete for one set of the cache.
const SPARE: usize = 16;

#[derive(Debug, Default)]
pub struct ShadowMap {
    /// `None` if the light can see nothing, so that nothing is in shadow.
    pub lens: Option<Lens>,
    /// From the camera's view space to the light's.
    to_light: Affine3A,
    size: usize,
    reach: Reach,
    /// Row by row. Those beyond its reach are left as they were.
    depths: Vec<f32>,
    blocks: Vec<BlockRow>,
}

/// One row of a map's tiles.
pub struct Band<'a> {
    pub first_tile: usize,
    pub tiles: usize,
    reach: Reach,
    depths: &'a mut [f32],
    blocks: &'a mut [BlockRow],
}

/// Eight points in a map, where whole numbers are texel centres.
#[derive(Clone, Copy, Default)]
pub struct Places<S: Simd> {
    pub x: Floats<S>,
    pub y: Floats<S>,
    pub depth: Floats<S>,
    /// A mask of those that are beyond the light's near plane.
    pub is_ahead: Ints<S>,
}

/// The four by four texels that the filter reads for each of eight places.
#[derive(Clone, Copy, Default)]
pub struct Windows<S: Simd> {
    /// Of each top left texel. The window always lies within the map.
    offsets: [u32; 8],
    /// How far each place is from the window's second texel to its third.
    across: Floats<S>,
    down: Floats<S>,
    /// Nearer than anything, for a place outside the map.
    depth: Floats<S>,
}

impl ShadowMap {
    /// Gets ready to be drawn for `light`, and to be read from the view space of `eye`.
    pub fn aim(&mut self, light: &Light, eye: &Lens, draws: &Draws) {
        let shadow = light.shadow.unwrap_or_default();
        let size = (shadow.size.clamp(1, MAX_SIZE) as usize).next_multiple_of(SIDE);
        let forward = light.direction.normalize_or_zero();
        let up = if forward.y.abs() < 0.9 { Vec3::Y } else { Vec3::Z };
        let camera = Camera { position: light.position, forward, up, ..Camera::default() };
        let camera = if let LightKind::Spot { outer, .. } = light.kind {
            let near = if light.range.is_finite() { light.range / 1000.0 } else { camera.near };
            Camera { vertical_fov: 2.0 * outer.min(WIDEST_CONE), near, far: light.range, ..camera }
        } else {
            let (position, radius) = shadow.region.unwrap_or_else(|| round_casters(draws, size));
            let (near, far) = (-radius * SUN_SETBACK, f32::INFINITY);
            Camera { position, orthographic_height: Some(2.0 * radius), near, far, ..camera }
        };
        let from_afar = |it: Lens| if it.is_parallel { it.seen_from_afar(SUN_SETBACK) } else { it };
        self.lens = Lens::new(&camera, size, size).map(from_afar);
        if let Some(lens) = &self.lens {
            (self.to_light, self.size) = (lens.place(&eye.to_world()), size);
            self.reach = Reach::new(eye, lens, &self.to_light);
            self.depths.resize(size * self.stride(), 0.0);
            self.blocks.resize(size * size / 512, BlockRow::default());
        }
    }

    /// The light's lens, and the parts of the map that threads can draw apart.
    pub fn bands(&mut self) -> Option<(&Lens, impl Iterator<Item = Band<'_>>)> {
        let (lens, tiles, reach) = (self.lens.as_ref()?, self.size / SIDE, self.reach);
        let depths = self.depths.chunks_exact_mut((self.size + SPARE) * SIDE);
        let parts = depths.zip(self.blocks.chunks_mut(8 * tiles)).enumerate();
        let band = move |(row, (depths, blocks))| Band {
            first_tile: row * tiles,
            tiles,
            reach,
            depths,
            blocks,
        };
        Some((lens, parts.map(band)))
    }

    pub fn bytes(&self) -> usize {
        bytes_of(&self.depths) + bytes_of(&self.blocks)
    }

    /// Where points of a surface are looked up. `normal` is the unit normal of its seen side.
    ///
    /// Each is lifted off the surface just so far that no texel which the filter reads shows the
    /// surface itself as nearer. A bias in depth would do that too, but detach shadows.
    #[inline(always)]
    pub fn places<S: Simd>(&self, lens: &Lens, point: Vectors<S>, normal: Vectors<S>) -> Places<S> {
        let point =
            point.transform(&self.to_light.matrix3) + Vectors::splat(&self.to_light.translation);
        let normal = normal.transform(&self.to_light.matrix3);
        let texels = (normal.x.abs() + normal.y.abs()) * FILTER_REACH + LEAST_LIFT;
        let lifted = normal.mul_add(texels * point.z * lens.focal.recip(), point);
        let depth = lifted.z.recip();
        let (scale, middle) = (depth * lens.focal, Floats::splat(lens.half_size().x - 0.5));
        Places {
            x: lifted.x.mul_add(scale, middle),
            y: lifted.y.mul_add(scale, middle),
            depth: depth * ROUNDING,
            is_ahead: Floats::splat(lens.near).less(lifted.z),
        }
    }

    /// Finds the texels round `places`, and asks for them to be cached.
    #[inline(always)]
    pub fn windows<S: Simd>(&self, Places { x, y, depth, is_ahead }: Places<S>) -> Windows<S> {
        let last = (self.size - 4) as f32;
        let left = (x - 1.5).clamp(0.0, last).round();
        let top = (y - 1.5).clamp(0.0, last).round();
        let (across, down) = (x - 1.0 - left.to_floats(), y - 1.0 - top.to_floats());
        // Only a place at the map's rim or beyond is not between its second and third texel.
        let off_centre = (across - 0.5).abs().max((down - 0.5).abs());
        let is_inside = is_ahead & off_centre.less(Floats::splat(0.501));
        let strides = Ints::splat((self.stride() as i32) << 16 | 1);
        let offsets: [u32; 8] = cast(Ints::pairs(left, top).dot_pairs(strides).to_array());
        for offset in [offsets[0], offsets[7]] {
            for row in 0..4 {
                let texel = offset as usize + row * self.stride();
                S::prefetch(self.depths.as_ptr().wrapping_add(texel).cast());
            }
        }
        let depth = Floats::select(is_inside, depth, Floats::splat(f32::INFINITY));
        Windows { offsets, across: across.only(is_inside), down: down.only(is_inside), depth }
    }

    /// The share of the light that gets to the places of `windows`: all of it outside the map.
    #[inline(always)]
    pub fn light<S: Simd>(&self, windows: &Windows<S>) -> Floats<S> {
        let &Windows { ref offsets, across, down, depth } = windows;
        let one = Floats::splat(1.0);
        let mut hidden = Floats::default();
        for (row, weight) in [one - down, one, one, down].into_iter().enumerate() {
            let row = &self.depths[row * self.stride()..];
            let mut texels = [&[0.0; 8]; 8];
            for (texels, &offset) in texels.iter_mut().zip(offsets) {
                debug_assert!(offset as usize + 8 <= row.len());
                // SAFETY: the corner was clamped to four texels from the end, and more are spare.
                *texels = unsafe { &*row.as_ptr().add(offset as usize).cast() };
            }
            let [a, b, c, d, ..] = Floats::<S>::columns(texels);
            let ends = (one - across).only(depth.less(a)) + across.only(depth.less(d));
            // A set mask is -1.
            let middle = (depth.less(b) + depth.less(c)).to_floats();
            hidden = (ends - middle).mul_add(weight, hidden);
        }
        hidden.mul_add(Floats::splat(-1.0 / 9.0), one)
    }

    #[inline(always)]
    fn stride(&self) -> usize {
        self.size + SPARE
    }
}

impl Band<'_> {
    /// Whether tile number `column` need not be drawn. If so, no search will take it to be even.
    pub fn skips(&mut self, column: usize) -> bool {
        let is_unseen = !self.reach.touches(self.tiles, self.first_tile + column);
        for row in 0..if is_unseen { 8 } else { 0 } {
            self.blocks[row * self.tiles + column] = BlockRow::level(f32::NAN);
        }
        is_unseen
    }

    /// Takes in the depths of its tile number `column`.
    #[inline(always)]
    pub fn write<S: Simd>(&mut self, column: usize, tile: &TileBuffer<f32>) {
        let rows = tile.0.as_flattened().as_chunks::<SIDE>().0;
        self.write_rows::<S>(column, rows.iter());
        for row in 0..8 {
            self.blocks[row * self.tiles + column] = BlockRow::new::<S>(tile, row);
        }
    }

    /// The same for a tile that has one depth throughout.
    #[inline(always)]
    pub fn fill<S: Simd>(&mut self, column: usize, depth: f32) {
        self.write_rows::<S>(column, std::iter::repeat(&[depth; SIDE]));
        for row in 0..8 {
            self.blocks[row * self.tiles + column] = BlockRow::level(depth);
        }
    }

    #[inline(always)]
    fn write_rows<'r, S: Simd>(
        &mut self,
        column: usize,
        rows: impl Iterator<Item = &'r [f32; SIDE]>,
    ) {
        for (target, row) in self.depths.chunks_exact_mut(self.tiles * SIDE + SPARE).zip(rows) {
            let target = &mut target.as_chunks_mut::<SIDE>().0[column];
            // The next tile's part of the row has long left the cache.
            for line in (SIDE..2 * SIDE).step_by(16) {
                S::prefetch(target.as_ptr().wrapping_add(line).cast());
            }
            *target = *row;
        }
    }
}

/// A ball that holds all that casts a shadow, and room for the filter in a map of `size` texels.
fn round_casters(draws: &Draws, size: usize) -> (Vec3, f32) {
    let casters = draws.list.iter().filter(|draw| draw.casts_shadow());
    let corners = (casters.filter(|draw| !draw.mesh.clusters.is_empty()))
        .flat_map(|draw| draw.mesh.bounds.transformed(draw.transform).corners());
    let Bounds { centre, half_size } = Bounds::around(corners.filter(|corner| corner.is_finite()));
    (centre.into(), half_size.max(Vec3A::ZERO).length() * (1.0 + 12.0 / size as f32))
}
