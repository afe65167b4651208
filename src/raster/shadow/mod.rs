//! Shadow maps: the depth of what is nearest to a light, and how much of the light gets past it.

mod blocks;

use glam::{Affine3A, Vec3, Vec3A};

pub use blocks::{BlockRow, Receiver};

use super::cells::{TILE, TileBuffer};
use super::draws::Draws;
use super::geometry::bytes_of;
use super::lens::Lens;
use super::mesh::Bounds;
use super::simd::{Floats, Ints, Simd, Vectors};
use super::{Camera, Light, LightKind};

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

#[derive(Debug, Default)]
pub struct ShadowMap {
    /// `None` if the light can see nothing, so that nothing is in shadow.
    pub lens: Option<Lens>,
    /// From the camera's view space to the light's.
    to_light: Affine3A,
    size: usize,
    /// Row by row, and then as many spare ones as the filter's last load reads past its texels.
    depths: Vec<f32>,
    blocks: Vec<BlockRow>,
}

/// One row of a map's tiles.
pub struct Band<'a> {
    pub first_tile: usize,
    pub tiles: usize,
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
        self.lens = Lens::with_setback(&camera, size, size, SUN_SETBACK);
        if let Some(lens) = &self.lens {
            (self.to_light, self.size) = (lens.world_to_view * eye.world_to_view.inverse(), size);
            self.depths.resize(size * size + 4, 0.0);
            self.blocks.resize(size * size / 512, BlockRow::default());
        }
    }

    /// The light's lens, and the parts of the map that threads can draw apart.
    pub fn bands(&mut self) -> Option<(&Lens, impl Iterator<Item = Band<'_>>)> {
        let (lens, tiles) = (self.lens.as_ref()?, self.size / SIDE);
        let depths = self.depths.chunks_exact_mut(self.size * SIDE);
        let parts = depths.zip(self.blocks.chunks_mut(8 * tiles)).enumerate();
        let band =
            move |(row, (depths, blocks))| Band { first_tile: row * tiles, tiles, depths, blocks };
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

    /// The share of the light that gets to `places`: all of it outside the map.
    #[inline(always)]
    pub fn light<S: Simd>(&self, places: Places<S>) -> Floats<S> {
        let Places { x, y, depth, is_ahead } = places;
        let last = (self.size - 4) as f32;
        let left = (x - 1.5).clamp(0.0, last).round();
        let top = (y - 1.5).clamp(0.0, last).round();
        let (across, down) = (x - 1.0 - left.to_floats(), y - 1.0 - top.to_floats());
        // Only a place at the map's rim or beyond is not between its second and third texel.
        let off_centre = (across - 0.5).abs().max((down - 0.5).abs());
        let is_inside = is_ahead & off_centre.less(Floats::splat(0.501));
        let firsts = Ints::pairs(left, top).dot_pairs(Ints::splat((self.size as i32) << 16 | 1));
        let (firsts, one) = (firsts.to_array(), Floats::splat(1.0));
        let mut hidden = Floats::default();
        for (row, weight) in [one - down, one, one, down].into_iter().enumerate() {
            let mut texels = [&[0.0; 8]; 8];
            for (texels, &first) in texels.iter_mut().zip(&firsts) {
                let start = first as usize + row * self.size;
                debug_assert!(start + 8 <= self.depths.len());
                // SAFETY: the corner was clamped to four texels from the end, and four are spare.
                *texels = unsafe { &*self.depths.as_ptr().add(start).cast() };
            }
            let [a, b, c, d, ..] = Floats::<S>::columns(texels);
            let ends = (one - across).only(depth.less(a)) + across.only(depth.less(d));
            let middle = one.only(depth.less(b)) + one.only(depth.less(c));
            hidden = (ends + middle).mul_add(weight, hidden);
        }
        hidden.only(is_inside).mul_add(Floats::splat(-1.0 / 9.0), one)
    }
}

impl Band<'_> {
    /// Takes in the depths of its tile number `column`.
    #[inline(always)]
    pub fn write<S: Simd>(&mut self, column: usize, tile: &TileBuffer<f32>) {
        let rows = tile.0.as_flattened().as_chunks::<SIDE>().0;
        for (target, row) in self.depths.chunks_exact_mut(self.tiles * SIDE).zip(rows) {
            target.as_chunks_mut::<SIDE>().0[column] = *row;
        }
        for row in 0..8 {
            self.blocks[row * self.tiles + column] = BlockRow::new::<S>(tile, row);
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
