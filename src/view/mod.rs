//! The state of a game as a [`Scene`], a HUD and sound cues.
//!
//! A frame is `renderer.draw(view.scene(moment), frame)` and then `view.draw_hud(&hud, frame)`.

mod cues;
mod effects;
mod hud;
mod loader;
mod moment;
mod touch;

pub use cues::cue;
pub use effects::Particles;
pub use hud::{Block, Cell, Column, Form, Hit, Page, Row, Spot, Tone, Widget};
pub use hud::{Crosshair, FrameLog, FrameTimes, Hud, Status};
pub use moment::Moment;
pub use touch::{TouchBoxes, TouchOverlay};

use glam::Vec3;

use crate::canvas::Typesetter;
use crate::content::TextureSet;
use crate::raster::{Frame, Scene};
use hud::{Extras, Marker};
use loader::Loader;

const BACKGROUND: Vec3 = Vec3::splat(0.1);

/// The player's choices of what is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Preferences {
    /// Vertical, in degrees.
    pub field_of_view: f32,
    pub crosshair: Crosshair,
    /// Nothing moves or flashes that the rules do not move.
    pub less_motion: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self { field_of_view: 90.0, crosshair: Crosshair::default(), less_motion: false }
    }
}

/// Keeps art and buffers from frame to frame, so that a steady frame allocates nothing.
#[derive(Debug, Default)]
pub struct View {
    pub texture_set: TextureSet,
    pub preferences: Preferences,
    loader: Loader,
    scene: Scene,
    marker: Option<Marker>,
    typesetter: Typesetter,
}

impl View {
    pub fn new(texture_set: TextureSet) -> Self {
        Self { texture_set, ..Self::default() }
    }

    /// Has the art for `moment` painted on other threads, and returns whether it is ready.
    pub fn prepare(&mut self, moment: Moment) -> bool {
        self.clear();
        self.loader.prepare((&moment.arena.level, moment.looks, self.texture_set))
    }

    /// The scene at `moment`. Art that is not [prepared](Self::prepare) is painted first.
    pub fn scene(&mut self, moment: Moment) -> &Scene {
        self.clear();
        let scenery = self.loader.scenery((&moment.arena.level, moment.looks, self.texture_set));
        moment.fill(&mut self.scene, scenery);
        self.scene.camera.vertical_fov = self.preferences.field_of_view.to_radians();
        self.marker = moment.marker(self.scene.camera, self.preferences.less_motion);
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
        let (crosshair, progress) = (self.preferences.crosshair, self.loader.progress());
        hud.draw(Extras { marker: self.marker, crosshair, progress }, &mut self.typesetter, frame);
    }
}
