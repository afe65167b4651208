//! A camera that circles a model.

use std::f32::consts::FRAC_PI_2;

use glam::{Mat3, Vec2, Vec3, vec2};

use crate::raster::Camera;

/// Narrow, so that a model is not distorted.
const VERTICAL_FOV: f32 = 0.6;
/// How much of the frame a model reaches across.
const FILL: f32 = 0.88;
const STEEPEST: f32 = FRAC_PI_2 - 0.01;
const ZOOMS: (f32, f32) = (0.05, 1000.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    /// Radians to the right of the model's front, and above it.
    pub angles: Vec2,
    /// How many times nearer the eye is than where it sees all.
    pub zoom: f32,
    centre: Vec3,
    distance: f32,
}

impl Orbit {
    /// A little above `points` and to one side, or square on if they are flat. It still needs to
    /// be [fitted](Self::fit).
    pub fn around(points: &[Vec3]) -> Self {
        let low = points.iter().copied().reduce(Vec3::min).unwrap_or_default();
        let high = points.iter().copied().reduce(Vec3::max).unwrap_or_default();
        let size = high - low;
        let angles = match size.cmplt(Vec3::splat(0.2 * size.element_sum() / 3.0)) {
            thin if thin.z && !thin.x && !thin.y => Vec2::ZERO,
            thin if thin.x && !thin.y && !thin.z => vec2(1.2, 0.2),
            thin if thin.y && !thin.x && !thin.z => vec2(0.3, 0.8),
            _ => vec2(0.6, 0.3),
        };
        Self { angles, zoom: 1.0, centre: low.midpoint(high), distance: 1.0 }
    }

    /// Stands just far enough back to see all `points` in a frame `aspect` times as wide as it is
    /// high, from here and from `swing` radians to either side.
    pub fn fit(&mut self, points: &[Vec3], aspect: f32, swing: f32) {
        let reach = vec2(aspect, 1.0) * FILL * libm::tanf(VERTICAL_FOV / 2.0);
        let needed = [-1.0, -0.5, 0.0, 0.5, 1.0].into_iter().flat_map(|side| {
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
        let height = 2.0 * libm::tanf(VERTICAL_FOV / 2.0) * self.distance / self.zoom;
        self.centre += axes(self.angles) * vec2(-by.x, by.y).extend(0.0) * height;
    }

    pub fn camera(&self) -> Camera {
        let (axes, distance) = (axes(self.angles), self.distance / self.zoom);
        Camera {
            position: self.centre - axes.z_axis * distance,
            forward: axes.z_axis,
            up: axes.y_axis,
            vertical_fov: VERTICAL_FOV,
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
