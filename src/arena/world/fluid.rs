//! Pools and spouts, and what fluid and the things in it do to each other.

use glam::{UVec3, Vec3};

use super::tick::{Tick, surroundings};
use super::{BARRIERS, SpoutState, WorldState};
use crate::arena::{Event, Pool, Spout, TICK, WorldDef};
use crate::physics::{Bounds, Droplet, Fluid, Hull, Space, Surroundings, Walker};

/// In all of a level's pools and spouts.
pub const MAX_DROPS: usize = 800;
/// The fluid takes one step in this many ticks.
const STEP_TICKS: u32 = 6;
const STEP: f32 = STEP_TICKS as f32 * TICK;
/// The share of its speed that a round, or a crate or a falling walker, loses in a second of fluid.
const ROUND_DRAG: f32 = 9.0;
const BODY_DRAG: f32 = 5.0;
/// What comes in faster than this splashes.
const SPLASH_SPEED: f32 = 2.5;
const SPLASH_RADIUS: f32 = 0.75;

impl SpoutState {
    pub(super) fn new(plan: &Spout) -> Self {
        Self { open: !plan.waiting, owed: 0.0, poured: 0, drops: Vec::new() }
    }

    pub fn is_pouring(&self, plan: &Spout) -> bool {
        self.open && (plan.endless || self.poured < plan.drops)
    }

    fn pour(&mut self, plan: &Spout, fluid: &mut Fluid) {
        self.owed += plan.rate * STEP;
        if self.owed < 1.0 {
            return;
        }
        // Each drop leaves a golden angle round from the last, so that the stream has a width.
        let (sin, cos) = libm::sincosf((self.poured % 1000) as f32 * 2.4);
        let (across, up) = plan.velocity.normalize_or(Vec3::Y).any_orthonormal_pair();
        let drop = Droplet::new(plan.at + 0.08 * (across * cos + up * sin), plan.velocity);
        match self.drops.get((self.poured % plan.drops) as usize) {
            Some(&oldest) => fluid.drops[oldest] = drop,
            None => {
                self.drops.push(fluid.drops.len());
                fluid.drops.push(drop);
            }
        }
        (self.owed, self.poured) = (self.owed - 1.0, self.poured + 1);
        fluid.wake();
    }
}

impl Pool {
    /// How many drops it has along each axis.
    pub(in crate::arena) fn counts(&self) -> UVec3 {
        (self.size / Droplet::SPACING + 0.25).as_uvec3().max(UVec3::ONE)
    }

    fn places(&self) -> impl Iterator<Item = Vec3> {
        let counts = self.counts();
        let (low, cell) = (self.at - self.size / 2.0, self.size / counts.as_vec3());
        (0..counts.element_product()).map(move |index| {
            let (x, z) = (index % counts.x, index / counts.x % counts.z);
            // A perfect lattice would stand for ever, where it should slump.
            let nudge = Vec3::new((index * 7 % 5) as f32 - 2.0, 0.0, (index * 5 % 7) as f32 - 3.0);
            let place = UVec3::new(x, index / (counts.x * counts.z), z).as_vec3() + 0.5;
            low + cell * place + nudge * 0.004
        })
    }
}

impl WorldState {
    pub(super) fn fill_pools(&mut self, plan: &WorldDef, space: &Space) {
        let is_free =
            |at: &Vec3| space.has_room(Hull::sphere(Droplet::RADIUS / 2.0), *at, BARRIERS);
        let places = plan.pools.iter().flat_map(Pool::places).filter(is_free);
        self.fluid.drops.extend(places.map(|at| Droplet::new(at, Vec3::ZERO)));
    }

    /// Where each drop is, `blend` of the way through the tick `now`.
    pub(in crate::arena) fn drops_at(&self, now: u32, blend: f32) -> impl Iterator<Item = Vec3> {
        let blend = ((now % STEP_TICKS) as f32 + blend) / STEP_TICKS as f32;
        self.fluid.drops.iter().map(move |drop| drop.before.lerp(drop.position, blend))
    }
}

