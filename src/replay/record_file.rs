//! The file that `--record` names. No game in it is lost to one that went worse.

use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::Result;

use super::{Playback, Replay};
use crate::arena::Outcome;
use crate::store::{self, modified};

#[derive(Debug)]
pub struct RecordFile {
    path: PathBuf,
    /// Of the game in the file, which takes playing it to find out, and when that was written.
    known: Option<(Standing, Option<SystemTime>)>,
    /// The file that was last written in its stead.
    spare: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Unfinished,
    /// With these hits, after these ticks.
    Lost(u32, u32),
    Won,
    /// It is from a newer Carom, so we cannot tell.
    Unknown,
}

impl RecordFile {
    pub fn new(path: PathBuf) -> Self {
        Self { path, known: None, spare: None }
    }

    /// A lesser game goes beside the file, as `NAME.lost.replay` or `NAME.unfinished.replay`. Returns
    /// what the player is to be told.
    pub fn write(&mut self, replay: &Replay, outcome: Option<Outcome>) -> Result<Option<String>> {
        let (standing, kept) = (Standing::of(replay, outcome), self.standing());
        let beside = |word| store::sibling(&self.path.with_extension("replay"), word);
        let spare = (standing < kept).then(|| beside(outcome.map_or("unfinished", |_| "lost")));
        replay.save(spare.as_ref().unwrap_or(&self.path))?;
        self.known = Some((kept.max(standing), modified(&self.path)));
        if spare == self.spare {
            return Ok(None);
        }
        if self.spare == Some(beside("unfinished")) {
            // The whole game has now been written.
            fs::remove_file(beside("unfinished")).ok();
        }
        self.spare = spare;
        let path = self.path.display();
        Ok(self
            .spare
            .as_ref()
            .map(|it| format!("{path} holds a better game; this one is in {}", it.display())))
    }

    /// For a script, which will read the file that it named: it is the better game that moves aside.
    pub fn replace(self, replay: &Replay, outcome: Option<Outcome>) -> Result<Option<String>> {
        let is_lesser = Standing::of(replay, outcome) < self.standing();
        let kept = is_lesser.then(|| store::set_aside(&self.path)).transpose()?;
        replay.save(&self.path)?;
        Ok(kept.map(|it| {
            format!("the better game in {} is kept as {}", self.path.display(), it.display())
        }))
    }

    fn standing(&self) -> Standing {
        let known = self.known.filter(|known| known.1 == modified(&self.path));
        let played = || {
            // Reading a pipe would never end.
            let replay = self.path.is_file().then(|| Replay::read(&self.path))?.ok()??;
            Some(Standing::of(&replay, replay.outcome()))
        };
        let unread =
            if Replay::is_newer(&self.path) { Standing::Unknown } else { Standing::Unfinished };
        known.map(|known| known.0).or_else(played).unwrap_or(unread)
    }
}

impl Replay {
    /// It is played to the end to find out.
    pub fn outcome(&self) -> Option<Outcome> {
        Playback::new(self.clone()).finish().ok()?.outcome()
    }
}

impl Standing {
    fn of(replay: &Replay, outcome: Option<Outcome>) -> Self {
        match (outcome, replay.score()) {
            (None, _) => Self::Unfinished,
            (Some(Outcome::Lost), Some(score)) => Self::Lost(score.hits, replay.ticks()),
            (Some(Outcome::Lost), None) => Self::Lost(0, 0),
            (Some(Outcome::Won), _) => Self::Won,
        }
    }
}
