//! How far a turning thing has turned at a given time.

use std::f32::consts::TAU;

use glam::{Mat3, Vec3};
use serde::{Deserialize, Serialize};

use super::motion::ease;
use super::wrap_angle;

/// An angle about `axis` for every time. About +y, more angle is more yaw.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Spin {
    /// Round and round, once in `duration`.
    Steady {
        duration: f32,
        #[serde(default = "upright")]
        axis: Vec3,
    },
    /// As a pendulum does: from 0 out to `angle`, over to its opposite and back, in `duration`.
    Swing {
        angle: f32,
        duration: f32,
        #[serde(default = "upright")]
        axis: Vec3,
    },
    /// From each angle to the next in `duration`, the short way, and from the last to the first.
    Stops {
        angles: Vec<f32>,
        #[serde(default = "brisk")]
        duration: f32,
        /// A round that bounces off it sets it turning.
        #[serde(default)]
        when_hit: bool,
        #[serde(default = "upright")]
        axis: Vec3,
    },
}

impl Spin {
    pub fn axis(&self) -> Vec3 {
        let (Self::Steady { axis, .. } | Self::Swing { axis, .. } | Self::Stops { axis, .. }) =
            self;
        *axis
    }

    /// The seconds of one turn, one swing, or the way from one stop to the next.
    pub fn lap(&self) -> f32 {
        let (Self::Steady { duration, .. }
        | Self::Swing { duration, .. }
        | Self::Stops { duration, .. }) = self;
        *duration
    }

    fn angle(&self, time: f32) -> f32 {
        let laps = (time / self.lap()).max(0.0);
        match self {
            Self::Steady { .. } => TAU * laps.fract(),
            Self::Swing { angle, .. } => angle * libm::sinf(TAU * laps.fract()),
            Self::Stops { angles, .. } => {
                let stop = laps as usize % angles.len();
                angles[stop] + to_next(angles, stop) * ease(laps.fract())
            }
        }
    }

    pub fn at(&self, time: f32) -> Mat3 {
        Mat3::from_axis_angle(self.axis().normalize(), self.angle(time))
    }

    /// Its axis, times the angle through which it turns between two times that are close.
    pub fn between(&self, from: f32, to: f32) -> Vec3 {
        self.axis().normalize() * wrap_angle(self.angle(to) - self.angle(from))
    }

    /// In radians a second.
    pub fn top_speed(&self) -> f32 {
        let per_lap = match self {
            Self::Steady { .. } => TAU,
            Self::Swing { angle, .. } => TAU * angle.abs(),
            Self::Stops { angles, .. } => {
                let steps = (0..angles.len()).map(|stop| to_next(angles, stop).abs());
                // Easing is fastest half way, by half as much again as the mean.
                1.5 * steps.fold(0.0, f32::max)
            }
        };
        per_lap / self.lap()
    }
}

fn to_next(angles: &[f32], stop: usize) -> f32 {
    wrap_angle(angles[(stop + 1) % angles.len()] - angles[stop])
}

fn upright() -> Vec3 {
    Vec3::Y
}

fn brisk() -> f32 {
    0.4
}
