//! The versions of a world's rules. A save or a replay goes on by those that it began with.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::BARRIERS;
use crate::physics::{Filter, Space};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum RulesVersion {
    /// Blasts and pick-ups reach through thin walls, and pick-ups give an hour in all at most.
    /// Files that state no version have this one.
    #[default]
    V1,
    V2,
}

impl RulesVersion {
    pub const LATEST: Self = Self::V2;

    /// Whether nothing but `body` lies between a blast at `centre` and `point`, `distance` from it.
    pub fn is_exposed(
        self,
        space: &Space,
        centre: Vec3,
        (point, distance): (Vec3, f32),
        body: Option<usize>,
    ) -> bool {
        let cover = Filter { except: body, ..BARRIERS };
        match self {
            Self::V1 => space.is_clear(centre, centre.move_towards(point, distance * 0.95), cover),
            Self::V2 => !space.is_shielded(centre, point, cover),
        }
    }
}
