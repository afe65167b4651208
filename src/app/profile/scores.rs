//! The classic games that have been finished, won or lost.

use std::cmp::Reverse;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::arena::{Game, Score};
use crate::check::{Checked, called, number_of, require, within};
use crate::levels::LevelSequence;
use crate::store::Stored;

pub const TOP: usize = 10;
/// How many of the latest games are kept, besides the top ones.
pub const HISTORY: usize = 100;
/// In characters.
pub const LONGEST_NAME: usize = 24;

/// They have their own file, so that a bad save cannot harm them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scores {
    /// The oldest first.
    pub games: Vec<Record>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    pub name: String,
    pub score: Score,
    pub ticks: u32,
    /// Microseconds since 1970. It tells games apart, so that adding one twice does no harm.
    pub ended: u64,
}

impl Record {
    /// Of a game that has just ended.
    pub fn new(game: &Game, name: &str) -> Self {
        let ended = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() as u64;
        Self { name: name.into(), score: game.score(), ticks: game.ticks(), ended }
    }

    fn is_same_game(&self, other: &Self) -> bool {
        (self.ended, self.score, self.ticks) == (other.ended, other.score, other.ticks)
    }
}

impl Scores {
    /// Adds a game, or renames it if it is there already.
    pub fn add(&mut self, record: &Record) {
        match self.games.iter_mut().find(|game| game.is_same_game(record)) {
            Some(game) => game.name.clone_from(&record.name),
            None => self.games.push(record.clone()),
        }
        let (top, recent) = (self.ranking(), self.games.len().saturating_sub(HISTORY));
        let mut indices = 0..;
        self.games.retain(|_| indices.next().is_some_and(|i| i >= recent || top.contains(&i)));
    }

    /// The games with the most hits, best first. Of equal ones, the earlier leads.
    pub fn top(&self) -> impl Iterator<Item = &Record> {
        self.ranking().into_iter().map(|index| &self.games[index])
    }

    pub fn best(&self) -> Option<Score> {
        self.top().next().map(|record| record.score)
    }

    /// From 0, if `record` is among the top games.
    pub fn place_of(&self, record: &Record) -> Option<usize> {
        self.top().position(|game| game.is_same_game(record))
    }

    pub fn history(&self) -> &[Record] {
        &self.games[self.games.len().saturating_sub(HISTORY)..]
    }

    pub fn latest_name(&self) -> &str {
        self.games.last().map_or("Player", |game| &game.name)
    }

    fn ranking(&self) -> Vec<usize> {
        let hits = |index: &usize| self.games[*index].score.hits;
        let mut ranking = Vec::from_iter((0..self.games.len()).filter(|index| hits(index) > 0));
        ranking.sort_by_key(|index| Reverse(hits(index)));
        ranking.truncate(TOP);
        ranking
    }
}

impl Stored for Scores {
    const VERSION: u32 = 1;

    fn check(&self) -> Checked {
        within(number_of("games"), self.games.len(), 0..=HISTORY + TOP)?;
        for Record { name, score, .. } in &self.games {
            within("levels", score.levels as usize, 0..=LevelSequence::CLASSIC_LEVELS)?;
            within(called("the length of a name"), name.chars().count(), 0..=LONGEST_NAME)?;
            require!(!name.contains(char::is_control), "a name holds a control character");
        }
        Ok(())
    }
}
