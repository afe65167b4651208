//! The state of a game as a [`Scene`], a HUD and sound cues.
//!
//! After ticks, [`View::witness`] hears what happened. A frame is [`View::scene`] drawn,
//! [`View::post`] applied, and then [`View::draw_hud`].

mod cues;
mod effects;
mod hud;
mod job;
mod loader;
mod moment;
mod particles;
pub mod race;
pub mod scenery;
mod showcase;
mod touch;
mod world;

pub use cues::cue;
pub use hud::Caption;
pub use hud::{Block, Cell, Column, Form, Hit, Page, Row, Spot, Tone, Widget};
pub use hud::{Crosshair, Feedback, FrameLog, FrameTimes, Hud, Status, arsenal, minutes};
pub use hud::{Dashboard, Mark, MarkKind, Ordinal, Stopwatch};
pub use job::Readiness;
pub use moment::Moment;
pub use particles::Particles;
pub use showcase::{Playing, Showcase, swatch};
pub use touch::{TouchBoxes, TouchButton, TouchOverlay};
pub use world::Liquid;

use glam::Vec3;

use crate::arena::{Arena, Event};
use crate::canvas::Typesetter;
use crate::levels::Quality;
use crate::raster::{Bloom, Frame, Post, Scene};
use crate::textures::TextureSet;
use crate::view::scenery::Style;
use effects::Effects;
use hud::{Extras, Marker};
use loader::Loader;
use world::Tableau;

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
    pub quality: Quality,
    /// The height in pixels at which the scene will be drawn, which shadow maps are sized by.
    pub rows: usize,
    pub preferences: Preferences,
    loader: Loader,
    effects: Effects,
    liquid: Liquid,
    scene: Scene,
    marker: Option<Marker>,
    typesetter: Typesetter,
}

impl View {
    pub fn new(texture_set: TextureSet) -> Self {
        Self { texture_set, ..Self::default() }
    }

    /// Hears of the events of the ticks up to `arena`'s latest, and starts their effects.
    pub fn witness(&mut self, arena: &Arena, events: &[Event]) {
        self.effects.set_style(self.quality, self.preferences.less_motion);
        self.effects.witness(arena, events);
    }

    /// Has the art for `moment` painted on other threads.
    pub fn prepare(&mut self, moment: Moment) -> Readiness {
        self.clear();
        self.loader.prepare((&moment.arena.level, moment.looks, self.style()))
    }

    /// The share that is done of painting that keeps the player waiting.
    pub fn progress(&self) -> Option<f32> {
        self.loader.progress()
    }

    /// Frees the level's art.
    pub fn unload(&mut self) {
        self.clear();
        self.loader.unload();
    }

    /// The scene at `moment`. Art that is not [prepared](Self::prepare) is painted first.
    pub fn scene(&mut self, moment: Moment) -> &Scene {
        self.clear();
        let scenery = self.loader.scenery((&moment.arena.level, moment.looks, self.style()));
        let is_on = |switch: &str| moment.arena.world.as_ref().is_some_and(|it| it.is_on(switch));
        scenery.atmosphere.apply(&mut self.scene, self.rows, is_on);
        moment.fill(&mut self.scene, scenery);
        let less_motion = self.preferences.less_motion;
        self.effects.set_style(self.quality, less_motion);
        if let Some(actors) = &mut scenery.actors
            && let Some(tableau) =
                Tableau::new(moment, less_motion, &mut self.scene, self.effects.halos())
        {
            tableau.show(actors, &mut self.liquid);
        }
        moment.glaze(&mut self.scene, &scenery.solid_instances);
        self.effects.show(moment, scenery, &mut self.scene);
        self.scene.camera.vertical_fov = self.preferences.field_of_view.to_radians();
        self.marker = moment.marker(self.scene.camera, self.preferences.less_motion);
        &self.scene
    }

    /// What is to be done to the scene once it is drawn.
    pub fn post(&self) -> Post {
        if self.quality < Quality::High {
            return Post::default();
        }
        let bloom = Bloom::default().with_threshold(0.82).with_strength(1.1).with_radius(0.1);
        Post::default().with_bloom(Some(bloom)).with_vignette(0.35)
    }

    pub fn style(&self) -> Style {
        Style { set: self.texture_set, quality: self.quality }
    }

    /// The scene while no level is loaded: nothing but the background.
    pub fn clear(&mut self) -> &Scene {
        self.scene.background = BACKGROUND;
        self.scene.sky = None;
        self.scene.instances.clear();
        self.scene.beams.iter_mut().for_each(|beam| beam.points.clear());
        self.scene.billboards.iter_mut().for_each(|batch| batch.items.clear());
        self.marker = None;
        &self.scene
    }

    /// Draws `hud` over a frame, with the mark that the latest scene put on a target, if any.
    pub fn draw_hud(&mut self, hud: &Hud, frame: &mut Frame) {
        let Preferences { crosshair, less_motion, .. } = self.preferences;
        let extras = Extras { marker: self.marker, crosshair, less_motion };
        hud.draw(extras, &mut self.typesetter, frame);
    }
}
