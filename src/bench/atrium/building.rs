//! Four wings of two storeys round a court, and a tower behind them.
//!
//! Each wing is built along x, with its arcade at z = 0, the court before it and the gallery behind.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Vec2, Vec3, vec2, vec3};
use libm::{cosf, sinf};

use super::builder::Builder;
use super::furnishings;
use super::materials::Finish::{self, *};
use super::plants;

/// From one column to the next, and from the arcade to the back wall.
pub const BAY: f32 = 3.0;
/// Half the court's size along x and z.
pub const COURT: Vec2 = vec2(2.5 * BAY, 3.5 * BAY);
/// The heights at which the lower arches begin, of the upper floor, and of the eaves.
const SPRING: f32 = 3.0;
const UPPER: f32 = 5.25;
const EAVES: f32 = 9.0;
/// Half the thickness of the lower arcade.
const WALL: f32 = 0.27;

/// A round arch in a wall, which runs from x = 0 to `span` and from y = 0 to `top`.
struct Arch {
    span: f32,
    top: f32,
    half_thickness: f32,
    /// The width of its ring of stones, which alternate in colour.
    ring: f32,
    stones: u32,
}

pub fn build(to: &mut Builder) {
    for side in 0..4 {
        let (half, away) = if side % 2 == 0 { (COURT.x, COURT.y) } else { (COURT.y, COURT.x) };
        to.at(Vec3::ZERO, side as f32 * FRAC_PI_2, |to| {
            to.at(Vec3::Z * away, 0.0, |to| wing(to, half, side));
        });
    }
    to.at(vec3(0.0, 0.0, COURT.y + BAY + 3.2), 0.0, tower);
}

fn wing(to: &mut Builder, half: f32, side: u32) {
    let bays = (2.0 * half / BAY) as u32;
    shell(to, half);
    mouldings(to, half);
    roof(to, half);
    for bay in 0..=bays {
        to.at(Vec3::X * (bay as f32 * BAY - half), 0.0, |to| {
            cross_arch(to);
            if bay < bays {
                lower_bay(to, bay);
                to.at(Vec3::Y * UPPER, 0.0, |to| upper_bay(to, bay));
                dress(to, bay, side);
            }
        });
    }
}

/// Floors, ceilings and the back wall. Each wing has the corner at its greater x.
fn shell(to: &mut Builder, half: f32) {
    let (length, depth) = (Vec3::X * (2.0 * half + BAY), Vec3::Z * BAY);
    let (start, wall) = (Vec3::X * -half, length + Vec3::X * BAY);
    to.panel(Chequer, start, depth, length);
    to.panel(Terracotta, start + Vec3::Y * UPPER, depth, length);
    for ceiling in [UPPER - 0.3, EAVES - 0.1] {
        to.panel(Timber, start + Vec3::Y * ceiling, length, depth);
        for joist in 0..(length.x / 0.75) as u32 {
            let low = start + vec3(0.3 + 0.75 * joist as f32, ceiling - 0.16, 0.1);
            let (width, drop, run) = (Vec3::X * 0.15, Vec3::Y * 0.16, depth - Vec3::Z * 0.1);
            to.panel(Timber, low, width, run);
            to.panel(Timber, low, run, drop);
            to.panel(Timber, low + width, drop, run);
        }
    }
    let corner = vec3(-half - BAY, 0.0, BAY);
    // Only the sun sees its outside, which keeps light from leaking in at the pilasters.
    let outside =
        |x: f32, y: f32| vec3((2.0 * x - 1.0) * (half + BAY + 0.3), y * (EAVES + 1.8), BAY + 0.3);
    to.grid(Plaster, [1, 1], &|x, y| (outside(x, y), outside(x, y).truncate()));
    to.panel(Mosaic, corner, Vec3::Y * 1.5, wall);
    to.panel(Plaster, corner.with_y(1.5), Vec3::Y * (EAVES - 1.5), wall);
    to.panel(Limestone, corner + vec3(0.0, 1.5, -0.04), Vec3::Y * 0.08, wall);
    to.panel(Limestone, corner + vec3(0.0, 1.58, -0.04), Vec3::Z * 0.04, wall);
}

