//! Shapes, contacts, motions, balls, walkers, crates and fluid, in metres and seconds; and
//! what else every simulation needs: chance, a fingerprint, and limits on its numbers.
//!
//! Results must be the same bits on every platform, so this module and its users keep to `Vec3`,
//! plain arithmetic and `libm`.

mod ball;
mod block;
mod bounds;
mod dice;
mod fluid;
mod form;
mod grid;
mod hasher;
mod motion;
mod neighbours;
pub mod particles;
mod piece;
mod pose;
mod room;
mod shape;
mod space;
mod spin;
mod walker;

pub use ball::{Ball, Bounce, Cushion};
pub use block::Block;
pub use bounds::Bounds;
pub use dice::Dice;
pub use fluid::{Droplet, Fluid};
pub use form::{Form, Gap, from_line};
pub use hasher::Hasher;
pub use motion::Motion;
pub use neighbours::Neighbours;
pub use piece::{Hull, Piece};
pub use pose::{Pose, wrap_angle};
pub use room::{Room, Side};
pub use shape::{Contact, Mesh, Shape, Turn};
pub use space::{Filter, Fixture, Placement, Space, Surroundings, Thing, Touch};
pub use spin::Spin;
pub use walker::{FLAT_ENOUGH, Walker};

/// The seconds by which a simulation advances.
pub const TICK: f32 = 0.003;
/// The gap that things at rest keep, so that rounding never leaves one inside another.
pub const SKIN: f32 = 0.001;
/// The furthest that one thing pushes or carries another in a step. It is less than any walker's
/// radius, so nothing is pushed through a thin wall.
pub const MAX_SHIFT: f32 = 0.2;

/// The nearest whole number of ticks.
pub const fn ticks_in(seconds: f32) -> u32 {
    (seconds / TICK + 0.5) as u32
}
