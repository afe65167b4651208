//! From the world to the screen.
//!
//! View space has x right, y down and z ahead, with the eye at its origin. Screen positions are
//! fixed point, with the centre of pixel (x, y) at (x, y) × [`SUBPIXELS`]. Depth is linear across the
//! screen and greater for nearer points: it is 1 / z, or in a parallel view how far z is short of an end.

use glam::{Affine3A, Mat3A, Vec2, Vec3, Vec3A, Vec3Swizzles};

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

#[derive(Clone, Copy, Debug)]
pub struct Lens {
    /// From the world's directions to the view's.
    pub rotation: Mat3A,
    /// The camera's position. Others are measured from it before they are turned, which keeps them
    /// exact far from the world's origin.
    position: Vec3A,
    /// How far the eye is behind that.
    setback: f32,
    /// Whether its rays are parallel, and do not spread from the eye.
    pub is_parallel: bool,
    /// The pixels in a unit of length, at z = 1 if rays spread.
    pub focal: f32,
    pub near: f32,
    pub far: f32,
    /// Where the depth of a parallel view is zero.
    end: f32,
    pub width: i32,
    pub height: i32,
}

/// The part of view space that a rectangle of the frame shows.
#[derive(Clone, Copy)]
pub struct Frustum {
    /// At its top left and its bottom right.
    rays: [Vec2; 2],
    is_parallel: bool,
}

impl Frustum {
    /// `corners` are measured from the frame's top left.
    pub fn new(lens: &Lens, corners: [Vec2; 2]) -> Self {
        Self { rays: corners.map(|corner| lens.ray(corner)), is_parallel: lens.is_parallel }
    }

