//! A place and a direction of view.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

/// An eye in a left-handed world with y up. Yaw 0 looks along +z, and raising it turns right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pose {
    pub position: Vec3,
    #[serde(default)]
    pub yaw: f32,
    #[serde(default)]
    pub pitch: f32,
}

impl Pose {
    /// Short of vertical, where a camera could not tell its right from its left.
    pub const MAX_PITCH: f32 = FRAC_PI_2 - 0.01;

    /// Looking along +z.
    pub fn at(position: Vec3) -> Self {
        Self { position, yaw: 0.0, pitch: 0.0 }
    }

    /// The same place with another view: `yaw` wrapped into -π..π and `pitch` limited.
    pub fn facing(self, yaw: f32, pitch: f32) -> Self {
        let pitch = pitch.clamp(-Self::MAX_PITCH, Self::MAX_PITCH);
        Self { yaw: wrap_angle(yaw), pitch, ..self }
    }

    /// The same place, looking along `direction`.
    pub fn facing_along(self, direction: Vec3) -> Self {
        let level_length = direction.with_y(0.0).length();
        self.facing(libm::atan2f(direction.x, direction.z), libm::atan2f(direction.y, level_length))
    }

    /// The change of yaw and pitch to the view of `other`, the short way round.
    pub fn turn_to(self, other: Self) -> Vec2 {
        Vec2::new(wrap_angle(other.yaw - self.yaw), other.pitch - self.pitch)
    }

    /// The same place, with the view turned toward that of `other` by at most `angle`.
    pub fn turned_toward(self, other: Self, angle: f32) -> Self {
        let turn = self.turn_to(other);
        if turn.length() <= angle {
            return self.facing(other.yaw, other.pitch);
        }
        let turn = turn.normalize() * angle;
        self.facing(self.yaw + turn.x, self.pitch + turn.y)
    }

    pub fn forward(self) -> Vec3 {
        let (sin, cos) = libm::sincosf(self.pitch);
        (self.heading() * cos).with_y(sin)
    }

    /// Forward along the floor, whatever the pitch.
    pub fn heading(self) -> Vec3 {
        let (sin, cos) = libm::sincosf(self.yaw);
        Vec3::new(sin, 0.0, cos)
    }

    pub fn right(self) -> Vec3 {
        Vec3::Y.cross(self.heading())
    }

    pub fn up(self) -> Vec3 {
        self.forward().cross(self.right())
    }
}

/// The same direction, from -π to π.
pub fn wrap_angle(radians: f32) -> f32 {
    if radians.abs() > PI { libm::remainderf(radians, TAU) } else { radians }
}
