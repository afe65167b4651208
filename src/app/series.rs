//! Playing the campaign, Endless and the player's own levels: each level is a game by itself.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};

use super::bookmarks::{Bookmark, Place, Play, Records, Series};
use super::run::{Mode, Run};
use super::shelf::Shelf;
use super::{App, Screen};
use crate::arena::{Arena, LevelResult, Outcome};
use crate::levels::{LevelSequence, LoadedLevel, Looks, Pack};

impl App {
    /// The series that Continue leads to; `None` for the classic game, or if there is no save.
    pub(super) fn series_to_continue(&self) -> Option<Series> {
        let others = Series::ALL.into_iter().filter(|_| !self.run.is_under_way());
        let mut candidates = self.journal.latest.into_iter().chain(others);
        candidates.find(|&series| self.journal.bookmark(series).place.is_some())
    }

    /// Plays `run`, with the classic game put aside.
    pub(super) fn play_instead(&mut self, run: Run) {
        let before = std::mem::replace(&mut self.run, run);
        self.shelved.get_or_insert(before);
        self.show_game();
    }

    pub(super) fn continue_series(&mut self, series: Series) {
        let Bookmark { place: Some(place), play } = self.journal.bookmark(series).clone() else {
            return;
        };
        let folder = self.keeping.as_ref().map(|it| it.files.levels.clone()).unwrap_or_default();
        let mode = match place {
            Place::Endless { seed, cleared } => Mode::Endless { seed, cleared },
            Place::Campaign { level } => {
                let pack = Pack::built_in();
                let index = pack.index_of(&level).unwrap_or(0);
                Mode::Level { pack, index, path: None }
            }
            Place::Yours { file, level } => {
                let path = folder.join(Path::new(&file).file_name().unwrap_or_default());
                let pack = match Pack::open(&path) {
                    Ok(pack) => pack,
                    Err(error) => return self.notify(format!("{error:#}")),
                };
                Mode::Level { index: pack.index_of(&level).unwrap_or(0), pack, path: Some(path) }
            }
        };
        let Some(Play { game, mut looks, mut replay }) = play else { return self.start(mode) };
        Looks::find_files([&mut looks], &[&folder]);
        replay.find_files(&[&folder]);
        let campaign =
            LevelSequence::single(LoadedLevel { level: game.arena.level.clone(), looks });
        self.play_instead(Run::resume(game, Some(replay), campaign).with_mode(mode));
    }

    /// Goes on with the level at `index` of the shelf if it is under way, and else starts it.
    pub(super) fn choose_level(&mut self, index: usize) {
        let Some(Shelf { pack, path, .. }) = &self.journal.shelf else { return };
        if self.level_under_way() == Some(index) {
            return self.continue_series(Series::Campaign);
        }
        self.start_or_continue(pack.clone(), index, path.clone());
    }

    /// One of the player's own goes on if it is under way, and has not been edited since.
    fn start_or_continue(&mut self, pack: Pack, index: usize, path: Option<PathBuf>) {
        let Bookmark { place, play } = self.journal.bookmark(Series::Yours);
        let is_same =
            |it: &Play| pack.outline(index).is_ok_and(|now| now.level == it.game.arena.level);
        let is_unedited = play.as_ref().is_some_and(is_same);
        let mode = Mode::Level { pack, index, path };
        match is_unedited && *place == mode.place() {
            true => self.continue_series(Series::Yours),
            false => self.start(mode),
        }
    }

    /// The index on the shelf of the campaign's level that is saved part way through.
    pub(super) fn level_under_way(&self) -> Option<usize> {
        self.journal.bookmark(Series::Campaign).play.as_ref().and(self.level_in_turn())
    }

    /// The index on the shelf of the level that the campaign has got to.
    pub(super) fn level_in_turn(&self) -> Option<usize> {
        let Some(Place::Campaign { level }) = &self.journal.bookmark(Series::Campaign).place else {
            return None;
        };
        self.journal.shelf.as_ref()?.pack.index_of(level)
    }

