//! A liquid made of drops, by double density relaxation (Clavet, Beaudoin and Poulin, 2005).

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Bounds, Neighbours, Surroundings};

/// Drops that are nearer than this push and pull each other.
const REACH: f32 = 0.54;
const REST_DENSITY: f32 = 1.25;
/// How far, in metres a step, a unit of crowding moves a drop. The first also pulls drops together
/// where they are sparse, and the second keeps them from clumping.
const STIFFNESS: f32 = 0.025;
const NEAR_STIFFNESS: f32 = 0.03;
/// The most by which drops that are too sparse pull, in units of density.
const COHESION: f32 = 0.7;
/// The share of the difference in two close drops' velocities that is evened out in a step.
const VISCOSITY: f32 = 0.08;
/// Drops that part faster than this let go of each other, so that a splash flies free.
const TEARING_SPEED: f32 = 1.0;
/// The share of its speed that a drop keeps through a step in which it touches something.
const SLIP: f32 = 0.95;
/// The fluid sleeps when no drop has been faster than this for so many steps.
const CALM_SPEED: f32 = 0.12;
const CALM_STEPS: u32 = 40;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Droplet {
    pub position: Vec3,
    /// Where it was a step ago.
    pub before: Vec3,
    pub velocity: Vec3,
}

impl Droplet {
    /// The nearest that its centre comes to a solid.
    pub const RADIUS: f32 = 0.12;
    /// About how far apart drops lie at rest.
    pub const SPACING: f32 = 0.28;

    pub fn new(position: Vec3, velocity: Vec3) -> Self {
        Self { position, before: position, velocity }
    }
}

/// Its constants suit steps of about 18 ms.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fluid {
    pub drops: Vec<Droplet>,
    /// For how many steps it has been calm.
    pub calm: u32,
    #[serde(skip)]
    neighbours: Neighbours,
    #[serde(skip)]
    links: Vec<Link>,
    /// Each drop's density and near density.
    #[serde(skip)]
    crowding: Vec<(f32, f32)>,
}

/// Two drops within reach.
#[derive(Clone, Copy, Debug)]
struct Link {
    ends: (usize, usize),
    direction: Vec3,
    /// From 0 at the full reach to 1 at none.
    closeness: f32,
}

impl Fluid {
    /// A fluid that has settled costs nothing until it is woken.
    pub fn is_asleep(&self) -> bool {
        self.calm >= CALM_STEPS
    }

    pub fn wake(&mut self) {
        self.calm = 0;
    }

    /// All that it can affect.
    pub fn bounds(&self) -> Bounds {
        Bounds::of(self.drops.iter().map(|drop| drop.position)).grown(REACH)
    }

    pub fn step(&mut self, around: Surroundings) {
        if self.is_asleep() {
            return;
        }
        let Surroundings { space, filter, gravity, seconds } = around;
        for drop in &mut self.drops {
            drop.before = drop.position;
            drop.velocity.y -= gravity * seconds;
            drop.position += drop.velocity * seconds;
        }
        self.link();
        self.relax(seconds);
        let mut fastest = 0.0f32;
        for (index, drop) in self.drops.iter_mut().enumerate() {
            // If all lay at one height on a floor, no pressure could lift one over another.
            let radius = Droplet::RADIUS + 0.02 * (index % 3) as f32;
            // No drop goes as far as its radius, so none gets through a thin wall.
            let way = (drop.position - drop.before).clamp_length_max(0.95 * Droplet::RADIUS);
            drop.position = space.expel(drop.before + way, radius, filter);
            let slip = if drop.position == drop.before + way { 1.0 } else { SLIP };
            let moved = (drop.position - drop.before).clamp_length_max(Droplet::RADIUS);
            drop.velocity = moved * (slip / seconds);
            fastest = fastest.max(drop.velocity.length_squared());
        }
        self.calm = if fastest < CALM_SPEED * CALM_SPEED { self.calm + 1 } else { 0 };
        if self.is_asleep() {
            self.drops.iter_mut().for_each(|drop| *drop = Droplet::new(drop.position, Vec3::ZERO));
        }
    }

    fn link(&mut self) {
        let Self { drops, neighbours, links, crowding, .. } = self;
        links.clear();
        crowding.clear();
        crowding.resize(drops.len(), (0.0, 0.0));
        for &(first, second) in neighbours.pairs(drops.iter().map(|drop| drop.position), REACH) {
            let apart = drops[second].position - drops[first].position;
            let distance = apart.length();
            let direction = if distance > 1e-6 { apart / distance } else { Vec3::X };
            let closeness = 1.0 - distance / REACH;
            for end in [first, second] {
                crowding[end].0 += closeness * closeness;
                crowding[end].1 += closeness * closeness * closeness;
            }
            links.push(Link { ends: (first, second), direction, closeness });
        }
    }

    fn relax(&mut self, seconds: f32) {
        for &Link { ends: (first, second), direction, closeness } in &self.links {
            let (one, other) = (self.crowding[first], self.crowding[second]);
            let pressure = STIFFNESS * ((one.0 + other.0) / 2.0 - REST_DENSITY).max(-COHESION);
            let near_pressure = NEAR_STIFFNESS * (one.1 + other.1) / 2.0;
            let shear = self.drops[second].velocity - self.drops[first].velocity;
            if shear.dot(direction) > TEARING_SPEED {
                continue;
            }
            let push =
                direction * (pressure + near_pressure * closeness) - shear * (VISCOSITY * seconds);
            self.drops[first].position -= push * closeness;
            self.drops[second].position += push * closeness;
        }
    }

    /// How far above `feet` the fluid stands, up to `height`. A few stray drops do not count.
    pub fn depth_at(&self, feet: Vec3, height: f32) -> f32 {
        let offsets = self.drops.iter().map(|drop| drop.position - feet);
        let near =
            offsets.filter(|it| (0.0..height).contains(&it.y) && it.with_y(0.0).length() < REACH);
        let (count, top) = near.fold((0, 0.0f32), |(count, top), it| (count + 1, top.max(it.y)));
        if count < 3 { 0.0 } else { (top + Droplet::RADIUS).min(height) }
    }

    pub fn covers(&self, point: Vec3) -> bool {
        let reach = Droplet::SPACING * Droplet::SPACING;
        self.drops.iter().any(|drop| drop.position.distance_squared(point) < reach)
    }

    /// Throws the drops within `radius` of `at` up and away, at up to `speed`. `reaches` says
    /// whether it gets to a place.
    pub fn splash(&mut self, at: Vec3, radius: f32, speed: f32, reaches: impl Fn(Vec3) -> bool) {
        for drop in &mut self.drops {
            let offset = drop.position - at;
            if offset.length_squared() < radius * radius && reaches(drop.position) {
                let way = (offset.with_y(0.0) / radius + Vec3::Y).normalize();
                let push = way * speed * (1.0 - 0.6 * offset.length() / radius);
                drop.velocity = (drop.velocity + push).clamp_length_max(speed.max(8.0));
                self.calm = 0;
            }
        }
    }

    /// Drags at the drops within `radius` of `centre`, as something that wades at `velocity`. They
    /// go far slower than it does, or it would take a puddle wherever it went.
    pub fn stir(&mut self, centre: Vec3, radius: f32, velocity: Vec3) {
        for drop in &mut self.drops {
            if drop.position.distance_squared(centre) < radius * radius {
                let wake = 0.25 * velocity + Vec3::Y * (0.4 * velocity.length());
                drop.velocity = drop.velocity.lerp(wake, 0.2);
                self.calm = 0;
            }
        }
    }
}
