//! The menus: what each screen offers, and how any device chooses among it.
//!
//! A page is a function from borrowed data to a [`Menu`], and the [`Cursor`] turns input on a menu
//! into a [`Pick`]. Nothing here acts on one. A game's own pages are with its session.

mod capture;
mod choice;
mod credits_page;
mod cursor;
mod figures;
mod ghosts_page;
mod layout;
mod legend;
mod level_grid;
mod level_pages;
mod name_page;
mod question_page;
mod races_page;
mod scores_page;
mod settings_page;
mod sounds;
mod title_page;

pub use capture::Capture;
pub use choice::{Choice, Launch, Pick, Question, RaceEntry, Screen, Stroke};
pub use credits_page::credits_menu;
pub use cursor::{Cursor, Pointing, around};
pub use figures::{accuracy, duration, golf_name, race_title, shots};
pub use ghosts_page::{GhostEntry, GhostList, ghosts_menu};
pub use layout::{GHOSTS_BUTTON, Menu, SETTINGS_BUTTON, cell};
pub use legend::Legend;
pub use level_grid::{levels_menu, yours_menu};
pub use level_pages::{endless_menu, practice_menu};
pub use name_page::ScoreEntry;
pub use question_page::question_menu;
pub use races_page::races_menu;
pub use scores_page::scores_menu;
pub use settings_page::{ACTION_PAGES, settings_menu};
pub use sounds::{change_cue, move_cue, pick_cue};
pub use title_page::{more_menu, title_menu};