    /// A lone level starts at once, and a pack offers its levels.
    pub(super) fn open_found(&mut self, path: PathBuf) {
        match Pack::open(&path) {
            Ok(pack) if pack.lone().is_none() => self.offer(Shelf::new(pack, Some(path))),
            Ok(pack) => self.start_or_continue(pack, 0, Some(path)),
            Err(error) => self.notify(format!("{error:#}")),
        }
    }

    pub(super) fn offer(&mut self, shelf: Shelf) {
        self.journal.shelf = Some(shelf);
        self.open(Screen::Levels);
    }

    pub(super) fn start_endless(&mut self) {
        self.start(Mode::Endless { seed: fresh_seed(), cleared: 0 });
    }

    /// Starts the level that follows the one just won.
    pub(super) fn go_on(&mut self) {
        if let Some(next) = self.run.mode.next() {
            self.start(next);
        }
    }

    /// Back to the page from which the present level was chosen.
    pub(super) fn show_levels(&mut self) {
        let Mode::Level { pack, path, .. } = self.run.mode.clone() else { return };
        self.show_title();
        if path.is_some() {
            self.open(Screen::Yours);
        }
        if pack.lone().is_none() {
            self.offer(Shelf::new(pack, path));
        }
    }

    pub(super) fn start(&mut self, mode: Mode) {
        match Self::begin(mode) {
            Ok(run) => {
                self.play_instead(run);
                self.save();
            }
            Err(error) => self.notify(format!("{error:#}")),
        }
    }

    fn begin(mode: Mode) -> Result<Run> {
        let stage = match &mode {
            Mode::Level { pack, index, .. } => pack.load(*index)?,
            &Mode::Endless { seed, cleared } => LoadedLevel::endless(seed, cleared),
            Mode::Plain => None.context("there is no level to start")?,
        };
        Ok(Run::new(LevelSequence::single(stage)).with_mode(mode))
    }

    /// Notes the level that has just ended, if it was won.
    pub(super) fn keep_record(&mut self) {
        let Arena { hits, shots, ticks, outcome, .. } = self.run.game.arena;
        let mut news = Records::default();
        self.journal.best_before = None;
        match &self.run.mode {
            _ if outcome != Some(Outcome::Won) || self.run.has_jumped_in() => return,
            Mode::Plain => return,
            Mode::Endless { cleared, .. } => news.endless = cleared + 1,
            Mode::Level { pack, index, .. } => {
                let id = Records::key(&pack.id(*index), &self.run.game.arena.level);
                self.journal.best_before = self.journal.records.levels.get(&id).copied();
                news.levels.insert(id, LevelResult { hits, shots, ticks });
            }
        }
        self.journal.records.merge(&news);
        if let Some(keeping) = &self.keeping {
            keeping.saver.add_records(news);
        }
    }

    /// Saves the game at hand, if it belongs to a series.
    pub(super) fn save_series(&mut self) {
        let Run { mode, game, .. } = &self.run;
        let Some(series) = mode.series() else { return };
        let place = match (game.outcome(), series) {
            (Some(Outcome::Won), _) => mode.next().and_then(|next| next.place()),
            (Some(Outcome::Lost), Series::Endless) => None,
            _ => mode.place(),
        };
        let play = (self.run.is_under_way() && !self.run.has_jumped_in()).then(|| Play {
            game: game.clone(),
            looks: self.run.looks().clone(),
            replay: self.run.replay().clone(),
        });
        let bookmark = Bookmark { place, play };
        if let Some(keeping) = &self.keeping {
            keeping.saver.save_bookmark(series, bookmark.clone());
        }
        self.journal.bookmarks[series as usize] = bookmark;
        self.journal.latest = Some(series);
    }
}

/// Short enough to be told to a friend.
pub(super) fn fresh_seed() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() as u64 % 1_000_000
}
