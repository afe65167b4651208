//! The box that holds everything.

use glam::Vec3;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Room {
    pub min: Vec3,
    pub max: Vec3,
    /// The share of its speed with which a ball leaves a surface.
    pub restitution: f32,
    /// The share of its level speed that a ball keeps on touching the floor or the ceiling.
    pub friction: f32,
}

impl Room {
    /// The lowest and highest corner that the centre of a sphere can reach.
    pub fn limits(&self, radius: f32) -> (Vec3, Vec3) {
        (self.min + radius, self.max - radius)
    }

    /// The nearest place to `centre` where a sphere is wholly inside.
    pub fn confine(&self, centre: Vec3, radius: f32) -> Vec3 {
        let (low, high) = self.limits(radius);
        centre.max(low).min(high)
    }
}
