//! The living particles of one kind.

use rand_pcg::Pcg32;

use super::emitter::fraction;
use super::operator::Forces;
use super::{Appearance, Emitter, Integrator, Operator, Particle, Source};
use crate::physics::Room;

/// Longer times are cut into steps of at most this many seconds, which keeps Euler stable.
const LONGEST_STEP: f32 = 1.0 / 30.0;
const MAX_STEPS: f32 = 256.0;

/// It takes all its memory at once. While it is full, no particle is born.
#[derive(Debug)]
pub struct Pool {
    /// The oldest first.
    particles: Vec<Particle>,
    capacity: usize,
    operators: Vec<Operator>,
    integrator: Integrator,
    seed: u64,
    random: Pcg32,
}

impl Pool {
    pub fn new(
        capacity: usize,
        operators: Vec<Operator>,
        integrator: Integrator,
        seed: u64,
    ) -> Self {
        let particles = Vec::with_capacity(capacity);
        Self { particles, capacity, operators, integrator, seed, random: Pcg32::new(seed, 0) }
    }

    pub fn capacity(&self) -> usize {
        self.capacity
    }

    #[cfg(feature = "internals")]
    pub fn particles(&self) -> &[Particle] {
        &self.particles
    }

    /// Makes it as it was when new.
    pub fn clear(&mut self) {
        self.particles.clear();
        self.random = Pcg32::new(self.seed, 0);
    }

    /// Emits the emitter's `count` at once.
    pub fn burst(&mut self, emitter: &Emitter, source: &Source) {
        for _ in 0..self.births(emitter.count * source.amount) {
            self.particles.push(emitter.particle(source, &mut self.random));
        }
    }

    /// Emits what the emitter's `rate` gives in the last `seconds`, along the way that the source
    /// came in that time.
    pub fn stream(&mut self, emitter: &Emitter, source: &Source, seconds: f32) {
        for _ in 0..self.births(emitter.rate * source.amount * seconds) {
            let mut particle = emitter.particle(source, &mut self.random);
            particle.age = seconds * fraction(&mut self.random);
            particle.position += (particle.velocity - source.velocity) * particle.age;
            self.particles.push(particle);
        }
    }

    /// Lets `seconds` pass. `room` is what [`Operator::Room`] keeps particles in.
    pub fn advance(&mut self, seconds: f32, room: Option<&Room>) {
        if seconds.is_nan() || seconds <= 0.0 {
            return;
        }
        self.particles.retain_mut(|particle| {
            particle.age += seconds;
            particle.angle += particle.spin * seconds;
            particle.age < particle.life
        });
        let forces = Forces::of(&self.operators);
        let steps = (seconds / LONGEST_STEP).ceil().min(MAX_STEPS);
        for _ in 0..steps as u32 {
            for particle in &mut self.particles {
                self.integrator.advance(particle, &forces, seconds / steps);
            }
            for operator in &self.operators {
                operator.reflect(&mut self.particles, room);
            }
        }
    }

    /// Each particle, and how it looks now.
    pub fn appearances(&self) -> impl Iterator<Item = (&Particle, Appearance)> {
        self.particles.iter().map(|particle| {
            let (mut look, lived) = (particle.born, (particle.age / particle.life).min(1.0));
            self.operators.iter().for_each(|operator| operator.paint(&mut look, lived));
            (particle, look)
        })
    }

    /// A fraction of a particle is the chance of one, so that slow streams keep their rate.
    fn births(&mut self, wanted: f32) -> usize {
        ((wanted + fraction(&mut self.random)) as usize).min(self.capacity - self.particles.len())
    }
}
