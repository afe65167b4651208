//! Recordings of games: where a game started, and each tick's command and resulting hash.
//!
//! A [`Recorder`] makes a [`Replay`], and a [`Player`] plays one back and checks it.

mod file;
mod player;
mod race;
mod recorder;
mod tape;

use std::fmt::Debug;

use anyhow::{Context, Result, bail, ensure};
use glam::Vec3;
use serde::{Deserialize, Serialize};

pub use file::EXTENSION;
pub use player::{Counter, Divergence, Knob, Playback, SPEEDS, Transport};
pub use race::{RaceHeader, RacePlayer, RaceReplay};
pub use recorder::Recorder;

use crate::arena::{Command, Event, Game, Level, Score};
use crate::levels::Looks;
use tape::Tape;

/// A recorded game. It needs nothing from outside, so retuning a level does not break it.
#[derive(Clone, Debug)]
pub struct Recording<H> {
    header: H,
    tape: Tape<COMMAND_WORDS>,
}

/// Of the shooting game.
pub type Replay = Recording<Header>;
pub type Player = Playback<Header>;
pub type AnyReplay = Kind<Replay, RaceReplay>;

/// Something of either game. A header is stored under these names.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Kind<A, R> {
    Arena(A),
    Race(R),
}

/// The header of a recording, which knows its kind of game.
pub trait Log: Clone + Debug + Send + 'static {
    type Game: Clone + Debug;
    type Event: Debug;

    fn start(&self) -> Self::Game;
    /// How many ticks the game had played before the recording began.
    fn first_tick(&self) -> u32;
    /// Returns the hash of the state that the tick leads to.
    fn tick(
        &self,
        game: &mut Self::Game,
        words: [u32; COMMAND_WORDS],
        events: &mut Vec<Self::Event>,
    ) -> u64;
    /// Whether `game` is as the last tick left it.
    fn ends_at(&self, game: &Self::Game) -> bool;
    fn kind(&self) -> Kind<&Header, &RaceHeader>;
    /// Refuses a replay of the other game.
    fn pick(replay: AnyReplay) -> Result<Recording<Self>>;
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Header {
    start: Game,
    /// The levels that were reached after the one in `start`.
    later_levels: Vec<Level>,
    /// For the level in `start` and each later one.
    looks: Vec<Looks>,
    /// The score and the whole state hash after the last tick.
    score: Score,
    state_hash: u64,
}

impl<H> Recording<H> {
    /// How many ticks it holds.
    pub fn ticks(&self) -> u32 {
        self.tape.len()
    }
}

impl Replay {
    /// Looks in `folders` for the packs of its levels. It plays without them too.
    pub fn find_files(&mut self, folders: &[&std::path::Path]) {
        Looks::find_files(&mut self.header.looks, folders);
    }

    /// The score at its end.
    pub fn score(&self) -> Score {
        self.header.score
    }
}

impl Log for Header {
    type Game = Game;
    type Event = Event;

    fn start(&self) -> Game {
        self.start.clone()
    }

    fn first_tick(&self) -> u32 {
        self.start.ticks()
    }

    fn tick(&self, game: &mut Game, words: [u32; COMMAND_WORDS], events: &mut Vec<Event>) -> u64 {
        let next_level = self.later_levels.get(self.levels_passed(game));
        if let Some(level) = next_level.filter(|_| game.next_level().is_some()) {
            game.advance(level.clone());
        }
        game.arena.tick(from_words(words), events);
        game.state_hash()
    }

    fn ends_at(&self, game: &Game) -> bool {
        (game.state_hash(), game.score()) == (self.state_hash, self.score)
    }

    fn kind(&self) -> Kind<&Self, &RaceHeader> {
        Kind::Arena(self)
    }

    fn pick(replay: AnyReplay) -> Result<Replay> {
        let Kind::Arena(replay) = replay else { bail!("it is of a race") };
        Ok(replay)
    }
}

impl Header {
    fn levels_passed(&self, game: &Game) -> usize {
        game.level_index() - self.start.level_index()
    }

    fn check(&self) -> Result<()> {
        let Self { start, later_levels, looks, .. } = self;
        start.check().context("its start")?;
        let levels = 1 + later_levels.len();
        ensure!(start.level_index() + levels <= start.level_count, "it has too many levels");
        ensure!(looks.len() == levels, "it has looks for {} of {levels} levels", looks.len());
        later_levels.iter().try_for_each(Level::check)?;
        Ok(looks.iter().try_for_each(Looks::check)?)
    }
}

const COMMAND_WORDS: usize = 6;

/// The last word has a bit for each button, and from this bit on the weapon's number, or 0.
const WEAPON_SHIFT: u32 = 8;

fn to_words(command: Command) -> [u32; COMMAND_WORDS] {
    let Command { yaw, pitch, movement, fire, jump, crouch, throw_bait, weapon } = command;
    let [right, up, forward] = movement.to_array().map(f32::to_bits);
    let buttons = [fire, jump, crouch, throw_bait].into_iter().enumerate();
    let buttons: u32 = buttons.map(|(bit, held)| u32::from(held) << bit).sum();
    let weapon = weapon.map_or(0, |index| u32::from(index) + 1);
    [yaw.to_bits(), pitch.to_bits(), right, up, forward, buttons | weapon << WEAPON_SHIFT]
}

fn from_words(words: [u32; COMMAND_WORDS]) -> Command {
    let [yaw, pitch, right, up, forward, _] = words.map(f32::from_bits);
    let movement = Vec3::new(right, up, forward);
    let [fire, jump, crouch, throw_bait] = [0, 1, 2, 3].map(|bit| words[5] >> bit & 1 == 1);
    let weapon = (words[5] >> WEAPON_SHIFT).checked_sub(1).map(|index| index as u8);
    Command { yaw, pitch, movement, fire, jump, crouch, throw_bait, weapon }
}
