//! What the textures are painted with: noise that tiles, soft edges and embossed plates.

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};

use crate::canvas::Rect;
use crate::raster::{Image, pack_color, parallel};

/// A fuzzer makes a level's art anew for each input, and so gets it with hardly any texels.
pub const IS_FUZZING: bool = cfg!(fuzzing);

/// A picture whose colour at the centre of each texel is `color_at(centre)`.
pub fn paint(size: UVec2, color_at: impl Fn(Vec2) -> Vec3 + Sync) -> Image {
    paint_rows(size, &|y, row| {
        for (x, texel) in row.iter_mut().enumerate() {
            *texel = pack_color(color_at(Vec2::new(x as f32, y as f32) + 0.5), 1.0);
        }
    })
}

/// The painter is `dyn` so that this is compiled once, not for each picture.
fn paint_rows(size: UVec2, paint_row: &(dyn Fn(usize, &mut [u32]) + Sync)) -> Image {
    let mut image = Image::new(size.x as usize, size.y as usize);
    parallel::for_each(
        image.frame().pixels_mut().chunks_mut(size.x as usize).enumerate(),
        |(y, row)| paint_row(y, row),
    );
    image
}

/// The colour `0xRRGGBB`.
pub const fn rgb(hex: u32) -> Vec3 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Vec3::new(red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0)
}

/// Smoothstep: 0 at `from`, easing to 1 at `to`.
#[inline]
pub fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// The share of a texel within a shape whose edge it lies `outside` texels beyond.
#[inline]
pub fn coverage(outside: f32) -> f32 {
    (0.5 - outside).clamp(0.0, 1.0)
}

/// Which square of side `side` holds `point`, and where in it. `point` must not be negative.
#[inline]
pub fn cell(point: Vec2, side: f32) -> (UVec2, Vec2) {
    let index = (point / side).as_uvec2();
    (index, point - index.as_vec2() * side)
}

/// A number from 0 to 1 that depends on nothing but the arguments.
#[inline]
pub fn random(cell: UVec2, seed: u32) -> f32 {
    let mut bits = cell.x.wrapping_mul(0x9e37_79b1)
        ^ cell.y.wrapping_mul(0x85eb_ca77)
        ^ seed.wrapping_mul(0xc2b2_ae3d);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x2c1b_3c6d);
    bits = (bits ^ (bits >> 13)).wrapping_mul(0x297a_2d39);
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// Smooth noise from -1 to 1, with `cells` bumps (powers of two) before it repeats at `uv` = 1.
#[inline]
pub fn noise(uv: Vec2, cells: UVec2, seed: u32) -> f32 {
    let (index, within) = cell(uv * cells.as_vec2(), 1.0);
    let ease = within * within * (3.0 - 2.0 * within);
    let corner = |x, y| random((index + UVec2::new(x, y)) & (cells - 1), seed);
    let row = |y| corner(0, y) * (1.0 - ease.x) + corner(1, y) * ease.x;
    (row(0) * (1.0 - ease.y) + row(1) * ease.y) * 2.0 - 1.0
}

/// Fractal Brownian motion: layers of [`noise`], each twice as fine and half as strong.
#[inline]
pub fn fbm(uv: Vec2, cells: UVec2, layers: u32, seed: u32) -> f32 {
    // Shifting each layer keeps their grids from lining up into visible squares.
    let layer = |n: u32| noise(uv + 0.137 * n as f32, cells << n, seed + n) / (2 << n) as f32;
    (0..layers).map(layer).sum()
}

/// Noise with no seam or pole, from two views of the sphere that each bend the other.
#[inline]
pub fn sphere_fbm(to: Vec3, layers: u32, seed: u32) -> f32 {
    let view = |place: Vec2, seed| fbm(1.0 + 0.4 * place, UVec2::splat(8), layers, seed);
    view(to.xy() + 0.5 * to.zz(), seed) + view(to.zy() - 0.5 * to.xx(), seed + 9)
}

