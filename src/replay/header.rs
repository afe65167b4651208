//! All of a replay but its ticks: where the game started, and how it must end.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::state::{GameState, Simulation};
use crate::arena::{Game, Level, Score};
use crate::levels::{LevelSequence, LoadedLevel, Looks};
use crate::race::{Plan, Race};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Header {
    Arena(Box<ArenaHeader>),
    Race(Box<RaceHeader>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ArenaHeader {
    pub start: Game,
    /// The levels that were reached after the one in `start`.
    pub later_levels: Vec<Level>,
    /// For the level in `start` and each later one.
    pub looks: Vec<Looks>,
    /// The score and the whole state hash after the last tick.
    pub score: Score,
    pub state_hash: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RaceHeader {
    pub plan: Plan,
    /// After the last tick.
    state_hash: u64,
}

impl Header {
    /// A race must be on its grid.
    pub fn starting_at(state: GameState) -> Self {
        let state_hash = state.state_hash();
        match state {
            GameState::Arena { game, looks, .. } => {
                let (start, looks, score) = (game.clone(), vec![looks.clone()], game.score());
                let later_levels = Vec::new();
                Self::Arena(ArenaHeader { start, later_levels, looks, score, state_hash }.into())
            }
            GameState::Race { race, .. } => {
                Self::Race(RaceHeader { plan: Plan::clone(&race.plan), state_hash }.into())
            }
        }
    }

    /// Makes `state`, whose hash is `state_hash`, the end.
    pub fn extend_to(&mut self, state: GameState, state_hash: u64) {
        match self {
            Self::Arena(header) => {
                let GameState::Arena { game, looks, .. } = state else { return };
                if game.level_index() >= header.start.level_index() + header.looks.len() {
                    header.later_levels.push(game.arena.level.clone());
                    header.looks.push(looks.clone());
                }
                (header.score, header.state_hash) = (game.score(), state_hash);
            }
            Self::Race(header) => header.state_hash = state_hash,
        }
    }

    pub fn ends_at(&self, state: GameState) -> bool {
        match (self, state) {
            (Self::Arena(header), GameState::Arena { game, .. }) => {
                (header.state_hash, header.score) == (game.state_hash(), game.score())
            }
            (Self::Arena(_), _) => false,
            (Self::Race(header), _) => header.state_hash == state.state_hash(),
        }
    }

    pub fn start(&self) -> Simulation {
        match self {
            Self::Arena(header) => {
                let ArenaHeader { start, later_levels, looks, .. } = ArenaHeader::clone(header);
                let first =
                    LoadedLevel { level: start.arena.level.clone(), looks: looks[0].clone() };
                let later = later_levels.into_iter().zip(looks.into_iter().skip(1));
                let later = later.map(|(level, looks)| LoadedLevel { level, looks });
                Simulation::of_game(start, LevelSequence::new(first, later))
            }
            Self::Race(header) => Simulation::of_race(Race::new(header.plan.clone().into())),
        }
    }

    pub fn check(&self) -> Result<()> {
        let ArenaHeader { start, later_levels, looks, .. } = match self {
            Self::Arena(header) => &**header,
            Self::Race(header) => return Ok(header.plan.check()?),
        };
        start.check().context("its start")?;
        let levels = 1 + later_levels.len();
        ensure!(start.level_index() + levels <= start.level_count, "it has too many levels");
        ensure!(looks.len() == levels, "it has looks for {} of {levels} levels", looks.len());
        later_levels.iter().try_for_each(Level::check)?;
        Ok(looks.iter().try_for_each(Looks::check)?)
    }
}
