//! A fingerprint of a game's state, for telling whether two runs agree.
//!
//! Hashes are published, so the fields and their order must stay. A new feature may add fields
//! only in levels that use it.

use super::{Game, Outcome, TargetState};
use crate::physics::Hasher;

impl Game {
    pub fn state_hash(&self) -> u64 {
        let (arena, score) = (&self.arena, self.score());
        let outcome = match arena.outcome {
            None => 0,
            Some(Outcome::Won) => 1,
            Some(Outcome::Lost) => 2,
        };
        let mut hasher = Hasher::default();
        hasher.words([score.levels, score.hits, score.shots, outcome]);
        hasher.words([arena.ticks, arena.shots, arena.reload]);
        hasher.floats([arena.bonus, arena.player.yaw, arena.player.pitch]);
        hasher.vectors([arena.player.position]);
        for ball in &arena.balls {
            hasher.vectors([ball.position, ball.velocity]);
            hasher.words([u32::from(ball.resting)]);
        }
        for state in &arena.targets {
            hasher.words(match *state {
                TargetState::Armed => [0, 0],
                TargetState::Waiting => [1, 0],
                TargetState::Hit { tick } => [2, tick],
                TargetState::Cleared => [3, 0],
            });
        }
        if let Some(world) = &arena.world {
            world.hash(&mut hasher);
        }
        hasher.finish()
    }
}
