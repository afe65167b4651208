//! Where a scene is seen from.

use glam::{Mat4, Vec3};

/// An eye. The frame's shape sets how much it sees to the sides.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// Where it is.
    pub position: Vec3,
    /// Which way it looks; of any length.
    pub forward: Vec3,
    /// Roughly the top of the picture. If it is parallel to `forward`, another axis stands in.
    pub up: Vec3,
    /// In radians.
    pub vertical_fov: f32,
    /// Makes the view orthographic and this high, whatever `vertical_fov` is.
    pub orthographic_height: Option<f32>,
    /// Nothing nearer is drawn. Above zero, unless the view is orthographic.
    pub near: f32,
    /// Nothing farther is drawn. It may be infinite.
    pub far: f32,
}

builders!(Camera {
    with_position(position: Vec3),
    with_forward(forward: Vec3),
    with_up(up: Vec3),
    with_vertical_fov(vertical_fov: f32),
    with_orthographic_height(orthographic_height: Option<f32>),
    with_near(near: f32),
    with_far(far: f32),
});

impl Default for Camera {
    /// At the origin, looking along z with a right angle of view, from 0.01 to 100.
    fn default() -> Self {
        Self {
            position: Vec3::ZERO,
            forward: Vec3::Z,
            up: Vec3::Y,
            vertical_fov: std::f32::consts::FRAC_PI_2,
            orthographic_height: None,
            near: 0.01,
            far: 100.0,
        }
    }
}

impl Camera {
    /// The default camera, at `position` and facing `target`.
    pub fn looking_at(position: Vec3, target: Vec3) -> Self {
        Self { position, forward: target - position, ..Self::default() }
    }

    /// World to camera space: x right, y up, z ahead.
    pub fn view(&self) -> Mat4 {
        let forward = self.forward.normalize_or_zero();
        let ups = [self.up, Vec3::Z * -forward.y.signum()];
        let up = ups.into_iter().find(|up| up.cross(forward) != Vec3::ZERO).unwrap_or(Vec3::Y);
        glam::camera::lh::view::look_to_mat4(self.position, forward, up)
    }

    /// World to Direct3D clip space, for a frame `aspect` times as wide as it is high. It needs a
    /// finite `far`.
    pub fn view_projection(&self, aspect: f32) -> Mat4 {
        use glam::camera::lh::proj::directx::{orthographic, perspective};
        let projection = match self.orthographic_height {
            Some(height) => {
                let (right, top) = (height * aspect / 2.0, height / 2.0);
                orthographic(-right, right, -top, top, self.near, self.far)
            }
            None => perspective(self.vertical_fov, aspect, self.near, self.far),
        };
        projection * self.view()
    }
}
