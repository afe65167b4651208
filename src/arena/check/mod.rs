//! The limits on levels and games that come from a file. Within them the rules cannot overflow,
//! index out of bounds or make a NaN.

mod world;
mod world_state;

use std::f32::consts::TAU;
use std::ops::RangeInclusive;

use glam::{BVec3, Vec3};

use super::classic::RELOAD_TICKS;
use super::level::MAX_SECONDS;
use super::{Arena, Body, Game, Level, MAX_BALLS, PLAYER_RADIUS, Rule, TICK, TargetState};
use crate::check::{Checked, Diagnostic, Locate, Quantity, all, called, check_each, length_of};
use crate::check::{number_of, require, within};
use crate::physics::{Bounds, Motion, Piece, Pose, Room, Shape, Spin, Turn};

/// In metres. Here an `f32` still resolves 0.1 mm.
const MAX_DISTANCE: f32 = 1000.0;
const SIZES: RangeInclusive<f32> = 0.01..=MAX_DISTANCE;
const DURATIONS: RangeInclusive<f32> = 0.01..=MAX_SECONDS;
const SHARES: RangeInclusive<f32> = 0.0..=1.0;
const MAX_SOLIDS: usize = 10_000;
const MAX_TARGETS: usize = 99;
const MAX_PATH_POINTS: usize = 256;
const MAX_STOPS: usize = 32;
/// In metres a second. A faster cushion could pass a round between two ticks.
const MAX_RIM_SPEED: f32 = 30.0;
const MAX_LEVELS: usize = 100;
/// The sum of this over [`MAX_LEVELS`] fits a `u32`.
const MAX_COUNT: u32 = 40_000_000;

/// Refuses a point or vector that is not finite, or is too far out.
pub fn in_reach(name: &'static str, point: Vec3) -> Checked {
    let near = point.abs().cmple(Vec3::splat(MAX_DISTANCE)).all();
    require!(near, at name, "{name} is {point}, but each part must be within {MAX_DISTANCE} of 0");
    Ok(())
}

/// Refuses a size of which any side is outside `range`.
fn check_size(size: Vec3, range: RangeInclusive<f32>) -> Checked {
    size.to_array()
        .into_iter()
        .try_for_each(|side| within(Quantity::of("a side of ", "size"), side, range.clone()))
}

impl Level {
    pub fn check(&self) -> Checked {
        self.check_parts()?;
        self.check_whole()
    }

    /// Checks each field and item by itself.
    pub fn check_parts(&self) -> Checked {
        let time_limit = within("time_limit", self.time_limit, DURATIONS);
        if let room @ Err(_) = check_room(&self.room).under("room") {
            return all([time_limit, room]);
        }
        let has_exit = self.world.as_ref().is_some_and(|world| world.exit.is_some());
        all([
            time_limit,
            self.check_pose(self.start).under("start"),
            check_each("solids", "solid", &self.solids, MAX_SOLIDS, |it| self.check_body(it)),
            within(number_of("targets"), self.targets.len(), usize::from(!has_exit)..=MAX_TARGETS),
            check_each("targets", "target", &self.targets, usize::MAX, |target| {
                require!(matches!(target.shape, Shape::Rectangle { .. }), "it is not a rectangle");
                require!(target.spin.is_none(), "a target cannot spin");
                self.check_body(target)
            }),
            self.world.as_ref().map_or(Ok(()), |world| world.check_parts(self)),
        ])
    }

    /// Checks how the parts fit together, once each has passed.
    pub fn check_whole(&self) -> Checked {
        self.world.as_ref().map_or(Ok(()), |world| world.check_whole(self))
    }

    fn check_body(&self, body: &Body) -> Checked {
        let is_classic = body.shape.is_classic()
            && *body == Body::new(body.shape, body.motion.clone(), body.bounce);
        body.check()?;
        check_rim_speed(body)?;
        require!(
            is_classic || self.world.is_some(),
            "it has a shape or a field that the classic rules lack"
        );
        Ok(())
    }
}

