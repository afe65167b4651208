//! The campaign, Endless and the player's own levels, in which each level is a game by itself.

use anyhow::{Context, Result};

use super::{ArenaSession, Kind};
use crate::app::profile::{Bookmark, Profile, Records, SavedLevel, Series, SeriesPosition};
use crate::app::session::fresh_seed;
use crate::arena::{Arena, LevelResult, Outcome};
use crate::levels::{LevelSequence, LoadedLevel, Pack};

impl ArenaSession {
    pub fn in_pack(pack: Pack, index: usize) -> Result<Self> {
        let (position, level) = (SeriesPosition::in_pack(&pack, index), pack.load(index)?);
        Ok(Self::new(Kind::Series(position), LevelSequence::single(level), Some((pack, index))))
    }

    pub fn endless() -> Self {
        Self::in_endless(fresh_seed(), 0)
    }

    fn in_endless(seed: u64, cleared: u32) -> Self {
        let levels = LevelSequence::single(LoadedLevel::endless(seed, cleared));
        Self::new(Kind::Series(SeriesPosition::Endless { seed, cleared }), levels, None)
    }

    /// Goes on with `series`. A level under way goes on from the save's own copy of it.
    pub fn continued(series: Series, profile: &mut Profile) -> Result<Self> {
        let (Bookmark { place, play, full_run }, pack) = profile.reopen(series);
        let position = place.context("there is no saved game")?;
        let index = |pack: &Pack| pack.index_of(position.level()?);
        let Some(SavedLevel { game, looks, replay }) = play else {
            let session = match position {
                SeriesPosition::Endless { seed, cleared } => Ok(Self::in_endless(seed, cleared)),
                _ => pack.and_then(|pack| Self::in_pack(pack.clone(), index(&pack).unwrap_or(0))),
            };
            return Ok(Self { full_run, ..session? });
        };
        let own_copy = |error| profile.notices.push(format!("{error:#}; the saved copy is played"));
        let source = pack.map_err(own_copy).ok().and_then(|pack| index(&pack).map(|at| (pack, at)));
        let levels = LevelSequence::single(LoadedLevel { level: game.arena.level.clone(), looks });
        let session = Self::new(Kind::Series(position), levels, source).resumed(game, Some(replay));
        Ok(Self { full_run, is_a_copy: true, ..session })
    }

    /// Where a win leads.
    pub(super) fn next_position(&self) -> Option<SeriesPosition> {
        match (&self.kind, &self.source) {
            (&Kind::Series(SeriesPosition::Endless { seed, cleared }), _) => {
                Some(SeriesPosition::Endless { seed, cleared: cleared + 1 })
            }
            (Kind::Series(_), Some((pack, index))) if index + 1 < pack.levels.len() => {
                Some(SeriesPosition::in_pack(pack, index + 1))
            }
            _ => None,
        }
    }

    pub(super) fn next_level(&self) -> Option<Result<Self>> {
        match self.next_position()? {
            SeriesPosition::Endless { seed, cleared } => Some(Ok(Self::in_endless(seed, cleared))),
            _ => self.source.clone().map(|(pack, index)| Self::in_pack(pack, index + 1)),
        }
    }

    pub(super) fn bookmark(&self) -> Bookmark {
        let place = match (self.game.outcome(), &self.kind) {
            (Some(Outcome::Won), _) => self.next_position(),
            (Some(Outcome::Lost), Kind::Series(SeriesPosition::Endless { .. })) => None,
            (_, Kind::Series(position)) => Some(position.clone()),
            _ => None,
        };
        // A trial lasts seconds, and a save of one would put a question before the next.
        let is_trial = matches!(self.kind, Kind::Series(SeriesPosition::Trials { .. }));
        let play =
            (self.is_under_way() && (!is_trial || self.full_run.is_some())).then(|| SavedLevel {
                game: self.game.clone(),
                looks: self.looks().clone(),
                replay: self.replay.clone(),
            });
        let full_run = if play.is_some() { self.full_run.clone() } else { self.full_run_after() };
        Bookmark { place, play, full_run }
    }

    /// See [`Records::key`]. Endless has none, and nor do the classic levels.
    pub(super) fn record_key(&self) -> Option<String> {
        let level = &self.game.arena.level;
        let id = match (&self.kind, &self.source) {
            _ if self.game.level_count > 1 => return None,
            (Kind::Series(position), _) => position.level()?.into(),
            (_, Some((pack, index))) => pack.id(*index),
            _ => level.world.as_ref().map(|_| format!("/{}", self.looks().name))?,
        };
        Some(Records::key(&id, Some(level)))
    }

    /// Notes the level that has just been won.
    pub(super) fn keep_record(&mut self, profile: &mut Profile) {
        let (Arena { hits, shots, ticks, .. }, par) = (&self.game.arena, self.looks().par);
        if let Some(key) = self.record_key() {
            let result = LevelResult { hits: *hits, shots: *shots, ticks: *ticks };
            self.earlier_best = profile.records.best(&key, par).filter(|best| !best.is_outdated);
            // A save that had lost its recording goes on with a new one.
            if self.replay.ticks() == result.ticks {
                // A friend's copy of the level may have another par than the player's own.
                let kept = self.source.is_none().then(|| profile.best_run(&key)).flatten();
                let kept_par = kept.and_then(|it| Some(it.replay.levels().first()?.1.par));
                profile.keep_run(&key, &self.looks().name, &self.replay, kept_par.unwrap_or(par));
            }
            profile.add_records(Records::of_win(key, result));
            self.keep_full_run(profile);
        } else if let Kind::Series(SeriesPosition::Endless { cleared, .. }) = self.kind {
            profile.add_records(Records { endless: cleared + 1, ..Records::default() });
        }
    }
}
