//! The set pieces. Each keeps within 2.5 m of its frame's origin, so that the lanes between them
//! are always open.

use glam::{Vec3, vec3};

use super::site::Site;
use crate::arena::{Action, Cause, Crate, Pool, Trigger, Zone};
use crate::physics::{Motion, Shape};

pub type Feature = fn(&mut Site);

/// Each of these has a perch.
pub const CLIMBS: [Feature; 6] = [terrace, stairs, lift, stones, launch_pad, crawlway];
/// Each of these has a target.
pub const RANGES: [Feature; 4] = [colonnade, orrery, bank, shutter];
pub const SCENERY: [Feature; 3] = [depot, pool, boulders];

fn terrace(site: &mut Site) {
    let height = site.dice.between(1.5, 2.0);
    site.ramp([-1.1, 0.0, -2.5], [1.1, height, 0.5]);
    landing(site, height);
}

fn stairs(site: &mut Site) {
    for step in 1..=6 {
        let front = -3.0 + 0.5 * step as f32;
        site.block("step", [-1.3, 0.0, front], [1.3, 0.28 * step as f32, front + 0.5]);
    }
    landing(site, 0.28 * 6.0);
}

fn landing(site: &mut Site, height: f32) {
    site.block("block", [-2.5, 0.0, 0.5], [2.5, height, 2.5]);
    let side = site.dice.sign();
    site.perch([1.7 * side, height, 1.5]);
    site.posts.push(site.frame.point([-1.8 * side, height, 1.5]));
}

/// A piston beside a tower. It sinks into the floor, so nobody can get under it.
fn lift(site: &mut Site) {
    site.block("block", [-2.5, 0.0, -1.5], [0.0, 3.0, 1.5]);
    let speed = site.graded(1.2, 1.8);
    let motion = site.shuttle(vec3(1.25, -2.2, 0.0), vec3(1.25, 1.5, 0.0), speed);
    site.block("lift", [0.02, 0.0, -1.2], [2.48, 3.6, 1.2]).motion = motion;
    site.perch([-1.4, 3.0, 0.0]);
}

fn stones(site: &mut Site) {
    let radius = site.graded(1.0, 0.75);
    for (place, height) in [([-1.5, -1.5], 0.8), ([1.5, -1.2], 1.5), ([0.0, 1.5], 2.2)] {
        site.cylinder("stone", place, radius, height);
    }
    site.perch([0.0, 2.2, 1.5]);
}

fn launch_pad(site: &mut Site) {
    site.block("block", [-1.6, 0.0, 0.0], [1.6, 3.0, 2.5]);
    site.cylinder("pad", [0.0, -1.7], 0.7, 0.1);
    let zone = Zone::Sphere { at: site.frame.point([0.0, 0.3, -1.7]), radius: 0.3 };
    let actions = vec![Action::Launch(site.frame.vector(vec3(0.0, 11.5, 2.4)))];
    site.world.triggers.push(Trigger { on: Cause::Enter(zone), actions, once: false, key: None });
    site.perch([0.0, 3.0, 1.6]);
}

fn crawlway(site: &mut Site) {
    site.block("block", [-1.6, 0.0, -2.2], [-0.9, 1.25, 2.2]);
    site.block("block", [0.9, 0.0, -2.2], [1.6, 1.25, 2.2]);
    site.block("cover", [-1.8, 1.25, -2.4], [1.8, 1.7, 2.4]);
    site.perch([0.0, 0.0, 0.0]);
}

fn colonnade(site: &mut Site) {
    let radius = site.dice.between(0.35, 0.55);
    for corner in [[-1.8, -1.8], [1.8, -1.8], [-1.8, 1.8], [1.8, 1.8]] {
        site.cylinder("pillar", corner, radius, site.room.max.y);
    }
    site.shuttling_target(vec3(0.0, 3.0, 0.0), vec3(0.0, 5.2, 0.0));
}

fn orrery(site: &mut Site) {
    site.cylinder("pillar", [0.0, 0.0], 0.5, 3.0);
    site.solid("orb", Shape::Sphere { radius: 0.7 }, Vec3::Y * 3.6);
    let (duration, way) = (site.graded(12.0, 4.0), site.dice.sign());
    site.target(|site, corner| Motion::Circle {
        centre: site.frame.point(Vec3::Y * 3.6 + corner),
        from: Vec3::X * 1.7,
        toward: Vec3::Z * 1.7 * way,
        duration,
        start: 0.0,
    });
}

/// A target behind a screen, with a cushion to bank off.
fn bank(site: &mut Site) {
    site.block("block", [-2.5, 0.0, 2.2], [2.2, 3.2, 2.5]);
    site.block("cushion", [2.2, 0.0, -2.5], [2.5, 3.2, 2.5]);
    site.block("cover", [-2.5, 0.0, -0.8], [-0.4, 3.2, -0.5]);
    site.still_target(vec3(0.0, 1.4, 2.15)).bounces = 1;
}

/// A target that a sliding screen hides half of the time.
fn shutter(site: &mut Site) {
    site.block("block", [-2.5, 0.0, 1.0], [2.5, 4.2, 1.6]);
    site.still_target(vec3(0.0, 3.0, 0.95));
    let speed = site.graded(1.0, 2.6);
    let motion = site.shuttle(vec3(-1.6, 3.1, 0.6), vec3(1.6, 3.1, 0.6), speed);
    site.block("shutter", [0.0, 0.0, 0.0], [1.8, 2.0, 0.2]).motion = motion;
}

fn depot(site: &mut Site) {
    site.block("cover", [-2.2, 0.0, 1.6], [2.2, 1.2, 2.1]);
    let [left, right] = [-1.2, 1.1].map(|x| vec3(x, 0.5, site.dice.between(-1.5, 0.5)));
    for at in [left, right, left + Vec3::Y] {
        let at = site.frame.point(at);
        site.world.crates.push(Crate { at, size: Vec3::ONE, mass: 10.0, damping: 4.0 });
    }
}

/// A level has fluid for only one.
fn pool(site: &mut Site) {
    if !site.world.pools.is_empty() {
        return boulders(site);
    }
    for side in [-1.0, 1.0] {
        let middle = 1.7 * side;
        site.block("basin", [-1.9, 0.0, middle - 0.2], [1.9, 0.7, middle + 0.2]);
        site.block("basin", [middle - 0.2, 0.0, -1.5], [middle + 0.2, 0.7, 1.5]);
    }
    let at = site.frame.point(Vec3::Y * 0.28);
    site.world.pools.push(Pool { at, size: vec3(3.0, 0.56, 3.0) });
}

fn boulders(site: &mut Site) {
    for [x, z] in [[-1.2, -1.0], [1.2, 1.1]] {
        let radius = site.dice.between(0.8, 1.3);
        site.solid("orb", Shape::Sphere { radius }, vec3(x, 0.6 * radius, z));
    }
}
