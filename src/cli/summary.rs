//! The last line that `sim` and `replay` print.

use serde::Serialize;

use crate::arena::{Game, Outcome};

#[derive(Serialize)]
pub struct Summary {
    outcome: &'static str,
    ticks: u32,
    hits: u32,
    shots: u32,
    levels: u32,
    state_hash: String,
}

impl Summary {
    pub fn of(game: &Game) -> Self {
        let score = game.score();
        Self {
            outcome: match game.outcome() {
                Some(Outcome::Won) => "won",
                Some(Outcome::Lost) => "lost",
                None => "unfinished",
            },
            ticks: game.ticks(),
            hits: score.hits,
            shots: score.shots,
            levels: score.levels,
            state_hash: format!("{:016x}", game.state_hash()),
        }
    }
}
