//! The glowing ribbons that fast balls and rounds leave.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::{Vec2, Vec3, vec3};

use crate::arena::{Arena, MAX_BALLS};
use crate::physics::Ball;
use crate::raster::{Beam, BeamPoint, Billboard, Scene};
use crate::textures::Sprite;
use crate::view::arena::hand::place_of;
use crate::view::scenery::RoundKind;

/// Of two rounds whose ids share a slot, the newer has the trail.
const SLOTS: usize = 2 * MAX_BALLS;
/// In seconds: how long a trail lasts, and how often it gains a point.
const LIFE: f32 = 0.4;
const SPACING: f32 = 0.016;
const MAX_POINTS: usize = 32;
/// Between these speeds, in metres a second, a trail comes into view.
const SPEEDS: [f32; 2] = [1.0, 6.0];
/// It also fades in between these distances from the eye, so as not to hide the aim.
const DISTANCES: [f32; 2] = [0.7, 2.5];
/// The colours at the head of a ball's trail, and at its tail.
const BALL_COLORS: [Vec3; 2] = [vec3(1.0, 0.72, 0.25), vec3(1.0, 0.16, 0.05)];

/// A ball or a round that leaves a trail.
#[derive(Clone, Copy, Debug)]
pub struct Projectile {
    /// The number by which events refer to it.
    pub id: usize,
    pub kind: RoundKind,
    pub radius: f32,
    pub position: Vec3,
    pub velocity: Vec3,
}

impl Projectile {
    /// The classic balls, or the newest of a world's rounds, `blend` of the way through the latest
    /// tick. Needles are streaks already.
    pub fn all(arena: &Arena, blend: f32) -> impl Iterator<Item = Self> {
        let balls = arena.balls_at(blend).zip(&arena.balls).enumerate();
        let balls = balls.map(|(id, (position, ball))| {
            let (kind, radius) = (RoundKind::Ball, Ball::RADIUS);
            Self { id, kind, radius, position, velocity: ball.velocity }
        });
        let rounds = arena.level.world.iter().zip(&arena.world).flat_map(move |(plan, state)| {
            state.rounds.iter().rev().map(move |round| {
                let (weapon, position) =
                    (&plan.weapons[round.weapon], place_of(round, arena, blend));
                let (kind, radius) = (RoundKind::of(weapon), weapon.radius);
                Self { id: round.id as usize, kind, radius, position, velocity: round.velocity }
            })
        });
        balls.chain(rounds.filter(|round| round.kind != RoundKind::Needle).take(SLOTS))
    }

    /// The glow of a ball, which is hot while it is fast.
    pub fn halo(self, eye: Vec3) -> Option<Billboard> {
        let heat =
            share(SPEEDS, self.velocity.length()) * share(DISTANCES, self.position.distance(eye));
        let halo = Billboard::new(self.position, Vec2::splat(9.0 * self.radius));
        (self.kind == RoundKind::Ball && heat > 0.0)
            .then(|| halo.with_color(self.kind.glow().extend(heat)))
    }
}

#[derive(Debug, Default)]
pub struct Trails {
    paths: [Path; SLOTS],
}

#[derive(Debug, Default)]
struct Path {
    owner: usize,
    /// Where it has been and when, the latest first.
    points: VecDeque<(Vec3, f32)>,
}

impl Trails {
    pub fn clear(&mut self) {
        (0..SLOTS).for_each(|slot| self.restart(slot));
    }

    /// Gives a slot to a new projectile.
    pub fn restart(&mut self, id: usize) {
        self.paths[id % SLOTS].owner = id;
        self.paths[id % SLOTS].points.clear();
    }

    /// Notes where a projectile is, unless that was done a moment ago.
    pub fn follow(&mut self, Projectile { id, position, .. }: Projectile, time: f32) {
        if id > self.paths[id % SLOTS].owner {
            self.restart(id);
        }
        if self.paths[id % SLOTS].points.front().is_none_or(|&(_, then)| time - then >= SPACING) {
            self.turn(id, position, time);
        }
    }

    /// Notes a corner of a projectile's path.
    pub fn turn(&mut self, id: usize, position: Vec3, time: f32) {
        let Path { owner, points } = &mut self.paths[id % SLOTS];
        if *owner == id {
            points.truncate(MAX_POINTS - 1);
            points.push_front((position, time));
        }
    }

    /// Replaces the beams of `scene` with one for each slot, which ends at its projectile.
    pub fn show(
        &mut self,
        projectiles: impl Iterator<Item = Projectile>,
        time: f32,
        scene: &mut Scene,
    ) {
        if scene.beams.len() != SLOTS {
            let material = Arc::new(Sprite::Streak.glowing());
            let beam = || Beam::new(material.clone(), Vec::with_capacity(MAX_POINTS + 1));
            scene.beams = std::iter::repeat_with(beam).take(SLOTS).collect();
        }
        for (beam, path) in scene.beams.iter_mut().zip(&mut self.paths) {
            path.points.reserve(MAX_POINTS - path.points.len());
            beam.points.clear();
        }
        for projectile in projectiles
            .filter(|projectile| self.paths[projectile.id % SLOTS].owner == projectile.id)
        {
            let (path, beam) =
                (&self.paths[projectile.id % SLOTS], &mut scene.beams[projectile.id % SLOTS]);
            path.trace(projectile, time, scene.camera.position, &mut beam.points);
        }
    }
}

fn share([from, to]: [f32; 2], value: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

impl Path {
    /// Puts the ribbon that ends at `projectile` in `points`.
    fn trace(&self, projectile: Projectile, time: f32, eye: Vec3, points: &mut Vec<BeamPoint>) {
        let (head, glow) = ((projectile.position, time), projectile.kind.glow());
        let [bright, dull] =
            if projectile.kind == RoundKind::Ball { BALL_COLORS } else { [glow, glow * glow] };

        let point = |(position, then): (Vec3, f32), speed: f32| {
            let left = share([LIFE, 0.0], head.1 - then);
            let alpha = left * share(SPEEDS, speed) * share(DISTANCES, position.distance(eye));
            BeamPoint::new(position, projectile.radius * (0.8 + 2.2 * left))
                .with_color(dull.lerp(bright, left * left).extend(alpha))
        };
        let mut newer = head;
        for &older in &self.points {
            let (length, seconds) = (newer.0.distance(older.0), newer.1 - older.1);
            // A shorter piece has no direction to speak of.
            if seconds <= 0.0 || length < 0.01 {
                continue;
            }
            if points.is_empty() {
                points.push(point(head, length / seconds));
            }
            points.push(point(older, length / seconds));
            newer = older;
            if head.1 - older.1 > LIFE {
                break;
            }
        }
        if points.iter().all(|point| point.color.w == 0.0) {
            points.clear();
        }
    }
}
