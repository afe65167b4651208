//! What an explosion reaches.

use glam::Vec3;

use super::{Group, Weapon};
use crate::physics::{Bounds, Filter, Space};

/// A body that an explosion reaches.
#[derive(Clone, Copy, Debug)]
pub struct Caught {
    pub body: usize,
    /// Its nearest point, and the way to that from the explosion.
    pub point: Vec3,
    pub direction: Vec3,
    /// Of the explosion's force: 1 at the middle, and 0 at the splash radius.
    pub share: f32,
}

/// All but solids that an explosion of `weapon` may hit, in order, if `is_exposed` says so of their
/// nearest point with its distance, and of their body.
pub fn blast(
    weapon: &Weapon,
    centre: Vec3,
    space: &Space,
    is_exposed: impl Fn((Vec3, f32), usize) -> bool,
) -> Vec<Caught> {
    let reach = Bounds::around(centre, Vec3::splat(weapon.splash_radius));
    let filter = Filter { layers: weapon.layers() & !Group::Solids.layer(), except: None };
    let mut caught = Vec::new();
    space.each_near(reach, filter, |body, piece, origin| {
        let gap = piece.point_gap(centre - origin);
        let (direction, distance) = (-gap.normal, gap.distance.max(0.0));
        let (point, share) = (centre + direction * distance, 1.0 - distance / weapon.splash_radius);
        if share > 0.0 && is_exposed((point, distance), body) {
            caught.push(Caught { body, point, direction, share });
        }
    });
    caught.sort_by_key(|it| it.body);
    caught
}
