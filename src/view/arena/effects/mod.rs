//! What the game shows beyond its rules: sparks, trails and shards.
//!
//! They run on the game's clock, so they stand still when it does, and they only ever read it.

mod glows;
mod shards;
mod trails;

use glam::{Vec3, vec3, vec4};

use super::ArenaMoment;
use crate::arena::{Arena, Event, MAX_BALLS, TICK, Victim};
use crate::levels::Quality;
use crate::physics::particles::Source;
use crate::raster::Scene;
use crate::view::Particles;
use crate::view::glare::limit_glare;
use crate::view::scenery::{RoundKind, Scenery};
pub(super) use glows::Glows;
use shards::Shards;
use trails::{Projectile, Trails};

/// Where no frame is drawn, effects still move on after this many seconds.
const LONGEST_LAG: f32 = 1.0 / 60.0;
/// A longer gap in the game's time is a jump to somewhere else.
const LONGEST_GAP: f32 = 1.0;
/// Impacts in metres a second: the softest that strikes sparks, and that of a full burst.
const SPARKING: [f32; 2] = [1.5, 11.0];
/// A slower ball, in metres a second, sheds no embers.
const EMBER_SPEED: f32 = 4.0;
/// Smaller flares keep hits in quick succession cheap at Low.
const LOW_HIT_SCALE: f32 = 0.7;
/// The seconds that shards last at High, and below it.
const SHARD_LIVES: [f32; 2] = [1.3, 0.9];
/// The colour of what a lively cushion gives a round.
pub(super) const CHARGE: Vec3 = vec3(0.2, 1.0, 0.4);

#[derive(Debug, Default)]
pub(super) struct Effects {
    /// Made when first needed, so that the faithful picture pays nothing for them.
    particles: Option<Particles>,
    /// Those of the things in the next frame.
    pub glows: Glows,
    trails: Trails,
    shards: Shards,
    /// The game's time that they have reached.
    time: f32,
    quality: Quality,
    less_motion: bool,
}

impl Effects {
    pub fn set_style(&mut self, quality: Quality, less_motion: bool) {
        if self.is_decorating() && (quality == Quality::Original || less_motion) {
            self.clear();
        }
        (self.quality, self.less_motion) = (quality, less_motion);
    }

    /// Hears what has happened on the ticks up to the latest.
    pub fn witness(&mut self, arena: &Arena, events: &[Event]) {
        if !events.is_empty() || (arena.time() - self.time).abs() > LONGEST_LAG {
            self.advance_to(arena, arena.time());
        }
        for &event in events {
            if self.is_decorating() {
                self.decorate(arena, event);
            }
            // These tell the player what happened, so in a world every quality has them.
            if let Event::Hit { target, position, .. } = event
                && (self.is_decorating() || arena.world.is_some())
            {
                self.break_target(arena, target, position);
            }
            if let Some((name, source)) = effect_of(arena, event) {
                self.particles().play(name, source);
            }
        }
    }

    /// Adds the effects to `scene`, whose camera must be set.
    pub fn show(&mut self, moment: ArenaMoment, scenery: &Scenery, scene: &mut Scene) {
        self.advance_to(moment.arena, moment.time());
        let projectiles = || Projectile::all(moment.arena, moment.blend);
        if self.is_decorating() && self.quality == Quality::High {
            self.glows.halos.reserve(MAX_BALLS);
            self.glows.halos.extend(projectiles().filter_map(|it| it.halo(scene.camera.position)));
        }
        let is_world = moment.arena.world.is_some();
        if self.is_decorating() || is_world {
            let batches = self.particles().show(scene);
            self.glows.show(batches, is_world, scene);
            limit_glare(scene);
            let life = SHARD_LIVES[usize::from(self.quality < Quality::High)];
            self.shards.show(moment, scenery, life, self.less_motion, scene);
        } else {
            scene.billboards.clear();
        }
        if self.is_decorating() {
            self.trails.show(projectiles(), moment.time(), scene);
        } else {
            scene.beams.clear();
        }
    }

    fn is_decorating(&self) -> bool {
        self.quality > Quality::Original && !self.less_motion
    }

    fn particles(&mut self) -> &mut Particles {
        let particles = self.particles.get_or_insert_default();
        (particles.quality, particles.less_motion) = (self.quality, self.less_motion);
        particles
    }

    fn clear(&mut self) {
        self.particles.iter_mut().for_each(Particles::clear);
        self.trails.clear();
        self.shards = Shards::default();
    }

