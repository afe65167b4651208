//! An upright capsule that walks, jumps and crouches, or flies.
//!
//! Every move ends in free space or does not happen, so a walker is never inside anything.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Filter, Hull, MAX_SHIFT, SKIN, Space, Surroundings, Thing, Touch};

/// The least upward part of the normal of ground that can be stood on: 45 degrees, and a hair.
pub const FLAT_ENOUGH: f32 = 0.705;
/// In metres a second squared. A walker is at full speed, or has stopped, in about 0.1 s.
const GRIP: f32 = 48.0;
const AIR_GRIP: f32 = 12.0;
const FLYING_GRIP: f32 = 24.0;
/// The seconds after leaving the ground for which a jump still works.
const LATE_JUMP: f32 = 0.1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Walker {
    pub feet: Vec3,
    /// On the ground it is level, and leaves out the ground's own motion.
    pub velocity: Vec3,
    pub radius: f32,
    pub height: f32,
    pub ground: Option<Thing>,
    /// The seconds left in which it may jump.
    pub footing: f32,
}

impl Walker {
    /// The highest ledge that it walks up or down.
    pub const STEP: f32 = 0.36;
    pub const MAX_SPEED: f32 = 40.0;

    pub fn new(feet: Vec3, radius: f32, height: f32) -> Self {
        Self { feet, radius, height, ..Self::default() }
    }

    pub fn hull(&self) -> Hull {
        Hull::Capsule { radius: self.radius, half: self.height / 2.0 - self.radius }
    }

    pub fn centre(&self) -> Vec3 {
        self.feet + Vec3::Y * (self.height / 2.0)
    }

    pub fn fits(&self, space: &Space, filter: Filter) -> bool {
        space.has_room(self.hull(), self.centre(), filter)
    }

    /// Takes another height, unless there is no room for it.
    pub fn stretch(&mut self, height: f32, around: Surroundings) {
        let with_headroom = Self { height: height + 4.0 * SKIN, ..*self };
        if height <= self.height || with_headroom.fits(around.space, around.filter) {
            self.height = height;
        }
    }

    /// Jumps if it can, and says whether it did.
    pub fn jump(&mut self, speed: f32, around: Surroundings) -> bool {
        let can = self.footing > 0.0;
        if can {
            let ground = self.carry(around.space) / around.seconds;
            self.launch(self.velocity.with_y(speed) + ground.with_y(ground.y.max(0.0)));
        }
        can
    }

    pub fn launch(&mut self, velocity: Vec3) {
        *self = Self { velocity, ground: None, footing: 0.0, ..*self };
    }

    /// How far its ground has moved.
    pub fn carry(&self, space: &Space) -> Vec3 {
        self.ground.map_or(Vec3::ZERO, |ground| space.shift(ground))
    }

    /// One step of trying to go at the level velocity `wish`. If it lands, returns how fast.
    pub fn walk(&mut self, wish: Vec3, around: Surroundings) -> Option<f32> {
        let (was_grounded, carry) = (self.ground.is_some(), self.carry(around.space));
        self.accelerate(wish, around);
        let fall_speed = -self.velocity.y;
        // Ground that rises has lifted the walker already.
        let way = self.velocity * around.seconds + carry.with_y(carry.y.min(0.0));
        self.footing = (self.footing - around.seconds).max(0.0);
        if !self.slide(way, around) {
            self.velocity = Vec3::ZERO;
            self.footing = LATE_JUMP;
        }
        if was_grounded {
            self.follow_ground(way.length(), around);
        }
        match (was_grounded, self.ground.is_some()) {
            (true, false) => self.velocity += carry.with_y(0.0) / around.seconds,
            (false, true) => self.velocity -= self.carry(around.space).with_y(0.0) / around.seconds,
            _ => {}
        }
        if self.ground.is_some() {
            (self.velocity.y, self.footing) = (0.0, LATE_JUMP);
        }
        self.ground.filter(|_| !was_grounded).map(|_| fall_speed)
    }

    fn accelerate(&mut self, wish: Vec3, around: Surroundings) {
        if self.ground.is_some() {
            self.velocity = self.velocity.move_towards(wish, GRIP * around.seconds);
        } else {
            // Steering in the air never adds to a speed that is above the wish, and nothing brakes.
            let level = self.velocity.with_y(0.0);
            let steered = level + wish.normalize_or_zero() * (AIR_GRIP * around.seconds);
            let level = steered.clamp_length_max(level.length().max(wish.length()));
            self.velocity = level.with_y(self.velocity.y - around.gravity * around.seconds);
        }
        self.velocity = self.velocity.clamp_length_max(Self::MAX_SPEED);
    }

