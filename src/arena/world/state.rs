//! What changes in a world.

use serde::{Deserialize, Serialize};

/// What a creature is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Activity {
    Idle,
    /// Patrolling, or going home.
    Walk,
    /// It has just seen the player, and roars before it runs.
    Alert,
    Chase,
    /// The teeth close half way through.
    Bite,
    /// Running to bait.
    Lured,
    Eat,
    Stunned,
    Dead,
}
