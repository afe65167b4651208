//! The last line that `sim` and `replay` print.

use serde::Serialize;

use crate::arena::{Game, Outcome};
use crate::race::{PLAYER, Race};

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
            racers: Vec::new(),
        }
    }

    /// Only first place is a win.
    pub fn of_race(race: &Race) -> Self {
        let standing = |index: usize| {
            let racer = &race.state.racers[index];
            Standing {
                name: race.name(index).into(),
                ship: race.design(index).name.clone(),
                time: racer.time,
                progress: race.progress(index),
                kills: racer.kills,
                wrecks: racer.wrecks,
            }
        };
        let own = &race.state.racers[PLAYER];
        Self {
            outcome: match own.time {
                None => "unfinished",
                Some(_) if race.rank(PLAYER) == 1 => "won",
                Some(_) => "lost",
            },
            ticks: race.state.ticks,
            hits: own.hits,
            shots: race.state.bodies[PLAYER].shots,
            levels: own.time.is_some().into(),
            state_hash: format!("{:016x}", race.state_hash()),
            racers: race.ranking().map(standing).collect(),
        }
    }
}
