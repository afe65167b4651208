//! The shapes that weapons are built of, and the hand that holds them.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Affine3A, Quat, Vec2, Vec3, vec3};

use crate::view::scenery::mesh_builder::{
    MeshBuilder, Point, ball, block, grid, join, lathe, rod, torus,
};

const GLOVE: u32 = 0x4a4038;
const PADS: u32 = 0x76665a;
const SLEEVE: u32 = 0x24506e;
const CUFF: u32 = 0xe8e0cc;
/// An edge that is rounded by less than this, in metres, is left sharp: it would be two pixels wide.
const FINEST: f32 = 0.0032;

/// What a profile of radii and places along z, from the front back, sweeps about z.
pub fn tube(profile: &[[f32; 2]]) -> MeshBuilder {
    let widest = profile.iter().map(|it| it[0]).fold(0.0, f32::max);
    lathe(
        profile,
        if widest > 0.03 {
            16
        } else if widest > 0.013 {
            10
        } else {
            6
        },
    )
    .upright()
}

/// A collar with chamfered edges, from `front` back to `back`.
pub fn band(radius: f32, front: f32, back: f32) -> MeshBuilder {
    let chamfer = (0.15 * radius).min((front - back) / 3.0);
    let inner = radius - chamfer;
    let sides = [[radius, front - chamfer], [radius, back + chamfer], [inner, back], [0.0, back]];
    tube(&[&[[0.0, front], [inner, front]][..], &sides].concat())
}

/// About z.
pub fn ring(radius: f32, thickness: f32, z: f32) -> MeshBuilder {
    torus(radius, thickness, if radius > 0.03 { 14 } else { 10 }).upright().at(0.0, 0.0, z)
}

/// A box whose edges are rounded by `radius`, centred on the origin.
pub fn slab(size: [f32; 3], radius: f32) -> MeshBuilder {
    if radius < FINEST {
        return block(size[0], size[1], size[2]);
    }
    let inner = Vec3::from(size) / 2.0 - radius;
    // Each quarter of a turn has three points, and the first and last rows close the flat ends.
    grid(8, 13, |row, column| {
        let (ring, column) = (row.clamp(1, 6) - 1, column % 12);
        let [down, round] = [ring, column].map(|it| (it - it / 3) as f32 * FRAC_PI_2 / 2.0);
        let normal = vec3(down.sin() * round.cos(), down.cos(), down.sin() * round.sin());
        let quarter = Vec2::from_angle(((column / 3) as f32 + 0.5) * FRAC_PI_2).signum();
        let quarter = if row == 0 || row == 7 { Vec2::ZERO } else { quarter };
        let corner = vec3(quarter.x, if ring < 3 { 1.0 } else { -1.0 }, quarter.y);
        Point::new(corner * inner + normal * radius, normal, Vec2::ZERO)
    })
}

/// A rod with round ends.
pub fn capsule(from: Vec3, to: Vec3, radius: f32) -> MeshBuilder {
    let (along, length) = (to - from).normalize_and_length();
    let stretched =
        ball(radius, if radius > 0.01 { 10 } else { 6 }).with(|Point { vertex, .. }| {
            vertex.position.y += if vertex.normal.y > 0.0 { length } else { 0.0 };
        });
    stretched
        .moved(Affine3A::from_rotation_translation(Quat::from_rotation_arc(Vec3::Y, along), from))
}

/// `count` copies of `part` round z.
pub fn around(count: u8, part: MeshBuilder) -> MeshBuilder {
    join((0..count).map(|it| part.clone().turned(Vec3::Z, TAU * f32::from(it) / f32::from(count))))
}

/// `count` copies of `part`, each `step` behind the one before.
pub fn row(count: u8, step: f32, part: MeshBuilder) -> MeshBuilder {
    join((0..count).map(|it| part.clone().at(0.0, 0.0, -step * f32::from(it))))
}

/// A pistol grip of this colour in a gloved right hand, with its forearm. The grip's top is at the
/// origin.
pub fn gripping_hand(color: u32) -> MeshBuilder {
    let grip = slab([0.032, 0.12, 0.05], 0.012).at(0.0, -0.055, 0.0).painted(color);
    let palm = slab([0.058, 0.092, 0.07], 0.026).at(0.01, -0.062, -0.02).painted(GLOVE);
    let finger = |index: u8| {
        let y = -0.04 - 0.023 * f32::from(index);
        let [knuckle, joint, tip] = [[0.022, 0.036], [-0.02, 0.034], [-0.027, 0.004]];
        let [knuckle, joint, tip] = [knuckle, joint, tip].map(|[x, z]| vec3(x, y, z));
        join([
            capsule(knuckle, joint, 0.012).painted(GLOVE),
            capsule(joint, tip, 0.0115).painted(PADS),
        ])
    };
    let [root, joint, tip] =
        [vec3(-0.012, -0.04, -0.042), vec3(-0.031, -0.017, -0.008), vec3(-0.031, -0.012, 0.03)];
    let thumb =
        [capsule(root, joint, 0.017).painted(GLOVE), capsule(joint, tip, 0.0125).painted(PADS)];
    let arm = |share: f32| vec3(0.012, -0.07, -0.04).lerp(vec3(0.07, -0.13, -0.26), share);
    let forearm = join([
        rod(arm(0.0), arm(0.2), [0.03, 0.031], 12).painted(GLOVE),
        rod(arm(0.16), arm(0.26), [0.037, 0.039], 12).painted(CUFF),
        rod(arm(0.26), arm(1.0), [0.042, 0.052], 12).painted(SLEEVE),
    ]);
    join([grip, palm, join((0..3).map(finger)), join(thumb), forearm]).turned(Vec3::X, 0.2)
}
