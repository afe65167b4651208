//! An eye that a user has placed.

use std::fmt::{self, Display, Formatter};
use std::ops::RangeInclusive;

use glam::{DVec3, Vec2, Vec3};

use crate::physics::Pose;
use crate::raster::Camera;

/// Where an eye is and what it looks at, in the right-handed coordinates of the model's file. Its
/// horizon is level. It is displayed as the options that give it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sight {
    pub eye: DVec3,
    pub look_at: DVec3,
    /// Degrees from the top of the picture to the bottom.
    pub fov: f32,
}

impl Sight {
    pub const USUAL_FOV: f32 = 60.0;
    pub const FOVS: RangeInclusive<f32> = 0.1..=179.0;
    /// For each coordinate. The square of a distance must fit in an `f32`.
    pub const COORDINATES: RangeInclusive<f64> = -1e15..=1e15;

    pub fn distance(&self) -> f64 {
        self.eye.distance(self.look_at)
    }

    /// Which way it faces in a scene. The position means nothing.
    pub fn pose(&self) -> Pose {
        Pose::default().facing_along(self.forward())
    }

    /// The same, moved by a step in a scene.
    pub fn moved(self, step: Vec3) -> Self {
        let step = flip(step.as_dvec3());
        Self { eye: self.eye + step, look_at: self.look_at + step, ..self }
    }

    /// The same, turned on the spot by radians to the left and down.
    pub fn turned(self, angles: Vec2) -> Self {
        let pose = self.pose();
        let forward = pose.facing(pose.yaw - angles.x, pose.pitch - angles.y).forward();
        Self { look_at: self.eye + flip(forward.as_dvec3()) * self.distance(), ..self }
    }

    /// The same, with no more digits than a picture can show.
    pub fn rounded(self) -> Self {
        let decimals = (5.0 - self.distance().log10().floor()).clamp(0.0, 22.0);
        let scale = 10f64.powi(decimals as i32);
        // Adding zero takes the sign from a negative one.
        let [eye, look_at] = [self.eye, self.look_at].map(|it| (it * scale).round() / scale + 0.0);
        Self { eye, look_at, fov: (self.fov * 1000.0).round() / 1000.0 }
    }

    /// For a scene whose places are measured from `origin`, with the depths that `lens` sees.
    pub(super) fn camera(&self, origin: DVec3, lens: Camera) -> Camera {
        Camera {
            position: (flip(self.eye) - origin).as_vec3(),
            forward: self.forward(),
            up: Vec3::Y,
            vertical_fov: self.fov.to_radians(),
            ..lens
        }
    }

    fn forward(&self) -> Vec3 {
        flip(self.look_at - self.eye).normalize_or(DVec3::Z).as_vec3()
    }
}

impl Display for Sight {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let [eye, look_at] =
            [self.eye, self.look_at].map(|it| format!("{},{},{}", it.x, it.y, it.z));
        write!(out, "--eye={eye} --look-at={look_at} --fov {}", self.fov)
    }
}

/// From a file's coordinates to a scene's, or back.
pub(super) fn flip(point: DVec3) -> DVec3 {
    point.with_z(-point.z)
}