/// The frieze and the cornice between the storeys, and the balcony's rails.
fn mouldings(to: &mut Builder, half: f32) {
    // Each stops short at one end, where the next wing's meets it.
    let mut course = |finish, out: f32, bottom, top| {
        to.block(finish, vec3(-half - out, bottom, -out), vec3(half - out, top, out));
    };
    course(Frieze, WALL + 0.02, 4.5, 4.875);
    course(Limestone, WALL + 0.07, 4.875, 5.0);
    course(Limestone, WALL + 0.24, 5.12, UPPER + 0.02);
    course(Limestone, WALL + 0.03, 5.0, 5.12);
    course(Limestone, 0.12, UPPER + 0.85, UPPER + 0.95);
    course(Limestone, 0.27, EAVES - 0.4, EAVES - 0.1);
    for dentil in 2..(2.0 * half / 0.3) as u32 - 1 {
        let x = 0.3 * dentil as f32 - half;
        to.block(Limestone, vec3(x - 0.07, 5.0, -WALL - 0.17), vec3(x + 0.07, 5.12, -WALL));
    }
}

/// Rows of barrel tiles on rafters.
fn roof(to: &mut Builder, half: f32) {
    let (edge, slope) = (vec3(0.0, EAVES - 0.1, -0.85), vec3(0.0, 1.9, BAY + 1.2));
    let length = 2.0 * (half + BAY);
    for row in 0..(length / 0.3) as u32 {
        let x = 0.3 * row as f32 - half - BAY;
        // In the corners a row starts at the valley.
        let start = (((x + 0.15).abs() - half - edge.z - 0.15) / slope.z).max(0.0);
        to.tint = Vec3::splat(to.random(0.65, 1.0));
        to.grid(RoofTile, [2, 4], &|step, round| {
            let share = start + (1.0 - start) * step / 2.0;
            let barrel = vec3(x + 0.075 * round, 0.11 * sinf(round * PI / 4.0), 0.0);
            (edge + slope * share + barrel, vec2(barrel.x, -4.4 * share))
        });
        to.tint = Vec3::ONE;
        if start == 0.0 && row % 2 == 0 {
            to.block(Timber, vec3(x, EAVES - 0.26, -0.75), vec3(x + 0.12, EAVES - 0.12, -0.25));
        }
    }
    to.panel(Timber, vec3(-half, EAVES - 0.12, edge.z), Vec3::X * 2.0 * half, Vec3::Z * 0.85);
    to.panel(RoofTile, vec3(-half, EAVES - 0.12, edge.z), Vec3::Y * 0.05, Vec3::X * 2.0 * half);
}

fn lower_bay(to: &mut Builder, bay: u32) {
    column(to, if bay.is_multiple_of(2) { Marble } else { RoseMarble });
    let arch = Arch { span: BAY, top: 1.55, half_thickness: WALL, ring: 0.28, stones: 15 };
    to.at(Vec3::Y * SPRING, 0.0, |to| arch.build(to));
    to.panel(Ashlar, vec3(0.0, SPRING + arch.top, WALL), Vec3::X * BAY, Vec3::Y * 0.45);
    to.ball(Glaze, vec3(0.0, 4.12, 0.1 - WALL), 0.2, 12);
}

/// An arch across the gallery, from a column to a pilaster.
fn cross_arch(to: &mut Builder) {
    let arch = Arch { span: BAY, top: 1.95, half_thickness: 0.2, ring: 0.28, stones: 15 };
    to.at(Vec3::Y * SPRING, -FRAC_PI_2, |to| arch.build(to));
    to.at(Vec3::Z * BAY, 0.0, |to| {
        to.block(Ashlar, vec3(-0.22, 0.0, -0.22), vec3(0.22, SPRING - 0.15, 0.0));
        to.slab(Limestone, 0.32, SPRING - 0.15, SPRING);
    });
}

