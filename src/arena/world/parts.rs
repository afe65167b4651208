//! The state of each kind of thing in a world. Its rules are in the file that is named after it.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::arena::Activity;
use crate::physics::{Pose, Walker};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlayerState {
    pub walker: Walker,
    /// How far the eye trails below its place, which smooths steps.
    pub eye_lag: f32,
    /// How far they have walked, in paces. A foot comes down at each whole number.
    pub paces: f32,
    /// How deep in fluid they are, in metres.
    pub depth: f32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Inventory {
    /// The one in hand, among the world's weapons.
    pub weapon: Option<usize>,
    /// One for each of the world's weapons.
    pub slots: Vec<Slot>,
    /// Opening a door does not use its key up.
    pub keys: Vec<String>,
    pub bait: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Slot {
    pub owned: bool,
    /// Always 0 for a weapon that never runs out.
    pub rounds: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PickupState {
    /// The tick on which it was taken, or `None` while it is there.
    pub taken: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mover {
    pub body: usize,
    /// Its clock, now and a tick ago.
    pub ticks: u32,
    pub before: u32,
    pub heading: Heading,
    /// For a door, whether the player is at it.
    pub attended: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Heading {
    Stopped,
    Forward,
    Back,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TriggerState {
    /// Whether its zone is occupied, or its targets are cleared.
    pub holds: bool,
    /// The tick on which it last went off.
    pub fired: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hint {
    pub index: usize,
    /// When it was shown.
    pub tick: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TurretState {
    /// The barrel's pivot and direction.
    pub barrel: Pose,
    /// At 0 it is a wreck.
    pub health: f32,
    pub powered: bool,
    /// How far above the player's feet it can see them, if it can.
    pub sighted: Option<f32>,
    /// Ticks. It rises while the player is in sight, and falls while they are not.
    pub alarm: u32,
    /// Ticks until it can fire again.
    pub reload: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CreatureState {
    pub walker: Walker,
    /// Its feet a tick ago.
    pub before: Vec3,
    pub yaw: f32,
    pub activity: Activity,
    /// The tick on which the activity began, and the one before it, for blending animations.
    pub since: u32,
    pub last_activity: Activity,
    /// The metres that it has walked, which set the phase of its legs.
    pub walked: f32,
    pub health: Option<f32>,
    /// How deep in fluid it is, in metres.
    pub depth: f32,
    pub goal: Vec3,
    /// How far it turns from the way to its goal to get round something, in radians.
    pub veer: f32,
    /// Which point of its patrol is next. The last is its home.
    pub stop: usize,
    /// The way back to its patrol, from the far end.
    pub trail: Vec<Vec3>,
    pub last_seen: u32,
    pub last_stunned: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpoutState {
    pub open: bool,
    /// Drops that are due but not poured yet.
    pub owed: f32,
    pub poured: u32,
    /// Which of the fluid's drops are its own.
    pub drops: Vec<usize>,
}
