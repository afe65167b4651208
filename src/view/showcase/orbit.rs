//! A camera that circles a model.

use std::f32::consts::FRAC_PI_2;

use glam::{Mat3, Vec2, Vec3, vec2};

use super::sight::Sight;
use crate::raster::Camera;

/// How much of the frame a model reaches across.
const FILL: f32 = 0.88;
const STEEPEST: f32 = FRAC_PI_2 - 0.01;
const ZOOMS: (f32, f32) = (0.05, 1000.0);
/// A swing is fitted from angles that are at most this many radians apart.
const FITTED_STEP: f32 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    /// Radians to the right of the model's front, and above it.
    pub angles: Vec2,
    /// How many times nearer the eye is than where it sees all.
    pub zoom: f32,
    pub(super) centre: Vec3,
    /// Vertical, in radians.
    pub(super) fov: f32,
    pub(super) distance: f32,
    /// The user chose the distance, so it is never fitted.
    pub(super) is_placed: bool,
}

impl Orbit {
    /// Narrow, so that a model is not distorted.
    pub(super) const USUAL_FOV: f32 = 0.6;

    /// A little above a box and to one side, or square on if it is flat. It still needs to be
    /// [fitted](Self::fit).
    pub fn around([low, high]: [Vec3; 2]) -> Self {
        let size = high - low;
        let angles = match size.cmplt(Vec3::splat(0.2 * size.element_sum() / 3.0)) {
            thin if thin.z && !thin.x && !thin.y => Vec2::ZERO,
            thin if thin.x && !thin.y && !thin.z => vec2(1.2, 0.2),
            thin if thin.y && !thin.x && !thin.z => vec2(0.3, 0.8),
            _ => vec2(0.6, 0.3),
        };
        let centre = low.midpoint(high);
        Self { angles, zoom: 1.0, centre, fov: Self::USUAL_FOV, distance: 1.0, is_placed: false }
    }

    /// With its eye where `sight` has it. `centre` is what that looks at.
    pub(super) fn placed(centre: Vec3, sight: Sight) -> Self {
        let (pose, distance) = (sight.pose(), sight.distance() as f32);
        let (angles, fov) = (vec2(-pose.yaw, -pose.pitch), sight.fov.to_radians());
        Self { angles, zoom: 1.0, centre, fov, distance, is_placed: true }
    }

    pub fn has_usual_fov(&self) -> bool {
        self.fov == Self::USUAL_FOV
    }

    /// Stands just far enough back to see all `points` in a frame `aspect` times as wide as it is
    /// high, from here and from `swing` radians to either side.
    pub fn fit(&mut self, points: &[Vec3], aspect: f32, swing: f32) {
        if self.is_placed {
            return;
        }
        let reach = vec2(aspect, 1.0) * FILL * libm::tanf(self.fov / 2.0);
        let steps = (swing / FITTED_STEP).ceil() as i32;
        let needed = (-steps..=steps).flat_map(|step| {
            let side = step as f32 / steps.max(1) as f32;
            let to_eye = axes(self.angles + Vec2::X * side * swing).transpose();
            let seen = points.iter().map(move |&point| to_eye * point);
            let centre = to_eye * self.centre;
            seen.map(move |it| {
                ((it - centre).truncate().abs() / reach).max_element() - (it - centre).z
            })
        });
        self.distance = needed.fold(f32::MIN_POSITIVE, f32::max);
    }

    pub fn turn(&mut self, angles: Vec2) {
        self.angles += angles;
        self.angles.y = self.angles.y.clamp(-STEEPEST, STEEPEST);
    }

    pub fn zoom_by(&mut self, factor: f32) {
        self.zoom = (self.zoom * factor).clamp(ZOOMS.0, ZOOMS.1);
    }

    /// Moves the model right and down, by shares of the frame's height.
    pub fn pan(&mut self, by: Vec2) {
        let height = 2.0 * libm::tanf(self.fov / 2.0) * self.distance / self.zoom;
        self.centre += axes(self.angles) * vec2(-by.x, by.y).extend(0.0) * height;
    }

    pub fn camera(&self) -> Camera {
        let (axes, distance) = (axes(self.angles), self.distance / self.zoom);
        Camera {
            position: self.centre - axes.z_axis * distance,
            forward: axes.z_axis,
            up: axes.y_axis,
            vertical_fov: self.fov,
            near: distance / 100.0,
            far: f32::INFINITY,
            ..Camera::default()
        }
    }
}

/// The eye's right, up and forward.
fn axes(angles: Vec2) -> Mat3 {
    Mat3::from_rotation_y(-angles.x) * Mat3::from_rotation_x(angles.y)
}
