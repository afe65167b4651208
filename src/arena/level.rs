//! All of a level that bears on how it plays. Saves embed it, so fields can be added, with
//! defaults, but not changed.

use serde::{Deserialize, Serialize};

use crate::physics::{Bounce, Motion, Pose, Room, Shape};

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
}
