//! The afternoon sky, and its light.

use glam::{UVec2, Vec3, Vec3Swizzles, vec3};

use crate::textures::brush::{fbm, ramp, rgb};

/// Of unit length.
pub const TO_SUN: Vec3 = vec3(-0.46, 0.69, -0.558_838);
/// In linear light, on a white surface that faces each.
pub const SUN_LIGHT: Vec3 = vec3(2.6, 1.95, 1.1);
pub const SKY_LIGHT: Vec3 = vec3(0.56, 0.86, 1.5);

/// The lower half mirrors the upper, since it is seen only in the pool.
pub fn color(direction: Vec3) -> Vec3 {
    let height = direction.y.abs();
    let clear = rgb(0xc4dcf0).lerp(rgb(0x2c68c4), ramp(-0.25, 0.8, height));
    let place = direction.xz() / (height + 0.3) * 0.4 + 2.0;
    let cloud = |place| fbm(place, UVec2::splat(8), 6, 7);
    let cover = cloud(place);
    if cover < 0.1 {
        return clear;
    }
    let lit = ramp(-0.12, 0.08, cover - cloud(place + TO_SUN.xz() * 0.015));
    clear.lerp(rgb(0xd0d4e6).lerp(rgb(0xfff8ec), lit), ramp(0.1, 0.36, cover))
}
