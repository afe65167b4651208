//! How the air hides things.

use std::f32::consts::LOG2_E;

use super::simd::{Floats, Simd};

/// The share of a surface that is still seen at distance `d` from the eye.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Fog {
    /// All of it.
    #[default]
    None,
    /// All of it up to `start`, falling evenly to none at `end`.
    Linear {
        /// Where the fog begins.
        start: f32,
        /// Where it hides everything.
        end: f32,
    },
    /// `exp(-density * d)`.
    Exp {
        /// Per unit of distance.
        density: f32,
    },
    /// `exp(-(density * d)²)`.
    Exp2 {
        /// Per unit of distance.
        density: f32,
    },
}

impl Fog {
    pub(super) fn is_some(self) -> bool {
        self != Self::None
    }

    /// The share that is still seen at each distance.
    #[inline(always)]
    pub(super) fn clearness<S: Simd>(self, distance: Floats<S>) -> Floats<S> {
        let thickness = distance.at_least(0.0) * self.steepness();
        match self {
            Self::None => Floats::splat(1.0),
            Self::Linear { end, .. } => ((-distance + end) * self.steepness()).clamp(0.0, 1.0),
            Self::Exp { .. } => (thickness * -LOG2_E).rough_exp2(),
            Self::Exp2 { .. } => (thickness * thickness * -LOG2_E).rough_exp2(),
        }
    }

    /// The most that the share falls in a unit of distance.
    #[inline(always)]
    pub(super) fn steepness(self) -> f32 {
        match self {
            Self::None => 0.0,
            Self::Linear { start, end } => (end - start).max(1e-20).recip(),
            Self::Exp { density } | Self::Exp2 { density } => density.max(0.0),
        }
    }
}
