//! The frames of what burns: a flame, and a ball of plasma. The last leads back to the first.

use std::f32::consts::TAU;

use glam::{UVec2, Vec2, Vec3, Vec4, vec2};

use super::brush::{fbm, ramp, rgb};

/// From the edge of a flame to its heart.
const HEAT: [Vec3; 4] = [rgb(0xc8280a), rgb(0xff7a14), rgb(0xffc838), rgb(0xfff2b4)];

/// It stands at the foot of its picture. `place` is from -1 to 1 each way, and `phase` from 0 to 1.
pub(super) fn flame(place: Vec2, phase: f32) -> Vec4 {
    let height = (0.9 - place.y) / 1.85;
    let rising =
        |cells, seed| fbm(vec2(1.0 + 0.5 * place.x, 1.0 + 0.3 * place.y + phase), cells, 2, seed);
    let across = place.x + 1.1 * height * rising(UVec2::new(2, 4), 310);
    let width = 0.72 * ramp(-0.12, 0.2, height) * (1.0 - height).max(0.0).powf(0.55);
    let body = 1.0 - (across / (width + 0.01)).powi(2);
    let heat = body * (1.0 - 0.85 * height) + 1.5 * height * rising(UVec2::new(8, 4), 320);
    let step = (3.2 * heat).clamp(0.0, 2.999);
    let color = HEAT[step as usize].lerp(HEAT[step as usize + 1], step.fract());
    color.extend(ramp(0.02, 0.35, heat) * ramp(1.0, 0.9, place.abs().max_element()))
}

/// The alpha of a dense middle, with tongues that stream out of it.
pub(super) fn plasma(place: Vec2, phase: f32) -> f32 {
    let radius = place.length();
    let round = 1.0 + place.to_angle() / TAU + 0.06 * radius;
    let tongues = fbm(vec2(round, 2.0 + 0.4 * radius - phase), UVec2::new(16, 4), 2, 330);
    ramp(0.85, 0.2, radius - 1.05 * radius * tongues) * ramp(1.0, 0.8, radius)
}
