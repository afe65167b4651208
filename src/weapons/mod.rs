//! Weapons and their rounds, for any game: what they are, how they fly and harm, and where to aim.

mod weapon;

pub use weapon::{Explosion, Group, Weapon};
