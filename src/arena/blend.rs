//! Where things are between two ticks, for drawing.

use glam::{Mat3, Vec3};

use super::state::Positions;
use super::{Arena, TICK};

impl Arena {
    /// The time to give each body's motion when drawing. `blend` runs from 0, the tick before, to
    /// 1, the latest tick.
    pub fn time_at(&self, blend: f32) -> f32 {
        let behind = if self.previous.is_some() { 1.0 - blend } else { 0.0 };
        self.time() - behind * TICK
    }

    /// The player's position, `blend` of the way through the latest tick.
    pub fn eye_at(&self, blend: f32) -> Vec3 {
        let now = self.player.position;
        let teleported = |previous: &Positions| previous.eye.distance(now) > 1.0;
        self.previous.filter(|it| !teleported(it)).map_or(now, |it| it.eye.lerp(now, blend))
    }

    /// Each ball's position by slot, `blend` of the way through the latest tick.
    pub fn balls_at(&self, blend: f32) -> impl Iterator<Item = Vec3> {
        self.balls.iter().enumerate().map(move |(slot, ball)| {
            let before = self.previous.as_ref().and_then(|previous| previous.balls[slot]);
            before.map_or(ball.position, |before| before.lerp(ball.position, blend))
        })
    }

    /// Where the solid at `index` has its origin, `blend` of the way through the latest tick.
    pub fn solid_origin(&self, index: usize, blend: f32) -> Vec3 {
        self.level.body(index).motion.at(self.clock_of(index, blend))
    }

    /// How a solid that spins is turned about its origin, `blend` of the way through the latest tick.
    pub fn solid_rotation(&self, index: usize, blend: f32) -> Option<Mat3> {
        self.level.body(index).spin.as_ref().map(|spin| spin.at(self.clock_of(index, blend)))
    }

    fn clock_of(&self, body: usize, blend: f32) -> f32 {
        match &self.world {
            Some(state) => state.mover(body).map_or(0.0, |mover| mover.time_at(blend)),
            None => self.time_at(blend),
        }
    }

    /// As [`Arena::solid_origin`], for a target.
    pub fn target_origin(&self, index: usize, blend: f32) -> Vec3 {
        self.solid_origin(self.level.solids.len() + index, blend)
    }

    /// Where each drop of fluid is, `blend` of the way through the latest tick.
    pub fn drops_at(&self, blend: f32) -> impl Iterator<Item = Vec3> {
        self.world.iter().flat_map(move |state| state.drops_at(self.ticks, blend))
    }
}
