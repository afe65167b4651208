//! The rules of levels that go beyond the classic game: walking, doors, weapons, enemies and fluid.
//!
//! A [`World`] is what such a level holds, and a [`WorldState`] is what has become of it.

mod bodies;
mod check;
mod check_state;
mod crates;
mod creatures;
mod fluid;
mod hash;
mod inventory;
mod movers;
mod plan;
mod player;
mod rounds;
mod state;
mod tick;
mod trigger_plan;
mod triggers;
mod turrets;

pub use bodies::{BARRIERS, Numbering, Part};
pub use check::UnknownName;
pub use creatures::{Activity, CreatureState};
pub use fluid::{MAX_DROPS, SpoutState};
pub use inventory::{Inventory, PICKUP_REACH, PickupState, Slot};
pub use movers::{Heading, Mover};
pub use plan::*;
pub use player::{PlayerState, wading};
pub use rounds::{BAIT, MAX_ROUNDS, muzzle};
pub use state::WorldState;
pub use trigger_plan::*;
pub use triggers::{Hint, TriggerState};
pub use turrets::TurretState;

use super::ticks_in;
