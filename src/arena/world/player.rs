//! How the player gets about.

use glam::Vec3;

use super::tick::{Tick, surroundings};
use super::{BARRIERS, PlayerState};
use crate::arena::{Command, Event, Movement, TICK};
use crate::physics::{SKIN, Space, Walker};

const CROUCH_SPEED: f32 = 2.4;
const FLYING_SPEED: f32 = 4.0;
/// In metres a second, for crouching and for standing up.
const STRETCH_SPEED: f32 = 5.0;
const EYE_BELOW_TOP: f32 = 0.2;
/// The share of its lag that the eye makes up in a tick.
const EYE_SPRING: f32 = 0.06;
/// The metres between two footsteps.
const PACE: f32 = 1.8;
/// A slower landing makes no sound.
const AUDIBLE_LANDING: f32 = 2.5;

impl PlayerState {
    pub const RADIUS: f32 = 0.4;
    pub const HEIGHT: f32 = 1.8;
    pub const CROUCHED_HEIGHT: f32 = 1.1;
    /// A flying player is a sphere.
    pub const FLYING_HEIGHT: f32 = 2.0 * Self::RADIUS;
    pub const SPEED: f32 = 5.0;
    /// With the usual gravity, a jump is 1 m high and lasts 0.73 s.
    pub const JUMP_SPEED: f32 = 5.5;

    pub(super) fn at(eye: Vec3, movement: Movement) -> Self {
        let height = if movement == Movement::Fly { Self::FLYING_HEIGHT } else { Self::HEIGHT };
        Self::with_height(eye, height)
    }

    fn with_height(eye: Vec3, height: f32) -> Self {
        let walker = Walker::new(Vec3::ZERO, Self::RADIUS, height);
        let player = Self { walker, ..Self::default() };
        Self { walker: Walker { feet: eye - player.eye(), ..walker }, ..player }
    }

    /// A player with their eye at `eye`, or as little above it as takes their feet out of the
    /// ground. They crouch if they must.
    pub(super) fn find_room(eye: Vec3, movement: Movement, space: &Space) -> Option<Self> {
        let upright = Self::at(eye, movement).walker.height;
        [upright, upright.min(Self::CROUCHED_HEIGHT)].into_iter().find_map(|height| {
            let lifts = (0..=(height / 0.01) as u32).map(|step| step as f32 * 0.01 + SKIN);
            let eyes = [0.0].into_iter().chain(lifts).map(|lift| eye + Vec3::Y * lift);
            let reached = eyes.take_while(|&lifted| space.is_clear(eye, lifted, BARRIERS));
            let mut players = reached.map(|eye| Self::with_height(eye, height));
            players.find(|player| player.walker.fits(space, BARRIERS))
        })
    }

    pub fn eye(&self) -> Vec3 {
        let Walker { feet, height, radius, .. } = self.walker;
        let below_top = if height <= Self::FLYING_HEIGHT { radius } else { EYE_BELOW_TOP };
        feet + Vec3::Y * (height - below_top - self.eye_lag)
    }
}

/// The share of its speed that a walker keeps in fluid of this depth.
pub fn wading(depth: f32) -> f32 {
    1.0 - 0.55 * (depth / 0.5).min(1.0)
}

impl Tick<'_> {
    pub(super) fn move_player(&mut self, command: Command) {
        let movement = if command.movement.is_finite() { command.movement } else { Vec3::ZERO };
        let level = movement.x * self.view.right() + movement.z * self.view.heading();
        let is_flying = self.plan.movement == Movement::Fly;
        let slowing = wading(self.state.player.depth);
        let way = within_one(level.with_y(if is_flying { movement.y } else { 0.0 }));
        if is_flying {
            let around = surroundings(self.space, self.plan);
            self.state.player.walker.fly(way * slowing * FLYING_SPEED, around);
        } else {
            self.walk(way * slowing, command);
        }
        self.push_crates(way);
        self.place_player();
    }

    pub(super) fn place_player(&mut self) {
        let walker = self.state.player.walker;
        self.space.place_loose(self.first.player, walker.hull(), walker.centre());
    }

    fn walk(&mut self, way: Vec3, command: Command) {
        let around = surroundings(self.space, self.plan);
        let PlayerState { walker, eye_lag, paces, depth } = &mut self.state.player;
        let (low, high) = (PlayerState::CROUCHED_HEIGHT, PlayerState::HEIGHT);
        let stretch = if command.crouch { -STRETCH_SPEED } else { STRETCH_SPEED };
        walker.stretch((walker.height + stretch * TICK).clamp(low, high), around);
        let upright = (walker.height - low) / (high - low);
        let speed = CROUCH_SPEED + (PlayerState::SPEED - CROUCH_SPEED) * upright;

        if command.jump && walker.jump(PlayerState::JUMP_SPEED, around) {
            self.events.push(Event::Jumped { position: walker.feet });
        }
        let before = *walker;
        let landing = walker.walk(way * speed, around);
        let (position, wet) = (walker.feet, *depth > 0.0);

        if before.ground.is_some() && walker.ground.is_some() {
            let carry = before.carry(around.space);
            let moved = position - before.feet - carry.with_y(carry.y.min(0.0));
            // Going down, the eye trails above its place, but keeps clear of the ceiling.
            let crown = walker.centre() + Vec3::Y * (walker.height / 2.0 - walker.radius);
            let ceiling =
                || around.space.cast(crown, Vec3::Y * Walker::STEP, walker.radius, BARRIERS);
            let lag = *eye_lag + moved.y;
            let room = if lag < 0.0 { ceiling().map_or(1.0, |(share, _)| share) } else { 1.0 };
            *eye_lag = lag.clamp(-room * Walker::STEP, Walker::STEP);
            let paced = std::mem::replace(paces, *paces + moved.with_y(0.0).length() / PACE);
            if *paces as u32 > paced as u32 {
                self.events.push(Event::Footstep { position, wet });
            }
        }
        *eye_lag = if eye_lag.abs() < 1e-4 { 0.0 } else { *eye_lag * (1.0 - EYE_SPRING) };
        if let Some(impact) = landing.filter(|&impact| impact > AUDIBLE_LANDING) {
            self.events.push(Event::Landed { position, impact });
        }
    }
}

/// Huge parts are cut first, as their squares would overflow.
fn within_one(way: Vec3) -> Vec3 {
    let way = if way.is_finite() { way } else { Vec3::ZERO };
    way.clamp(Vec3::splat(-1e6), Vec3::splat(1e6)).clamp_length_max(1.0)
}
