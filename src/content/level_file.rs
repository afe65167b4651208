//! The level file, as `docs/formats.md` describes it.

use anyhow::Result;
use glam::Vec3;
use serde::Deserialize;

use super::looks::DEFAULT_SOLID_MATERIAL;
use super::{Document, LevelLight, Looks, Stage};
use crate::arena::{Body, Level, Rule};
use crate::physics::{Bounce, Motion, Pose, Room, Shape};

const VERSION: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Level")]
struct LevelFile {
    #[serde(rename = "version")]
    _version: u32,
    #[serde(default)]
    name: String,
    #[serde(default)]
    briefing: String,
    #[serde(default)]
    rule: Rule,
    time_limit: f32,
    start: Pose,
    #[serde(default)]
    keep_position: bool,
    #[serde(default)]
    room: RoomEntry,
    lights: Option<Vec<LevelLight>>,
    #[serde(default)]
    solids: Vec<SolidEntry>,
    targets: Vec<TargetEntry>,
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Room")]
struct RoomEntry {
    min: Vec3,
    max: Vec3,
    restitution: f32,
    friction: f32,
    floor: String,
    ceiling: String,
    walls: String,
}

impl Default for RoomEntry {
    fn default() -> Self {
        Self {
            min: Vec3::new(-4.0, -3.0, -6.0),
            max: Vec3::new(4.0, 3.0, 6.0),
            restitution: 0.8,
            friction: 0.9,
            floor: "floor".into(),
            ceiling: "ceiling".into(),
            walls: "walls".into(),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Solid")]
struct SolidEntry {
    shape: Shape,
    motion: Motion,
    #[serde(default)]
    bounce: Bounce,
    material: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Target")]
struct TargetEntry {
    width: Vec3,
    height: Vec3,
    motion: Motion,
    #[serde(default)]
    bounce: Bounce,
}

/// Reads and checks the text of a level file.
pub(super) fn parse(bytes: &[u8]) -> Result<Stage> {
    Document::new(bytes)?.read(VERSION, |file: LevelFile| {
        let stage = file.split();
        stage.level.check()?;
        stage.looks.check()?;
        Ok(stage)
    })
}

impl LevelFile {
    fn split(self) -> Stage {
        let RoomEntry { min, max, restitution, friction, floor, ceiling, walls } = self.room;
        let room = Room { min, max, restitution, friction };
        let (solids, materials) = self.solids.into_iter().map(SolidEntry::split).unzip();
        let level = Level {
            rule: self.rule,
            time_limit: self.time_limit,
            start: self.start,
            keep_position: self.keep_position,
            room,
            solids,
            targets: self.targets.into_iter().map(TargetEntry::into_body).collect(),
            world: None,
        };
        let lights = self.lights.unwrap_or_else(|| corner_lights(&room));
        let (name, briefing) = (self.name, self.briefing);
        let looks = Looks { name, briefing, floor, ceiling, walls, lights, solids: materials };
        Stage { level, looks }
    }
}

impl SolidEntry {
    fn split(self) -> (Body, String) {
        let Self { shape, motion, bounce, material } = self;
        (
            Body::new(shape, motion, bounce),
            material.unwrap_or_else(|| DEFAULT_SOLID_MATERIAL.into()),
        )
    }
}

impl TargetEntry {
    fn into_body(self) -> Body {
        let Self { width, height, motion, bounce } = self;
        Body::new(Shape::Rectangle { width, height }, motion, bounce)
    }
}

/// A light half a metre from each upper corner, or nearer in a small room.
fn corner_lights(room: &Room) -> Vec<LevelLight> {
    let (low, high) = room.limits(0.5f32.min((room.max - room.min).min_element() / 4.0));
    let corners = [high, high.with_z(low.z), low.with_y(high.y), high.with_x(low.x)];
    corners.map(|position| LevelLight { position, color: LevelLight::default_color() }).into()
}
