//! A round's flight. It is swept, so no speed takes it through anything.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Group, Weapon, is_default};
use crate::physics::{
    Bounce, Cushion, FLAT_ENOUGH, Hull, MAX_SHIFT, Neighbours, SKIN, Surroundings, Thing, Touch,
};

/// A round that meets a surface more slowly than this, in metres a second, rolls along it.
const ROLL_SPEED: f32 = 0.7;
/// A rolling round is braked by this share of the force that holds it up.
const ROLL_FRICTION: f32 = 0.25;
/// A lively cushion multiplies a round's speed by this, up to as many times its weapon's.
const LIVELY_GAIN: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Round {
    /// Tells it from the other rounds of its game.
    pub id: u32,
    /// An index into the game's weapons.
    pub weapon: usize,
    /// The body that fired it, which it passes through.
    pub shooter: usize,
    pub position: Vec3,
    /// Where it was a step ago.
    pub before: Vec3,
    pub velocity: Vec3,
    /// In seconds.
    pub age: f32,
    pub bounces: u32,
    /// What it lies still on.
    pub resting: Option<Thing>,
    /// It has come off a lively cushion.
    #[serde(default, skip_serializing_if = "is_default")]
    pub charged: bool,
    /// It has hurt an enemy, which counts toward accuracy only once.
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_hurt: bool,
}

/// A round meeting something.
#[derive(Clone, Copy, Debug)]
pub struct Impact {
    pub thing: Thing,
    pub cushion: Cushion,
    /// On the thing's surface.
    pub point: Vec3,
    pub normal: Vec3,
    /// Along the normal.
    pub speed: f32,
    pub full_speed: f32,
    /// How often the round had bounced before.
    pub bounces: u32,
}

impl Impact {
    /// Whether the round bounced, or only rolled against the thing.
    pub fn is_hard(&self) -> bool {
        self.speed >= ROLL_SPEED
    }
}

impl Round {
    pub const MAX_SPEED: f32 = 1000.0;

    pub fn new(id: u32, weapon: usize, shooter: usize, position: Vec3, velocity: Vec3) -> Self {
        let (before, age, bounces, resting) = (position, 0.0, 0, None);
        Self {
            id,
            weapon,
            shooter,
            position,
            before,
            velocity,
            age,
            bounces,
            resting,
            charged: false,
            has_hurt: false,
        }
    }

    /// Where it is, `blend` of the way through the latest step.
    pub fn position_at(&self, blend: f32) -> Vec3 {
        self.before.lerp(self.position, blend)
    }

    /// Whether it has outlived its time or its bounces.
    pub fn is_spent(&self, weapon: &Weapon) -> bool {
        self.age >= weapon.lifetime || weapon.most_bounces().is_some_and(|most| self.bounces > most)
    }

    /// Flies for a step, or as far as its first bounce. Returns the last thing that it met.
    pub fn fly(&mut self, weapon: &Weapon, around: Surroundings) -> Option<Impact> {
        let Surroundings { space, filter, gravity, mut seconds } = around;
        self.before = self.position;
        self.age += seconds;
        if self.stays_at_rest(weapon, around) {
            return None;
        }
        // Half of the fall before the move and half after: the path is a parabola at any step.
        let fall = Vec3::NEG_Y * (gravity * weapon.weight * seconds / 2.0);
        self.velocity += fall;
        let mut met = None;
        for _ in 0..3 {
            let way = self.velocity * seconds;
            let Some((share, touch)) = space.cast(self.position, way, weapon.radius, filter) else {
                self.position += way;
                break;
            };
            self.position += way * share + touch.normal * (SKIN - touch.distance).max(0.0);
            seconds *= 1.0 - share;
            if touch.distance < -weapon.radius - MAX_SHIFT {
                // Something has closed over it.
                self.age = weapon.lifetime;
            }
            let touch =
                if weapon.true_banks { self.past_seam(touch, weapon, around) } else { touch };
            let impact = self.rebound(touch, weapon, around);
            met = Some(impact);
            if impact.is_hard() || impact.cushion == Cushion::Dead || self.resting.is_some() {
                break;
            }
        }
        if self.resting.is_none() {
            self.velocity = (self.velocity + fall).clamp_length_max(Self::MAX_SPEED);
        }
        self.position = space.room.confine(self.position, weapon.radius);
        met
    }