/// A slab with rounded corners and bevelled edges, lit from the top of the picture.
#[derive(Clone, Copy)]
pub struct Plate {
    rect: Rect,
    corner_radius: f32,
    bevel: f32,
    /// 1 if it stands out, -1 if it is sunk.
    relief: f32,
}

impl Plate {
    pub const fn new(rect: Rect, corner_radius: f32, bevel: f32) -> Self {
        Self { rect, corner_radius, bevel, relief: 1.0 }
    }

    pub fn round(centre: Vec2, radius: f32, bevel: f32) -> Self {
        Self::new(Rect::around(centre, Vec2::splat(2.0 * radius)), radius, bevel)
    }

    pub const fn sunk(self) -> Self {
        Self { relief: -1.0, ..self }
    }

    /// The colour at `point` once a plate of `color` and its shadow lie on `under`.
    #[inline]
    pub fn over(self, under: Vec3, point: Vec2, color: Vec3) -> Vec3 {
        const AWAY_FROM_LIGHT: Vec2 = Vec2::new(0.35, 0.94);
        let shadow_width = 2.5 * self.bevel;
        if !self.rect.grown(shadow_width).contains(point) {
            return under;
        }
        let outside = self.rect.distance(point, self.corner_radius);
        if outside < -self.bevel - 0.5 {
            return color;
        }
        let averted = self.rect.distance(point + AWAY_FROM_LIGHT, self.corner_radius) - outside;
        let shadow = ramp(shadow_width, 0.0, outside) * (0.22 + 0.18 * averted);
        let facing = -averted * self.relief * coverage(-outside - self.bevel);
        let around = under * (1.0 - shadow * self.relief.max(0.0));
        around.lerp(color * (1.0 + 0.33 * facing), coverage(outside))
    }
}

/// A square picture whose colour is `color_at(centre, uv)`.
pub fn square(side: u32, color_at: impl Fn(Vec2, Vec2) -> Vec3 + Sync) -> Image {
    paint(UVec2::splat(side), |point| color_at(point, point / side as f32))
}

/// White noise from -0.5 to 0.5, different at every texel.
#[inline]
pub fn grain(point: Vec2, seed: u32) -> f32 {
    random(point.as_uvec2(), seed) - 0.5
}

/// One of the irregular slabs that a picture breaks into: a cell of a Voronoi diagram.
pub struct Voronoi {
    /// A random number from 0 to 1, the same all over the slab.
    pub random: f32,
    /// The offset from the slab's middle, in slabs.
    pub offset: Vec2,
    /// 0 on a crack, and more away from it.
    pub depth: f32,
}

impl Voronoi {
    /// There are `across` (a power of two) each way before they repeat at `uv` = 1.
    pub fn at(uv: Vec2, across: u32, seed: u32) -> Self {
        let (index, within) = cell((uv + 1.0) * across as f32, 1.0);
        let (mut nearest, mut second, mut found) = (f32::MAX, f32::MAX, Default::default());
        for step in (0..9).map(|step| UVec2::new(step % 3, step / 3)) {
            let other = (index + step) & (across - 1);
            let middle = Vec2::new(random(other, seed), random(other, seed + 1)) * 0.8 + 0.1;
            let offset = within + 1.0 - step.as_vec2() - middle;
            let distance = offset.length_squared();
            second = second.min(distance.max(nearest));
            if distance < nearest {
                (nearest, found) = (distance, (other, offset));
            }
        }
        let (index, offset) = found;
        Self { random: random(index, seed + 2), offset, depth: second.sqrt() - nearest.sqrt() }
    }
}

/// `uv` pushed about smoothly by up to `amount`, and still tiling.
#[inline]
pub fn warp(uv: Vec2, cells: u32, amount: f32, seed: u32) -> Vec2 {
    let push = |seed| fbm(uv, UVec2::splat(cells), 2, seed);
    uv + 1.0 + amount * Vec2::new(push(seed), push(seed + 7))
}
