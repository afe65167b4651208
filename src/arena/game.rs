//! A game: levels played one after another, and their score.

use serde::{Deserialize, Serialize};

use super::{Arena, Level, Outcome, PLAYER_RADIUS};
use crate::physics::Pose;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Score {
    pub hits: u32,
    pub shots: u32,
    /// How many levels were finished.
    pub levels: u32,
}

impl Score {
    /// A record takes strictly more hits.
    pub fn beats(self, best: Option<Self>) -> bool {
        self.hits > best.map_or(0, |best| best.hits)
    }
}

/// How a finished level went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LevelResult {
    pub hits: u32,
    pub shots: u32,
    pub ticks: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Game {
    pub level_count: usize,
    /// The levels before the present one.
    pub results: Vec<LevelResult>,
    /// The hits on enemies in those levels, as far as the last that had any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) enemy_hits: Vec<u32>,
    pub arena: Arena,
}

impl Game {
    pub fn new(first: Level, level_count: usize) -> Self {
        Self { level_count, results: Vec::new(), enemy_hits: Vec::new(), arena: Arena::new(first) }
    }

    /// The present level, from 0.
    pub fn level_index(&self) -> usize {
        self.results.len()
    }

    /// The index of the level that [`Game::advance`] awaits, once the present one is won.
    pub fn next_level(&self) -> Option<usize> {
        let next = self.level_index() + 1;
        (self.arena.outcome == Some(Outcome::Won) && next < self.level_count).then_some(next)
    }

    /// Goes on to `level`, with the time left over as a bonus.
    pub fn advance(&mut self, level: Level) {
        let Arena { hits, shots, ticks, player, .. } = self.arena;
        if let enemy_hits @ 1.. = self.enemy_hits_in(self.level_index()) {
            self.enemy_hits.resize(self.level_index(), 0);
            self.enemy_hits.push(enemy_hits);
        }
        self.results.push(LevelResult { hits, shots, ticks });
        let mut next = Arena::new(level);
        (next.rules, next.bonus) = (self.arena.rules, self.arena.time_left());
        if next.level.keep_position {
            let position = next.level.room.confine(player.position, PLAYER_RADIUS);
            // A player who would be inside a wall goes to the start after all.
            let _ = next.place_player(Pose { position, ..player });
        }
        self.arena = next;
    }

    /// How the whole game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.arena.outcome.filter(|_| self.next_level().is_none())
    }

    pub fn score(&self) -> Score {
        let won = self.arena.outcome == Some(Outcome::Won);
        Score {
            hits: self.arena.hits + self.earlier(|result| result.hits),
            shots: self.arena.shots + self.earlier(|result| result.shots),
            levels: self.level_index() as u32 + u32::from(won),
        }
    }

    /// How many shots have hurt an enemy in a level. They count toward accuracy, but do not score.
    pub fn enemy_hits_in(&self, level: usize) -> u32 {
        match &self.arena.world {
            Some(state) if level == self.level_index() => state.enemy_hits,
            _ => self.enemy_hits.get(level).copied().unwrap_or(0),
        }
    }

    /// The same for all levels.
    pub fn enemy_hits(&self) -> u32 {
        (0..=self.level_index()).map(|level| self.enemy_hits_in(level)).sum()
    }

    /// Ticks played in all levels.
    pub fn ticks(&self) -> u32 {
        self.arena.ticks + self.earlier(|result| result.ticks)
    }

    fn earlier(&self, count: impl Fn(&LevelResult) -> u32) -> u32 {
        self.results.iter().map(count).sum()
    }
}
