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

/// The floor of a room, its ceiling, or all four of its walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    Floor,
    Ceiling,
    Walls,
}

impl Side {
    pub const ALL: [Self; 3] = [Self::Floor, Self::Ceiling, Self::Walls];

    /// The side whose inward normal this is.
    pub fn facing(normal: Vec3) -> Self {
        match normal.y {
            0.5.. => Self::Floor,
            ..-0.5 => Self::Ceiling,
            _ => Self::Walls,
        }
    }
}
