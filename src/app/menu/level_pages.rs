//! The pages from which a level is chosen: Practice, the campaign, packs and Endless.

use super::figures::{duration, progress};
use super::{Choice, Launch, Menu, Screen, cell};
use crate::app::profile::{Found, Label, LevelList, Profile, Records};
use crate::app::profile::{SaveSlot, Series};
use crate::levels::{LevelSequence, Medal};
use crate::view::{Block, Cell, Form, Spot, Widget, minutes};

const COLUMNS: usize = 2;
const PER_PAGE: usize = 8 * COLUMNS;

/// `page` is the one that the player has turned to, if any.
pub fn levels_menu(list: &LevelList, page: Option<usize>, profile: &Profile) -> Menu {
    let (LevelList { pack, labels }, records) = (list, &profile.records);
    let mut menu = Menu::new(Form::Panel, &pack.name);
    let cells = labels.iter().enumerate().map(|(index, label)| {
        let text = format!("{}  {}", index + 1, label.name);
        (level_cell(text, label, records), Choice::Launch(Launch::Level(index)))
    });
    let bookmark = profile.saves.bookmark(Series::of(pack));
    let in_turn = bookmark.place.as_ref().and_then(|place| pack.index_of(place.level()?));
    let is_won = |label: &Label| records.best(&label.key).is_some();
    let due = in_turn.or_else(|| labels.iter().position(|label| !is_won(label)));
    let mut last_row = add_grid(&mut menu, cells.collect(), due.unwrap_or(0), page);
    if Series::of(pack) == Series::Campaign {
        last_row.push(("Your levels", Choice::Open(Screen::Yours)));
    }
    menu.buttons(last_row);
    let won = labels.iter().filter(|label| is_won(label)).count();
    let gold = labels.iter().filter(|label| medal(label, records) == Some(Medal::Gold)).count();
    menu.with_hints(format!("{won} of {} won, {gold} with gold", labels.len()), |choice| {
        let Choice::Launch(Launch::Level(index)) = choice else { return None };
        let is_under_way = in_turn == Some(index) && bookmark.play.is_some();
        Some(times(&labels[index], records, is_under_way.then(|| "Under way".into())))
    })
}

pub fn yours_menu(found: &[Found], page: Option<usize>, profile: &Profile) -> Menu {
    let (mut menu, records) = (Menu::new(Form::Panel, "Your levels"), &profile.records);
    if found.is_empty() {
        let text = "Put level files and packs in the folder below, and they will be here.";
        menu.block(Block::Text(text.into()));
    }
    let cells = found.iter().enumerate().map(|(index, found)| {
        let unopened = Widget::Level { best: None, is_outdated: false };
        let cell = match &found.label {
            Some(label) => level_cell(label.name.clone(), label, records),
            None => cell(format!("{} …", found.file_name()), unopened),
        };
        (cell, Choice::Found(index))
    });
    let mut last_row = add_grid(&mut menu, cells.collect(), 0, page);
    let slot = SaveSlot::Series(Series::Yours);
    if profile.saves.holds_game(slot) {
        last_row.push(("Continue", Choice::Launch(Launch::Continue(slot))));
    }
    menu.buttons(last_row);
    let folder = profile.folder().map(|folder| folder.levels.display().to_string());
    menu.with_hints(folder.unwrap_or_default(), |choice| match choice {
        Choice::Found(index) => {
            Some(times(found[index].label.as_ref()?, records, Some(found[index].file_name())))
        }
        Choice::Launch(_) => progress(&profile.saves, slot),
        _ => None,
    })
}

pub fn practice_menu() -> Menu {
    let (mut menu, classic) = (Menu::new(Form::Panel, "Practice"), LevelSequence::classic());
    for (index, level) in classic.levels().iter().enumerate() {
        let text = format!("Level {} · {}", index + 1, level.looks.name);
        menu.buttons([(text, Choice::Launch(Launch::Practice(index)))]);
    }
    menu.buttons([("Back", Choice::Back)]);
    menu.with_hints("Practice leaves your saved game and your scores alone", |choice| {
        let Choice::Launch(Launch::Practice(index)) = choice else { return None };
        Some(classic.levels()[index].looks.briefing.clone())
    })
}

pub fn endless_menu(profile: &Profile) -> Menu {
    let (mut menu, slot) = (Menu::new(Form::Panel, "Endless"), SaveSlot::Series(Series::Endless));
    let text = "One random arena after another, each harder than the last, until you lose one.";
    menu.block(Block::Text(text.into()));
    menu.block(Block::Figures(vec![(profile.records.endless.to_string(), "MOST CLEARED")]));
    let (start, back) = (Choice::Launch(Launch::Endless), ("Back", Choice::Back));
    if !profile.saves.holds_game(slot) {
        menu.buttons([("Start", start), back]);
        return menu;
    }
    menu.buttons([
        ("Continue", Choice::Launch(Launch::Continue(slot))),
        ("Start anew", start),
        back,
    ]);
    menu.with_hints("", |choice| {
        let Choice::Launch(Launch::Continue(slot)) = choice else { return None };
        progress(&profile.saves, slot)
    })
}

fn times(label: &Label, records: &Records, first: Option<String>) -> String {
    let best = records.best(&label.key).map_or("Not won yet".into(), |best| {
        let version = if best.is_outdated { " on an earlier version" } else { "" };
        format!("Best {}{version}", duration(best.ticks))
    });
    let medals = label.par.iter().flat_map(|par| par.times());
    let medals = medals.map(|(medal, seconds)| format!("{medal:?} {}", minutes(seconds)));
    Vec::from_iter(first.into_iter().chain([best]).chain(medals)).join(" · ")
}

fn medal(label: &Label, records: &Records) -> Option<Medal> {
    let best = records.best(&label.key)?;
    label.par?.medal(best.ticks, best.shots)
}

fn level_cell(text: String, label: &Label, records: &Records) -> Cell {
    let won = records.best(&label.key);
    let best = won.map(|won| label.par.and_then(|par| par.medal(won.ticks, won.shots)));
    cell(text, Widget::Level { best, is_outdated: won.is_some_and(|won| won.is_outdated) })
}

/// Adds a page of `cells`, at first the one with `due`, and returns the buttons to go below.
fn add_grid(
    menu: &mut Menu,
    cells: Vec<(Cell, Choice)>,
    due: usize,
    page: Option<usize>,
) -> Vec<(&'static str, Choice)> {
    let pages = cells.len().div_ceil(PER_PAGE).max(1);
    let page = page.unwrap_or(due / PER_PAGE).min(pages - 1);
    let shown = cells.chunks(PER_PAGE).nth(page).unwrap_or_default();
    shown.chunks(COLUMNS).for_each(|row| menu.row("", row.iter().cloned()));
    menu.page.grid_rows = menu.choices.len();
    menu.default = Spot { row: due % PER_PAGE / COLUMNS, column: due % COLUMNS };
    let mut buttons = vec![("Back", Choice::Back)];
    if pages > 1 {
        menu.page.heading += &format!(" ({} of {pages})", page + 1);
        buttons.push(("Next page", Choice::TurnPage((page + 1) % pages)));
    }
    buttons
}
