//! The models of pick-ups. Each is about 0.6 m across, is centred on the origin and faces +z.

use std::f32::consts::{FRAC_PI_4, TAU};

use glam::{Vec3, vec3};

use super::mesh_builder::{MeshBuilder, Point, ball, block, join, lathe, rod, torus};
use super::rounds::RoundKind;
use crate::arena::{Item, WorldDef};
use crate::levels::key_color;
use crate::textures::brush::rgb;

const STEEL: u32 = 0xb4c0d0;
const DARK: u32 = 0x4a5466;
const HEALTH: u32 = 0x40e070;
const TIME: u32 = 0x48d0ff;
const MEAT: u32 = 0xe06a3a;

/// With the colour of its halo.
pub fn pickup(item: &Item, world: &WorldDef) -> (MeshBuilder, Vec3) {
    let kind = |name| {
        world.weapon_named(name).map_or(RoundKind::Ball, |it| RoundKind::of(&world.weapons[it]))
    };
    let (builder, color) = match item {
        Item::Key(name) => (key().painted(key_color(name)), key_color(name)),
        Item::Time(_) => (clock(), TIME),
        Item::Health(_) => (medicine(), HEALTH),
        Item::Bait(_) => (drumstick(), MEAT),
        Item::Weapon(name) => (gun(kind(name)), kind(name).color()),
        Item::Ammo(name, _) => (ammunition(kind(name)), kind(name).color()),
    };
    (lit(builder), rgb(color))
}

/// Paints in the light of a lamp above and before it.
pub fn lit(builder: MeshBuilder) -> MeshBuilder {
    builder.with(|Point { vertex, color, .. }| {
        let facing = vertex.normal.dot(vec3(0.3, 0.66, 0.69));
        let color_there =
            color.truncate() * (0.66 + 0.42 * facing) + 0.3 * facing.max(0.0).powi(12);
        *color = color_there.extend(1.0);
    })
}

fn key() -> MeshBuilder {
    let bow = torus(0.13, 0.075, 16).upright().at(0.0, 0.21, 0.0);
    let shaft = rod(Vec3::Y * 0.09, Vec3::Y * -0.36, [0.036; 2], 8);
    let collar = rod(Vec3::Y * 0.05, Vec3::Y * 0.01, [0.06; 2], 8);
    let tooth = |y| block(0.15, 0.06, 0.045).at(0.08, y, 0.0);
    join([bow, shaft, collar, tooth(-0.3), tooth(-0.19)]).turned(Vec3::Z, 0.35)
}

fn clock() -> MeshBuilder {
    let face = rod(Vec3::Z * -0.03, Vec3::Z * 0.03, [0.25; 2], 20).painted(0xffffff);
    let case = join([
        torus(0.26, 0.09, 20).upright(),
        rod(Vec3::Y * 0.28, Vec3::Y * 0.36, [0.03; 2], 6),
        rod(Vec3::Y * 0.36, Vec3::Y * 0.41, [0.07; 2], 8),
    ]);
    let mark = |from: f32, to: f32, turn: f32| {
        block(0.032, to - from, 0.08).at(0.0, from.midpoint(to), 0.0).turned(Vec3::Z, turn * TAU)
    };
    let hours = (0..4).map(|quarter| mark(0.18, 0.22, quarter as f32 / 4.0));
    let marks = join(hours.chain([mark(-0.02, 0.16, 0.0), mark(-0.02, 0.12, 0.33)]));
    join([face, case.painted(TIME), marks.painted(0x182030)])
}

/// A white case with a green cross.
fn medicine() -> MeshBuilder {
    let cross = join([block(0.3, 0.1, 0.22), block(0.1, 0.3, 0.224)]);
    let handle = torus(0.09, 0.04, 10).upright().at(0.0, 0.21, 0.0);
    join([block(0.54, 0.42, 0.18).painted(0xffffff), cross.painted(0x10b848), handle.painted(DARK)])
}

pub fn drumstick() -> MeshBuilder {
    let profile =
        [[0.0, 0.32], [0.11, 0.28], [0.18, 0.18], [0.18, 0.06], [0.12, -0.05], [0.04, -0.14]];
    let knuckle = ball(0.055, 8).at(0.04, -0.32, 0.0).paired();
    let bone = join([rod(Vec3::Y * -0.1, Vec3::Y * -0.3, [0.036; 2], 8), knuckle]);
    join([lathe(&profile, 12).painted(MEAT), bone.painted(0xfff4dc)]).turned(Vec3::Z, FRAC_PI_4)
}

/// From the side. Its barrel and its colour tell its kind.
fn gun(kind: RoundKind) -> MeshBuilder {
    let barrel = |y: f32, to: f32, radii| rod(vec3(0.0, y, 0.0), vec3(to, y, 0.0), radii, 10);
    let band = |x: f32, radius| torus(radius, 0.05, 10).turned(Vec3::Z, TAU / 4.0).at(x, 0.06, 0.0);
    let (barrels, bands) = match kind {
        RoundKind::Needle => {
            let barrels = [0.01, 0.06, 0.11].map(|y| barrel(y, 0.5, [0.02; 2]));
            (join(barrels), [band(0.2, 0.07), band(0.38, 0.07)])
        }
        RoundKind::Shell => (barrel(0.06, 0.36, [0.1, 0.14]), [band(0.12, 0.11), band(0.36, 0.14)]),
        RoundKind::Glancer | RoundKind::Cue => {
            (barrel(0.06, 0.52, [0.06, 0.02]), [band(0.18, 0.12), band(0.32, 0.08)])
        }
        RoundKind::Ball | RoundKind::Bolt => {
            (barrel(0.06, 0.4, [0.07; 2]), [band(0.14, 0.07), band(0.4, 0.08)])
        }
    };
    let grip = block(0.1, 0.24, 0.08).turned(Vec3::Z, -0.3).at(-0.2, -0.12, 0.0);
    let stock = block(0.2, 0.1, 0.07).at(-0.38, 0.05, 0.0);
    let body = join(bands.into_iter().chain([block(0.36, 0.19, 0.14).at(-0.12, 0.06, 0.0)]));
    join([barrels.painted(STEEL), join([grip, stock]).painted(DARK), body.painted(kind.color())])
}

/// Three cartridges in a clip.
fn ammunition(kind: RoundKind) -> MeshBuilder {
    let tip = lathe(&[[0.0, 0.26], [0.045, 0.19], [0.065, 0.08]], 8).painted(kind.color());
    let case = rod(Vec3::Y * -0.2, Vec3::Y * 0.08, [0.07; 2], 8).painted(0xe8c060);
    let cartridges =
        [-0.155, 0.0, 0.155].map(|x| join([tip.clone(), case.clone()]).at(x, 0.0, 0.0));
    let clip = block(0.5, 0.1, 0.17).at(0.0, -0.11, 0.0).painted(kind.color());
    join(cartridges.into_iter().chain([clip]))
}
