//! The shooting game as a [`Scene`] and sound cues.

mod cues;
mod dimmer;
mod effects;
mod guide;
mod hand;
mod loader;
mod moment;
mod world;

use std::ops::Range;

use glam::Vec3;

pub use cues::cue;
pub use moment::ArenaMoment;
pub use world::Liquid;

use super::scenery::Style;
use super::{Feedback, Guide, Marker, Preferences, Readiness};
use crate::arena::aiming::Tracer;
use crate::arena::{Arena, Event, Level};
use crate::levels::{Looks, Quality};
use crate::raster::{Bloom, Post, Scene};
use crate::textures::TextureSet;
use dimmer::Dimmer;
use effects::Effects;
use hand::Hand;
use loader::Loader;
use world::WorldFrame;

const BACKGROUND: Vec3 = Vec3::splat(0.1);
/// The most light that bloom adds, as a mean over the picture.
const BLOOM_LIMIT: f32 = 0.025;

/// Keeps art and buffers from frame to frame, so that a steady frame allocates nothing.
#[derive(Debug, Default)]
pub struct ArenaView {
    pub texture_set: TextureSet,
    pub quality: Quality,
    /// The height in pixels at which the scene will be drawn, which shadow maps are sized by.
    pub rows: usize,
    /// The picture's width over its height, if it is known. The weapon is smaller in a narrow one.
    pub aspect: Option<f32>,
    pub preferences: Preferences,
    loader: Loader,
    effects: Effects,
    dimmer: Dimmer,
    hand: Hand,
    liquid: Liquid,
    tracer: Tracer,
    scene: Scene,
    /// Where a shot from the latest scene would bank.
    pub guide: Option<Guide>,
    /// The mark that the latest scene put on a target.
    pub marker: Option<Marker>,
    /// Which instances of the latest scene are the weapon in hand.
    pub held: Range<usize>,
    pub feedback: Feedback,
}

impl ArenaView {
    /// Hears of the events of the ticks up to `arena`'s latest, and starts their effects.
    pub fn witness(&mut self, arena: &Arena, events: &[Event]) {
        self.effects.set_style(self.quality, self.preferences.less_motion);
        self.effects.witness(arena, events);
        self.dimmer.witness(arena);
        self.hand.witness(arena, events);
        self.feedback.witness(arena, events);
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
        let level = |switch: &str| self.dimmer.level(switch, moment.arena);
        scenery.atmosphere.apply(&mut self.scene, self.rows, level);
        moment.fill(&mut self.scene, scenery);
        let Preferences { field_of_view, classic_field_of_view, .. } = self.preferences;
        let degrees =
            if moment.arena.world.is_some() { field_of_view } else { classic_field_of_view };
        self.scene.camera.vertical_fov = degrees.to_radians();
        let less_motion = self.preferences.less_motion;
        self.effects.set_style(self.quality, less_motion);
        if let Some((models, beast)) = &mut scenery.actors {
            let (scene, glows) = (&mut self.scene, &mut self.effects.glows);
            if let Some(frame) = WorldFrame::new(moment, models, less_motion, scene, glows) {
                frame.show(beast, &mut self.liquid);
            }
        }
        moment.add_transparent(&mut self.scene, &scenery.solid_instances);
        self.effects.show(moment, scenery, &mut self.scene);
        if self.preferences.weapon_in_hand && moment.eye.is_none() {
            let (others, aspect) = (self.scene.instances.len(), self.aspect.unwrap_or(f32::MAX));
            self.hand.show(moment, aspect, less_motion, &mut self.scene);
            self.held = others..self.scene.instances.len();
        }
        if self.preferences.guide {
            self.guide = guide::lay_out(moment, self.scene.camera, &mut self.tracer);
        }
        self.marker = moment.marker(self.scene.camera, less_motion);
        &self.scene
    }

    /// The latest scene, to be added to.
    pub(super) fn scene_mut(&mut self) -> &mut Scene {
        &mut self.scene
    }

    /// What is to be done to the scene once it is drawn.
    pub fn post(&self) -> Post {
        if self.quality < Quality::High {
            return Post::default();
        }
        let bloom = Bloom::default().with_threshold(0.82).with_strength(1.3).with_radius(0.1);
        let bloom = bloom.with_limit(Some(BLOOM_LIMIT));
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
        (self.marker, self.guide, self.held) = (None, None, 0..0);
        &self.scene
    }
}
