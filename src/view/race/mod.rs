//! A race as a [`Scene`] and sound cues.
//!
//! [`RaceView::witness`] hears of every tick, and all that lingers moves on there, so the picture
//! of a moment does not depend on the frames that led to it.

pub mod art;
mod cameras;
mod cues;
mod news;
mod ships;
mod stretch;
mod track;
mod wake;

use std::sync::Arc;

use glam::Vec3;

pub use cameras::Viewpoint;
pub use cues::{engine, race_cue};
pub use news::{Headline, News};
pub use stretch::Stretch;

use super::glare::limit_glare;
use super::job::{Job, PATIENCE, Readiness};
use super::particles::empty_batch;
use super::{Particles, Preferences};
use crate::levels::{Effect, Quality};
use crate::physics::TICK;
use crate::physics::particles::Source;
use crate::race::{Course, Event, MAX_RACERS, PLAYER, Race};
use crate::raster::Scene;
use crate::raster::{Beam, BeamPoint, Billboard, Bloom, Camera, Light, Material, Post};
use crate::textures::{ramp, rgb};
use art::{Art, LIVERIES, Theme};
use wake::Wake;

/// The colour of the halo round a ship that has taken a power-up.
const POWER_UP: Vec3 = rgb(0x6fffa0);
/// The most light that bloom adds, as a mean over the picture.
const BLOOM_LIMIT: f32 = 0.05;

/// Keeps art and buffers from frame to frame.
#[derive(Debug, Default)]
pub struct RaceView {
    pub viewpoint: Viewpoint,
    /// [`Quality::Original`] is the same as [`Quality::Low`].
    pub quality: Quality,
    pub preferences: Preferences,
    /// The seconds for which the ship has been on show before the countdown, if it has been.
    pub showroom: Option<f32>,
    pub(super) news: News,
    art: Option<Art>,
    painting: Job<Art>,
    particles: Option<Particles>,
    stretches: [Stretch; Course::BEAMS],
    wakes: [Wake; MAX_RACERS],
    /// The latest tick that was witnessed.
    tick: u32,
    scene: Scene,
}

/// One frame in the making.
struct RaceFrame<'a> {
    race: &'a Race,
    blend: f32,
    /// The race's time, for what flickers. It stands still for less motion.
    clock: f32,
    art: &'a Art,
    camera: Camera,
    scene: &'a mut Scene,
    /// How many of the scene's beams are filled.
    beams: usize,
    sparks: Vec<Billboard>,
    plasma: Vec<Billboard>,
}

impl RaceView {
    /// Hears of `race`'s latest tick. After a gap, what lingered is forgotten.
    pub fn witness(&mut self, race: &Race, events: &[Event]) {
        self.keep_up_with(race, self.tick + 1);
        self.tick = race.state.ticks;
        for (racer, wake) in self.wakes.iter_mut().enumerate().take(race.state.racers.len()) {
            wake.follow(race, racer);
        }
        self.particles().advance(TICK, None);
        for &event in events {
            self.news.note(race, event);
            self.react(race, event);
        }
    }

    /// Has the art of `race`'s theme painted on other threads.
    pub fn prepare(&mut self, race: &Race) -> Readiness {
        let theme = Theme::of(race.plan.seed);
        let is_wanted = |art: &Art| std::ptr::eq(art.theme, theme);
        if !self.art.as_ref().is_some_and(is_wanted) {
            self.art = None;
            if !self.painting.is_running() {
                self.painting = Job::start(rayon::current_num_threads(), || Art::new(theme));
            }
            self.art = self.painting.finish(PATIENCE).filter(is_wanted);
        }
        if self.art.is_some() { Readiness::Ready } else { Readiness::Loading }
    }

    pub fn has_art(&self) -> bool {
        self.art.is_some()
    }

    /// The share that is done of painting that lasts. The sky is nearly all of it, in one piece.
    pub fn progress(&self) -> Option<f32> {
        self.painting.has_lasted().then_some(0.0)
    }

    /// Frees the theme's art.
    pub fn unload(&mut self) {
        (self.art, self.painting, self.scene) = Default::default();
    }

