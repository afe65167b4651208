//! A page, and what each of its cells does.

use super::{Choice, Screen};
use crate::app::settings::Group;
use crate::view::{Block, Cell, Form, Page, Row, Spot, Widget};

pub const SETTINGS_BUTTON: (&str, Choice) =
    ("Settings", Choice::Open(Screen::Settings(Group::Aim)));

pub const GHOSTS_BUTTON: (&str, Choice) = ("Ghosts", Choice::Open(Screen::Ghosts));

#[derive(Debug, Default)]
pub struct Menu {
    pub page: Page,
    /// Where the focus starts, and so what Enter does.
    pub default: Spot,
    /// What Escape does, if not [`Choice::Back`].
    pub back: Option<Choice>,
    /// What Backspace does on a page that is typed on.
    pub erase: Option<Choice>,
    /// What Page up and Page down do.
    pub tabs: Option<[Choice; 2]>,
    /// What a click beside the cells does.
    pub backdrop: Option<Choice>,
    /// For each cell, with the hint that it shows while it has the focus.
    pub(super) choices: Vec<Vec<(Choice, Option<String>)>>,
}

impl Menu {
    pub fn new(form: Form, heading: impl Into<String>) -> Self {
        Self { page: Page { form, heading: heading.into(), ..Page::default() }, ..Self::default() }
    }

    pub fn block(&mut self, block: Block) {
        self.page.blocks.push(block);
    }

    pub fn row(&mut self, label: &'static str, cells: impl IntoIterator<Item = (Cell, Choice)>) {
        let (cells, choices) =
            cells.into_iter().map(|(cell, choice)| (cell, (choice, None))).unzip();
        self.page.rows.push(Row { label, cells });
        self.choices.push(choices);
    }

    pub fn buttons<T: Into<String>>(&mut self, buttons: impl IntoIterator<Item = (T, Choice)>) {
        let cells = buttons.into_iter().map(|(text, choice)| (cell(text, Widget::Button), choice));
        self.row("", cells);
    }

    /// Gives the cells their hints. Those that have none show the `usual` one.
    pub(super) fn with_hints(
        mut self,
        usual: impl Into<String>,
        hint: impl Fn(Choice) -> Option<String>,
    ) -> Self {
        self.page.hint = Some(usual.into());
        self.choices.iter_mut().flatten().for_each(|cell| cell.1 = hint(cell.0));
        self
    }

    /// With the focus on the cell that is nearest to `spot`, or else on the default one.
    pub fn focused(mut self, spot: Option<Spot>) -> Self {
        let Spot { row, column } = spot.unwrap_or(self.default);
        let row = row.min(self.choices.len() - 1);
        let column = column.min(self.choices[row].len() - 1);
        self.page.focus = Spot { row, column };
        self.page.hint = self.choices[row][column].1.take().or(self.page.hint);
        self
    }

    pub(super) fn cell(&self, Spot { row, column }: Spot) -> Option<(Choice, Widget)> {
        Some((self.choices.get(row)?.get(column)?.0, self.page.rows[row].cells[column].widget))
    }
}

pub fn cell(text: impl Into<String>, widget: Widget) -> Cell {
    Cell { text: text.into(), widget, card: None }
}
