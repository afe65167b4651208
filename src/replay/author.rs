//! The run that a level names as its author's.

use anyhow::{Context, Result, bail, ensure};

use super::file::MAX_MEGABYTES;
use super::{GameState, Playback, Replay};
use crate::arena::{Level, Outcome};
use crate::levels::{Looks, Medal};

impl Replay {
    /// The author's run, if the level names one. It fails if that is not of this very level.
    pub fn of_author(level: &Level, looks: &Looks) -> Option<Result<Self>> {
        let path = &looks.author_run.as_ref()?.path;
        let load = || {
            let bytes = looks.files().context("its pack is missing")?.read(path, MAX_MEGABYTES)?;
            let replay = Self::decode(&bytes)?;
            let is_of_it = replay.levels().first().is_some_and(|it| it.0.plays_as(level));
            ensure!(is_of_it, "it is of another level, or of another version of this one");
            ensure!(replay.is_of_a_whole_level(), "it does not begin at the level's start");
            Ok(replay.with_looks(looks))
        };
        Some(load().with_context(|| about(path)))
    }

    /// Plays the author's run, if the level names one, and returns its seconds. It must earn the
    /// author's medal.
    pub fn verify_author(level: &Level, looks: &Looks) -> Result<Option<f32>> {
        let (Some(run), Some(par)) = (&looks.author_run, looks.par) else { return Ok(None) };
        let play = |replay| {
            let mut playback = Playback::new(replay);
            let GameState::Arena { game, .. } = playback.finish()? else { bail!("it is a race") };
            let (arena, seconds) = (&game.arena, game.arena.time());
            ensure!(arena.outcome == Some(Outcome::Won), "it does not win the level");
            let most = par.shots.unwrap_or(u32::MAX);
            ensure!(arena.shots <= most, "it takes {} shots, and the par is {most}", arena.shots);
            ensure!(
                par.medal(arena.ticks, arena.shots) == Some(Medal::Author),
                "it takes {seconds:.2} s, which is more than the author's time"
            );
            Ok(seconds)
        };
        let replay = Self::of_author(level, looks).transpose()?;
        replay.map(play).transpose().with_context(|| about(&run.path))
    }
}

fn about(path: &str) -> String {
    format!("cannot use the author's run \"{path}\"")
}
