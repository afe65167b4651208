//! The stream from a spout. Its drops are too few to make a surface, so it is drawn as a tube.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Vec2, Vec3};

use crate::arena::{BARRIERS, Spout, SpoutState};
use crate::physics::{Droplet, Space};
use crate::raster::{Mesh, MeshPool, Vertex};

/// A spout that pours fewer drops than this in a second only drips.
const LEAST_RATE: f32 = 10.0;
/// The seconds between the tube's rings, and the most that it has.
const STEP: f32 = 0.04;
const MAX_RINGS: usize = 60;
const SIDES: u32 = 8;
/// The tube's radius at the spout, and once it has thinned by speeding up.
const RADII: [f32; 2] = [0.14, 0.07];
/// The fastest that the fluid lets a drop go.
const TOP_SPEED: f32 = 6.3;
/// A drop whose velocity is within this of the stream's is still a part of it.
const SLACK: f32 = 2.2;

#[derive(Debug)]
pub struct Jet<'a> {
    plan: &'a Spout,
    state: &'a SpoutState,
    /// Places and velocities along the way from a spout to whatever its stream meets.
    way: [(Vec3, Vec3); MAX_RINGS],
    rings: usize,
}

impl<'a> Jet<'a> {
    pub fn of(plan: &'a Spout, state: &'a SpoutState, gravity: f32, space: &Space) -> Option<Self> {
        if !state.is_pouring(plan) || plan.rate < LEAST_RATE {
            return None;
        }
        let fall = |&(at, velocity): &(Vec3, Vec3)| {
            let velocity = (velocity - Vec3::Y * gravity * STEP).clamp_length_max(TOP_SPEED);
            space.is_clear(at, at + velocity * STEP / 4.0, BARRIERS).then_some(())?;
            let share = space.cast(at, velocity * STEP, 0.0, BARRIERS).map_or(1.0, |it| it.0);
            Some((at + velocity * STEP * share, velocity))
        };
        let seconds = state.poured.min(plan.drops) as f32 / plan.rate;
        let steps = std::iter::successors(Some((plan.at, plan.velocity)), fall);
        let mut jet = Self { plan, state, way: [Default::default(); _], rings: 0 };
        for step in steps.take(((seconds / STEP) as usize).min(MAX_RINGS)) {
            jet.way[jet.rings] = step;
            jet.rings += 1;
        }
        (jet.rings > 1).then_some(jet)
    }

    fn way(&self) -> &[(Vec3, Vec3)] {
        &self.way[..self.rings]
    }

    /// Which of the fluid's `drops` it stands for.
    pub fn drops(&self, drops: &[Droplet]) -> impl Iterator<Item = usize> {
        let Self { plan, state, .. } = *self;
        let by_age = (1..=state.poured.min(plan.drops)).map_while(move |age| {
            let &(_, velocity) = self.way().get((age as f32 / plan.rate / STEP) as usize)?;
            Some((*state.drops.get(((state.poured - age) % plan.drops) as usize)?, velocity))
        });
        by_age
            .filter(|&(index, velocity)| drops[index].velocity.distance(velocity) < SLACK)
            .map(|it| it.0)
    }

    /// Its ripples and its texture run down it with `clock`.
    pub fn mesh(&self, clock: f32, pool: &mut MeshPool) -> Arc<Mesh> {
        let across = self.way[0].1.cross(Vec3::Y).normalize_or(Vec3::X);
        let ring = |(ring, &(at, velocity)): (usize, &(Vec3, Vec3))| {
            let born = clock % 100.0 - ring as f32 * STEP;
            let up = across.cross(velocity).normalize_or(across.cross(Vec3::Y));
            let radius = RADII[1] + (RADII[0] - RADII[1]) * (-0.25 * ring as f32).exp();
            (0..=SIDES).map(move |side| {
                let round = Vec2::from_angle(TAU * (side % SIDES) as f32 / SIDES as f32);
                let normal = across * round.x + up * round.y;
                let ripple =
                    1.0 + 0.16 * (41.0 * born + 2.0 * round.x).sin() + 0.1 * (23.0 * born).sin();
                let uv = Vec2::new(side as f32 / SIDES as f32, born);
                Vertex { position: at + normal * radius * ripple, normal, uv }
            })
        };
        let firsts = (0..self.rings as u32 - 1)
            .flat_map(|ring| (0..SIDES).map(move |side| ring * (SIDES + 1) + side));
        let pair = |at| [[at, at + SIDES + 1, at + 1], [at + 1, at + SIDES + 1, at + SIDES + 2]];
        pool.make(|vertices, triangles| {
            vertices.extend(self.way().iter().enumerate().flat_map(ring));
            triangles.extend(firsts.flat_map(pair));
        })
    }
}
