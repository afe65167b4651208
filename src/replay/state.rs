//! A game of either kind, for the code that treats them alike.

use super::words::Words;
use crate::arena::{self, Game, Outcome};
use crate::levels::{LevelSequence, Looks};
use crate::race::{self, PLAYER, Race};

/// A game after a tick, with what happened on that tick.
#[derive(Clone, Copy, Debug)]
pub enum GameState<'a> {
    Arena { game: &'a Game, looks: &'a Looks, events: &'a [arena::Event] },
    Race { race: &'a Race, events: &'a [race::Event] },
}

/// A game that is ticked by recorded or scripted commands.
#[derive(Clone, Debug)]
pub enum Simulation {
    Arena {
        game: Box<Game>,
        levels: LevelSequence,
        /// The index in the game of the first of `levels`.
        first: usize,
        events: Vec<arena::Event>,
    },
    Race {
        race: Box<Race>,
        events: Vec<race::Event>,
    },
}

impl<'a> GameState<'a> {
    pub fn of_game(game: &'a Game, looks: &'a Looks) -> Self {
        Self::Arena { game, looks, events: &[] }
    }

    pub fn of_race(race: &'a Race) -> Self {
        Self::Race { race, events: &[] }
    }

    pub fn ticks(self) -> u32 {
        match self {
            Self::Arena { game, .. } => game.ticks(),
            Self::Race { race, .. } => race.state.ticks,
        }
    }

    pub fn state_hash(self) -> u64 {
        match self {
            Self::Arena { game, .. } => game.state_hash(),
            Self::Race { race, .. } => race.state_hash(),
        }
    }

    /// How it ended for the player, if it has. In a race only first place is a win.
    pub fn outcome(self) -> Option<Outcome> {
        match self {
            Self::Arena { game, .. } => game.outcome(),
            Self::Race { race, .. } => (race.state.racers[PLAYER].time)
                .map(|_| if race.rank(PLAYER) == 1 { Outcome::Won } else { Outcome::Lost }),
        }
    }
}

impl Simulation {
    /// `levels` start with the one that `game` is on.
    pub fn of_game(game: Game, levels: LevelSequence) -> Self {
        Self::Arena { first: game.level_index(), game: game.into(), levels, events: Vec::new() }
    }

    pub fn of_race(race: Race) -> Self {
        Self::Race { race: race.into(), events: Vec::new() }
    }

    pub fn state(&self) -> GameState<'_> {
        match self {
            Self::Arena { game, levels, first, events } => {
                let looks = &levels.levels()[game.level_index() - first].looks;
                GameState::Arena { game, looks, events }
            }
            Self::Race { race, events } => GameState::Race { race, events },
        }
    }

    /// Goes on to the next level if the present one is won, and plays a tick with the commands that
    /// `source` then gives. Returns those.
    pub fn tick(&mut self, source: impl FnOnce(GameState) -> Words) -> Words {
        if let Self::Arena { game, levels, first, .. } = self
            && let Some(next) = game.next_level().and_then(|it| levels.levels().get(it - *first))
        {
            game.advance(next.level.clone());
        }
        let words = source(self.state());
        match self {
            Self::Arena { game, events, .. } => {
                events.clear();
                game.arena.tick(words.into(), events);
            }
            Self::Race { race, events } => {
                events.clear();
                race.tick(&words.0.map(race::Command::from_word), events);
            }
        }
        words
    }
}
