//! The shooting game as a [`Scene`] and sound cues.

mod cues;
mod effects;
mod loader;
mod moment;
mod world;

use glam::Vec3;

pub use cues::cue;
pub use moment::ArenaMoment;
pub use world::Liquid;

use super::scenery::Style;
use super::{Marker, Preferences, Readiness};
use crate::arena::{Arena, Event, Level};
use crate::levels::{Looks, Quality};
use crate::raster::{Bloom, Post, Scene};
use crate::textures::TextureSet;
use effects::Effects;
use loader::Loader;
use world::WorldFrame;

const BACKGROUND: Vec3 = Vec3::splat(0.1);

/// Keeps art and buffers from frame to frame, so that a steady frame allocates nothing.
#[derive(Debug, Default)]
pub struct ArenaView {
    pub texture_set: TextureSet,
    pub quality: Quality,
    /// The height in pixels at which the scene will be drawn, which shadow maps are sized by.
    pub rows: usize,
    pub preferences: Preferences,
    loader: Loader,
    effects: Effects,
    liquid: Liquid,
    scene: Scene,
    /// The mark that the latest scene put on a target.
    pub marker: Option<Marker>,
}

impl ArenaView {
    /// Hears of the events of the ticks up to `arena`'s latest, and starts their effects.
    pub fn witness(&mut self, arena: &Arena, events: &[Event]) {
        self.effects.set_style(self.quality, self.preferences.less_motion);
        self.effects.witness(arena, events);
    }

    /// Has the art of a level painted on other threads.
    pub fn prepare(&mut self, level: &Level, looks: &Looks) -> Readiness {
        self.clear();
        self.loader.prepare((level, looks, self.style()))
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
    pub fn scene(&mut self, moment: ArenaMoment) -> &Scene {
        self.clear();
        let scenery = self.loader.scenery((&moment.arena.level, moment.looks, self.style()));
        let is_on = |switch: &str| moment.arena.world.as_ref().is_some_and(|it| it.is_on(switch));
        scenery.atmosphere.apply(&mut self.scene, self.rows, is_on);
        moment.fill(&mut self.scene, scenery);
        let less_motion = self.preferences.less_motion;
        self.effects.set_style(self.quality, less_motion);
        if let Some((models, beast)) = &mut scenery.actors {
            let (scene, halos) = (&mut self.scene, self.effects.halos());
            if let Some(frame) = WorldFrame::new(moment, models, less_motion, scene, halos) {
                frame.show(beast, &mut self.liquid);
            }
        }
        moment.add_transparent(&mut self.scene, &scenery.solid_instances);
        self.effects.show(moment, scenery, &mut self.scene);
        self.scene.camera.vertical_fov = self.preferences.field_of_view.to_radians();
        self.marker = moment.marker(self.scene.camera, less_motion);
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
}
