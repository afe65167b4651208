//! The rules of levels that go beyond the classic game: walking, doors, weapons, enemies and fluid.
//!
//! A [`super::WorldDef`] is what such a level holds, and a [`WorldState`] is what has become of it.

mod bodies;
mod crates;
mod creatures;
mod fluid;
mod hash;
mod inventory;
mod movers;
mod player;
mod rounds;
mod state;
mod tick;
mod triggers;
mod turrets;

pub use bodies::{BARRIERS, Numbering, Part};
pub(super) use crates::MAX_CRATES;
pub use creatures::CreatureState;
pub(super) use creatures::MAX_TRAIL;
pub use fluid::{MAX_DROPS, SpoutState};
pub(super) use inventory::MAX_BAIT;
pub use inventory::{Inventory, PICKUP_REACH, PickupState, Slot};
pub use movers::{Heading, Mover};
pub use player::{PlayerState, wading};
pub(super) use rounds::MAX_THROWN_BAITS;
pub use rounds::{BAIT, MAX_ROUNDS, muzzle};
pub use state::WorldState;
pub(super) use tick::Tick;
pub use triggers::{Hint, TriggerState};
pub use turrets::TurretState;
pub(super) use turrets::WARNING_TICKS;
