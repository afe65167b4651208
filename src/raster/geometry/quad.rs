//! Billboards and sprites, as parallelograms on the screen.

use glam::{Affine2, Mat2, Vec2, Vec3A, Vec4};

use crate::raster::lens::Lens;
use crate::raster::rect::Rect;
use crate::raster::simd::{Floats, Simd};
use crate::raster::{Billboard, Blend, Depth, Material, Scene, Sprite};

/// A depth that nothing hides.
pub const FOREMOST: f32 = 1e30;
/// Coverage is tested this far from a pixel's centre, so that a centre on a left or top edge counts.
pub const NUDGE: Vec2 = Vec2::new(1.0 / 512.0, 1.0 / 1024.0);

#[derive(Clone, Copy, Debug)]
pub struct Quad {
    /// The pixels of the frame that it may cover.
    pub pixels: Rect,
    /// From a pixel to the unit square.
    pub to_square: Affine2,
    pub depth: f32,
    pub uv: [Vec2; 2],
    /// Its colour is `texel * color + glow`.
    pub color: Vec4,
    pub glow: Vec3A,
}

impl Quad {
    #[inline(always)]
    pub fn of_billboard<S: Simd>(
        billboard: &Billboard,
        material: &Material,
        scene: &Scene,
        lens: &Lens,
    ) -> Option<Self> {
        let &Billboard { position, size, rotation, stretch, color, uv } = billboard;
        let centre = lens.point(position.into());
        if !(centre.z > lens.near && centre.z < lens.far) {
            return None;
        }
        let divisor = lens.divisor(centre.z);
        let (ray, scale) = (centre.truncate() / divisor, lens.focal / divisor);
        let stretch = lens.rotation * Vec3A::from(stretch);
        let streak = stretch.truncate() - ray * if lens.is_parallel { 0.0 } else { stretch.z };
        let along = streak.try_normalize().unwrap_or_else(|| turned(rotation));
        let sides = Mat2::from_cols(along * size.x + streak, along.perp() * size.y) * scale;
        let mut quad = Self::new(ray * lens.focal + lens.half_size(), sides, uv, lens)?;
        quad.color = color * material.color();
        if material.depth != Depth::Ignored {
            // One behind all meshes is still in front of the background.
            quad.depth = lens.depth(centre.z).max(f32::MIN_POSITIVE);
        }
        if material.fogged && scene.fog.is_some() {
            let distance = Floats::<S>::splat(lens.distance_to(centre));
            quad.add_fog(scene.fog.clearness(distance).to_array()[0], material.blend, scene);
        }
        Some(quad)
    }

    pub fn of_sprite(sprite: &Sprite, lens: &Lens) -> Option<Self> {
        let (along, material) = (turned(sprite.rotation), &sprite.material);
        let sides = Mat2::from_cols(along * sprite.size.x, along.perp() * sprite.size.y);
        let quad = Self::new(sprite.position, sides, sprite.uv, lens)?;
        Some(Self { color: sprite.color * material.color(), ..quad })
    }

    /// `None` if it covers no pixel for certain.
    #[inline(always)]
    fn new(centre: Vec2, sides: Mat2, uv: [Vec2; 2], lens: &Lens) -> Option<Self> {
        let (centre, reach) = (centre - 0.5, (sides.x_axis.abs() + sides.y_axis.abs()) / 2.0);
        let (first, last) =
            ((centre - reach - NUDGE).ceil().as_ivec2(), (centre + reach).floor().as_ivec2());
        let pixels = Rect { left: first.x, top: first.y, right: last.x, bottom: last.y };
        let pixels = pixels.within(lens.width, lens.height)?;
        let inverse = sides.inverse();
        let to_square = Affine2::from_mat2_translation(inverse, 0.5 - inverse * centre);
        let (color, glow) = (Vec4::ONE, Vec3A::ZERO);
        to_square.is_finite().then_some(Self {
            pixels,
            to_square,
            depth: FOREMOST,
            uv,
            color,
            glow,
        })
    }

    fn add_fog(&mut self, clearness: f32, blend: Blend, scene: &Scene) {
        if blend.fades_in_fog() {
            self.color.w *= clearness;
        } else {
            self.color *= Vec4::splat(clearness).with_w(1.0);
            self.glow = Vec3A::from(scene.fog_color) * (1.0 - clearness);
        }
    }
}

/// The direction of a quad's width, on a screen whose y is down.
#[inline(always)]
fn turned(rotation: f32) -> Vec2 {
    if rotation == 0.0 { Vec2::X } else { Vec2::from_angle(rotation) }
}
