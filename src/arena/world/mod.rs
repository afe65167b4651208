//! The rules of levels that go beyond the classic game: walking, doors, weapons, enemies and fluid.
//!
//! A [`super::WorldDef`] is what such a level holds, and a [`WorldState`] is what has become of it.

mod bodies;
mod caroms;
mod crates;
mod creatures;
mod fluid;
mod hash;
mod inventory;
mod movers;
mod parts;
mod player;
mod rounds;
mod rules;
mod state;
mod tick;
mod triggers;
mod turrets;

pub(super) use bodies::OPEN_TARGETS;
pub use bodies::{BARRIERS, Numbering, Part};
pub use caroms::PAID_BOUNCES;
pub(super) use caroms::{each_passed, is_caught};
pub(super) use crates::MAX_CRATES;
pub(super) use creatures::MAX_TRAIL;
pub use fluid::MAX_DROPS;
pub(super) use inventory::MAX_BAIT;
pub use inventory::PICKUP_REACH;
pub use parts::{CreatureState, Heading, Hint, Inventory, Mover, PickupState, PlayerState};
pub use parts::{Slot, SpoutState, TriggerState, TurretState};
pub use player::wading;
pub(super) use rounds::MAX_THROWN_BAITS;
pub use rounds::{BAIT, MAX_ROUNDS, muzzle};
pub use rules::RulesVersion;
pub use state::WorldState;
pub(super) use tick::Tick;
pub(super) use turrets::WARNING_TICKS;
