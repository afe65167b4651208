//! Vectors that vary across a triangle.

use crate::raster::simd::{Floats, Simd, Vectors};

/// One in each lane.
#[derive(Clone, Copy, Default)]
pub struct Varying<S: Simd> {
    /// At the first corner.
    pub first: Vectors<S>,
    /// From there to the second corner, and to the third.
    pub changes: [Vectors<S>; 2],
}

impl<S: Simd> Varying<S> {
    #[inline(always)]
    pub fn between([a, b, c]: [Vectors<S>; 3]) -> Self {
        Self { first: a, changes: [b - a, c - a] }
    }

    #[inline(always)]
    pub fn part(&mut self, part: usize) -> &mut Vectors<S> {
        if part == 0 { &mut self.first } else { &mut self.changes[part - 1] }
    }

    #[inline(always)]
    pub fn corners(&self) -> [Vectors<S>; 3] {
        [self.first, self.first + self.changes[0], self.first + self.changes[1]]
    }

    #[inline(always)]
    pub fn at(&self, [second, third]: [Floats<S>; 2]) -> Vectors<S> {
        self.changes[0].mul_add(second, self.changes[1].mul_add(third, self.first))
    }

    /// How much it changes when the weights change by this much.
    #[inline(always)]
    pub fn change(&self, [second, third]: [Floats<S>; 2]) -> Vectors<S> {
        self.changes[0].mul_add(second, self.changes[1] * third)
    }
}
