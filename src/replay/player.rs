//! Plays a replay back, and checks each tick against what was recorded.

use std::fmt;
use std::time::Duration;

use super::tape::{Cursor, digest};
use super::{COMMAND_WORDS, Log, Player, Recording};
use crate::levels::Looks;
use crate::physics::TICK;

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
struct Place<G> {
    game: G,
    cursor: Cursor<COMMAND_WORDS>,
    divergence: Option<Divergence>,
}

#[derive(Debug)]
pub struct Playback<H: Log> {
    replay: Recording<H>,
    now: Place<H::Game>,
    /// Places that seeking has passed, in order. The first is the start.
    bookmarks: Vec<Place<H::Game>>,
    pub paused: bool,
    speed: usize,
    /// Ticks that are due but not played yet; less than one between updates.
    owed: f32,
    /// What happened on the ticks of a seek.
    unheard: Vec<H::Event>,
}

impl<H: Log> Playback<H> {
    /// At the start, playing at normal speed.
    pub fn new(replay: Recording<H>) -> Self {
        let game = replay.header.start();
        let now = Place { game, cursor: Cursor::default(), divergence: None };
        let (bookmarks, unheard) = (vec![now.clone()], Vec::new());
        Self { replay, now, bookmarks, paused: false, speed: NORMAL_SPEED, owed: 0.0, unheard }
    }

    pub fn game(&self) -> &H::Game {
        &self.now.game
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
    pub fn update(&mut self, elapsed: Duration, events: &mut Vec<H::Event>) {
        self.update_with(elapsed, events, |_, _| {});
    }

    /// The same, but tells `witness` of each tick.
    pub fn update_with(
        &mut self,
        elapsed: Duration,
        events: &mut Vec<H::Event>,
        mut witness: impl FnMut(&H::Game, &mut Vec<H::Event>),
    ) {
        if self.paused {
            return;
        }
        let due = self.owed + elapsed.as_secs_f32() * self.speed() / TICK;
        self.owed = due.fract();
        for _ in 0..(due as u32).min(self.length()) {
            if self.step(events) {
                witness(&self.now.game, events);
            }
        }
    }

    /// Goes to `position`, or as near as the end or a divergence allows.
    pub fn seek(&mut self, position: u32) {
        let bookmark = self.bookmarks.iter().rfind(|place| place.cursor.tick <= position);
        let is_nearer =
            |place: &&Place<_>| !(place.cursor.tick..=position).contains(&self.position());
        if let Some(place) = bookmark.filter(is_nearer) {
            self.now = place.clone();
        }
        self.play_to(position, |_, _| {});
    }

    /// Plays every tick up to `position`, and tells `witness` of each.
    pub fn play_to(&mut self, position: u32, mut witness: impl FnMut(&H::Game, &[H::Event])) {
        let spacing = self.length() / BOOKMARKS + 1;
        let mut unheard = std::mem::take(&mut self.unheard);
        while self.position() < position && self.step(&mut unheard) {
            witness(&self.now.game, &unheard);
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
    fn step(&mut self, events: &mut Vec<H::Event>) -> bool {
        let Place { game, cursor, divergence: divergence @ None } = &mut self.now else {
            return false;
        };
        let Some((words, recorded)) = self.replay.tape.read(cursor) else { return false };
        let header = &self.replay.header;
        let hash = header.tick(game, words, events);
        let is_last = cursor.tick == self.replay.ticks();
        let differs = digest(hash) != recorded || (is_last && !header.ends_at(game));
        // A forger can give a file the right hashes, but a fuzzer cannot.
        if differs && !cfg!(fuzzing) {
            *divergence = Some(Divergence { tick: header.first_tick() + cursor.tick });
        }
        true
    }
}

impl Player {
    /// The looks of the level that the game is on.
    pub fn looks(&self) -> &Looks {
        let header = &self.replay.header;
        &header.looks[header.levels_passed(&self.now.game)]
    }
}

/// The controls of a playback, whatever its game.
pub trait Transport {
    fn counter(&self) -> Counter;
    fn turn(&mut self, knob: Knob);
}

#[derive(Clone, Copy, Debug)]
pub struct Counter {
    pub position: u32,
    pub length: u32,
    pub speed: f32,
    pub is_running: bool,
    pub divergence: Option<Divergence>,
}

#[derive(Clone, Copy, Debug)]
pub enum Knob {
    /// Pauses, plays on, or at the end starts again.
    Toggle,
    Slower,
    Faster,
    /// To this share of its length.
    Seek(f32),
    /// By this many seconds.
    Skip(f32),
}

impl<H: Log> Transport for Playback<H> {
    fn counter(&self) -> Counter {
        Counter {
            position: self.position(),
            length: self.length(),
            speed: self.speed(),
            is_running: !self.paused && !self.is_over(),
            divergence: self.divergence(),
        }
    }

    fn turn(&mut self, knob: Knob) {
        match knob {
            Knob::Toggle if self.is_over() => {
                self.paused = false;
                self.seek(0);
            }
            Knob::Toggle => self.paused ^= true,
            Knob::Slower => self.slower(),
            Knob::Faster => self.faster(),
            Knob::Seek(share) => self.seek((share * self.length() as f32) as u32),
            Knob::Skip(seconds) => self.skip(seconds),
        }
    }
}
