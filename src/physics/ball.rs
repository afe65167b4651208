//! A ball's flight and its bounces, oddities of Microsoft's sample included.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Contact, Room, Shape};

/// A ball with less energy than this, in joules a kilogram, lies down on the floor.
const REST_ENERGY: f32 = 0.02;

/// How a ball comes off something.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Bounce {
    /// The share of the whole velocity that is kept.
    pub keep: f32,
    /// The share of the velocity along the normal that is then handed to the other body.
    pub transfer: f32,
}

/// What a surface does to a round, over and above its [`Bounce`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cushion {
    #[default]
    Plain,
    /// It returns the round as a mirror would, faster and charged.
    Lively,
    /// It swallows the round.
    Dead,
}

impl Default for Bounce {
    fn default() -> Self {
        Self { keep: 0.9, transfer: 0.8 }
    }
}

impl Bounce {
    /// What a solid has unless its level says otherwise. All but the classic shapes bounce balls as
    /// the walls of `room` do.
    pub fn usual(shape: Shape, room: &Room) -> Self {
        if shape.is_classic() { Self::default() } else { Self::of_walls(room) }
    }

    pub fn of_walls(room: &Room) -> Self {
        Self { keep: 1.0, transfer: 1.0 - room.restitution }
    }

    /// The velocity of a ball that has bounced, and the velocity that it hands over.
    fn split(self, velocity: Vec3, normal: Vec3) -> (Vec3, Vec3) {
        let kept = self.keep * velocity;
        let head_on = kept.dot(normal) * normal;
        ((kept - head_on) - (1.0 - self.transfer) * head_on, self.transfer * head_on)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ball {
    pub position: Vec3,
    pub velocity: Vec3,
    /// Lying on the floor, where only another ball disturbs it.
    pub resting: bool,
}

impl Ball {
    pub const RADIUS: f32 = 0.1;
    pub const DIAMETER: f32 = 2.0 * Self::RADIUS;
    pub const GRAVITY: f32 = 5.0;
    /// The share of its level speed that a ball loses to the air each second.
    pub const DRAG: f32 = 0.1;

    /// Bounces two balls apart if they overlap and are closing, and returns the speed of impact.
    pub fn collide(&mut self, other: &mut Self) -> Option<f32> {
        let apart = other.position - self.position;
        if apart.length_squared() >= Self::DIAMETER * Self::DIAMETER {
            return None;
        }
        let normal = apart.normalize_or_zero();
        let impact = (self.velocity - other.velocity).dot(normal);
        if impact <= 0.0 {
            return None;
        }
        let (own, given) = Bounce::default().split(self.velocity, normal);
        let (others, received) = Bounce::default().split(other.velocity, normal);
        let push = (Self::DIAMETER - apart.length()) / 2.0 * normal;
        *self = Self { position: self.position - push, velocity: own + received, resting: false };
        *other = Self { position: other.position + push, velocity: others + given, resting: false };
        Some(impact)
    }

    /// Bounces off a solid if moving into it, and returns the speed of impact.
    pub fn rebound(&mut self, contact: Contact, bounce: Bounce) -> Option<f32> {
        let impact = -self.velocity.dot(contact.normal);
        if impact <= 0.0 {
            return None;
        }
        self.velocity = bounce.split(self.velocity, contact.normal).0;
        // A diameter, not a radius: the original's trajectories depend on it.
        self.position = contact.point + Self::DIAMETER * contact.normal;
        Some(impact)
    }

    /// Flies for `seconds` inside `room`, and returns the hardest impact with it.
    pub fn fly(&mut self, seconds: f32, room: &Room) -> Option<f32> {
        self.position += self.velocity * seconds;
        self.velocity -= (self.velocity * Self::DRAG * seconds).with_y(0.0);
        if self.resting {
            self.rub(room);
        } else {
            self.velocity.y -= Self::GRAVITY * seconds;
        }

        let floor_or_ceiling = self.reflect(1, room);
        if floor_or_ceiling.is_some() {
            self.rub(room);
        }
        self.settle(room);
        let impacts = [floor_or_ceiling, self.reflect(2, room), self.reflect(0, room)];
        impacts.into_iter().flatten().reduce(f32::max)
    }

    fn rub(&mut self, room: &Room) {
        self.velocity *= Vec3::new(room.friction, 1.0, room.friction);
    }

    /// Turns back from whichever side of the room it has passed along `axis`.
    fn reflect(&mut self, axis: usize, room: &Room) -> Option<f32> {
        let inside = room.confine(self.position, Self::RADIUS)[axis];
        if inside == self.position[axis] {
            return None;
        }
        let impact = self.velocity[axis].abs();
        self.position[axis] = inside;
        self.velocity[axis] *= -room.restitution;
        Some(impact)
    }

    fn settle(&mut self, room: &Room) {
        let floor = room.limits(Self::RADIUS).0.y;
        let height_energy = Self::GRAVITY * (self.position.y - floor);
        if height_energy + self.velocity.y * self.velocity.y / 2.0 < REST_ENERGY {
            self.position.y = floor;
            self.velocity.y = 0.0;
            self.resting = true;
        }
    }
}
