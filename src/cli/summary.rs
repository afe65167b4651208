//! The last line that `sim` and `replay` print.

use serde::Serialize;

use crate::arena::{Outcome, Score};
use crate::race::{PLAYER, Race};
use crate::replay::GameState;

#[derive(Serialize)]
pub struct Summary {
    outcome: &'static str,
    ticks: u32,
    hits: u32,
    shots: u32,
    levels: u32,
    state_hash: String,
    /// Of a race, the leader first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    racers: Vec<Standing>,
}

#[derive(Serialize)]
struct Standing {
    name: String,
    ship: String,
    /// In seconds, once it has finished.
    time: Option<f32>,
    progress: f32,
    kills: u32,
    wrecks: u32,
}

impl Summary {
    pub fn of(state: GameState) -> Self {
        let (Score { hits, shots, levels }, racers) = match state {
            GameState::Arena { game, .. } => (game.score(), Vec::new()),
            GameState::Race { race, .. } => {
                let (own, shots) = (&race.state.racers[PLAYER], race.state.bodies[PLAYER].shots);
                let score = Score { hits: own.hits, shots, levels: own.time.is_some().into() };
                (score, race.ranking().map(|index| Standing::of(race, index)).collect())
            }
        };
        let outcome = match state.outcome() {
            Some(Outcome::Won) => "won",
            Some(Outcome::Lost) => "lost",
            None => "unfinished",
        };
        let (ticks, state_hash) = (state.ticks(), format!("{:016x}", state.state_hash()));
        Self { outcome, ticks, hits, shots, levels, state_hash, racers }
    }
}

impl Standing {
    fn of(race: &Race, index: usize) -> Self {
        let racer = &race.state.racers[index];
        Self {
            name: race.name(index).into(),
            ship: race.design(index).name.clone(),
            time: racer.time,
            progress: race.progress(index),
            kills: racer.kills,
            wrecks: racer.wrecks,
        }
    }
}
