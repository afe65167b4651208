//! The pages from which a level is chosen: Practice, the campaign, packs and Endless.

use super::{Choice, Menu, Question, cell, duration, minutes};
use crate::app::bookmarks::{Place, Series};
use crate::app::shelf::Label;
use crate::app::{App, Screen};
use crate::levels::{Medal, Pack};
use crate::view::{Block, Cell, Form, Spot, Widget};

const COLUMNS: usize = 2;
const PER_PAGE: usize = 8 * COLUMNS;

impl App {
    pub(super) fn levels_menu(&self) -> Option<Menu> {
        let shelf = self.journal.shelf.as_ref()?;
        let mut menu = Menu::new(Form::Panel, &shelf.pack.name);
        let under_way = self.level_under_way();
        let cells = shelf.labels.iter().enumerate().map(|(index, label)| {
            let choice = match under_way {
                Some(other) if other != index => {
                    Choice::Open(Screen::Question(Question::Abandon(index)))
                }
                _ => Choice::Level(index),
            };
            (self.level_cell(format!("{}  {}", index + 1, label.name), label), choice)
        });
        let is_won = |label: &Label| self.journal.records.levels.contains_key(&label.id);
        let due = self.level_in_turn().or_else(|| shelf.labels.iter().position(|it| !is_won(it)));
        let mut last_row = self.add_grid(&mut menu, cells.collect(), due.unwrap_or(0));
        if shelf.path.is_none() {
            last_row.push(("Your levels", Choice::Open(Screen::Yours)));
        }
        menu.buttons(last_row);
        let won = shelf.labels.iter().filter(|label| is_won(label)).count();
        let gold = shelf.labels.iter().filter(|it| self.medal(it) == Some(Medal::Gold)).count();
        menu.page.hint = Some(format!("{won} of {} won, {gold} with gold", shelf.labels.len()));
        Some(menu)
    }

    pub(super) fn yours_menu(&self) -> Menu {
        let mut menu = Menu::new(Form::Panel, "Your levels");
        if self.journal.found.is_empty() {
            let text = "Put level files and packs in the folder below, and they will be here.";
            menu.block(Block::Text(text.into()));
        }
        let cells = self.journal.found.iter().enumerate().map(|(index, found)| {
            let cell = match &found.label {
                Some(label) => self.level_cell(label.name.clone(), label),
                None => cell(format!("{} …", found.file_name()), Widget::Level { best: None }),
            };
            (cell, Choice::Found(index))
        });
        let last_row = self.add_grid(&mut menu, cells.collect(), 0);
        menu.buttons(last_row);
        menu.page.hint = self.keeping.as_ref().map(|it| it.files.levels.display().to_string());
        menu
    }

    pub(super) fn practice_menu(&self) -> Menu {
        let mut menu = Menu::new(Form::Panel, "Practice");
        for (level, stage) in self.run.campaign.levels().iter().enumerate() {
            let text = format!("Level {} · {}", level + 1, stage.looks.name);
            menu.buttons([(text, Choice::Practise(level))]);
        }
        menu.buttons([("Back", Choice::Back)]);
        menu.page.hint = Some("Practice leaves your saved game and your scores alone".into());
        menu
    }

    pub(super) fn endless_menu(&self) -> Menu {
        let mut menu = Menu::new(Form::Panel, "Endless");
        let text = "One random arena after another, each harder than the last, until you lose one.";
        menu.block(Block::Text(text.into()));
        menu.block(Block::Figures(vec![(
            self.journal.records.endless.to_string(),
            "MOST CLEARED",
        )]));
        let mut buttons = vec![("Start", Choice::StartEndless), ("Back", Choice::Back)];
        if self.journal.bookmark(Series::Endless).place.is_some() {
            buttons[0] = ("Start anew", Choice::Open(Screen::Question(Question::EndlessAnew)));
            buttons.insert(0, ("Continue", Choice::ContinueSeries(Series::Endless)));
            menu.page.hint = Some(String::new());
        }
        menu.buttons(buttons);
        menu
    }

    /// How far `series` has got.
    pub(super) fn series_progress(&self, series: Series) -> String {
        let bookmark = self.journal.bookmark(series);
        let place = match &bookmark.place {
            Some(Place::Endless { cleared, .. }) => format!("Endless, arena {}", cleared + 1),
            Some(Place::Campaign { level }) => {
                format!("Campaign, level {}", Pack::built_in().index_of(level).unwrap_or(0) + 1)
            }
            Some(Place::Yours { file, .. }) => file.clone(),
            None => String::new(),
        };
        match &bookmark.play {
            Some(play) => format!("{place} · {:.1} s left", play.game.arena.time_left()),
            None => place,
        }
    }

    pub(super) fn level_hint(&self, index: usize) -> Option<String> {
        let label = self.journal.shelf.as_ref()?.labels.get(index)?;
        let under_way = (self.level_under_way() == Some(index)).then(|| "Under way".into());
        Some(self.times(label, under_way))
    }

    pub(super) fn found_hint(&self, index: usize) -> Option<String> {
        let found = self.journal.found.get(index)?;
        Some(self.times(found.label.as_ref()?, Some(found.file_name())))
    }

    /// Turns the page of a grid, and stays on the button that did.
    pub(super) fn turn_page(&mut self, page: usize) {
        self.cursor.level_page = Some(page);
        self.cursor.focus.row = self.menu().map_or(0, |menu| menu.choices.len() - 1);
    }

    fn times(&self, label: &Label, first: Option<String>) -> String {
        let best = self.journal.records.levels.get(&label.id);
        let best = best.map_or("Not won yet".into(), |it| format!("Best {}", duration(it.ticks)));
        let medals = label.par.iter().flat_map(|par| par.times());
        let medals = medals.map(|(medal, seconds)| format!("{medal:?} {}", minutes(seconds)));
        Vec::from_iter(first.into_iter().chain([best]).chain(medals)).join(" · ")
    }

    fn medal(&self, label: &Label) -> Option<Medal> {
        label.par?.medal(self.journal.records.levels.get(&label.id)?.ticks)
    }

    fn level_cell(&self, text: String, label: &Label) -> Cell {
        let is_won = self.journal.records.levels.contains_key(&label.id);
        cell(text, Widget::Level { best: is_won.then(|| self.medal(label)) })
    }

    /// Adds a page of `cells`, at first the one with `due`, and returns the buttons to go below.
    fn add_grid(
        &self,
        menu: &mut Menu,
        cells: Vec<(Cell, Choice)>,
        due: usize,
    ) -> Vec<(&'static str, Choice)> {
        let pages = cells.len().div_ceil(PER_PAGE).max(1);
        let page = self.cursor.level_page.unwrap_or(due / PER_PAGE).min(pages - 1);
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
}