    /// One step of trying to go at the velocity `wish`, with no weight and no ground.
    pub fn fly(&mut self, wish: Vec3, around: Surroundings) {
        let Surroundings { space, filter, seconds, .. } = around;
        let mut velocity = self.velocity.move_towards(wish, FLYING_GRIP * seconds);
        let from = self.centre();
        let goal = from + velocity.clamp_length_max(Self::MAX_SPEED) * seconds;
        let end = space.make_room(self.hull(), goal, MAX_SHIFT, filter, |touch, _| {
            velocity = along(velocity, touch.normal, space.shift(touch.thing) / seconds);
            touch.normal
        });
        self.feet += end.map_or(Vec3::ZERO, |end| end - from);
        self.velocity = end.map_or(Vec3::ZERO, |_| velocity);
    }

    /// Gets out of the way of something that has moved into it, and says whether it could.
    pub fn give_way(&mut self, around: Surroundings) -> bool {
        let mut moved = *self;
        let could = moved.slide(Vec3::ZERO, around);
        self.feet = moved.feet;
        could
    }

    /// Goes `way`, up over what can be trodden on and along what cannot. Says whether it could.
    fn slide(&mut self, way: Vec3, around: Surroundings) -> bool {
        let Surroundings { space, filter, seconds, .. } = around;
        let (mut next, carry) = (*self, self.carry(space));
        let mut last_wall = Vec3::ZERO;
        let escape = |touch: Touch, centre: Vec3| {
            // A jump that clips a ledge on its way up must not end there.
            if self.can_tread(touch, centre, around) {
                next.ground = if self.velocity.y <= 0.0 { Some(touch.thing) } else { next.ground };
                return Vec3::Y;
            }
            // On the ground a steep slope is a wall, which neither lifts nor presses down.
            let level = touch.normal.with_y(0.0);
            let is_wall = self.ground.is_some() && level.length() > 0.1;
            let normal = if is_wall { level.normalize() } else { touch.normal };
            let slid = along(next.velocity, normal, (space.shift(touch.thing) - carry) / seconds);
            next.velocity = slid.with_y(slid.y.min(next.velocity.y.max(0.0)));
            if is_gully(last_wall, touch.normal) {
                next.footing = LATE_JUMP;
            }
            last_wall = touch.normal;
            normal
        };
        let from = self.centre();
        let end = space.make_room(self.hull(), from + way, Self::STEP, filter, escape);
        if let Some(end) = end {
            *self = Self { feet: self.feet + (end - from), ..next };
        }
        end.is_some()
    }

    /// Whether a touch is with gentle ground, or with the edge of a low step that has a gentle top.
    fn can_tread(&self, touch: Touch, centre: Vec3, around: Surroundings) -> bool {
        let Touch { normal, distance, .. } = touch;
        if normal.y >= FLAT_ENOUGH {
            return true;
        }
        let (reach, lowest) = (self.radius + distance, self.height / 2.0 - self.radius);
        if normal.y < 0.05 || self.radius - normal.y * reach > Self::STEP {
            return false;
        }
        let edge = centre - Vec3::Y * lowest - normal * reach;
        let above = edge - normal.with_y(0.0).normalize() * 0.02 + Vec3::Y * 0.05;
        let top = around.space.cast(above, Vec3::NEG_Y * 0.1, 0.0, around.filter);
        top.is_some_and(|(_, top)| top.distance >= 0.0 && top.normal.y >= FLAT_ENOUGH)
    }

    /// Keeps to ground that slopes or steps down, after going `distance`, or else leaves it.
    fn follow_ground(&mut self, distance: f32, around: Surroundings) {
        let Surroundings { space, filter, .. } = around;
        let (sole, down) = (self.feet + Vec3::Y * self.radius, Vec3::NEG_Y * Self::STEP);
        let was_on = self.ground.take();
        let Some((share, touch)) = space.cast(sole, down, self.radius, filter) else { return };
        // On steep stairs its middle is already over the step after next.
        let has_floor = || !space.is_clear(sole, self.feet + 1.5 * down, filter);
        let is_near = share * Self::STEP <= 1.05 * distance + 4.0 * SKIN;
        if self.can_tread(touch, self.centre() + down * share, around) {
            if is_near || has_floor() {
                self.feet += down * share;
                self.ground = Some(touch.thing);
            }
        } else if space.cast(sole, down * 0.02, self.radius - 4.0 * SKIN, filter).is_some_and(
            // The foot of a steep slope, which it leans on, hides the ground from the wider cast.
            |(_, under)| under.normal.y >= FLAT_ENOUGH,
        ) {
            self.ground = was_on;
        }
    }
}

/// `velocity` without the part that gains on a surface that moves at `surface`.
fn along(velocity: Vec3, normal: Vec3, surface: Vec3) -> Vec3 {
    velocity - normal * (velocity.dot(normal) - surface.dot(normal).min(0.0)).min(0.0)
}

/// Whether two steep surfaces hold a walker up between them, so that it must be let jump out.
fn is_gully(first: Vec3, second: Vec3) -> bool {
    let crease = first.cross(second).normalize_or_zero();
    first.dot(second) < 0.0 && first.y + second.y > 0.05 && crease.y.abs() < FLAT_ENOUGH
}
