//! Weapons and their rounds, for any game: what they are, how they fly and harm, and where to aim.

mod aim;
mod blast;
mod check;
mod round;
mod weapon;

pub use aim::lead;
pub use blast::blast;
pub use check::{DAMAGES, MAX_AMMUNITION, check_weapons};
pub use round::{Impact, Round, collide_rounds};
pub use weapon::{Explosion, Group, Weapon, is_default};
