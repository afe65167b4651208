//! Eight three-dimensional vectors.

use std::ops::{Add, Mul, Sub};

use glam::{Mat3A, Vec3A};

use super::{Floats, Simd};

/// One vector, or one colour, in each lane.
#[derive(Clone, Copy, Default)]
pub struct Vectors<S: Simd> {
    pub x: Floats<S>,
    pub y: Floats<S>,
    pub z: Floats<S>,
}

impl<S: Simd> Vectors<S> {
    #[inline(always)]
    pub fn new(x: Floats<S>, y: Floats<S>, z: Floats<S>) -> Self {
        Self { x, y, z }
    }

    #[inline(always)]
    pub fn splat(vector: &Vec3A) -> Self {
        Self::new(Floats::splat(vector.x), Floats::splat(vector.y), Floats::splat(vector.z))
    }

    /// The vector in the first lane.
    #[inline(always)]
    pub fn first(self) -> Vec3A {
        Vec3A::new(self.x.to_array()[0], self.y.to_array()[0], self.z.to_array()[0])
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> Floats<S> {
        self.x.mul_add(other.x, self.y.mul_add(other.y, self.z * other.z))
    }

    /// `self.dot(other) + term`.
    #[inline(always)]
    pub fn dot_add(self, other: Self, term: f32) -> Floats<S> {
        let last = self.z.mul_add(other.z, Floats::splat(term));
        self.x.mul_add(other.x, self.y.mul_add(other.y, last))
    }

    /// The dot product with (x, y, 1).
    #[inline(always)]
    pub fn dot_ray(self, x: Floats<S>, y: Floats<S>) -> Floats<S> {
        self.x.mul_add(x, self.y.mul_add(y, self.z))
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        Self {
            x: self.y.mul_add(other.z, -(self.z * other.y)),
            y: self.z.mul_add(other.x, -(self.x * other.z)),
            z: self.x.mul_add(other.y, -(self.y * other.x)),
        }
    }

    /// `self * factor + term`.
    #[inline(always)]
    pub fn mul_add(self, factor: Floats<S>, term: Self) -> Self {
        Self {
            x: self.x.mul_add(factor, term.x),
            y: self.y.mul_add(factor, term.y),
            z: self.z.mul_add(factor, term.z),
        }
    }

    /// Each part times that of `other`, as colours are multiplied.
    #[inline(always)]
    pub fn times(self, other: Self) -> Self {
        Self::new(self.x * other.x, self.y * other.y, self.z * other.z)
    }

    /// `self.times(other) + term`.
    #[inline(always)]
    pub fn times_add(self, other: Self, term: Self) -> Self {
        Self {
            x: self.x.mul_add(other.x, term.x),
            y: self.y.mul_add(other.y, term.y),
            z: self.z.mul_add(other.z, term.z),
        }
    }

    /// Length 1, to 21 bits.
    #[inline(always)]
    pub fn unit(self) -> Self {
        self * self.dot(self).rsqrt()
    }

    #[inline(always)]
    pub fn transform(self, matrix: &Mat3A) -> Self {
        let partial =
            Self::splat(&matrix.y_axis).mul_add(self.y, Self::splat(&matrix.z_axis) * self.z);
        Self::splat(&matrix.x_axis).mul_add(self.x, partial)
    }
}

impl<S: Simd> Add for Vectors<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl<S: Simd> Sub for Vectors<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl<S: Simd> Mul<Floats<S>> for Vectors<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: Floats<S>) -> Self {
        Self::new(self.x * factor, self.y * factor, self.z * factor)
    }
}
