//! The runs that can be raced or watched: the player's best, the author's, and friends' files.

use std::sync::Arc;

use super::level_grid::page_turner;
use super::{Choice, Menu, cell};
use crate::app::profile::Rival;
use crate::app::settings::{SETTINGS, Settings};
use crate::view::{Block, Form, Grid, Widget};

const PER_PAGE: usize = 6;

#[derive(Debug, Default)]
pub struct GhostList {
    /// The name of the level or the course that is on, if one is.
    pub venue: Option<String>,
    /// The folder whose replays are listed.
    pub folder: String,
    pub entries: Vec<GhostEntry>,
}

#[derive(Debug)]
pub struct GhostEntry {
    pub text: String,
    pub hint: String,
    /// If it can be watched.
    pub rival: Option<Arc<Rival>>,
    /// Why it cannot be raced, if it cannot.
    pub obstacle: Option<String>,
}

/// `page` is the one that the player has turned to, if any.
pub fn ghosts_menu(list: &GhostList, page: Option<usize>, settings: &Settings) -> Menu {
    let GhostList { venue, folder, entries } = list;
    let heading = venue.as_ref().map_or("Ghosts".into(), |venue| format!("Ghosts · {venue}"));
    let mut menu = Menu::new(Form::Panel, heading);
    menu.page.subheading = format!("Friends’ replays go in {folder}");
    if entries.is_empty() {
        let text = "Put a replay file in that folder, and it will be here to race. Your own best \
                    runs are in the folder “runs” beside it.";
        menu.block(Block::Text(text.into()));
    }
    let pages = entries.len().div_ceil(PER_PAGE).max(1);
    let page = page.unwrap_or(0).min(pages - 1);
    for (index, entry) in entries.iter().enumerate().skip(page * PER_PAGE).take(PER_PAGE) {
        let watch = entry.rival.as_ref().map(|_| ("Watch", Choice::WatchGhost(index)));
        menu.buttons([(entry.text.as_str(), Choice::RaceGhost(index))].into_iter().chain(watch));
    }
    (menu.page.grid, menu.page.grid_rows) = (Grid::List, 0..menu.choices.len());
    if let Some(setting) = SETTINGS.iter().find(|setting| setting.name == "ghost") {
        let (is_on, choice) = (settings.ghost, Choice::Adjust(setting));
        let switch = cell(if is_on { "On" } else { "Off" }, Widget::Switch { is_on });
        menu.row(setting.label, [(switch, choice)]);
    }
    let turner = page_turner(&mut menu, page, pages);
    menu.buttons([("Back", Choice::Back)].into_iter().chain(turner));
    menu.with_hints("", |choice| match choice {
        Choice::RaceGhost(index) | Choice::WatchGhost(index) => Some(entries[index].hint.clone()),
        _ => None,
    })
}
