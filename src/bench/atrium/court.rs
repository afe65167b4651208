//! The open court: its paving, the pool, the fountain and where the trees stand.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Mat3, Vec2, Vec3, vec2, vec3};
use libm::cosf;

use super::builder::{Builder, around};
use super::building::COURT;
use super::materials::Finish::*;
use super::plants;

/// Half the pool's size along x and z, and the height of its water.
pub const POOL: Vec2 = vec2(2.5, 8.0);
pub const WATER_LEVEL: f32 = -0.05;

pub fn build(to: &mut Builder) {
    for (side, pool, court) in (0..4).map(|side| match side % 2 {
        0 => (side, POOL, COURT),
        _ => (side, vec2(POOL.y, POOL.x), vec2(COURT.y, COURT.x)),
    }) {
        to.at(Vec3::ZERO, side as f32 * FRAC_PI_2, |to| bank(to, pool, court));
    }
    let corner = vec3(-POOL.x, WATER_LEVEL, -POOL.y);
    to.panel(Water, corner, Vec3::Z * 2.0 * POOL.y, Vec3::X * 2.0 * POOL.x);
    to.at(vec3(0.0, WATER_LEVEL, 3.0), 0.0, fountain);
    for (x, z) in [(-3.6, -4.2), (-3.6, 4.2), (3.6, -3.0), (3.6, 4.2)] {
        to.at(vec3(x, 0.0, z), 0.0, |to| plants::hedge(to, if z == -3.0 { 1.8 } else { 3.0 }));
    }
    for (x, z) in [(-5.6, -4.5), (-5.6, 1.5), (5.6, -1.5), (-3.2, 9.2), (3.2, 9.2), (5.8, -8.9)] {
        to.at(vec3(x, 0.0, z), 0.0, plants::orange_tree);
    }
    for (x, z, top) in [(-5.3, 6.0, vec3(0.9, 8.2, -0.4)), (5.4, 7.4, vec3(-0.8, 6.6, -0.7))] {
        to.at(vec3(x, 0.0, z), 0.0, |to| plants::palm(to, top));
    }
    for (x, z, height) in
        [(-6.0, 16.0, 17.0), (5.5, 16.5, 16.0), (7.8, 15.5, 17.5), (13.0, 6.0, 16.5)]
    {
        to.at(vec3(x, 0.0, z), 0.0, |to| plants::cypress(to, height));
    }
}

/// The paving and the kerb beyond the pool's side at greater z, with the corner at greater x.
fn bank(to: &mut Builder, pool: Vec2, court: Vec2) {
    let corner = vec3(-pool.x, 0.0, pool.y);
    to.panel(Paving, corner, Vec3::Z * (court.y - pool.y), Vec3::X * (pool.x + court.x));
    let high = vec3(pool.x + 0.35, 0.1, pool.y + 0.35);
    to.block(Marble, vec3(0.05 - pool.x, WATER_LEVEL, pool.y - 0.05), high);
}

/// Two scalloped bowls under an armillary sphere.
fn fountain(to: &mut Builder) {
    #[rustfmt::skip]
    const STEM: [(f32, f32); 14] = [
        (0.62, 0.0), (0.62, 0.14), (0.62, 0.14), (0.42, 0.2), (0.28, 0.3), (0.22, 0.45), (0.24, 0.7),
        (0.22, 1.05), (0.15, 1.2), (0.11, 1.45), (0.12, 1.75), (0.12, 1.95), (0.07, 2.1), (0.04, 2.33),
    ];
    #[rustfmt::skip]
    const BOWL: [(f32, f32); 9] = [
        (0.12, -0.34), (0.45, -0.3), (0.75, -0.2), (0.92, -0.07), (1.0, -0.04), (1.0, 0.0),
        (0.93, 0.0), (0.85, -0.05), (0.1, -0.06),
    ];
    to.lathe(Marble, 32, &STEM);
    for (radius, rim, fall, jets) in [(1.3, 1.1, 1.1, 16), (0.7, 1.95, 0.9, 8)] {
        let bowl = BOWL.map(|(out, up)| (out * radius, rim + up * radius));
        to.carve(Marble, 96, &bowl, |angle, _| 1.0 + 0.035 * cosf(16.0 * angle));
        to.lathe(Glaze, 32, &[(0.9 * radius, rim - 0.02), (0.0, rim - 0.02)]);
        for out in (0..jets).map(|jet| around(jet as f32 * TAU / jets as f32)) {
            to.tube(Spray, [4, 8], out.cross(Vec3::Y), |time| {
                (out * (radius + 0.35 * time) + Vec3::Y * (rim - fall * time * time), 0.014)
            });
        }
    }
    let centre = Vec3::Y * 2.9;
    to.ball(Brass, centre, 0.15, 16);
    for (tilt, turn, radius) in [
        (0.0, 0.0, 0.6),
        (FRAC_PI_2, 0.5, 0.57),
        (FRAC_PI_2, 2.1, 0.57),
        (0.6, 1.0, 0.52),
        (-0.9, 0.4, 0.42),
    ] {
        let axes = Mat3::from_rotation_y(turn) * Mat3::from_rotation_x(tilt);
        to.tube(Brass, [6, 40], axes.y_axis, |share| {
            (centre + axes * around(share * TAU) * radius, 0.026)
        });
    }
    to.tube(Brass, [6, 1], Vec3::Z, |along| (centre + vec3(0.7, 1.5, 0.0) * (along - 0.5), 0.016));
}
