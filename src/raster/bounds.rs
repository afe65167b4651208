//! Boxes whose sides follow the axes.

use glam::{Affine3A, Vec3, Vec3A};

/// A box along the axes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bounds {
    pub centre: Vec3A,
    pub half_size: Vec3A,
}

impl Bounds {
    /// The least corner and the greatest.
    #[inline]
    pub fn corners(&self) -> [Vec3; 2] {
        [(self.centre - self.half_size).into(), (self.centre + self.half_size).into()]
    }

    /// The box round this one in another space.
    #[inline(always)]
    pub fn transformed(&self, transform: &Affine3A) -> Self {
        let centre = transform.transform_point3a(self.centre);
        Self { centre, half_size: transform.matrix3.abs() * self.half_size }
    }

    pub fn around(points: impl Iterator<Item = Vec3>) -> Self {
        let widen = |(low, high): (Vec3, Vec3), point| (low.min(point), high.max(point));
        let (low, high) = points.fold((Vec3::MAX, Vec3::MIN), widen);
        let (low, high) = (Vec3A::from(low / 2.0), Vec3A::from(high / 2.0));
        Self { centre: low + high, half_size: high - low }
    }
}
