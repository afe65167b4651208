//! A run that can be raced: a replay, and the ghost that is made of it on another thread.

use std::sync::{Arc, Once, OnceLock};
use std::thread;

use anyhow::{Result, anyhow, bail, ensure};

use crate::arena::Level;
use crate::levels::{Looks, Venue};
use crate::race::{COUNTDOWN_TICKS, Plan};
use crate::replay::{GameState, Ghost, Replay};
use crate::view::RivalKind;

#[derive(Debug)]
pub struct Rival {
    pub kind: RivalKind,
    /// What a message calls it.
    pub name: String,
    pub replay: Replay,
    ghost: OnceLock<Ghost>,
    tracing: Once,
}

impl Rival {
    pub fn new(kind: RivalKind, name: String, replay: Replay) -> Arc<Self> {
        Arc::new(Self { kind, name, replay, ghost: OnceLock::new(), tracing: Once::new() })
    }

    /// Has its ghost made, unless that is in hand. The work stops if the rival is dropped.
    pub fn trace(self: &Arc<Self>) {
        self.tracing.call_once(|| {
            let (rival, replay) = (Arc::downgrade(self), self.replay.clone());
            let work = move || {
                let ghost = Ghost::trace(replay, || rival.strong_count() > 0);
                rival.upgrade().map(|rival| rival.ghost.set(ghost).ok());
            };
            // Without a thread there is no ghost, and the game goes on.
            thread::Builder::new().name("ghost".into()).spawn(work).ok();
        });
    }

    /// `None` until it is [traced](Self::trace).
    pub fn ghost(&self) -> Option<&Ghost> {
        self.ghost.get()
    }

    /// Its length, without a race's countdown.
    pub fn ticks(&self) -> u32 {
        self.replay.ticks().saturating_sub(self.replay.plan().map_or(0, |_| COUNTDOWN_TICKS))
    }

    /// The name of its course, or of its first level.
    pub fn venue(&self) -> String {
        match (self.replay.plan(), self.replay.levels().first()) {
            (Some(plan), _) => Venue(plan.seed).name(),
            (_, Some((_, looks))) if !looks.name.is_empty() => looks.name.clone(),
            _ => "a level with no name".into(),
        }
    }

    /// Which of its ghost's tracks is of the level or the course of `state`, or why none is.
    pub fn track_for(&self, state: GameState) -> Result<usize> {
        match state {
            GameState::Arena { game, looks, .. } => self.track_in(&game.arena.level, looks),
            GameState::Race { race, .. } => self.check_course(&race.plan).map(|()| 0),
        }
    }

    pub fn track_in(&self, level: &Level, looks: &Looks) -> Result<usize> {
        let (name, levels) = (&self.name, self.replay.levels());
        ensure!(!levels.is_empty(), "{name} is of a race on {}, and not of a level", self.venue());
        let is_namesake = |it: &(_, &Looks)| !looks.name.is_empty() && it.1.name == looks.name;
        levels.iter().position(|it| it.0.plays_as(level)).ok_or_else(|| {
            match levels.iter().any(is_namesake) {
                true => anyhow!("{name} is of another version of {}", looks.name),
                false => anyhow!("{name} is of another level: {}", self.venue()),
            }
        })
    }

    fn check_course(&self, plan: &Plan) -> Result<()> {
        let (name, venue) = (&self.name, self.venue());
        let Some(own) = self.replay.plan() else {
            bail!("{name} is of {venue}, and not of a race")
        };
        ensure!(own.seed == plan.seed, "{name} is of another course: {venue} (race:{})", own.seed);
        ensure!(own.trail == plan.trail, "{name} is of another version of {venue}");
        Ok(())
    }
}
