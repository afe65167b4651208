//! Players who hold the trigger down and do not think.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};

use super::astray;
use crate::arena::{Arena, Command, Level, Outcome, TargetState};
use crate::physics::{Dice, Pose};

/// A sprayer who looks toward a target strays from it by up to this many radians each way.
const SPREAD: f32 = 0.6;

/// How many of `runs` seeded sprayers win `level` while `is_in_time` holds of the ticks and the
/// shots. Half fire anywhere and half roughly at the targets; half stand and half run about.
pub fn spray_wins(level: &Level, runs: u32, is_in_time: impl Fn(u32, u32) -> bool) -> u32 {
    let (start, mut events) = (Arena::new(level.clone()), Vec::new());
    let wins = |&seed: &u32| {
        let (mut arena, mut dice) = (start.clone(), Dice::new(seed.into(), 0));
        let mut command = Command::default();
        while arena.outcome.is_none() && is_in_time(arena.ticks, arena.shots) {
            if arena.reload <= 1 {
                let view = any_view(&arena, seed & 1 > 0, &mut dice);
                let step = Vec3::new(dice.between(-1.0, 1.0), 0.0, dice.between(-0.5, 1.0));
                let movement = if seed & 2 > 0 { step.normalize_or_zero() } else { Vec3::ZERO };
                command = Command { movement, ..Command::looking(view) };
            }
            // One who is at par waits for the balls that are still out.
            command.fire = is_in_time(arena.ticks, arena.shots + 1);
            arena.tick(command, &mut events);
            events.clear();
        }
        arena.outcome == Some(Outcome::Won) && is_in_time(arena.ticks, arena.shots)
    };
    (0..runs).filter(wins).count() as u32
}

fn any_view(arena: &Arena, looks_at_targets: bool, dice: &mut Dice) -> Pose {
    let armed = (0..arena.targets.len()).filter(|&it| arena.targets[it] == TargetState::Armed);
    match dice.draw(&mut armed.collect()).filter(|_| looks_at_targets) {
        Some(target) => {
            let way = arena.target_origin(target, 1.0) - arena.player.position;
            let error = Vec2::new(dice.between(-SPREAD, SPREAD), dice.between(-SPREAD, SPREAD));
            astray(arena.player.facing_along(way), error)
        }
        None => arena.player.facing(dice.between(-PI, PI), libm::asinf(dice.between(-1.0, 1.0))),
    }
}