fn upper_bay(to: &mut Builder, bay: u32) {
    const HEIGHT: f32 = 2.35;
    #[rustfmt::skip]
    const SHAFT: [(f32, f32); 11] = [
        (0.17, 0.95), (0.17, 1.0), (0.11, 1.05), (0.105, 1.1), (0.1, 1.5), (0.09, 1.95),
        (0.125, 1.98), (0.095, 2.02), (0.12, 2.14), (0.2, 2.24), (0.2, 2.27),
    ];
    const BALUSTER: [(f32, f32); 7] = [
        (0.07, 0.0),
        (0.035, 0.1),
        (0.08, 0.24),
        (0.06, 0.38),
        (0.03, 0.58),
        (0.035, 0.74),
        (0.07, 0.85),
    ];
    let arch = Arch { span: BAY / 2.0, top: 1.05, half_thickness: 0.18, ring: 0.16, stones: 9 };
    for half in 0..2 {
        to.at(Vec3::X * arch.span * half as f32, 0.0, |to| {
            to.slab(Limestone, 0.17, 0.0, 0.96);
            to.lathe(if (bay + half).is_multiple_of(2) { RoseMarble } else { Marble }, 12, &SHAFT);
            to.slab(Limestone, 0.22, HEIGHT - 0.09, HEIGHT);
            to.at(Vec3::Y * HEIGHT, 0.0, |to| arch.build(to));
            for index in 0..4 {
                let place = Vec3::X * (0.33 + 0.28 * index as f32);
                to.at(place, 0.0, |to| to.lathe(Marble, 6, &BALUSTER));
            }
        });
    }
}

/// Doors, lanterns, banners and climbers, each in its own rhythm.
fn dress(to: &mut Builder, bay: u32, side: u32) {
    let middle = Vec3::X * BAY / 2.0;
    to.at(middle + vec3(0.0, UPPER - 0.3, BAY / 2.0), 0.0, furnishings::lantern);
    if (bay + side).is_multiple_of(2) {
        to.at(middle + Vec3::Z * BAY, 0.0, doorway);
        to.at(middle + vec3(0.0, UPPER, BAY), 0.0, doorway);
        to.at(middle + Vec3::Z * BAY / 2.0, 0.0, furnishings::rug);
    } else {
        to.at(middle + Vec3::Z * (BAY - 0.5), 0.0, plants::potted_fern);
    }
    match (bay + 3 * side) % 4 {
        1 if bay > 0 => {
            let cloth = if (bay / 4 + side).is_multiple_of(2) { Crimson } else { Indigo };
            to.at(vec3(0.0, UPPER + 0.95, -0.62), 0.0, |to| furnishings::banner(to, cloth));
        }
        3 => to.at(vec3(0.0, UPPER + 0.9, -0.35), 0.0, |to| plants::climber(to, Blossom)),
        0 if bay > 0 && side > 0 => {
            to.at(vec3(0.0, EAVES - 0.2, -0.7), 0.0, |to| plants::climber(to, Leaves))
        }
        _ => {}
    }
}

fn doorway(to: &mut Builder) {
    let arch = Arch { span: 1.7, top: 0.0, half_thickness: 0.1, ring: 0.2, stones: 9 };
    to.panel(Door, vec3(-0.7, 0.0, -0.05), Vec3::Y * 2.0, Vec3::X * 1.4);
    to.grid(Door, [8, 1], &|step, out| {
        let at = Vec2::from_angle(step * PI / 8.0) * 0.7 * out + Vec2::Y * 2.0;
        (at.extend(-0.05), vec2(at.x, -at.y))
    });
    for x in [-0.85, 0.65] {
        to.block(Limestone, vec3(x, 0.0, -0.12), vec3(x + 0.2, 2.0, 0.0));
    }
    to.at(vec3(-0.85, 2.0, 0.0), 0.0, |to| arch.ring(to));
}

fn column(to: &mut Builder, marble: Finish) {
    #[rustfmt::skip]
    const BASE: [(f32, f32); 9] = [
        (0.27, 0.2), (0.31, 0.23), (0.31, 0.27), (0.26, 0.3), (0.235, 0.34), (0.26, 0.37),
        (0.26, 0.4), (0.22, 0.43), (0.19, 0.46),
    ];
    #[rustfmt::skip]
    const CAPITAL: [(f32, f32); 10] = [
        (0.16, 2.36), (0.21, 2.39), (0.17, 2.43), (0.19, 2.52), (0.25, 2.6), (0.2, 2.61),
        (0.23, 2.7), (0.32, 2.8), (0.31, 2.84), (0.24, 2.86),
    ];
    const SHAFT: [(f32, f32); 5] =
        [(0.2, 0.44), (0.2, 0.9), (0.195, 1.4), (0.185, 1.9), (0.17, 2.38)];
    to.slab(Limestone, 0.34, 0.0, 0.2);
    to.lathe(Limestone, 20, &BASE);
    to.lathe(marble, 24, &SHAFT);
    to.carve(Limestone, 32, &CAPITAL, |angle, height| {
        let leaves = cosf(8.0 * angle) * if height > 2.605 { 1.0 } else { -1.0 };
        1.0 + 0.3 * (height - 2.43).max(0.0) * leaves
    });
    to.slab(Limestone, 0.34, SPRING - 0.15, SPRING);
}

