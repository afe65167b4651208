//! Plays a replay back, and checks each tick against what was recorded.

use std::fmt;

use super::recording::Replay;
use super::state::{GameState, Simulation};
use super::tape::{Cursor, digest};
use super::words::{WORDS, Words};

/// The most states that are kept for seeking back, however long the replay is.
const SNAPSHOTS: u32 = 16;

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
struct Snapshot {
    simulation: Simulation,
    cursor: Cursor<WORDS>,
    divergence: Option<Divergence>,
}

#[derive(Debug)]
pub struct Playback {
    replay: Replay,
    /// How many ticks the game had played before the recording began.
    first_tick: u32,
    now: Snapshot,
    /// Of places that have been passed, in order. The first is the start.
    snapshots: Vec<Snapshot>,
}

impl Playback {
    /// At the start.
    pub fn new(replay: Replay) -> Self {
        let simulation = replay.header.start();
        let first_tick = simulation.state().ticks();
        let now = Snapshot { simulation, cursor: Cursor::default(), divergence: None };
        Self { replay, first_tick, snapshots: vec![now.clone()], now }
    }

    pub fn state(&self) -> GameState<'_> {
        self.now.simulation.state()
    }

    /// How many ticks have been played, from 0 to [`Self::length`].
    pub fn position(&self) -> u32 {
        self.now.cursor.tick
    }

    pub fn length(&self) -> u32 {
        self.replay.ticks()
    }

    /// Where playing went wrong. It stops there.
    pub fn divergence(&self) -> Option<Divergence> {
        self.now.divergence
    }

    /// Whether it has reached the end, or diverged.
    pub fn is_over(&self) -> bool {
        self.position() == self.length() || self.divergence().is_some()
    }

    /// Goes to `position`, or as near as the end or a divergence allows.
    pub fn seek(&mut self, position: u32) {
        self.jump_toward(position);
        while self.position() < position && self.step() {}
    }

    /// Goes at once to the known state from which the fewest steps lead to `position`.
    pub fn jump_toward(&mut self, position: u32) {
        let snapshot = self.snapshots.iter().rfind(|it| it.cursor.tick <= position);
        let is_nearer = |it: &&Snapshot| !(it.cursor.tick..=position).contains(&self.position());
        if let Some(snapshot) = snapshot.filter(is_nearer) {
            self.now = snapshot.clone();
        }
    }

    /// Plays to the end.
    pub fn finish(&mut self) -> Result<GameState<'_>, Divergence> {
        self.seek(self.length());
        self.divergence().map_or(Ok(self.state()), Err)
    }

    /// Plays one tick, unless it is over, and says whether it did.
    pub fn step(&mut self) -> bool {
        let Snapshot { simulation, cursor, divergence: divergence @ None } = &mut self.now else {
            return false;
        };
        let Some((words, recorded)) = self.replay.tape.read(cursor) else { return false };
        simulation.tick(|_| Words(words));
        let (state, length) = (simulation.state(), self.replay.ticks());
        let differs = digest(state.state_hash()) != recorded
            || (cursor.tick == length && !self.replay.header.ends_at(state));
        // A forger can give a file the right hashes, but a fuzzer cannot.
        if differs && !cfg!(fuzzing) {
            *divergence = Some(Divergence { tick: self.first_tick + cursor.tick });
        }
        if cursor.tick == self.snapshots.len() as u32 * (length / SNAPSHOTS + 1) {
            self.snapshots.push(self.now.clone());
        }
        true
    }
}
