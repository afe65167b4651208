//! Where a shot would go, which aims would score, and whether a person could make a run's shots.

mod proof;
mod search;
mod spray;
mod tracer;

use std::fmt;

use glam::Vec2;

pub use proof::{AIM_ERROR, ShotProof, TIMING_ERROR, prove_shots};
pub use search::{Bank, Finding, search};
pub use spray::spray_wins;
pub use tracer::{Encounter, Trace, Tracer};

use crate::physics::Pose;

/// Something of use that a round does. Each number is an index into one of the level's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Deed {
    Target(usize),
    Trigger(usize),
    /// It sets this solid turning.
    Turn(usize),
    Kick,
}

impl fmt::Display for Deed {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Target(index) => write!(out, "clears target {}", index + 1),
            Self::Trigger(index) => write!(out, "sets off trigger {}", index + 1),
            Self::Turn(index) => write!(out, "turns solid {}", index + 1),
            Self::Kick => write!(out, "kicks"),
        }
    }
}

/// `view`, turned right and up on the screen by `error` radians.
fn astray(view: Pose, error: Vec2) -> Pose {
    let aside = (view.right() * error.x + view.up() * error.y).normalize_or_zero();
    let (sin, cos) = libm::sincosf(error.length());
    view.facing_along(view.forward() * cos + aside * sin)
}

/// `count` directions, evenly round a circle.
fn compass(count: u32) -> impl Iterator<Item = Vec2> + Clone {
    (0..count).map(move |it| Vec2::from_angle(std::f32::consts::TAU * it as f32 / count as f32))
}