impl Tick<'_> {
    pub(super) fn move_fluid(&mut self) {
        if self.plan.pools.is_empty() && self.plan.spouts.is_empty() {
            return;
        }
        self.drag_rounds();
        if !self.now.is_multiple_of(STEP_TICKS) {
            return;
        }
        for (spout, plan) in self.state.spouts.iter_mut().zip(&self.plan.spouts) {
            if spout.is_pouring(plan) {
                spout.pour(plan, &mut self.state.fluid);
            }
        }
        let bounds = self.state.fluid.bounds();
        self.soak_walkers(bounds);
        self.soak_bodies(bounds);
        let around = Surroundings { seconds: STEP, ..surroundings(self.space, self.plan) };
        self.state.fluid.step(around);
    }

    fn drag_rounds(&mut self) {
        let WorldState { rounds, baits, fluid, .. } = self.state;
        let mut bounds = None;
        for round in rounds.iter_mut().chain(baits).filter(|round| round.resting.is_none()) {
            let position = round.position;
            if !bounds.get_or_insert_with(|| fluid.bounds()).contains(position)
                || !fluid.covers(position)
            {
                continue;
            }
            let impact = round.velocity.length();
            round.velocity *= 1.0 - ROUND_DRAG * TICK;
            if impact > SPLASH_SPEED && !fluid.covers(round.before) {
                fluid.splash(position, SPLASH_RADIUS, (0.5 * impact).min(8.0), |_| true);
                self.events.push(Event::Splash { position, impact });
            }
        }
    }

    fn soak_walkers(&mut self, bounds: Bounds) {
        let WorldState { player, creatures, fluid, .. } = self.state;
        let creatures = creatures.iter_mut().map(|it| (&mut it.walker, &mut it.depth));
        for (walker, depth) in creatures.chain([(&mut player.walker, &mut player.depth)]) {
            let Walker { feet, height, radius, velocity, .. } = *walker;
            let is_near = bounds.overlaps(Bounds::around(walker.centre(), walker.hull().half()));
            let was_dry = *depth == 0.0;
            *depth = if is_near { fluid.depth_at(feet, height) } else { 0.0 };
            if *depth == 0.0 {
                continue;
            }
            if was_dry && velocity.y < -SPLASH_SPEED {
                fluid.splash(feet, 2.0 * radius, (-0.6 * velocity.y).min(5.0), |_| true);
                self.events.push(Event::Splash { position: feet, impact: -velocity.y });
            } else if velocity.length() > 0.3 {
                fluid.stir(feet + Vec3::Y * (*depth / 2.0), 1.3 * radius, velocity.with_y(0.0));
            }
            // A fall is braked, but not a jump, or nobody could get out of a pool.
            if walker.ground.is_none() {
                let braked = velocity * (1.0 - BODY_DRAG * STEP * *depth / height);
                walker.velocity = braked.with_y(braked.y.max(velocity.y));
            }
        }
    }

    /// Slows crates, and wakes the fluid if anything in it moves.
    fn soak_bodies(&mut self, bounds: Bounds) {
        let WorldState { movers, crates, fluid, .. } = self.state;
        let is_stirring = |body: usize| {
            self.space.bodies[body].shift != Vec3::ZERO && self.space.bounds(body).overlaps(bounds)
        };
        if movers.iter().any(|mover| is_stirring(mover.body)) {
            fluid.wake();
        }
        for (body, block) in (self.first.crates..).zip(crates).filter(|it| is_stirring(it.0)) {
            let reach = self.space.bounds(body).grown(Droplet::SPACING);
            if fluid.drops.iter().any(|drop| reach.contains(drop.position)) {
                block.velocity *= 1.0 - BODY_DRAG * STEP;
                fluid.wake();
            }
        }
    }
}
