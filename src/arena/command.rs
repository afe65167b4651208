//! What goes into a tick, and what comes out of it.

use glam::Vec3;

use super::Outcome;
use crate::physics::Pose;

/// All that a player, be it a person or a bot, can do in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Command {
    pub yaw: f32,
    pub pitch: f32,
    /// Right, up and forward, as a share of full speed. Longer than 1 counts as 1.
    pub movement: Vec3,
    pub fire: bool,
}

impl Command {
    /// Stand still and look as `pose` does.
    pub fn looking(pose: Pose) -> Self {
        Self { yaw: pose.yaw, pitch: pose.pitch, ..Self::default() }
    }
}

/// Something that can be seen or heard. `ball` is a slot, `target` an index into the level's
/// targets (one less than its number), and `impact` a speed in metres a second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Shot {
        ball: usize,
        position: Vec3,
    },
    Bounce {
        ball: usize,
        position: Vec3,
        impact: f32,
    },
    /// A contact that scored. It also counts as a bounce.
    Hit {
        target: usize,
        position: Vec3,
        impact: f32,
    },
    LevelEnded(Outcome),
}
