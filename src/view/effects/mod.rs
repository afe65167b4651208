//! What the game shows beyond its rules.

mod particles;

pub use particles::Particles;
