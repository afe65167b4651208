//! Things of metal and cloth in the galleries.

use std::f32::consts::TAU;

use glam::{Vec3, vec3};
use libm::sinf;

use super::builder::{Builder, around};
use super::materials::Finish::{self, *};

/// It hangs from the origin.
pub fn lantern(to: &mut Builder) {
    to.lathe(Iron, 4, &[(0.012, -1.25), (0.012, 0.0)]);
    to.lathe(
        Brass,
        6,
        &[(0.0, -1.5), (0.21, -1.5), (0.21, -1.5), (0.13, -1.38), (0.04, -1.32), (0.02, -1.2)],
    );
    to.lathe(Lamp, 6, &[(0.11, -1.85), (0.17, -1.5)]);
    to.lathe(Brass, 6, &[(0.0, -2.02), (0.04, -1.92), (0.14, -1.87), (0.12, -1.84)]);
    for bar in 0..6 {
        let out = around(bar as f32 * TAU / 6.0);
        to.tube(Iron, [3, 1], Vec3::X, |up| {
            (out * (0.11 + 0.06 * up) + Vec3::Y * (0.35 * up - 1.85), 0.012)
        });
    }
}

/// It hangs from a rod at the origin, in folds that deepen toward its pointed hem.
pub fn banner(to: &mut Builder, cloth: Finish) {
    let phase = to.random(0.0, TAU);
    to.sheet(cloth, [20, 20], |uv| {
        let folds = sinf(16.0 * uv.x + 2.5 * uv.y + phase) + 0.5 * sinf(7.0 * uv.x - 4.0 * uv.y);
        let drop = uv.y * (2.75 - 0.6 * (uv.x - 0.5).abs());
        vec3((uv.x - 0.5) * (1.1 - 0.1 * uv.y), -drop, folds * (0.01 + 0.045 * uv.y) - 0.03)
    });
    to.tube(Brass, [6, 1], Vec3::Y, |along| (Vec3::X * (1.3 * along - 0.65), 0.025));
    for x in [-0.65, 0.65] {
        to.ball(Brass, Vec3::X * x, 0.055, 8);
        to.tube(Iron, [4, 1], Vec3::Y, |along| (vec3(x * 0.9, -0.02, 0.55 * along), 0.015));
    }
}

pub fn rug(to: &mut Builder) {
    to.sheet(Rug, [4, 5], |uv| vec3(2.3 * (uv.y - 0.5), 0.015, 1.5 * (uv.x - 0.5)));
}