    /// The scene `blend` of the way through the latest tick. Art that is not
    /// [prepared](Self::prepare) is painted first.
    pub fn scene(&mut self, race: &Race, blend: f32) -> &Scene {
        let theme = Theme::of(race.plan.seed);
        self.art.take_if(|art| !std::ptr::eq(art.theme, theme));
        self.art.get_or_insert_with(|| Art::new(theme));
        self.keep_up_with(race, self.tick);
        let camera = self.camera_at(race, blend);
        let (focus, is_inside) = (self.focus(race), self.is_inside(race));
        self.particles();
        let Self { art, scene, particles, stretches, wakes, preferences, .. } = self;
        let Some(art) = art else { return scene };
        (scene.camera, scene.sky) = (camera, Some(art.sky.clone()));
        scene.ambient = Vec3::splat(0.2) + 0.12 * theme.beams[1];
        scene.lights.clear();
        let fill = Light::directional(camera.forward + camera.up, 0.2 + 0.2 * theme.beams[0]);
        scene.lights.extend([Light::directional(-theme.to_sun, theme.sunlight), fill]);
        scene.instances.clear();
        let batches = particles.as_ref().map_or(0, |particles| particles.show(scene));
        let sparks = std::mem::take(empty_batch(scene, batches, &art.spark));
        let plasma = std::mem::take(empty_batch(scene, batches + 1, &art.plasma));

        let clock = if preferences.less_motion { 0.0 } else { race.state.ticks as f32 * TICK };
        let mut frame =
            RaceFrame { race, blend, clock, art, camera, scene, beams: 0, sparks, plasma };
        frame.track(stretches, race.state.bodies[focus].place.station);
        if !preferences.less_motion {
            frame.dust(focus, wakes[focus].boost);
        }
        frame.bodies(wakes, is_inside.then_some(focus));
        frame.rounds();
        let RaceFrame { beams, sparks, plasma, .. } = frame;
        scene.beams[beams..].iter_mut().for_each(|beam| beam.points.clear());
        (scene.billboards[batches].items, scene.billboards[batches + 1].items) = (sparks, plasma);
        limit_glare(scene);
        scene
    }

    /// The latest scene, to be added to, and the model of the design called `ship`.
    pub(super) fn scene_and_model(
        &mut self,
        ship: Option<&str>,
    ) -> (&mut Scene, Option<&art::RaceModel>) {
        (&mut self.scene, self.art.as_ref().zip(ship).map(|(art, name)| art.craft(name)))
    }

    /// The camera of the latest scene.
    pub fn camera(&self) -> Camera {
        self.scene.camera
    }

    /// What is to be done to the scene once it is drawn.
    pub fn post(&self) -> Post {
        if self.quality < Quality::High {
            return Post::default();
        }
        let bloom = Bloom::default().with_threshold(0.62).with_strength(1.2).with_radius(0.12);
        let bloom = bloom.with_limit(Some(BLOOM_LIMIT));
        Post::default().with_bloom(Some(bloom)).with_vignette(0.3)
    }

    /// Starts afresh unless `race` is at the tick that is `expected`.
    fn keep_up_with(&mut self, race: &Race, expected: u32) {
        if race.state.ticks != expected || race.state.ticks == 0 {
            (self.tick, self.news) = (race.state.ticks, News::default());
            self.particles.iter_mut().for_each(Particles::clear);
            for (racer, wake) in self.wakes.iter_mut().enumerate().take(race.state.racers.len()) {
                *wake = Wake::new(race, racer);
            }
        }
    }

    fn particles(&mut self) -> &mut Particles {
        let make = || Particles::new(Effect::built_into("race/effects"));
        let particles = self.particles.get_or_insert_with(make);
        (particles.quality, particles.less_motion) = (self.quality, self.preferences.less_motion);
        particles
    }

    fn react(&mut self, race: &Race, event: Event) {
        let from = |body: usize| {
            let velocity = race.pose(body, 1.0).forward * race.state.bodies[body].speed;
            Source { velocity, ..Source::at(race.position(body)) }
        };
        let (name, source) = match event {
            Event::Hurt { body, damage, .. } => {
                self.wakes.get_mut(body).into_iter().for_each(|wake| wake.jolt(damage));
                ("sparks", from(body))
            }
            Event::Destroyed { body, .. } => {
                // The camera stops with a racer that it follows, and so must the fire.
                let stays = body == self.focus(race);
                let source = if stays { Source::at(race.position(body)) } else { from(body) };
                let scale = race.design(body).explosion.radius * if stays { 0.45 } else { 0.9 };
                ("blast", Source { scale, ..source })
            }
            Event::Burst { position, radius } => {
                ("blast", Source { scale: 0.7 * radius, amount: 0.6, ..Source::at(position) })
            }
            Event::Collected { body, .. } => {
                ("halo", Source { tint: POWER_UP.extend(1.0), ..from(body) })
            }
            Event::Returned { body } | Event::Boosted { body } => {
                ("halo", Source { tint: livery(body).extend(1.0), ..from(body) })
            }
            _ => return,
        };
        self.particles().play(name, source);
    }

    /// The racer that the camera follows.
    fn focus(&self, race: &Race) -> usize {
        let leader = race.ranking().next().filter(|_| self.viewpoint == Viewpoint::Leader);
        leader.filter(|_| race.state.ticks > 0).unwrap_or(PLAYER)
    }
}

impl RaceFrame<'_> {
    /// The empty points of one more beam.
    fn beam(&mut self, material: &Arc<Material>) -> &mut Vec<BeamPoint> {
        if self.beams == self.scene.beams.len() {
            self.scene.beams.push(Beam::new(material.clone(), Vec::with_capacity(128)));
        }
        let beam = &mut self.scene.beams[self.beams];
        self.beams += 1;
        beam.material.clone_from(material);
        beam.points.clear();
        &mut beam.points
    }

    /// From 0 at the far plane to 1 well within it. Things grow in by it, since space has no fog.
    fn presence(&self, position: Vec3) -> f32 {
        ramp(self.camera.far, 0.75 * self.camera.far, position.distance(self.camera.position))
    }
}

fn livery(racer: usize) -> Vec3 {
    rgb(LIVERIES[racer])
}
