//! The set pieces of Endless that are about bank shots. Like the others, each keeps within 2.5 m of
//! its frame's origin. The floor is a cushion too, so none depends on its own.

use std::f32::consts::FRAC_PI_8;

use glam::{Vec3, vec3};

use super::features::Feature;
use super::site::Site;
use crate::arena::{Drive, Item};
use crate::physics::{Cushion, Motion, Spin};

/// Each of these has a target that needs a bounce.
pub const BANKS: [Feature; 4] = [gallery, windmill, mirror, booth];

/// Two open targets before a lively wall: one ball clears both on its way back.
fn gallery(site: &mut Site) {
    site.block("cushion", [-2.2, 0.0, 2.2], [2.2, 3.2, 2.5]).cushion = Cushion::Lively;
    let slant = site.dice.between(-0.5, 0.5);
    open_target(site, vec3(slant, 1.5, 0.6));
    open_target(site, vec3(2.0 * slant, 1.5, -1.0));
}

/// A sail that goes round beside an open target.
fn windmill(site: &mut Site) {
    let (side, duration) = (site.dice.sign(), site.graded(14.0, 6.0));
    site.cylinder("pillar", [side, 0.8], 0.15, 0.5);
    let sail = site.block("cushion", [side - 1.3, 0.5, 0.7], [side + 1.3, 2.9, 0.9]);
    sail.spin = Some(Spin::Steady { duration, axis: Vec3::Y * side });
    open_target(site, vec3(-1.5 * side, 1.5, -1.0));
}

/// A cushion that turns a little further toward an open target each time that it is hit.
fn mirror(site: &mut Site) {
    let side = site.dice.sign();
    let angles = [0.0, 1.0, 2.0].map(|stop| stop * FRAC_PI_8 * side).into();
    let board = site.block("cushion", [side - 1.2, 0.3, 0.9], [side + 1.2, 2.7, 1.1]);
    board.spin = Some(Spin::Stops { angles, duration: 0.4, when_hit: true, axis: Vec3::Y });
    board.drive = Drive::OneLap;
    open_target(site, vec3(-1.5 * side, 1.5, -1.0));
}

/// A target in a dead booth, behind a blind that comes down now and then.
fn booth(site: &mut Site) {
    let sides = [
        ([-2.0, 0.0, 2.2], [2.0, 3.0, 2.5]),
        ([-2.3, 0.0, 0.8], [-2.0, 3.0, 2.5]),
        ([2.0, 0.0, 0.8], [2.3, 3.0, 2.5]),
    ];
    for (min, max) in sides {
        site.block("booth", min, max).cushion = Cushion::Dead;
    }
    site.still_target(vec3(0.0, 1.3, 2.15)).bounces = 1;
    let [from, to] = [3.4, 1.4].map(|height| site.frame.point([0.0, height, 1.9]));
    let (stay, start) = (site.graded(0.4, 1.6), -site.dice.between(0.0, 3.0));
    let blind = site.block("booth", [0.0; 3], [3.8, 1.8, 0.1]);
    blind.motion = Motion::Shuttle { from, to, travel: 0.3, stay, rest: 2.0, start };
    blind.cushion = Cushion::Dead;
}

/// A lively pad, whose kick reaches the time that floats high over it.
pub fn trampoline(site: &mut Site) {
    site.cylinder("pad", [0.0, 0.0], 1.6, 0.1).cushion = Cushion::Lively;
    site.pickup(site.frame.point([0.0, 3.8, 0.0]), Item::Time(site.time_prize));
}

fn open_target(site: &mut Site, middle: Vec3) {
    let target = site.still_target(middle);
    (target.bounces, target.through) = (1, true);
}
