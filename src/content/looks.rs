//! All of a level that has no bearing on how it plays.

use glam::Vec3;
use serde::Deserialize;

pub(super) const DEFAULT_SOLID_MATERIAL: &str = "metal";

/// Words, lights and the names of materials.
#[derive(Clone, Debug, PartialEq)]
pub struct Looks {
    pub name: String,
    /// What the player is told before the level starts.
    pub briefing: String,
    pub floor: String,
    pub ceiling: String,
    pub walls: String,
    pub lights: Vec<LevelLight>,
    pub(super) solids: Vec<String>,
}

impl Looks {
    /// The material of the level's solid at `index`. A saved game keeps its own copy of a level,
    /// which may have more solids than the level has now.
    pub fn solid_material(&self, index: usize) -> &str {
        self.solids.get(index).map_or(DEFAULT_SOLID_MATERIAL, String::as_str)
    }
}

/// A point light with no falloff.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LevelLight {
    pub position: Vec3,
    #[serde(default = "LevelLight::default_color")]
    pub color: Vec3,
}

impl LevelLight {
    /// The strength of each of the classic room's four lights.
    pub(super) fn default_color() -> Vec3 {
        Vec3::splat(0.5)
    }
}
