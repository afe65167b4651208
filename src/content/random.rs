//! Dresses the arenas that are built from a number.

use glam::Vec3;

use super::{Look, Looks, Par, Stage, level_file};
use crate::arena::random::{USUAL_DIFFICULTY, generate};
use crate::arena::{Body, Level};

/// The share of an arena's time limit that earns gold.
const PAR_SHARE: f32 = 0.3;
const BRIEFING: &str = "Clear every target and reach the exit at the far end. A gate opens to a \
                        key, to a switch on the floor, or once the targets before it are cleared.";

struct Theme {
    sky: Option<&'static str>,
    music: &'static str,
    floor: &'static str,
    walls: &'static str,
    /// For what is climbed.
    blocks: &'static str,
    /// The tint of what is in the way.
    accent: Vec3,
}

#[rustfmt::skip] // It reads best as a table.
const THEMES: [Theme; 5] = [
    Theme { sky: Some("day"), music: "bright", floor: "grass", walls: "walls",
        blocks: "sand", accent: Vec3::new(1.2, 0.6, 0.4) },
    Theme { sky: None, music: "prowl", floor: "floor", walls: "walls",
        blocks: "metal", accent: Vec3::new(0.4, 0.8, 1.2) },
    Theme { sky: Some("dusk"), music: "chase", floor: "sand", walls: "walls",
        blocks: "floor", accent: Vec3::new(0.4, 0.9, 0.9) },
    Theme { sky: Some("night"), music: "drift", floor: "craters", walls: "walls",
        blocks: "metal", accent: Vec3::new(0.9, 0.6, 1.2) },
    Theme { sky: Some("day"), music: "summit", floor: "floor", walls: "walls",
        blocks: "sand", accent: Vec3::new(1.2, 0.4, 0.4) },
];

impl Stage {
    /// What `random:SEED` stands for.
    pub fn random(seed: u64) -> Self {
        let level = generate(seed, USUAL_DIFFICULTY);
        let par = Some(Par::of((PAR_SHARE * level.time_limit).ceil()));
        Self { looks: Looks { name: format!("Arena {seed}"), par, ..dress(&level, seed) }, level }
    }

    /// The arena that follows `cleared` others in a game of Endless.
    pub fn endless(seed: u64, cleared: u32) -> Self {
        let level = generate(seed, cleared);
        let looks = dress(&level, seed.wrapping_add(cleared.into()));
        Self { looks: Looks { name: format!("Endless · arena {}", cleared + 1), ..looks }, level }
    }
}

fn dress(level: &Level, number: u64) -> Looks {
    let theme = &THEMES[(number % THEMES.len() as u64) as usize];
    Looks {
        briefing: BRIEFING.into(),
        floor: theme.floor.into(),
        ceiling: "ceiling".into(),
        walls: theme.walls.into(),
        lights: level_file::corner_lights(&level.room),
        ambient: Vec3::splat(0.3),
        sky: theme.sky.map(String::from),
        solids: level.solids.iter().map(|solid| theme.look(solid)).collect(),
        music: Some(theme.music.into()),
        ..Looks::default()
    }
}

impl Theme {
    /// The generator names each solid for what it is.
    fn look(&self, solid: &Body) -> Look {
        let tinted = |material, tint| Look { tint, ..Look::of(material) };
        match solid.name.split(' ').next().unwrap_or_default() {
            "wall" => Look::of(self.walls),
            "block" | "ramp" | "step" | "stone" | "basin" => Look::of(self.blocks),
            "pillar" | "cover" | "orb" => tinted("metal", self.accent),
            _ => Look::of("metal"),
        }
    }
}
