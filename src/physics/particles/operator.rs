//! What happens to a particle during its life.

use std::ops::{Add, Mul};

use glam::{Vec3, Vec4};
use serde::{Deserialize, Serialize};

use super::{Appearance, Particle};
use crate::physics::Room;

/// Forces add up, and the others act in the order of their list. A `restitution` is the share of
/// the speed into a surface that comes back out of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Operator {
    /// A steady acceleration, such as gravity or wind.
    Force { acceleration: Vec3 },
    /// A pull toward the anchor of `strength / distance²`, no stronger than at 0.1 m.
    Attract { strength: f32 },
    /// An acceleration of `-rate * velocity`.
    Drag { rate: f32 },
    /// A pull toward the anchor of `stiffness * distance`.
    Spring { stiffness: f32 },
    /// Keeps particles on the side that `normal` points to.
    Plane { point: Vec3, normal: Vec3, restitution: f32 },
    /// Keeps particles out of a ball.
    Sphere { centre: Vec3, radius: f32, restitution: f32 },
    /// Keeps particles within the six planes of the room that they are in.
    Room { restitution: f32 },
    /// Multiplies the colour by these, spread evenly over the life.
    Color { keys: Vec<Vec3> },
    /// Multiplies the size by these, spread evenly over the life.
    Size { keys: Vec<f32> },
    /// Alpha rises from zero during the first share of the life, and falls to zero during the last.
    Fade { rise: f32, fall: f32 },
    /// Shows `frames` pictures in turn, `cycles` times in a life.
    Animate { frames: u32, cycles: f32 },
}

/// How forces become motion.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Integrator {
    /// Semi-implicit, so that springs do not gain energy. Its error halves with the step.
    #[default]
    Euler,
    /// Classical Runge-Kutta. It costs four times as much, and half the step has a 16th of the error.
    Rk4,
}

const NEAREST_ATTRACTION: f32 = 0.1;

/// The sum of a list's forces.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Forces {
    steady: Vec3,
    attraction: f32,
    drag: f32,
    stiffness: f32,
}

impl Forces {
    pub fn of(operators: &[Operator]) -> Self {
        let mut sum = Self::default();
        for operator in operators {
            match *operator {
                Operator::Force { acceleration } => sum.steady += acceleration,
                Operator::Attract { strength } => sum.attraction += strength,
                Operator::Drag { rate } => sum.drag += rate,
                Operator::Spring { stiffness } => sum.stiffness += stiffness,
                _ => {}
            }
        }
        sum
    }

    /// `offset` is from the anchor.
    fn acceleration(&self, offset: Vec3, velocity: Vec3) -> Vec3 {
        let mut pull = self.stiffness;
        if self.attraction != 0.0 {
            let distance = offset.length().max(NEAREST_ATTRACTION);
            pull += self.attraction / (distance * distance * distance);
        }
        self.steady - pull * offset - self.drag * velocity
    }
}

impl Integrator {
    pub(super) fn advance(self, particle: &mut Particle, forces: &Forces, seconds: f32) {
        let (offset, velocity) = (particle.position - particle.anchor, particle.velocity);
        let first = (velocity, forces.acceleration(offset, velocity));
        let (speed, acceleration) = match self {
            Self::Euler => (velocity + first.1 * seconds, first.1),
            Self::Rk4 => {
                let after = |(speed, acceleration): (Vec3, Vec3), seconds: f32| {
                    let velocity = velocity + acceleration * seconds;
                    (velocity, forces.acceleration(offset + speed * seconds, velocity))
                };
                let second = after(first, seconds / 2.0);
                let third = after(second, seconds / 2.0);
                let fourth = after(third, seconds);
                let mean = |a: Vec3, b: Vec3, c: Vec3, d: Vec3| (a + 2.0 * (b + c) + d) / 6.0;
                (
                    mean(first.0, second.0, third.0, fourth.0),
                    mean(first.1, second.1, third.1, fourth.1),
                )
            }
        };
        particle.position += speed * seconds;
        particle.velocity += acceleration * seconds;
    }
}

impl Operator {
    /// Does the work of a reflector, and nothing for any other operator.
    pub(super) fn reflect(&self, particles: &mut [Particle], room: Option<&Room>) {
        match (self, room) {
            (&Self::Plane { point, normal, restitution }, _) => {
                let normal = normal.normalize_or_zero();
                for particle in particles {
                    let depth = (point - particle.position).dot(normal);
                    rebound(particle, normal, depth, restitution);
                }
            }
            (&Self::Sphere { centre, radius, restitution }, _) => {
                for particle in particles {
                    let (normal, distance) = (particle.position - centre).normalize_and_length();
                    rebound(particle, normal, radius - distance, restitution);
                }
            }
            (&Self::Room { restitution }, Some(room)) => {
                for particle in particles {
                    let inward = particle.position.max(room.min).min(room.max) - particle.position;
                    if inward != Vec3::ZERO {
                        let (normal, depth) = inward.normalize_and_length();
                        rebound(particle, normal, depth, restitution);
                    }
                }
            }
            _ => {}
        }
    }

    /// Changes the look of a particle that has lived the share `lived` of its life.
    pub(super) fn paint(&self, look: &mut Appearance, lived: f32) {
        match self {
            Self::Color { keys } => {
                look.color *= between(keys, lived).map_or(Vec4::ONE, |color| color.extend(1.0));
            }
            Self::Size { keys } => look.size *= between(keys, lived).unwrap_or(1.0),
            Self::Fade { rise, fall } => {
                let ramp = |part: f32, whole: f32| if part < whole { part / whole } else { 1.0 };
                look.color.w *= ramp(lived, *rise) * ramp(1.0 - lived, *fall);
            }
            Self::Animate { frames, cycles } => {
                look.frame = (lived * cycles * *frames as f32) as u32 % (*frames).max(1);
            }
            _ => {}
        }
    }
}

/// Bounces a particle that is `depth` inside a surface.
fn rebound(particle: &mut Particle, normal: Vec3, depth: f32, restitution: f32) {
    if depth > 0.0 {
        particle.position += normal * depth * (1.0 + restitution);
        particle.velocity -= normal * particle.velocity.dot(normal).min(0.0) * (1.0 + restitution);
    }
}

/// The value `share` of the way along evenly spaced keys.
fn between<T: Copy + Add<Output = T> + Mul<f32, Output = T>>(keys: &[T], share: f32) -> Option<T> {
    let last = keys.len().checked_sub(1)?;
    let place = share * last as f32;
    let index = (place as usize).min(last);
    let part = place - index as f32;
    Some(keys[index] * (1.0 - part) + keys[(index + 1).min(last)] * part)
}
