//! Plays a replay back, and checks each tick against what was recorded.

use std::fmt;
use std::time::Duration;

use super::tape::{Cursor, digest};
use super::{COMMAND_WORDS, Replay, from_words};
use crate::arena::{Arena, Event, Game, TICK};
use crate::content::Looks;

/// The speeds that [`Player::faster`] and [`Player::slower`] step through.
pub const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const NORMAL_SPEED: usize = 2;
/// The most states that are kept for seeking back, however long the replay is.
const BOOKMARKS: u32 = 16;

/// The first tick, counted through the whole game, whose state is not the recorded one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Divergence {
    pub tick: u32,
}

impl fmt::Display for Divergence {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "the replay diverges at tick {}", self.tick)
    }
}

impl std::error::Error for Divergence {}

#[derive(Clone, Debug)]
struct Place {
    game: Game,
    cursor: Cursor<COMMAND_WORDS>,
    divergence: Option<Divergence>,
}

#[derive(Debug)]
pub struct Player {
    replay: Replay,
    now: Place,
    /// Places that seeking has passed, in order. The first is the start.
    bookmarks: Vec<Place>,
    pub paused: bool,
    speed: usize,
    /// Ticks that are due but not played yet; less than one between updates.
    owed: f32,
    /// What happened on the ticks of a seek.
    unheard: Vec<Event>,
}

impl Player {
    /// At the start, playing at normal speed.
    pub fn new(replay: Replay) -> Self {
        let game = replay.header.start.clone();
        let now = Place { game, cursor: Cursor::default(), divergence: None };
        let (bookmarks, unheard) = (vec![now.clone()], Vec::new());
        Self { replay, now, bookmarks, paused: false, speed: NORMAL_SPEED, owed: 0.0, unheard }
    }

    pub fn game(&self) -> &Game {
        &self.now.game
    }

    /// The looks of the level that the game is on.
    pub fn looks(&self) -> &Looks {
        &self.replay.header.looks[self.levels_passed()]
    }

    /// How many ticks have been played, from 0 to [`Player::length`].
    pub fn position(&self) -> u32 {
        self.now.cursor.tick
    }

    pub fn length(&self) -> u32 {
        self.replay.ticks()
    }

    /// How far through the latest tick the picture should be, from 0 to 1.
    pub fn blend(&self) -> f32 {
        if self.is_over() { 1.0 } else { self.owed }
    }

    /// Where playing went wrong. It stops there.
    pub fn divergence(&self) -> Option<Divergence> {
        self.now.divergence
    }

    /// Whether it has reached the end, or diverged.
    pub fn is_over(&self) -> bool {
        self.position() == self.length() || self.divergence().is_some()
    }

    pub fn speed(&self) -> f32 {
        SPEEDS[self.speed]
    }

    pub fn faster(&mut self) {
        self.speed = (self.speed + 1).min(SPEEDS.len() - 1);
    }

    pub fn slower(&mut self) {
        self.speed = self.speed.saturating_sub(1);
    }

    /// Lets `elapsed` pass, unless paused, and adds what happened to `events`.
    pub fn update(&mut self, elapsed: Duration, events: &mut Vec<Event>) {
        if self.paused {
            return;
        }
        let due = self.owed + elapsed.as_secs_f32() * self.speed() / TICK;
        self.owed = due.fract();
        for _ in 0..(due as u32).min(self.length()) {
            self.step(events);
        }
    }

    /// Goes to `position`, or as near as the end or a divergence allows.
    pub fn seek(&mut self, position: u32) {
        let bookmark = self.bookmarks.iter().rfind(|place| place.cursor.tick <= position);
        let is_nearer = |place: &&Place| !(place.cursor.tick..=position).contains(&self.position());
        if let Some(place) = bookmark.filter(is_nearer) {
            self.now = place.clone();
        }
        self.play_to(position, |_, _| {});
    }

    /// Plays every tick up to `position`, and tells `witness` of each.
    pub fn play_to(&mut self, position: u32, mut witness: impl FnMut(&Arena, &[Event])) {
        let spacing = self.length() / BOOKMARKS + 1;
        let mut unheard = std::mem::take(&mut self.unheard);
        while self.position() < position && self.step(&mut unheard) {
            witness(&self.now.game.arena, &unheard);
            unheard.clear();
            let latest = self.bookmarks.last().map_or(0, |place| place.cursor.tick);
            if self.position() >= latest + spacing {
                self.bookmarks.push(self.now.clone());
            }
        }
        self.unheard = unheard;
    }

    /// Seeks `seconds` of the game on, or back if they are negative.
    pub fn skip(&mut self, seconds: f32) {
        self.seek(self.position().saturating_add_signed((seconds / TICK).round() as i32));
    }

    /// Plays to the end.
    pub fn finish(&mut self) -> Result<(), Divergence> {
        self.seek(self.length());
        self.divergence().map_or(Ok(()), Err)
    }

    /// Plays one tick, unless it is over, and says whether it did.
    fn step(&mut self, events: &mut Vec<Event>) -> bool {
        let next_level = self.replay.header.later_levels.get(self.levels_passed());
        let Place { game, cursor, divergence: divergence @ None } = &mut self.now else {
            return false;
        };
        let Some((words, recorded)) = self.replay.tape.read(cursor) else { return false };
        if let Some(level) = next_level.filter(|_| game.next_level().is_some()) {
            game.advance(level.clone());
        }
        game.arena.tick(from_words(words), events);

        let (header, hash) = (&self.replay.header, game.state_hash());
        let is_last = cursor.tick == self.replay.ticks();
        let ends_well = || (hash, game.score()) == (header.state_hash, header.score);
        if digest(hash) != recorded || (is_last && !ends_well()) {
            *divergence = Some(Divergence { tick: header.start.ticks() + cursor.tick });
        }
        true
    }

    fn levels_passed(&self) -> usize {
        self.now.game.level_index() - self.replay.header.start.level_index()
    }
}
