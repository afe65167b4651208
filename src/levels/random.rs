//! The looks of the arenas that are generated from a seed.

use glam::Vec3;

use super::looks::corner_lights;
use super::{LoadedLevel, Look, Looks, Par};
use crate::arena::random::{BOUNCE_TIME, USUAL_DIFFICULTY, endless, generate};
use crate::arena::{Body, Level, PAID_BOUNCES};
use crate::physics::Cushion;

/// The share of an arena's time limit that earns gold.
const PAR_SHARE: f32 = 0.3;
const BRIEFING: &str = "Clear every target and reach the exit at the far end. A gate opens to a \
                        key, to a switch on the floor, or once the targets before it are cleared.";

struct Theme {
    sky: Option<&'static str>,
    music: &'static str,
    floor: &'static str,
    walls: &'static str,
    /// The material of what is climbed.
    blocks: &'static str,
    pillars: &'static str,
    /// The tint of what is in the way.
    accent: Vec3,
}

#[rustfmt::skip] // It reads best as a table.
const THEMES: [Theme; 7] = [
    Theme { sky: Some("day"), music: "bright", floor: "grass", walls: "blocks",
        blocks: "planks", pillars: "marble", accent: Vec3::new(1.1, 0.45, 0.3) },
    Theme { sky: None, music: "prowl", floor: "floor", walls: "walls",
        blocks: "panels", pillars: "metal", accent: Vec3::new(0.35, 0.7, 1.1) },
    Theme { sky: Some("dusk"), music: "chase", floor: "dunes", walls: "rock",
        blocks: "blocks", pillars: "blocks", accent: Vec3::new(0.3, 0.85, 0.85) },
    Theme { sky: Some("night"), music: "drift", floor: "checker", walls: "blocks",
        blocks: "marble", pillars: "marble", accent: Vec3::new(1.1, 0.55, 0.9) },
    Theme { sky: Some("dawn"), music: "summit", floor: "snow", walls: "rock",
        blocks: "planks", pillars: "concrete", accent: Vec3::new(1.1, 0.3, 0.3) },
    Theme { sky: Some("space"), music: "drift", floor: "hex", walls: "panels",
        blocks: "floor", pillars: "metal", accent: Vec3::new(1.15, 0.6, 0.2) },
    Theme { sky: Some("overcast"), music: "chase", floor: "concrete", walls: "bricks",
        blocks: "rust", pillars: "concrete", accent: Vec3::new(0.3, 0.65, 0.9) },
];

impl LoadedLevel {
    /// What `random:SEED` stands for.
    pub fn random(seed: u64) -> Self {
        let level = generate(seed, USUAL_DIFFICULTY);
        let par = Some(Par::of((PAR_SHARE * level.time_limit).ceil()));
        Self {
            looks: Looks { name: format!("Arena {seed}"), par, ..themed_looks(&level, seed) },
            level,
        }
    }

    /// The arena that follows `cleared` others in a game of Endless.
    pub fn endless(seed: u64, cleared: u32) -> Self {
        let level = endless(seed, cleared);
        let briefing = format!(
            "Clear every target and reach the exit. Gates open to a key, a floor switch or their \
             targets. A ball that scores wins {BOUNCE_TIME} seconds a bounce, for up to \
             {PAID_BOUNCES} bounces."
        );
        let mut looks = themed_looks(&level, seed.wrapping_add(cleared.into()));
        // Green must mean lively here.
        let baize = looks.solids.iter_mut().filter(|look| look.material == "baize");
        baize.for_each(|look| *look = Look::of("marble"));
        let name = format!("Endless · arena {}", cleared + 1);
        Self { looks: Looks { name, briefing, ..looks }, level }
    }
}

fn themed_looks(level: &Level, number: u64) -> Looks {
    let theme = &THEMES[(number % THEMES.len() as u64) as usize];
    Looks {
        briefing: BRIEFING.into(),
        floor: theme.floor.into(),
        ceiling: "ceiling".into(),
        walls: theme.walls.into(),
        lights: corner_lights(&level.room),
        ambient: Vec3::splat(0.2),
        sky: theme.sky.map(String::from),
        solids: level.solids.iter().map(|solid| theme.look(solid)).collect(),
        crates: level.world.iter().flat_map(|it| &it.crates).map(|_| Look::of("crate")).collect(),
        music: Some(theme.music.into()),
        ..Looks::default()
    }
}

impl Theme {
    /// The generator names each solid for what it is.
    fn look(&self, solid: &Body) -> Look {
        let tinted = |material, tint| Look { tint, ..Look::of(material) };
        match solid.name.split(' ').next().unwrap_or_default() {
            _ if solid.cushion == Cushion::Lively => Look::of("rubber"),
            _ if solid.cushion == Cushion::Dead => Look::of("felt"),
            "wall" => Look::of(self.walls),
            "block" | "ramp" | "step" | "stone" => Look::of(self.blocks),
            "pillar" => Look::of(self.pillars),
            "basin" => Look::of("tiles"),
            "cushion" => Look::of("baize"),
            "lift" | "shutter" => Look::of("hazard"),
            "orb" => tinted("marble", self.accent),
            "cover" => tinted("panels", self.accent),
            _ => Look::of("hex"),
        }
    }
}