fn check_room(room: &Room) -> Checked {
    in_reach("min", room.min)?;
    in_reach("max", room.max)?;
    let least = 2.0 * PLAYER_RADIUS;
    let fits = (room.max - room.min).min_element() >= least;
    require!(fits, at "max", "max must exceed min by at least {least} along each axis");
    within("restitution", room.restitution, SHARES)?;
    within("friction", room.friction, SHARES)
}

impl Body {
    /// Checks its shape, turn, motion and bounce.
    pub fn check(&self) -> Checked {
        check_shape(self.shape)?;
        check_motion(&self.motion)?;
        let Turn { yaw, pitch, roll } = self.turn;
        let angles = [("yaw", yaw), ("pitch", pitch), ("roll", roll)];
        angles.into_iter().try_for_each(|(name, angle)| check_angle(name, angle))?;
        self.spin.as_ref().map_or(Ok(()), check_spin).under("spin")?;
        within("keep", self.bounce.keep, SHARES)?;
        within("transfer", self.bounce.transfer, SHARES)
    }
}

fn check_spin(spin: &Spin) -> Checked {
    within(length_of("axis"), spin.axis().length(), SIZES)?;
    within("duration", spin.lap(), DURATIONS)?;
    match spin {
        Spin::Steady { .. } => Ok(()),
        Spin::Swing { angle, .. } => within("angle", *angle, -TAU..=TAU),
        Spin::Stops { angles, .. } => {
            within(number_of("angles"), angles.len(), 2..=MAX_STOPS)?;
            let one = Quantity::of("one of the ", "angles");
            angles.iter().try_for_each(|&angle| within(one, angle, -TAU..=TAU))
        }
    }
}

fn check_rim_speed(body: &Body) -> Checked {
    let Some(spin) = &body.spin else { return Ok(()) };
    let is_mesh = matches!(body.shape, Shape::Mesh { .. });
    require!(!is_mesh, at "spin", "spin needs a shape; a model's own triangles cannot spin");
    let Bounds { min, max } = Piece::of(body.shape, body.turn, &[])[0].bounds;
    let corner = |at: u8| Vec3::select(BVec3::new(at & 1 > 0, at & 2 > 0, at & 4 > 0), max, min);
    let arms = (0..8).map(|at| corner(at).reject_from(spin.axis()).length());
    let speed = spin.top_speed() * arms.fold(0.0, f32::max);
    require!(
        speed <= MAX_RIM_SPEED,
        at "spin", "spin moves its edge at {speed:.0} m/s, but the most is {MAX_RIM_SPEED}; give it a longer duration"
    );
    Ok(())
}

fn check_angle(name: &'static str, radians: f32) -> Checked {
    within(name, radians, -1000.0..=1000.0)
}

fn check_shape(shape: Shape) -> Checked {
    match shape {
        Shape::Rectangle { width, height } => {
            within(length_of("width"), width.length(), SIZES)?;
            within(length_of("height"), height.length(), SIZES)?;
            let square = width.normalize().dot(height.normalize()).abs() < 0.01;
            require!(square, at "width", "width and height must be at right angles");
            Ok(())
        }
        Shape::Pillar { radius, height } | Shape::Cylinder { radius, height } => {
            within("radius", radius, SIZES)?;
            within("height", height, SIZES)
        }
        Shape::Box { size } | Shape::Ramp { size } => check_size(size, SIZES),
        Shape::Sphere { radius } => within("radius", radius, SIZES),
        Shape::Mesh { .. } => Ok(()),
    }
}

