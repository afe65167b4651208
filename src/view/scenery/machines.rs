//! The models of turrets, doors, pads and switches. White parts that shine take their tint.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

use glam::{Affine3A, Mat3, Quat, Vec2, Vec3, vec3};

use super::mesh_builder::{MeshBuilder, Point, ball, block, grid, join, lathe, rod, torus};
use crate::arena::Turret;
use crate::levels::key_color;

const ARMOUR: u32 = 0xd8dce2;
const STEEL: u32 = 0x7c8694;
const DARK: u32 = 0x2c323c;
const WARNING: u32 = 0xe8402c;

/// It stands on the origin.
pub fn turret_post() -> MeshBuilder {
    let wide = Turret::RADIUS;
    let foot = lathe(&[[0.0, 0.3], [0.27, 0.3], [wide, 0.12], [wide, 0.0]], 12);
    let column = lathe(&[[0.15, 0.85], [0.15, 0.3]], 10);
    let collar = lathe(&[[0.0, 0.84], [0.3, 0.84], [0.3, 0.76], [0.17, 0.62]], 12);
    let strut = |index| {
        let strut = rod(vec3(0.32, 0.15, 0.0), vec3(0.18, 0.7, 0.0), [0.045; 2], 6);
        strut.turned(Vec3::Y, index as f32 * TAU / 3.0).painted(WARNING)
    };
    join([
        foot.painted(STEEL),
        column.painted(DARK),
        collar.painted(STEEL),
        join((0..3).map(strut)),
    ])
}

/// About its pivot, aiming along +z.
pub fn turret_head() -> MeshBuilder {
    let shell = ball(0.3, 14).scaled(1.05, 0.95, 1.15).painted(ARMOUR);
    let cheek = block(0.13, 0.26, 0.46).at(0.33, -0.02, 0.0).painted(WARNING);
    let along = |from: f32, to: f32, radius| {
        rod(vec3(0.33, -0.02, from), vec3(0.33, -0.02, to), [radius; 2], 8)
    };
    let gun = join([
        cheek,
        along(0.2, 0.56, 0.045).painted(STEEL),
        along(0.5, 0.64, 0.065).painted(DARK),
    ]);
    let socket = rod(Vec3::Z * 0.2, Vec3::Z * 0.36, [0.2, 0.16], 12).painted(DARK);
    let aerial = rod(vec3(0.1, 0.2, -0.15), vec3(0.12, 0.52, -0.25), [0.015, 0.006], 4);
    join([shell, gun.paired(), socket, aerial.painted(DARK)])
}

pub fn turret_eye() -> MeshBuilder {
    ball(0.115, 10).at(0.0, 0.0, 0.33)
}

/// A border on each broad side of a door, round a keyhole in the colour of its key or else arrows.
pub fn door_marks(size: Vec3, key: Option<&str>) -> MeshBuilder {
    let axes = match size.min_position() {
        0 => Mat3::from_cols(Vec3::Z, Vec3::Y, Vec3::X),
        1 => Mat3::from_cols(Vec3::X, Vec3::Z, Vec3::Y),
        _ => Mat3::IDENTITY,
    };
    let Vec3 { x: width, y: height, z: depth } = axes * size;
    let (unit, depth) = (width.min(height).min(2.5), depth + 0.03);
    let (inner, bar) = (Vec2::new(width, height) - 0.16 * unit, 0.035 * unit);
    let post = block(bar, inner.y + bar, depth).at(inner.x / 2.0, 0.0, 0.0).paired();
    let rails = [-0.5, 0.5].map(|y| block(inner.x, bar, depth).at(0.0, y * inner.y, 0.0));
    let disc = |radius| rod(Vec3::Z * -0.5, Vec3::Z * 0.5, [radius; 2], 16);
    let emblem = if key.is_some() {
        let slot = rod(Vec3::Y * -0.15, Vec3::Y * 0.05, [0.075, 0.02], 4).scaled(1.0, 1.0, 1e-3);
        let slots = [-0.5, 0.5].map(|z| slot.clone().at(0.0, 0.0, z));
        let ring = lathe(&[[0.22, 0.5], [0.255, 0.5], [0.255, -0.5], [0.22, -0.5]], 24);
        join(slots.into_iter().chain([disc(0.075).at(0.0, 0.07, 0.0), ring.upright()]))
    } else {
        let stroke = |y: f32| {
            block(0.17, 0.035, 1.0).turned(Vec3::Z, -y * FRAC_PI_4).at(0.12, 0.048 * y, 0.0)
        };
        join([stroke(1.0), stroke(-1.0)]).paired()
    };
    // At the height of a hand, however tall the door is.
    let lift = if axes.y_axis == Vec3::Y { (1.6 - height / 2.0).min(0.0) } else { 0.0 };
    let marks =
        [post, emblem.scaled(unit, unit, depth).at(0.0, lift, 0.0)].into_iter().chain(rails);
    join(marks).moved(Affine3A::from_mat3(axes)).painted(key.map_or(0xa8e4ff, key_color))
}

