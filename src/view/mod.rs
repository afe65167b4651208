//! The state of a game as a [`Scene`], a HUD and sound cues.
//!
//! A frame is `renderer.draw(view.scene(moment), frame)` and then `view.draw_hud(&hud, frame)`.

mod cues;
mod hud;
mod moment;
mod touch;

pub use cues::cue;
pub use hud::{FrameLog, FrameTimes, Hud, Panel, Status};
pub use moment::Moment;
pub use touch::{TouchBoxes, TouchOverlay};

use glam::Vec3;

use crate::arena::Level;
use crate::canvas::Typesetter;
use crate::content::{Looks, Scenery, TextureSet, Textures};
use crate::raster::{Frame, Scene};
use hud::Marker;

const BACKGROUND: Vec3 = Vec3::splat(0.1);

/// Keeps art and buffers from frame to frame, so that a steady frame allocates nothing.
#[derive(Debug, Default)]
pub struct View {
    pub texture_set: TextureSet,
    textures: Textures,
    loaded: Option<Loaded>,
    scene: Scene,
    marker: Option<Marker>,
    typesetter: Typesetter,
}

/// Scenery, and what it was made from.
#[derive(Debug)]
struct Loaded {
    level: Level,
    looks: Looks,
    texture_set: TextureSet,
    scenery: Scenery,
}

impl View {
    pub fn new(texture_set: TextureSet) -> Self {
        Self { texture_set, ..Self::default() }
    }

    /// The scene at `moment`. The first call for a level paints the textures that it lacks.
    pub fn scene(&mut self, moment: Moment) -> &Scene {
        self.clear();
        let (level, looks, texture_set) = (&moment.arena.level, moment.looks, self.texture_set);
        self.loaded.take_if(|old| {
            (&old.level, &old.looks, old.texture_set) != (level, looks, texture_set)
        });
        let loaded = self.loaded.get_or_insert_with(|| {
            let scenery = Scenery::new(level, looks, texture_set, &mut self.textures);
            Loaded { level: level.clone(), looks: looks.clone(), texture_set, scenery }
        });
        moment.fill(&mut self.scene, &loaded.scenery);
        self.marker = moment.marker();
        &self.scene
    }

    /// The scene while no level is loaded: nothing but the background.
    pub fn clear(&mut self) -> &Scene {
        self.scene.background = BACKGROUND;
        self.scene.instances.clear();
        self.marker = None;
        &self.scene
    }

    /// Draws `hud` over the latest scene, with the mark on the next target of an ordered level.
    pub fn draw_hud(&mut self, hud: &Hud, frame: &mut Frame) {
        hud.draw(self.marker, &mut self.typesetter, frame);
    }
}
