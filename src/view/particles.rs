//! Plays particle effects by name, and turns them into billboards and lights.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::glare::{MAX_FLASH, flash_presence, lightness};
use crate::levels::{Effect, Flash, Layer, Quality};
use crate::physics::Room;
use crate::physics::particles::{Pool, Source};
use crate::raster::{Billboard, Billboards, Blend, Light, Material, Scene};

/// A newer flash puts out the oldest.
const MAX_FLASHES: usize = 4;
/// The share of an effect's particles that [`Quality::Low`] has.
const LOW_AMOUNT: f32 = 0.5;
/// Particles fade out between these distances from the eye, where they would hide the aim.
const NEAR_FADE: [f32; 2] = [0.3, 0.9];

/// Any number of effects, each with its own pools. Only making it allocates.
#[derive(Debug)]
pub struct Particles {
    /// Flashes light their surroundings only at [`Quality::High`].
    pub quality: Quality,
    pub less_motion: bool,
    effects: Vec<PooledEffect>,
    flashes: Vec<LitFlash>,
}

#[derive(Debug)]
struct PooledEffect {
    name: String,
    layers: Vec<(Layer, Pool, Arc<Material>)>,
    flash: Option<Flash>,
}

#[derive(Debug)]
struct LitFlash {
    flash: Flash,
    position: Vec3,
    age: f32,
}

impl Default for Particles {
    /// Has the effects of `assets/effects/`.
    fn default() -> Self {
        Self::new(Effect::built_in())
    }
}

impl Particles {
    pub fn new(effects: Vec<(String, Effect)>) -> Self {
        let (mut sprites, mut seeds) = (HashMap::new(), 1..);
        let mut start = |layer: Layer| {
            let glowing = sprites.entry(layer.sprite).or_insert_with(|| layer.sprite.glowing());
            let blend = if layer.covers { Blend::Alpha } else { Blend::Add };
            let material = glowing.clone().with_blend(blend);
            let seed = seeds.next().unwrap_or_default();
            let pool = Pool::new(layer.capacity, layer.operators.clone(), layer.integrator, seed);
            (layer, pool, Arc::new(material))
        };
        let effects = effects.into_iter().map(|(name, Effect { layers, flash, .. })| {
            PooledEffect { name, layers: layers.into_iter().map(&mut start).collect(), flash }
        });
        let (effects, flashes) = (effects.collect(), Vec::with_capacity(MAX_FLASHES));
        Self { quality: Quality::High, less_motion: false, effects, flashes }
    }

    /// One burst of the effect called `name`, which must exist.
    pub fn play(&mut self, name: &str, source: Source) {
        let flash =
            self.emit(name, source, |pool, layer, source| pool.burst(&layer.emitter, source));
        if let Some(flash) = flash.filter(|_| self.quality == Quality::High && !self.less_motion) {
            if self.flashes.len() == MAX_FLASHES {
                self.flashes.remove(0);
            }
            let color = flash.color * source.tint.truncate();
            let flash = Flash { color, range: flash.range * source.scale, ..flash };
            // Off the surface, or it would not light it.
            let lift = 0.1 * flash.range * source.direction.normalize_or_zero();
            self.flashes.push(LitFlash { flash, position: source.position + lift, age: 0.0 });
        }
    }

    /// What the effect called `name` has given off during the last `seconds`, as an engine does.
    pub fn stream(&mut self, name: &str, source: Source, seconds: f32) {
        self.emit(name, source, |pool, layer, source| pool.stream(&layer.emitter, source, seconds));
    }

    /// Lets `seconds` pass. Some particles bounce within `room`.
    pub fn advance(&mut self, seconds: f32, room: Option<&Room>) {
        self.pools().for_each(|pool| pool.advance(seconds, room));
        self.flashes.retain_mut(|lit| {
            lit.age += seconds;
            lit.age < lit.flash.seconds
        });
    }

    pub fn clear(&mut self) {
        self.pools().for_each(Pool::clear);
        self.flashes.clear();
    }

    /// Fills the first batches of billboards of `scene`, whose camera must be set, and adds to its
    /// lights. Returns how many batches are its own.
    pub fn show(&self, scene: &mut Scene) -> usize {
        let (eye, mut count) = (scene.camera.position, 0);
        for (layer, pool, material) in self.effects.iter().flat_map(|effect| &effect.layers) {
            let items = empty_batch(scene, count, material);
            items.reserve(pool.capacity());
            items.extend(billboards(layer, pool, eye));
            count += 1;
        }
        let lights = self.flashes.iter().map(|&LitFlash { flash, position, age }| {
            let strength =
                (1.0 - age / flash.seconds).powi(2) * flash_presence(position, flash.range, eye);
            Light::point(position, flash.color * strength).with_range(flash.range)
        });
        let sum: f32 = lights.clone().map(|light| lightness(light.color)).sum();
        let share = (MAX_FLASH / sum).min(1.0);
        scene.lights.reserve(MAX_FLASHES);
        scene.lights.extend(lights.map(|light| light.with_color(light.color * share)));
        count
    }

    fn pools(&mut self) -> impl Iterator<Item = &mut Pool> {
        self.effects.iter_mut().flat_map(|effect| &mut effect.layers).map(|(_, pool, _)| pool)
    }

    fn emit(
        &mut self,
        name: &str,
        mut source: Source,
        emit: impl Fn(&mut Pool, &Layer, &Source),
    ) -> Option<Flash> {
        let effect = self.effects.iter_mut().find(|effect| effect.name == name);
        debug_assert!(effect.is_some(), "there is no effect {name:?}");
        let effect = effect?;
        let whole = source.amount;
        for (layer, pool, _) in &mut effect.layers {
            // A lone ring or flare is not thinned, or it would come only now and then.
            let is_thinned = self.quality < Quality::High && layer.emitter.count != 1.0;
            source.amount = if is_thinned { whole * LOW_AMOUNT } else { whole };
            if !(layer.flashes && self.less_motion) {
                emit(pool, layer, &source);
            }
        }
        effect.flash
    }
}

/// The billboards of the batch at `index`, which is at most the next, with none left in it.
pub fn empty_batch<'a>(
    scene: &'a mut Scene,
    index: usize,
    material: &Arc<Material>,
) -> &'a mut Vec<Billboard> {
    if index == scene.billboards.len() {
        scene.billboards.push(Billboards::new(material.clone(), Vec::new()));
    }
    let batch = &mut scene.billboards[index];
    batch.material.clone_from(material);
    batch.items.clear();
    &mut batch.items
}

fn billboards(layer: &Layer, pool: &Pool, eye: Vec3) -> impl Iterator<Item = Billboard> {
    let frame_width = 1.0 / layer.sprite.frames() as f32;
    let [hidden, shown] = NEAR_FADE;
    pool.appearances().filter_map(move |(particle, mut look)| {
        look.color.w *= ((particle.position.distance(eye) - hidden) / (shown - hidden)).min(1.0);
        let (left, stretch) = (look.frame as f32 * frame_width, particle.velocity * layer.streak);
        (look.color.w > 0.0).then(|| {
            Billboard::new(particle.position - stretch / 2.0, Vec2::splat(look.size))
                .with_rotation(particle.angle)
                .with_stretch(stretch)
                .with_color(look.color)
                .with_uv([Vec2::new(left, 0.0), Vec2::new(left + frame_width, 1.0)])
        })
    })
}
