//! What goes into a tick.

use glam::Vec3;

use crate::physics::Pose;

/// All that a player, be it a person or a bot, can do in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Command {
    pub yaw: f32,
    pub pitch: f32,
    /// Right, up and forward, as a share of full speed. Longer than 1 counts as 1.
    pub movement: Vec3,
    pub fire: bool,
    /// The classic rules ignore this field and those after it. Each is true while its key is held.
    pub jump: bool,
    pub crouch: bool,
    pub throw_bait: bool,
    /// Takes up this one of the level's weapons, if the player has it.
    pub weapon: Option<u8>,
}

impl Command {
    /// Stand still and look as `pose` does.
    pub fn looking(pose: Pose) -> Self {
        Self { yaw: pose.yaw, pitch: pose.pitch, ..Self::default() }
    }
}
