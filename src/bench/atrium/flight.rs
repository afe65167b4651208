//! The camera's flight: out over the pool, along the sunny gallery, and back and up to the balcony.

use glam::{Vec3, vec3};

use crate::raster::Camera;

/// The control points of a spline: an eye, and what it looks at.
#[rustfmt::skip] // It reads best as a table.
const KEYS: [[Vec3; 2]; 12] = [
    [vec3(-1.0, 1.0, -8.8),  vec3(1.0, 2.8, 3.0)],
    [vec3(-1.0, 0.9, -7.0),  vec3(1.4, 2.9, 3.0)],
    [vec3(0.8, 1.1, -6.2),   vec3(3.5, 3.0, 4.0)],
    [vec3(4.0, 1.5, -6.3),   vec3(6.5, 2.8, 2.0)],
    [vec3(8.2, 1.6, -6.9),   vec3(6.0, 2.4, 2.0)],
    [vec3(9.3, 1.6, -4.5),   vec3(6.5, 2.1, 5.0)],
    [vec3(9.3, 1.6, -0.5),   vec3(5.5, 2.1, 7.0)],
    [vec3(9.0, 1.7, 3.1),    vec3(2.2, 2.4, 8.6)],
    [vec3(5.4, 2.0, 3.2),    vec3(0.0, 3.0, 9.0)],
    [vec3(2.2, 2.8, -1.2),   vec3(1.2, 3.6, 8.0)],
    [vec3(-1.2, 4.2, -5.0),  vec3(3.0, 4.8, 7.0)],
    [vec3(-3.8, 5.8, -8.6),  vec3(2.6, 5.9, 5.0)],
];

/// The camera at `progress` from 0 to 1. The spline is a cubic B-spline, so it never jerks.
pub fn camera(progress: f32) -> Camera {
    let last = KEYS.len() - 1;
    let along = progress.clamp(0.0, 1.0) * last as f32;
    let span = (along as usize).min(last - 1);
    let (t, s) = (along - span as f32, 1.0 - (along - span as f32));
    let middle = |t: f32| 4.0 + t * t * (3.0 * t - 6.0);
    let weights = [s * s * s, middle(t), middle(s), t * t * t];
    let [eye, target] = [0, 1].map(|which| {
        let key = |step: usize| KEYS[(span + step).saturating_sub(1).min(last)][which];
        (0..4).map(|step| key(step) * weights[step]).sum::<Vec3>() / 6.0
    });
    Camera::looking_at(eye, target).with_vertical_fov(1.05).with_near(0.1)
}