    /// False if a ball is certainly outside it.
    #[inline]
    pub fn may_touch(self, centre: Vec3A, radius: f32) -> bool {
        let ([first, last], z, centre) = (self.rays, centre.z, centre.truncate());
        if self.is_parallel {
            return (first - centre).max(centre - last).max_element() <= radius;
        }
        let is_near = |outside: Vec2, ray: Vec2| {
            let outside = outside.max(Vec2::ZERO);
            (outside * outside).cmple((ray * ray + 1.0) * (radius * radius)).all()
        };
        z >= -radius && is_near(first * z - centre, first) && is_near(centre - last * z, last)
    }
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
        let lens = Self::unchecked(camera, width, height);
        let is_sound = lens.rotation.is_finite()
            && lens.position.is_finite()
            && lens.focal.is_finite()
            && lens.focal > 0.0
            && (lens.near > 0.0 || lens.is_parallel)
            && lens.far > lens.near;
        is_sound.then_some(lens)
    }

    fn unchecked(camera: &Camera, width: usize, height: usize) -> Self {
        let seen = camera.orthographic_height.unwrap_or(2.0 * (camera.vertical_fov / 2.0).tan());
        let flip_y = Mat3A::from_diagonal(Vec3::new(1.0, -1.0, 1.0));
        Self {
            rotation: flip_y * Mat3A::from_mat4(camera.view()),
            position: camera.position.into(),
            setback: 0.0,
            is_parallel: camera.orthographic_height.is_some(),
            focal: height as f32 / seen,
            near: camera.near,
            far: camera.far,
            end: 0.0,
            width: width as i32,
            height: height as i32,
        }
    }

    /// Nearly the same parallel view, but with rays that spread from `heights` times its height away.
    pub fn seen_from_afar(self, heights: f32) -> Self {
        let (setback, focal) =
            (heights * self.height as f32 / self.focal, heights * self.height as f32);
        let (near, far) = (self.near + setback, self.far + setback);
        Self { setback, is_parallel: false, focal, near, far, ..self }
    }

    /// Spreads the depths of a parallel view over the `boxes` of view space that will be drawn, since
    /// its own planes may be any distance away.
    pub fn fit_depths(&mut self, boxes: impl Iterator<Item = Bounds>) {
        if !self.is_parallel {
            return;
        }
        let corners =
            boxes.filter(|it| self.may_see(it, &Affine3A::IDENTITY)).flat_map(|it| it.corners());
        let depths =
            corners.filter(|it| it.is_finite()).map(|it| it.z.max(self.near).min(self.far));
        let (near, far) =
            depths.fold((f32::MAX, f32::MIN), |(low, high), z| (z.min(low), z.max(high)));
        let room = (far - near).max(far.abs() / 1024.0).max(self.height as f32 / self.focal) / 4.0;
        self.end = if near <= far { far + room } else { 0.0 };
    }

    /// A point of the world in view space.
    #[inline(always)]
    pub fn point(&self, point: Vec3A) -> Vec3A {
        self.rotation * (point - self.position) + Vec3A::Z * self.setback
    }

    /// `transform`, and then from the world to view space.
    #[inline(always)]
    pub fn place(&self, transform: &Affine3A) -> Affine3A {
        let translation = self.point(transform.translation);
        Affine3A { matrix3: self.rotation * transform.matrix3, translation }
    }

    /// From view space to the world.
    pub fn to_world(self) -> Affine3A {
        let matrix3 = self.rotation.transpose();
        Affine3A { matrix3, translation: self.position - matrix3.z_axis * self.setback }
    }

    /// From a point of the world to the eye, or in a parallel view to the camera's plane.
    pub fn to_eye(self, point: Vec3) -> Vec3 {
        let Affine3A { matrix3, translation: eye } = self.to_world();
        let offset = eye - Vec3A::from(point);
        if self.is_parallel { matrix3.z_axis * -offset.dot(matrix3.z_axis).abs() } else { offset }
            .into()
    }

    /// What x and y are divided by at `z`.
    #[inline(always)]
    pub fn divisor(&self, z: f32) -> f32 {
        if self.is_parallel { 1.0 } else { z }
    }

    /// The same in each lane. It is NaN where `z` is not finite and the view is parallel.
    #[inline(always)]
    pub fn divisors<S: Simd>(&self, z: Floats<S>) -> Floats<S> {
        if self.is_parallel { z * 0.0 + 1.0 } else { z }
    }

    /// The depth at `z`, which is not negative.
    #[inline(always)]
    pub fn depth(&self, z: f32) -> f32 {
        if self.is_parallel { (self.end - z).max(0.0) } else { z.recip() }
    }

    /// The reverse of [`depth`](Self::depth).
    pub fn z_at(&self, depth: f32) -> f32 {
        if self.is_parallel { self.end - depth } else { depth.recip() }
    }

    /// One over the divisor at each `z`, and the depth there.
    #[inline(always)]
    pub fn scales_and_depths<S: Simd>(&self, z: Floats<S>) -> [Floats<S>; 2] {
        if self.is_parallel { [Floats::splat(1.0), -z + self.end] } else { [z.recip(); 2] }
    }

    /// About the radians from one pixel's ray to the next.
    #[inline(always)]
    pub fn pixel_angle(&self) -> f32 {
        if self.is_parallel { 0.0 } else { self.focal.recip() }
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
        self.divisor(z) / self.focal
    }

    /// How much air is between the camera and a point in view space.
    #[inline(always)]
    pub fn distance_to(&self, point: Vec3A) -> f32 {
        if self.is_parallel { point.z } else { point.length() }
    }

    /// False if a box is certainly outside the view.
    #[inline(always)]
    pub fn may_see(&self, bounds: &Bounds, to_view: &Affine3A) -> bool {
        let Bounds { centre, half_size } = bounds.transformed(to_view);
        let (low, high) = (centre - half_size, centre + half_size);
        let reach = self.half_size() / self.focal * self.divisor(high.z);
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
        let divisors = self.divisors(points.z);
        let (across, down) = (divisors * slopes.x, divisors * slopes.y);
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
        let [scale, depth] = self.scales_and_depths(points.z);
        let scale = scale * (self.focal * SUBPIXELS as f32);
        Points {
            x: (points.x * scale).round() + (self.width - 1) * (SUBPIXELS / 2),
            y: (points.y * scale).round() + (self.height - 1) * (SUBPIXELS / 2),
            depth,
        }
    }
}
