//! Where particles are born, and with what.

use std::f32::consts::{PI, TAU};

use glam::{Vec3, Vec4};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use serde::{Deserialize, Serialize};

use super::{Appearance, Particle};

/// A pair of numbers is a range, from which each particle draws evenly.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Emitter {
    /// The particles of one burst.
    pub count: f32,
    /// The particles in each second of a stream.
    pub rate: f32,
    /// In seconds.
    pub life: [f32; 2],
    pub speed: [f32; 2],
    /// Radians from the source's direction; π is every way.
    pub spread: f32,
    /// They start up to this far from the source, along their own direction.
    pub radius: f32,
    pub size: [f32; 2],
    /// In radians a second. A particle that spins also starts at a random angle.
    pub spin: [f32; 2],
    /// The share of the source's velocity that they keep.
    pub inherit: f32,
}

impl Default for Emitter {
    fn default() -> Self {
        Self {
            count: 1.0,
            rate: 0.0,
            life: [1.0; 2],
            speed: [0.0; 2],
            spread: PI,
            radius: 0.0,
            size: [0.1; 2],
            spin: [0.0; 2],
            inherit: 0.0,
        }
    }
}

/// One use of an emitter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Source {
    pub position: Vec3,
    /// Of any length; zero counts as upward.
    pub direction: Vec3,
    pub velocity: Vec3,
    /// Multiplies sizes, speeds and the radius.
    pub scale: f32,
    /// Multiplies the number of particles.
    pub amount: f32,
    pub tint: Vec4,
}

impl Source {
    /// At rest, facing up, and changing nothing of the emitter.
    pub fn at(position: Vec3) -> Self {
        let (direction, velocity) = (Vec3::Y, Vec3::ZERO);
        Self { position, direction, velocity, scale: 1.0, amount: 1.0, tint: Vec4::ONE }
    }

    pub fn toward(self, direction: Vec3) -> Self {
        Self { direction, ..self }
    }
}

impl Emitter {
    pub(super) fn particle(&self, source: &Source, random: &mut Pcg32) -> Particle {
        let mut draw = |[least, most]: [f32; 2]| least + (most - least) * fraction(random);
        // An even height makes an even spread over a cap of the sphere.
        let along = draw([libm::cosf(self.spread), 1.0]);
        let (sin, cos) = libm::sincosf(draw([0.0, TAU]));
        let axis = source.direction.normalize_or(Vec3::Y);
        let (first, second) = axis.any_orthonormal_pair();
        let aside = (1.0 - along * along).max(0.0).sqrt();
        let way = (axis * along + (first * cos + second * sin) * aside) * source.scale;
        Particle {
            position: source.position + way * draw([0.0, self.radius]),
            velocity: way * draw(self.speed) + source.velocity * self.inherit,
            anchor: source.position,
            age: 0.0,
            life: draw(self.life),
            angle: if self.spin == [0.0; 2] { 0.0 } else { draw([0.0, TAU]) },
            spin: draw(self.spin),
            born: Appearance { color: source.tint, size: draw(self.size) * source.scale, frame: 0 },
        }
    }
}

/// From 0 to just under 1.
pub(super) fn fraction(random: &mut Pcg32) -> f32 {
    (random.next_u32() >> 8) as f32 / (1 << 24) as f32
}
