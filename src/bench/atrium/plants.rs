//! Trees, hedges and climbers, made of cut-out sprigs.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec3};
use libm::{cosf, sinf};

use super::builder::{Builder, Detail, around};
use super::materials::Finish::{self, *};

/// A square of leaves that faces roughly `out`.
fn sprig(to: &mut Builder, finish: Finish, centre: Vec3, out: Vec3, size: f32) {
    let normal = (out + Vec3::Y * 0.3 + to.random_direction() * 0.7).normalize();
    let across = normal.cross(to.random_direction()).normalize() * size;
    let (along, tint) = (normal.cross(across), to.tint);
    to.tint = tint * vec3(to.random(0.7, 1.0), 1.0, 0.9) * to.random(0.5, 1.0);
    if to.random(0.0, 1.0) < 0.55 || to.detail == Detail::Full {
        to.sheet(finish, [1, 1], |uv| centre + across * (uv.x - 0.5) + along * (uv.y - 0.5));
    }
    to.tint = tint;
}

/// Sprigs in the outer part of an ellipsoid.
fn crown(to: &mut Builder, finish: Finish, centre: Vec3, radii: Vec3, count: u32, size: f32) {
    let tint = to.tint;
    for _ in 0..count {
        let (out, depth) = (to.random_direction(), to.random(0.6, 1.0));
        // The voxels are too coarse to find the shade within a crown.
        to.tint = tint * depth * (0.8 + 0.2 * out.y);
        sprig(to, finish, centre + out * radii * depth, out, size);
    }
    to.tint = tint;
}

/// Its rim is `size` high.
fn pot(to: &mut Builder, finish: Finish, size: f32) {
    #[rustfmt::skip]
    const PROFILE: [(f32, f32); 10] = [
        (0.4, 0.0), (0.36, 0.08), (0.52, 0.3), (0.62, 0.6), (0.58, 0.82), (0.55, 0.88),
        (0.64, 0.93), (0.63, 1.0), (0.54, 1.0), (0.5, 0.88),
    ];
    to.lathe(finish, 16, &PROFILE.map(|(radius, height)| (radius * size, height * size)));
    to.lathe(Bark, 8, &[(0.56 * size, 0.9 * size), (0.0, 0.92 * size)]);
}

/// Leaves that rise from `root` and droop, the later ones more steeply up.
fn fronds(to: &mut Builder, root: Vec3, count: u32, length: f32, lowest: f32, steps: u32) {
    for index in 0..count {
        let out = around(index as f32 * 2.4 + to.random(0.0, 0.4));
        let rise = Vec2::from_angle(lowest + (1.4 - lowest) * index as f32 / count as f32);
        let (aside, length) = (out.cross(Vec3::Y), length * to.random(0.85, 1.1));
        to.tint = Vec3::splat(to.random(0.75, 1.0));
        to.sheet(Frond, [2, steps], |uv| {
            let (across, along) = (uv.x - 0.5, uv.y);
            let width = 0.3 * sinf(0.5 + 2.4 * along);
            let height = rise.y * along - 0.45 * along * along - 0.6 * across.abs() * width;
            let reach = (rise.x + 0.15 * along) * along;
            root + (out * reach + Vec3::Y * height + aside * across * width) * length
        });
    }
}

pub fn potted_fern(to: &mut Builder) {
    pot(to, Terracotta, 0.55);
    fronds(to, Vec3::Y * 0.5, 12, 1.0, 0.8, 4);
}

pub fn palm(to: &mut Builder, top: Vec3) {
    to.lathe(Limestone, 24, &[(0.8, 0.0), (0.8, 0.2), (0.8, 0.2), (0.65, 0.2), (0.65, 0.1)]);
    crown(to, Leaves, Vec3::Y * 0.25, vec3(0.6, 0.3, 0.6), 90, 0.45);
    to.tube(Bark, [10, 48], Vec3::X, |up| {
        let radius = 0.2 - 0.07 * up + 0.014 * cosf(up * TAU * 24.0);
        (top * vec3(up * up, up, up * up), radius)
    });
    fronds(to, top, 38, 2.7, -0.3, 8);
}

pub fn orange_tree(to: &mut Builder) {
    pot(to, Mosaic, 0.75);
    let centre = Vec3::Y * 2.2;
    to.tube(Bark, [6, 6], Vec3::X, |up| (vec3(0.04 * sinf(6.0 * up), 0.6 + 1.6 * up, 0.0), 0.05));
    for _ in 0..7 {
        let bough = centre + to.random_direction() * vec3(0.45, 0.35, 0.45);
        crown(to, Leaves, bough, Vec3::splat(0.48), 70, 0.42);
        for _ in 0..4 {
            let out = (to.random_direction() + (bough - centre) * 2.0).normalize();
            to.ball(Peel, bough + out * 0.46, 0.052, 8);
        }
    }
}

/// A clipped hedge along z, with some flowers.
pub fn hedge(to: &mut Builder, half_length: f32) {
    to.tint = vec3(0.12, 0.4, 0.12);
    to.block(Bark, vec3(-0.2, 0.0, -half_length), vec3(0.2, 0.4, half_length));
    to.tint = Vec3::ONE;
    for end in [-half_length, half_length] {
        crown(to, Leaves, vec3(0.0, 0.22, end), Vec3::splat(0.27), 40, 0.32);
    }
    for index in 0..(half_length * 260.0) as u32 {
        let turn = Vec2::from_angle(to.random(-0.5, 3.64));
        let place = vec3(0.3 * turn.x, 0.2 + 0.3 * turn.y, to.random(-1.0, 1.0) * half_length);
        let finish = if index % 12 == 0 && turn.y > 0.3 { Blossom } else { Leaves };
        sprig(to, finish, place, turn.extend(0.0), 0.32);
    }
}

/// Strands that hang from about the origin, in front of a wall.
pub fn climber(to: &mut Builder, flower: Finish) {
    for _ in 0..26 {
        let x = to.random(-1.0, 1.0) * to.random(0.4, 1.7);
        let length = (2.9 - 1.3 * x.abs()) * to.random(0.35, 1.0);
        for step in 0..(length / 0.085) as u32 {
            let drop = 0.085 * step as f32;
            let fullness = 1.0 - drop / length;
            let place = vec3(x, 0.1 - drop, -0.22 * drop.min(1.0) - 0.2 * fullness);
            let place = place + to.random_direction() * (0.05 + 0.18 * fullness);
            let finish = if to.random(0.0, 1.0) < 0.62 { flower } else { Leaves };
            sprig(to, finish, place, Vec3::NEG_Z, 0.26 + 0.2 * fullness);
        }
    }
}

/// Only what shows above the roofs.
pub fn cypress(to: &mut Builder, height: f32) {
    to.tint = vec3(0.45, 0.6, 0.6);
    for _ in 0..420 {
        let (down, out) = (to.random(0.0, 1.0), around(to.random(0.0, TAU)));
        let place = out * down.sqrt() * to.random(0.5, 1.1) + Vec3::Y * (height - 8.0 * down);
        sprig(to, Leaves, place, out, 0.6 + 0.6 * down);
    }
}
