//! All of a level that has no bearing on how it plays.

use anyhow::{Context, Result};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::art::Surface;
use crate::arena::{in_reach, within};

pub(super) const DEFAULT_SOLID_MATERIAL: &str = "metal";
const MAX_LIGHTS: usize = 8;
const MAX_NAME_CHARS: usize = 60;
const MAX_BRIEFING_CHARS: usize = 400;

/// Words, lights and the names of materials. Replays embed them, so fields can be added, with
/// defaults, but not changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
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

    pub fn check(&self) -> Result<()> {
        within("the length of name", self.name.chars().count(), 0..=MAX_NAME_CHARS)?;
        within("the length of briefing", self.briefing.chars().count(), 0..=MAX_BRIEFING_CHARS)?;
        for material in [&self.floor, &self.ceiling, &self.walls].into_iter().chain(&self.solids) {
            Surface::named(material)?;
        }
        within("the number of lights", self.lights.len(), 1..=MAX_LIGHTS)?;
        for (number, light) in (1..).zip(&self.lights) {
            check_light(light).with_context(|| format!("light {number}"))?;
        }
        Ok(())
    }
}

fn check_light(light: &LevelLight) -> Result<()> {
    in_reach("position", light.position)?;
    light.color.to_array().into_iter().try_for_each(|part| within("color", part, 0.0..=4.0))
}

/// A point light with no falloff.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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
