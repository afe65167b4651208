//! Triggers, as data: when something happens, and what.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::physics::{Bounds, Gap, Hull, Piece};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trigger {
    pub on: Cause,
    pub actions: Vec<Action>,
    #[serde(default)]
    pub once: bool,
    /// It does nothing unless the player has this key.
    #[serde(default)]
    pub key: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Cause {
    /// Any part of the player comes into the zone, or starts there.
    Enter(Zone),
    Leave(Zone),
    /// A round of the player's enters the zone, or an explosion of theirs reaches it.
    Shot(Zone),
    /// The zone comes to hold a crate's centre.
    CrateEnter(Zone),
    /// The last crate's centre leaves the zone.
    CrateLeave(Zone),
    /// The targets with these numbers have all been cleared.
    Cleared(Vec<usize>),
}

impl Cause {
    pub fn zone(&self) -> Option<Zone> {
        match *self {
            Self::Enter(zone) | Self::Leave(zone) | Self::Shot(zone) => Some(zone),
            Self::CrateEnter(zone) | Self::CrateLeave(zone) => Some(zone),
            Self::Cleared(_) => None,
        }
    }
}

/// A part of space, centred on `at`. It is not solid.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Zone {
    Box { at: Vec3, size: Vec3 },
    Sphere { at: Vec3, radius: f32 },
}

impl Zone {
    pub fn centre(self) -> Vec3 {
        let (Self::Box { at, .. } | Self::Sphere { at, .. }) = self;
        at
    }

    pub fn hull(self) -> Hull {
        match self {
            Self::Box { size, .. } => Hull::Box { half: size / 2.0 },
            Self::Sphere { radius, .. } => Hull::sphere(radius),
        }
    }

    /// From the zone to a hull around `centre`.
    pub fn gap(self, hull: Hull, centre: Vec3) -> Gap {
        Piece::from(self.hull()).gap(hull, centre - self.centre())
    }

    /// Whether a sphere that goes straight from one point to another comes into it from outside.
    pub fn is_entered(self, from: Vec3, to: Vec3, radius: f32) -> bool {
        let entry = Piece::from(self.hull()).cast(from - self.centre(), to - from, radius);
        entry.is_some_and(|(_, gap)| gap.distance >= 0.0)
    }

    pub fn touches(self, hull: Hull, centre: Vec3) -> bool {
        let reach = Bounds::around(self.centre(), self.hull().half() + hull.half());
        reach.contains(centre) && self.gap(hull, centre).distance <= 0.0
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Action {
    /// Sets going every solid, target, turret and spout of this name.
    #[serde(alias = "Open", alias = "Turn")]
    Start(String),
    Stop(String),
    /// Runs the motions of this name backward, to where they began.
    Close(String),
    /// Switches have no effect on play. Lights follow them.
    SwitchOn(String),
    SwitchOff(String),
    Toggle(String),
    /// Shows one of the hints in the level's looks, counted from 0.
    Hint(usize),
    /// Takes health from the player.
    Hurt(f32),
    /// Gives the player this velocity.
    Launch(Vec3),
    /// Moves the player's feet there, if there is room.
    Teleport(Vec3),
}
