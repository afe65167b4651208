//! From the world to the screen.
//!
//! View space has x right, y down and z ahead, with the eye at its origin. Screen positions are
//! fixed point, with the centre of pixel (x, y) at (x, y) × [`SUBPIXELS`]. Depth is 1 / z, which is
//! linear across the screen and greater for nearer points.

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use super::Camera;
use super::bounds::Bounds;
use super::rect::Rect;
use super::simd::{Floats, Ints, Simd, Vectors};

pub const SUBPIXEL_BITS: i32 = 8;
pub const SUBPIXELS: i32 = 1 << SUBPIXEL_BITS;

/// Triangles are clipped to this many pixels from the frame's centre. Two vertices then differ by at
/// most 2^15 pixels or 2^23 subpixels on an axis, so an edge function, in pixels times subpixels,
/// changes by less than 2 × 2^23 × 64 = 2^30 across a tile, and fits an `i32` wherever it matters.
pub const GUARD_BAND: f32 = 16_384.0;

/// An orthographic view is drawn from this many of its heights away.
const ORTHOGRAPHIC_SETBACK: f32 = 1000.0;

#[derive(Debug)]
pub struct Lens {
    pub world_to_view: Affine3A,
    /// The distance in pixels from the eye to the screen.
    pub focal: f32,
    /// How far the eye is behind the camera, which is not at all unless that is orthographic.
    pub setback: f32,
    pub near: f32,
    pub far: f32,
    pub width: i32,
    pub height: i32,
}

/// Eight points on the screen.
#[derive(Clone, Copy)]
pub struct Points<S: Simd> {
    pub x: Ints<S>,
    pub y: Ints<S>,
    pub depth: Floats<S>,
}

impl Lens {
    /// `None` for a camera that can see nothing.
    pub fn new(camera: &Camera, width: usize, height: usize) -> Option<Self> {
        Self::with_setback(camera, width, height, ORTHOGRAPHIC_SETBACK)
    }

    /// The same, from `heights` times its height away if the camera is orthographic.
    pub fn with_setback(
        camera: &Camera,
        width: usize,
        height: usize,
        heights: f32,
    ) -> Option<Self> {
        let (setback, focal) = match camera.orthographic_height {
            Some(seen) => (seen * heights, if seen > 0.0 { height as f32 * heights } else { 0.0 }),
            None => (0.0, height as f32 / 2.0 / (camera.vertical_fov / 2.0).tan()),
        };
        let flip_y = Affine3A::from_scale(Vec3::new(1.0, -1.0, 1.0));
        let mut world_to_view = flip_y * Affine3A::from_mat4(camera.view());
        world_to_view.translation.z += setback;
        let (near, far) = (camera.near + setback, camera.far + setback);
        let is_sound = world_to_view.is_finite()
            && focal.is_finite()
            && focal > 0.0
            && near > 0.0
            && far > near;
        is_sound.then_some(Self {
            world_to_view,
            focal,
            setback,
            near,
            far,
            width: width as i32,
            height: height as i32,
        })
    }

    /// In the world.
    pub fn eye(&self) -> Vec3 {
        self.world_to_view.inverse().translation.into()
    }

    #[inline]
    pub fn half_size(&self) -> Vec2 {
        Vec2::new(self.width as f32, self.height as f32) / 2.0
    }

    /// All the pixels.
    #[inline(always)]
    pub fn frame(&self) -> Rect {
        Rect { left: 0, top: 0, right: self.width - 1, bottom: self.height - 1 }
    }

    /// The x and y, at z = 1, of the ray through a position measured from the frame's top left.
    pub fn ray(&self, position: Vec2) -> Vec2 {
        (position - self.half_size()) / self.focal
    }

    /// The side of a pixel, in the units of view space, at `z`.
    #[inline(always)]
    pub fn pixel_size(&self, z: f32) -> f32 {
        z / self.focal
    }

    /// What the depth buffer holds for a point at `z`.
    #[inline(always)]
    pub fn depth_at(&self, z: f32) -> f32 {
        z.recip()
    }

    /// How much air is between the camera and a point in view space.
    #[inline(always)]
    pub fn distance_to(&self, point: glam::Vec3A) -> f32 {
        point.length() - self.setback
    }

    /// False if a box is certainly outside the view.
    #[inline(always)]
    pub fn may_see(&self, bounds: &Bounds, to_view: &Affine3A) -> bool {
        let Bounds { centre, half_size } = bounds.transformed(to_view);
        let (low, high) = (centre - half_size, centre + half_size);
        let reach = self.half_size() / self.focal * high.z;
        // Each test fails on NaN.
        high.z >= self.near
            && low.z <= self.far
            && low.xy().cmple(reach).all()
            && high.xy().cmpge(-reach).all()
    }

    /// For each plane of the view but the far one, a mask of the points that are outside it.
    #[inline(always)]
    pub fn outcodes<S: Simd>(&self, points: Vectors<S>) -> [Ints<S>; 5] {
        // A pixel to spare covers rounding.
        let slopes = (self.half_size() + 1.0) / self.focal;
        let (across, down) = (points.z * slopes.x, points.z * slopes.y);
        [
            points.z.less(Floats::splat(self.near)),
            points.x.less(-across),
            across.less(points.x),
            points.y.less(-down),
            down.less(points.y),
        ]
    }

    /// Every vertex goes through here, so triangles that share one agree on it to the bit.
    #[inline(always)]
    pub fn project<S: Simd>(&self, points: Vectors<S>) -> Points<S> {
        let depth = points.z.recip();
        let scale = depth * (self.focal * SUBPIXELS as f32);
        Points {
            x: (points.x * scale).round() + (self.width - 1) * (SUBPIXELS / 2),
            y: (points.y * scale).round() + (self.height - 1) * (SUBPIXELS / 2),
            depth,
        }
    }
}