    fn advance_to(&mut self, arena: &Arena, time: f32) {
        let seconds = time - self.time;
        // A frame is drawn up to a tick before the latest, which may have been witnessed.
        if !(-2.0 * TICK..LONGEST_GAP).contains(&seconds) {
            self.clear();
            self.time = time;
        } else if seconds > 0.0 {
            self.time = time;
            self.particles.iter_mut().for_each(|it| it.advance(seconds, Some(&arena.level.room)));
            if self.is_decorating() {
                self.follow(arena, seconds.min(2.0 * LONGEST_LAG));
            }
        }
    }

    fn follow(&mut self, arena: &Arena, seconds: f32) {
        for projectile in Projectile::all(arena, 1.0) {
            self.trails.follow(projectile, arena.time());
            let source =
                Source { velocity: projectile.velocity, ..Source::at(projectile.position) };
            let sheds = self.quality == Quality::High && projectile.velocity.length() > EMBER_SPEED;
            let smoke = Source { scale: 0.5, amount: 4.0, ..source };
            match projectile.kind {
                RoundKind::Shell => self.particles().stream("smoke", smoke, seconds),
                RoundKind::Ball if sheds => self.particles().stream("embers", source, seconds),
                _ => {}
            }
        }
        for wreck in arena.world.iter().flat_map(|it| &it.turrets).filter(|it| it.health <= 0.0) {
            self.particles().stream("smoke", Source::at(wreck.barrel.position), seconds);
        }
    }

    fn decorate(&mut self, arena: &Arena, event: Event) {
        match event {
            Event::Shot { ball, position } => {
                self.trails.restart(ball);
                self.trails.turn(ball, position, self.time);
            }
            Event::Bounce { ball, position, impact } => {
                let velocity =
                    Projectile::all(arena, 1.0).find(|it| it.id == ball).map(|it| it.velocity);
                if velocity.is_some() {
                    self.trails.turn(ball, position, self.time);
                }
                let [softest, full] = SPARKING;
                if impact > softest {
                    let amount = (impact / full).min(1.0);
                    let source = Source::at(position).toward(velocity.unwrap_or_default());
                    let source = Source { amount, scale: 0.5 + 0.5 * amount, ..source };
                    self.particles().play("bounce", source);
                }
            }
            _ => {}
        }
    }

    fn break_target(&mut self, arena: &Arena, target: usize, position: Vec3) {
        if !self.less_motion {
            let to_player = (arena.player.position - position).normalize_or(Vec3::Y);
            let scale = if self.quality == Quality::High { 1.0 } else { LOW_HIT_SCALE };
            self.particles()
                .play("hit", Source { scale, ..Source::at(position).toward(to_player) });
        }
        if target < arena.targets.len() {
            self.shards.shatter(target, arena.target_origin(target, 1.0), position, self.time);
        }
    }
}

/// The effect that shows an event of a level with a world.
fn effect_of(arena: &Arena, event: Event) -> Option<(&'static str, Source)> {
    let sized = |position, scale| Source { scale, ..Source::at(position) };
    let strike =
        |position, toward, tint| ("strike", Source { tint, ..Source::at(position).toward(toward) });
    let weapons = &arena.level.world.as_ref()?.weapons;
    Some(match event {
        Event::Fired { position, direction, turret: Some(_), .. } => {
            ("muzzle", sized(position + 0.25 * direction, 1.5).toward(direction))
        }
        Event::Struck { weapon, position, normal } => {
            strike(position, normal, RoundKind::of(weapons.get(weapon)?).glow().extend(1.0))
        }
        Event::Hurt { victim: Victim::Turret(_) | Victim::Creature(_), position, from, .. } => {
            let toward = (from - position).normalize_or(Vec3::Y);
            strike(position + 0.5 * toward, toward, vec4(1.0, 0.8, 0.3, 1.0))
        }
        Event::TooDirect { position, .. } => {
            strike(position, arena.player.position - position, vec4(1.0, 0.4, 1.0, 1.0))
        }
        Event::Charged { position, normal, .. } => strike(position, normal, CHARGE.extend(1.0)),
        Event::Swallowed { position, normal, .. } => ("dust", Source::at(position).toward(normal)),
        Event::Kicked { position, .. } => ("sparkle", Source::at(position)),
        Event::Exploded { position, radius, .. } => ("explosion", sized(position, radius / 2.0)),
        Event::Killed { victim: Victim::Turret(_), position } => {
            ("explosion", sized(position, 1.0))
        }
        Event::Splash { position, impact } => {
            ("splash", sized(position, (impact / 5.0).clamp(0.5, 1.5)))
        }
        Event::PickedUp { position, .. } | Event::Teleported { to: position, .. } => {
            ("sparkle", Source::at(position))
        }
        _ => return None,
    })
}