/// A belfry under a glazed dome.
fn tower(to: &mut Builder) {
    const HALF: f32 = 2.4;
    let arch = Arch { span: 1.5, top: 1.2, half_thickness: 0.2, ring: 0.2, stones: 9 };
    to.slab(Ashlar, HALF, EAVES, 12.2);
    to.slab(Frieze, HALF + 0.03, 11.625, 12.0);
    to.slab(Limestone, HALF + 0.15, 12.2, 12.4);
    for (side, index) in (0..12).map(|count| (count / 3, count % 3)) {
        to.at(Vec3::Y * 12.4, side as f32 * FRAC_PI_2, |to| {
            to.at(vec3(1.5 * index as f32 - 2.25, 0.0, -2.25), 0.0, |to| {
                to.lathe(Marble, 8, &[(0.2, 0.0), (0.14, 0.15), (0.13, 1.2), (0.26, 1.5)]);
                to.at(Vec3::Y * 1.5, 0.0, |to| arch.build(to));
            });
        });
    }
    to.slab(Timber, HALF - 0.3, 14.7, 15.05);
    to.slab(Limestone, HALF + 0.3, 15.05, 15.3);
    let dome = |step: u32| {
        let turn = Vec2::from_angle(step as f32 / 14.0 * 1.87 - 0.3);
        (2.3 * turn.x, 15.9 + 2.2 * turn.y + 0.6 * (1.0 - turn.x) * (1.0 - turn.x))
    };
    let dome: Vec<_> = (0..=14).map(dome).collect();
    to.carve(Glaze, 64, &dome, |angle, _| 1.0 + 0.025 * cosf(16.0 * angle));
    to.lathe(Brass, 8, &[(0.2, 18.5), (0.08, 18.9), (0.24, 19.1), (0.06, 19.35), (0.0, 20.2)]);
}

impl Arch {
    fn build(&self, to: &mut Builder) {
        self.ring(to);
        // The wall above, in upright strips that begin behind the ring.
        let (half, strips) = (self.span / 2.0, self.stones - 1);
        for side in [-1.0, 1.0] {
            to.grid(Ashlar, [strips, 2], &|strip, row| {
                let turn = Vec2::from_angle(strip.clamp(0.0, strips as f32) * PI / strips as f32);
                let (x, low) = (half - side * half * turn.x, (half - self.ring / 2.0) * turn.y);
                let y = low + (self.top - low) * row / 2.0;
                (vec3(x, y, side * self.half_thickness), vec2(x, -y))
            });
        }
    }

    fn ring(&self, to: &mut Builder) {
        let (outer, deep) = (self.span / 2.0, self.half_thickness + 0.025);
        let inner = outer - self.ring;
        let section =
            [(outer, deep), (inner, deep), (inner, -deep), (outer, -deep)].map(Vec2::from);
        for stone in 0..self.stones {
            to.tint = Vec3::splat(to.random(0.8, 1.0));
            for edge in section.windows(2) {
                let finish = if stone % 2 == 0 { Limestone } else { Sandstone };
                to.grid(finish, [1, 1], &|across, along| {
                    let (angle, at) = (
                        (stone as f32 + along) * PI / self.stones as f32,
                        edge[0].lerp(edge[1], across),
                    );
                    let place = (Vec2::from_angle(angle) * at.x * vec2(-1.0, 1.0)
                        + Vec2::X * outer)
                        .extend(at.y);
                    (place, vec2(angle * inner, at.x + at.y))
                });
            }
        }
        to.tint = Vec3::ONE;
    }
}
