//! All of a level that bears on how it plays. Saves embed it, so fields can be added, with
//! defaults, but not changed.

mod trigger;
mod world;

use glam::Vec3;
use serde::{Deserialize, Serialize};

pub use self::trigger::*;
pub use self::world::*;
use crate::check::{Checked, require};
use crate::physics::{Bounce, Cushion, Motion, Pose, Room, Shape, Spin, Turn};
use crate::weapons::is_default;

/// The longest time that a level may give or name.
pub(super) const MAX_SECONDS: f32 = 3600.0;
/// The most that a level can last with all the time that is picked up, so that every game ends.
pub(super) const MAX_PLAY_SECONDS: f32 = 24.0 * MAX_SECONDS;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Level {
    pub rule: Rule,
    /// In seconds, before any bonus.
    pub time_limit: f32,
    pub start: Pose,
    /// Whether a player who comes from another level stays put instead of going to `start`.
    pub keep_position: bool,
    pub room: Room,
    /// What is merely in the way.
    pub solids: Vec<Body>,
    /// Rectangles, numbered from 1.
    pub targets: Vec<Body>,
    /// With this, the level is played by the rules of `arena::world`, and else by the classic ones.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub world: Option<WorldDef>,
}

impl Level {
    /// All that bears on how it plays, which the bot's route does not.
    pub fn without_route(&self) -> Self {
        let mut level = self.clone();
        level.world.iter_mut().for_each(|world| world.route.clear());
        level
    }

    pub fn plays_as(&self, other: &Self) -> bool {
        self.without_route() == other.without_route()
    }

    /// The solid or target with this number among the bodies.
    pub(super) fn body(&self, body: usize) -> &Body {
        self.solids.get(body).unwrap_or_else(|| &self.targets[body - self.solids.len()])
    }

    /// Refuses a pose that a player could not have in this level.
    pub fn check_pose(&self, pose: Pose) -> Checked {
        let Pose { position, yaw, pitch } = pose;
        self.check_inside("position", position)?;
        require!(yaw.is_finite() && pitch.is_finite(), at "yaw", "yaw and pitch must be finite numbers");
        Ok(())
    }

    /// Refuses a point that is outside the room.
    pub(super) fn check_inside(&self, field: &'static str, point: Vec3) -> Checked {
        let Room { min, max, .. } = self.room;
        let inside = point.cmpge(min).all() && point.cmple(max).all();
        require!(inside, at field, "{field} {point} is outside the room, which spans {min} to {max}");
        Ok(())
    }
}

/// Which targets score, and how a level is won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rule {
    /// Clear every target.
    #[default]
    Any,
    /// Clear every target in the order of their numbers.
    Ordered,
    /// Score until the time is up. Targets stay, and score again after a while.
    Endless,
}

/// Something that balls bounce off and that the player cannot enter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Body {
    pub shape: Shape,
    /// Moves the shape's origin.
    pub motion: Motion,
    pub bounce: Bounce,
    /// This field and those after it need a [`WorldDef`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub turn: Turn,
    /// What triggers call it. Things that share a name act together.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub drive: Drive,
    /// A target counts only a round that has bounced at least this often.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bounces: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cushion: Cushion,
    /// Turns a solid about its origin, after `turn` and by the clock of its motion.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spin: Option<Spin>,
    /// Rounds pass through it. Such a solid is a fence, and such a target stops nothing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub through: bool,
}

impl Body {
    pub fn new(shape: Shape, motion: Motion, bounce: Bounce) -> Self {
        let (turn, name, drive, bounces, cushion, spin, through) = Default::default();
        Self { shape, motion, bounce, turn, name, drive, bounces, cushion, spin, through }
    }

    /// Whether it neither moves nor spins.
    pub fn is_still(&self) -> bool {
        matches!(self.motion, Motion::Still { .. }) && self.spin.is_none()
    }

    /// The time after which it stays as it is, if there is one.
    pub fn end(&self) -> Option<f32> {
        self.motion.end().filter(|_| self.spin.is_none())
    }

    /// The seconds of a lap of its motion, or else of its spin.
    pub fn lap(&self) -> Option<f32> {
        self.motion.laps().map(|(_, lap)| lap).or(self.spin.as_ref().map(Spin::lap))
    }

    pub fn turns_when_hit(&self) -> bool {
        matches!(self.spin, Some(Spin::Stops { when_hit: true, .. }))
    }
}

/// What sets a body's motion going.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Drive {
    /// It runs from the start.
    #[default]
    Running,
    /// It waits for a trigger.
    Waiting,
    /// It waits, and runs for one lap each time that it is started.
    OneLap,
    /// It runs when the player comes near, with the key if it has one, and then stays open.
    Door {
        #[serde(default)]
        key: Option<String>,
    },
}
