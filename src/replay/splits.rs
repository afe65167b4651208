//! The times at which a run passes its marks: each target that is cleared, or each part of a race.

use super::GameState;
use crate::arena::TargetState;
use crate::race::{COUNTDOWN_TICKS, PLAYER};

const RACE_PARTS: usize = 5;

/// Targets count in the order in which they fall, so that runs by different routes compare.
#[derive(Clone, Debug, Default)]
pub struct Splits(Vec<Option<u32>>);

impl Splits {
    /// For a run that is taken up at `state`. The times of the marks behind it are not known.
    pub fn from(state: GameState) -> Self {
        let (passed, all) = marks(state);
        let mut ticks = Vec::with_capacity(all);
        ticks.resize(passed, None);
        Self(ticks)
    }

    /// To be called after each tick.
    pub fn note(&mut self, state: GameState) {
        self.0.resize(marks(state).0.max(self.0.len()), Some(state.run_ticks()));
    }

    /// How many marks have been passed.
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// The [ticks](GameState::run_ticks) after which the mark at `index` was passed.
    pub fn at(&self, index: usize) -> Option<u32> {
        *self.0.get(index)?
    }
}

impl GameState<'_> {
    /// The ticks on the clock of the present level, or of the race since its countdown.
    pub fn run_ticks(self) -> u32 {
        match self {
            Self::Arena { game, .. } => game.arena.ticks,
            Self::Race { race, .. } => race.state.ticks.saturating_sub(COUNTDOWN_TICKS),
        }
    }
}

/// How many have been passed, and how many there are.
fn marks(state: GameState) -> (usize, usize) {
    match state {
        GameState::Arena { game, .. } => {
            let targets = &game.arena.targets;
            (targets.iter().filter(|&&it| it == TargetState::Cleared).count(), targets.len())
        }
        GameState::Race { race, .. } => {
            ((race.progress(PLAYER) * RACE_PARTS as f32) as usize, RACE_PARTS)
        }
    }
}
