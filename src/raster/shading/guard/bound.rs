//! How much a function can vary over a square of cells.

use std::ops::{Add, Mul};

use crate::raster::simd::{Floats, Ints, Simd};

/// Upper bounds, for a function that is not negative.
#[derive(Clone, Copy, Default)]
pub struct Bound<S: Simd> {
    /// On its value.
    pub most: Floats<S>,
    /// On its change from the centre to a corner.
    pub change: Floats<S>,
    /// On how far it is from what its values at the corners give by interpolation.
    pub bend: Floats<S>,
}

impl<S: Simd> Bound<S> {
    #[inline(always)]
    pub fn constant(value: f32) -> Self {
        Self { most: Floats::splat(value), ..Self::default() }
    }

    /// The same, but constant where `mask` is clear.
    #[inline(always)]
    pub fn varying_only(self, mask: Ints<S>) -> Self {
        Self { most: self.most, change: self.change.only(mask), bend: self.bend.only(mask) }
    }
}

impl<S: Simd> Add for Bound<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self {
            most: self.most + other.most,
            change: self.change + other.change,
            bend: self.bend + other.bend,
        }
    }
}

/// The product rule.
impl<S: Simd> Mul for Bound<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        let crossed = self.change * other.change;
        Self {
            most: self.most * other.most,
            change: self.most.mul_add(other.change, other.most * self.change),
            bend: self.most.mul_add(other.bend, other.most.mul_add(self.bend, crossed)),
        }
    }
}

impl<S: Simd> Mul<f32> for Bound<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        Self { most: self.most * factor, change: self.change * factor, bend: self.bend * factor }
    }
}