    /// Near a seam, a sweep can stop at the edge of the next piece, whose normal is a few degrees
    /// off. The face that the round is over is always nearer than that edge.
    fn past_seam(&self, touch: Touch, weapon: &Weapon, around: Surroundings) -> Touch {
        const ALIKE: f32 = 0.97;
        let hull = Hull::sphere(weapon.radius);
        let nearest = around.space.nearest(hull, self.position, 3.0 * SKIN, around.filter);
        let is_alike =
            |it: &Touch| it.normal.dot(touch.normal) > ALIKE && it.normal.dot(self.velocity) < 0.0;
        Touch { normal: nearest.filter(is_alike).map_or(touch.normal, |it| it.normal), ..touch }
    }

    /// Rides along with what it lies on, for as long as that is all that touches it.
    fn stays_at_rest(&mut self, weapon: &Weapon, around: Surroundings) -> bool {
        let Some(bed) = self.resting else { return false };
        let shift = around.space.shift(bed);
        let (hull, carried) = (Hull::sphere(weapon.radius), self.position + shift);
        let nearest = around.space.nearest(hull, carried, 3.0 * SKIN, around.filter);
        if nearest.is_some_and(|touch| touch.thing == bed && touch.distance >= 0.0) {
            self.position = carried;
        } else {
            (self.resting, self.velocity) = (None, shift / around.seconds);
        }
        self.resting.is_some()
    }

    fn rebound(&mut self, touch: Touch, weapon: &Weapon, around: Surroundings) -> Impact {
        let Touch { thing, normal, .. } = touch;
        let point = self.position - normal * weapon.radius;
        let surface = around.space.shift_at(thing, point) / around.seconds;
        let relative = self.velocity - surface;
        let speed = -relative.dot(normal);
        let (full_speed, bounces) = (relative.length(), self.bounces);
        let cushion = around.space.cushion(touch);
        let impact = Impact { thing, cushion, point, normal, speed, full_speed, bounces };
        let mut sliding = relative + normal * speed;
        if cushion == Cushion::Dead {
            self.age = weapon.lifetime;
        } else if impact.is_hard() && (weapon.true_banks || cushion == Cushion::Lively) {
            self.velocity += normal * (2.0 * speed);
            if cushion == Cushion::Lively {
                let most = self.velocity.length().max(LIVELY_GAIN * weapon.speed);
                self.velocity = (LIVELY_GAIN * self.velocity).clamp_length_max(most);
                self.charged = true;
            }
            self.bounces += 1;
        } else if impact.is_hard() {
            let Bounce { keep, transfer } = around.space.bounce(thing);
            if normal.y.abs() >= FLAT_ENOUGH {
                sliding *= (around.space.room.friction * weapon.liveliness).min(1.0);
            }
            let rebound = (keep * (1.0 - transfer) * weapon.liveliness).min(1.0);
            self.velocity = surface + sliding * keep + normal * (speed * rebound);
            self.bounces += 1;
        } else if speed > 0.0 {
            sliding = sliding.move_towards(Vec3::ZERO, ROLL_FRICTION * speed);
            self.velocity = surface + sliding;
            if sliding == Vec3::ZERO && normal.y >= FLAT_ENOUGH {
                (self.resting, self.velocity) = (Some(thing), Vec3::ZERO);
            }
        }
        impact
    }

    pub fn push(&mut self, velocity: Vec3) {
        self.velocity = (self.velocity + velocity).clamp_length_max(Self::MAX_SPEED);
        self.resting = None;
    }
}

/// Bounces apart the rounds that may hit each other and do, and reports each such pair's first
/// round with the speed of impact. It does not count as a bounce.
pub fn collide_rounds(
    rounds: &mut [Round],
    weapons: &[Weapon],
    neighbours: &mut Neighbours,
    mut report: impl FnMut(&Round, f32),
) {
    const RESTITUTION: f32 = 0.8;
    let colliding = weapons.iter().filter(|weapon| weapon.may_hit(Group::Rounds));
    let Some(widest) = colliding.map(|weapon| weapon.radius).reduce(f32::max) else { return };
    let positions = rounds.iter().map(|round| round.position);
    for &(first, second) in neighbours.pairs(positions, 2.0 * widest) {
        let [one, other] = [first, second].map(|index| rounds[index]);
        let [own, others] = [one, other].map(|round| &weapons[round.weapon]);
        let apart = other.position - one.position;
        let normal = apart.normalize_or_zero();
        let speed = (one.velocity - other.velocity).dot(normal);
        let touch = apart.length() < own.radius + others.radius && speed > 0.01;
        if touch && own.may_hit(Group::Rounds) && others.may_hit(Group::Rounds) {
            let push = normal * ((1.0 + RESTITUTION) * speed / (own.mass + others.mass));
            rounds[first].push(-push * others.mass);
            rounds[second].push(push * own.mass);
            report(&rounds[first], speed);
        }
    }
}
