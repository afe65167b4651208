//! What the app knows of the campaign, of Endless and of the player's own levels.

use std::path::Path;

use super::Files;
use super::bookmarks::{Bookmark, Records, Series};
use super::shelf::{Found, Shelf};
use crate::arena::LevelResult;

#[derive(Debug, Default)]
pub(super) struct Journal {
    pub records: Records,
    /// By [`Series`].
    pub bookmarks: [Bookmark; Series::ALL.len()],
    /// The series that Continue leads to, unless the classic game was played since.
    pub latest: Option<Series>,
    /// Of the level that has just been won, before that win.
    pub best_before: Option<LevelResult>,
    /// The levels that are on offer.
    pub shelf: Option<Shelf>,
    /// What the player's folder of levels holds.
    pub found: Vec<Found>,
    pub seems_to_have_levels: bool,
}

impl Journal {
    pub fn recover(files: &Files, has_classic_game: bool, notices: &mut Vec<String>) -> Self {
        let bookmarks =
            files.bookmarks.each_ref().map(|it| it.recover(notices).unwrap_or_default());
        let written = |path: &Path| path.metadata().and_then(|it| it.modified()).ok();
        let series = Series::ALL.into_iter().filter(|&it| bookmarks[it as usize].place.is_some());
        let saves = series.map(|it| (Some(it), files.bookmarks[it as usize].path()));
        let saves = saves.chain(has_classic_game.then(|| (None, files.game.path())));
        let latest = saves.max_by_key(|save| written(save.1)).and_then(|save| save.0);
        let records = files.records.recover(notices).unwrap_or_default();
        Self { records, bookmarks, latest, ..Self::default() }
    }

    pub fn bookmark(&self, series: Series) -> &Bookmark {
        &self.bookmarks[series as usize]
    }
}