fn check_motion(motion: &Motion) -> Checked {
    let (points, duration, start): (&[Vec3], _, _) = match *motion {
        Motion::Still { at } => return in_reach("at", at),
        Motion::Line { from, to, duration, start } => (&[from, to], duration, start),
        Motion::Path { ref points, duration, start } => (points, duration, start),
        Motion::Circle { centre, from, toward, duration, start } => {
            (&[centre, from, toward], duration, start)
        }
        Motion::Shuttle { from, to, travel, stay, rest, start } => {
            within("travel", travel, DURATIONS)?;
            within("stay", stay, 0.0..=MAX_SECONDS)?;
            within("rest", rest, 0.0..=MAX_SECONDS)?;
            (&[from, to], travel, start)
        }
    };
    within(number_of("points"), points.len(), 2..=MAX_PATH_POINTS)?;
    points.iter().try_for_each(|&point| in_reach("a point of the motion", point))?;
    within("duration", duration, DURATIONS)?;
    within("start", start, -MAX_SECONDS..=MAX_SECONDS)
}

impl Game {
    /// Refuses a game that play could not have reached.
    pub fn check(&self) -> Checked {
        within("level_count", self.level_count, 1..=MAX_LEVELS)?;
        within(called("the level"), self.level_index() + 1, 1..=self.level_count)?;
        for result in &self.results {
            let most = result.hits.max(result.shots).max(result.ticks);
            within(called("a count of an earlier level"), most, 0..=MAX_COUNT)?;
        }
        within(number_of("enemy_hits"), self.enemy_hits.len(), 0..=self.results.len())?;
        self.enemy_hits.iter().try_for_each(|&count| within("enemy_hits", count, 0..=MAX_COUNT))?;
        self.arena.level.check()?;
        check_world(&self.arena)?;
        check_progress(&self.arena, self.level_index())?;
        check_balls(&self.arena)?;
        check_targets(&self.arena)
    }
}

fn check_world(arena: &Arena) -> Checked {
    match (&arena.level.world, &arena.world) {
        (Some(plan), Some(state)) => state.check(&arena.level, plan, arena.ticks),
        (None, None) => within("reload", arena.reload, 0..=RELOAD_TICKS),
        _ => Err(Diagnostic::new("its world does not match its level").into()),
    }
}

fn check_progress(arena: &Arena, earlier_levels: usize) -> Checked {
    arena.level.check_pose(arena.player).under("player")?;
    within("pitch", arena.player.pitch, -Pose::MAX_PITCH..=Pose::MAX_PITCH)?;
    within("bonus", arena.bonus, 0.0..=(MAX_SECONDS + 1.0) * earlier_levels as f32)?;
    let last_tick = (arena.time_allowed() / TICK) as u32 + 2;
    within("ticks", arena.ticks, 0..=last_tick.min(MAX_COUNT))?;
    within("shots", arena.shots, 0..=arena.ticks)?;
    within("hits", arena.hits, 0..=MAX_COUNT)
}

fn check_balls(arena: &Arena) -> Checked {
    let has_none = arena.outcome.is_some() || arena.world.is_some();
    let in_play = if has_none { 0 } else { MAX_BALLS.min(arena.shots as usize) };
    let count = arena.balls.len();
    require!(count == in_play, "there are {count} balls, but there should be {in_play}");
    for ball in &arena.balls {
        in_reach("a ball's position", ball.position)?;
        in_reach("a ball's velocity", ball.velocity)?;
    }
    Ok(())
}

fn check_targets(arena: &Arena) -> Checked {
    let (states, targets) = (arena.targets.len(), arena.level.targets.len());
    require!(states == targets, "there are {states} target states for {targets} targets");
    let rule = arena.level.rule;
    for (number, &state) in (1..).zip(&arena.targets) {
        let possible = match state {
            TargetState::Armed => true,
            TargetState::Waiting => rule == Rule::Ordered,
            TargetState::Hit { tick } => rule == Rule::Endless && tick <= arena.ticks,
            TargetState::Cleared => rule != Rule::Endless,
        };
        require!(possible, "target {number} cannot be {state:?} here");
    }
    Ok(())
}
