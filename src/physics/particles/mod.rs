//! Particles: a fixed [`Pool`], [`Emitter`]s that fill it, and [`Operator`]s that move and paint it.
//!
//! They are only looks, so no rule reads them. The same calls still give the same particles.

mod emitter;
mod operator;
mod pool;

use glam::{Vec3, Vec4};

pub use emitter::{Emitter, Source};
pub use operator::{Integrator, Operator};
pub use pool::Pool;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Particle {
    pub position: Vec3,
    pub velocity: Vec3,
    /// The place of its source, which springs and attractors draw it to.
    pub anchor: Vec3,
    /// In seconds. It dies when `age` reaches `life`.
    pub age: f32,
    pub life: f32,
    /// In radians, and radians a second.
    pub angle: f32,
    pub spin: f32,
    /// How it looks before any operator.
    pub born: Appearance,
}

/// How a particle looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Appearance {
    /// With alpha.
    pub color: Vec4,
    /// In metres.
    pub size: f32,
    /// Which picture of an animated texture it shows.
    pub frame: u32,
}