/// A dark plate of radius 1 that lies on the ground. With four sides, that is to the middle of each.
pub fn plate(sides: u32) -> MeshBuilder {
    squared(lathe(&[[0.0, 0.03], [0.96, 0.03], [1.0, 0.0]], sides), sides).painted(DARK)
}

/// The two lines that shine on a [`plate`].
pub fn plate_lines(sides: u32) -> MeshBuilder {
    let line = |[inner, outer]: [f32; 2]| lathe(&[[inner, 0.04], [outer, 0.04]], sides);
    squared(join([[0.76, 0.9], [0.3, 0.4]].map(line)), sides)
}

fn squared(builder: MeshBuilder, sides: u32) -> MeshBuilder {
    let reach = (TAU / 2.0 / sides as f32).cos().recip();
    builder.turned(Vec3::Y, FRAC_PI_4).scaled(reach, 1.0, reach)
}

/// An open tube of radius and height 1 that fades toward its top.
pub fn column() -> MeshBuilder {
    let tube = lathe(&[[1.0, 1.0], [1.0, 0.4], [1.0, 0.0]], 20);
    tube.with(|Point { vertex, color, .. }| color.w = (1.0 - vertex.position.y).powi(2))
}

/// Of radius 1, about y.
pub fn hoop() -> MeshBuilder {
    torus(1.0, 0.06, 24)
}

/// A cut stone of radius 1, whose facets differ in brightness.
pub fn crystal() -> MeshBuilder {
    let facet = |index: u32| {
        let side =
            |step| Quat::from_rotation_y((index / 2 + step) as f32 * TAU / 6.0) * Vec3::X * 0.7;
        let corners =
            [side(0), side(1), if index.is_multiple_of(2) { Vec3::Y } else { Vec3::NEG_Y }];
        let light = [1.0, 0.62, 0.78, 0.45][index as usize % 4];
        let builder = grid(2, 2, |row, column| {
            let corner = corners[(2 * row + column).min(2) as usize];
            Point::new(corner, corners.iter().sum(), Vec2::ZERO)
        });
        builder.with(|point| point.color = Vec3::splat(light).extend(1.0))
    };
    join((0..12).map(facet))
}

/// An arrow of length 1 with its tip at the origin, pointing down.
pub fn pointer() -> MeshBuilder {
    let head = rod(Vec3::Y * 0.5, Vec3::ZERO, [0.45, 0.0], 4);
    super::pickups::lit(join([head, block(0.26, 0.5, 0.26).at(0.0, 0.75, 0.0)]))
}

/// The mouth of a pipe at the origin, which pours along +z.
pub fn nozzle() -> MeshBuilder {
    let pipe = [
        [0.0, -0.1],
        [0.19, -0.1],
        [0.19, 0.05],
        [0.27, 0.05],
        [0.27, -0.07],
        [0.22, -0.07],
        [0.22, -0.5],
        [0.0, -0.5],
    ];
    lathe(&pipe, 12).turned(Vec3::X, FRAC_PI_2).painted(0xc88848)
}

/// A square of side 2 on the ground, dark in the middle and clear at the edge, or with more `sides` a
/// disc. It is wholly dark out to `core`.
pub fn blob(sides: u32, core: f32) -> MeshBuilder {
    let rings = [[0.0, 0.0], [core, 0.0], [core.midpoint(1.0), 0.0], [1.0, 0.0]];
    let blob = lathe(&rings, sides).with(|Point { vertex, color, .. }| {
        let share = ((1.0 - vertex.position.length()) / (1.0 - core)).min(1.0);
        *color = vec3(0.0, 0.0, 0.06).extend(share * (0.4 + 0.6 * share));
    });
    squared(blob, sides)
}
