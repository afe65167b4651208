//! A box that slides and falls without turning.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{FLAT_ENOUGH, Hull, MAX_SHIFT, SKIN, Surroundings, Thing, Touch};

/// A block on the ground that is slower than this, in metres a second, stops.
const CREEP: f32 = 0.002;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Block {
    /// Its centre.
    pub position: Vec3,
    /// Where it was a step ago.
    pub before: Vec3,
    /// On the ground, this leaves out the ground's own motion.
    pub velocity: Vec3,
    pub ground: Option<Thing>,
}

impl Block {
    pub const MAX_SPEED: f32 = 20.0;

    pub fn new(position: Vec3) -> Self {
        Self { position, before: position, velocity: Vec3::ZERO, ground: None }
    }

    /// Where it is, `blend` of the way through the latest step.
    pub fn position_at(&self, blend: f32) -> Vec3 {
        self.before.lerp(self.position, blend)
    }

    pub fn push(&mut self, velocity: Vec3) {
        self.velocity = (self.velocity + velocity).clamp_length_max(Self::MAX_SPEED);
    }

    /// Moves on by a step. Returns the hardest thing that it ran into, and the speed of impact.
    pub fn slide(
        &mut self,
        hull: Hull,
        damping: f32,
        around: Surroundings,
    ) -> Option<(Touch, f32)> {
        let Surroundings { space, filter, gravity, seconds } = around;
        let carry = self.ground.map_or(Vec3::ZERO, |ground| space.shift(ground));
        let mut way = carry.with_y(carry.y.min(0.0));
        if self.ground.take().is_some() && self.velocity.y <= 0.0 {
            let level = self.velocity.with_y(0.0) * (1.0 - damping * seconds);
            self.velocity = if level.length() < CREEP { Vec3::ZERO } else { level };
            // It feels for the ground, far enough to follow it down a slope.
            way.y -= SKIN + self.velocity.length() * seconds;
        } else {
            self.push(Vec3::NEG_Y * gravity * seconds);
        }
        let goal = self.position + way + self.velocity * seconds;
        let mut hardest: Option<(Touch, f32)> = None;
        let end = space.make_room(hull, goal, MAX_SHIFT, filter, |touch, _| {
            let normal = way_out(touch);
            let impact = (-self.velocity.dot(normal)).max(0.0);
            self.velocity += normal * impact;
            if normal == Vec3::Y {
                self.ground = Some(touch.thing);
            }
            if hardest.is_none_or(|(_, hardest)| impact > hardest) {
                hardest = Some((touch, impact));
            }
            normal
        });
        match end {
            // Feeling for the ground must not make it tremble.
            Some(end) if end.distance(self.position) < 1e-5 && self.ground.is_some() => {}
            Some(end) => self.position = end,
            None => self.velocity = Vec3::ZERO,
        }
        hardest
    }

    /// Gets out of the way of something that has moved into it, and says whether it could.
    pub fn give_way(&mut self, hull: Hull, around: Surroundings) -> bool {
        let Surroundings { space, filter, .. } = around;
        let end =
            space.make_room(hull, self.position, MAX_SHIFT, filter, |touch, _| way_out(touch));
        self.position = end.unwrap_or(self.position);
        end.is_some()
    }
}

/// Gentle ground lifts straight up, so that nothing slides down it.
fn way_out(touch: Touch) -> Vec3 {
    if touch.normal.y >= FLAT_ENOUGH { Vec3::Y } else { touch.normal }
}
