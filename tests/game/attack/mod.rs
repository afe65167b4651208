//! Playing against the clock: restarts, best runs, ghosts, medals and the lists of levels.

mod authors;
mod ghosts;
mod lists;
mod medals;
mod restart;

use std::fs;
use std::path::{Path, PathBuf};

use carom::internals::app::{App, DataFolder, Key, Screen};
use carom::internals::view::{Block, TimeAttack};
use tempfile::{TempDir, tempdir};

use crate::making::level_with;
use crate::peek::Peek;
use crate::series::after;
use crate::support::{choose, tap, wait};

/// A data folder with one level of the player's, "Mine", which one shot straight ahead wins.
pub fn folder_with_level(fields: &str) -> TempDir {
    let folder = tempdir().unwrap();
    write_level(folder.path(), fields);
    folder
}

fn write_level(folder: &Path, fields: &str) -> PathBuf {
    let file = DataFolder::new(folder).levels.join("mine.ron");
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(&file, level_with(&format!("name: \"Mine\", {fields}"))).unwrap();
    file
}

/// At the first tick of "Mine".
pub fn in_mine(folder: &Path) -> App {
    after(folder, &["Your levels", "Mine", "Start"])
}

/// Waits for `ticks`, fires, and returns the time of the win.
pub fn win_after(app: &mut App, ticks: u32) -> u32 {
    wait(app, ticks);
    tap(app, Key::FIRE);
    wait(app, 200);
    assert_eq!(app.screen(), Screen::Over);
    app.game().ticks()
}

fn attack(app: &App) -> TimeAttack<'_> {
    app.session.moment(&app.shell).attack
}

/// Lets the other thread make the ghost. No time passes in the game.
pub fn await_rival(app: &App) {
    for _ in 0..60_000 {
        if attack(app).rival.is_some() || attack(app).ghost.is_some() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    panic!("there is no rival");
}

/// The value over `label` on the page that is up.
#[track_caller]
fn figure(app: &App, label: &str) -> String {
    let figures = app.page().unwrap().blocks.into_iter().flat_map(|block| match block {
        Block::Figures(figures) => figures,
        _ => Vec::new(),
    });
    let figures = Vec::from_iter(figures);
    figures.iter().find(|it| it.1 == label).unwrap_or_else(|| panic!("{figures:?}")).0.clone()
}

fn choose_all(app: &mut App, texts: &[&str]) {
    texts.iter().for_each(|text| choose(app, text));
}

/// The files of the best runs.
fn runs_in(folder: &Path) -> Vec<PathBuf> {
    let entries = DataFolder::new(folder).runs.read_dir().unwrap();
    let mut paths = Vec::from_iter(entries.map(|entry| entry.unwrap().path()));
    paths.sort();
    paths
}
