//! Putting a name to a game in the top ten, with a keyboard or without one.

use super::{Choice, Menu, cell};
use crate::app::profile::{LONGEST_NAME, Record, Scores};
use crate::arena::Game;
use crate::view::{Form, Widget};

const LETTER_ROWS: [&str; 3] = ["ABCDEFGHIJKLM", "NOPQRSTUVWXYZ", "1234567890.-'"];

/// A finished game's record. It is kept at once under the last name used, and may be renamed.
#[derive(Debug)]
pub struct ScoreEntry {
    pub record: Record,
    /// Until there is some, the record's name is offered.
    typed: Option<String>,
}

impl ScoreEntry {
    pub fn new(game: &Game, scores: &Scores) -> Self {
        Self { record: Record::new(game, scores.latest_name()), typed: None }
    }

    pub fn add(&mut self, letter: char) {
        let typed = self.typed.get_or_insert_default();
        if !letter.is_control() && typed.chars().count() < LONGEST_NAME {
            typed.push(letter);
        }
    }

    /// A letter from the screen, which has no Shift: only a word's first is a capital.
    pub fn pick(&mut self, letter: char) {
        let is_in_a_word = self.typed.as_ref().is_some_and(|it| it.ends_with(char::is_alphabetic));
        self.add(if is_in_a_word { letter.to_ascii_lowercase() } else { letter });
    }

    pub fn erase(&mut self) {
        self.typed.get_or_insert_with(|| self.record.name.clone()).pop();
    }

    /// Forgets what has been typed, or if it `is_kept` makes that the name, unless it is nothing.
    pub fn close(&mut self, is_kept: bool) {
        if let Some(name) = self.typed.take().filter(|name| is_kept && !name.trim().is_empty()) {
            self.record.name = name.trim().into();
        }
    }

    pub fn menu(&self) -> Menu {
        let mut menu = Menu::new(Form::Panel, "Your name");
        let name = self.typed.as_ref().unwrap_or(&self.record.name);
        menu.row("", [(cell(name, Widget::Field), Choice::Sign)]);
        for letters in LETTER_ROWS {
            menu.buttons(letters.chars().map(|letter| (letter, Choice::Letter(letter))));
        }
        menu.buttons([
            ("Space", Choice::Letter(' ')),
            ("Erase", Choice::Erase),
            ("Done", Choice::Sign),
        ]);
        menu.page.hint = Some("Type it and press Enter, or pick its letters".into());
        (menu.back, menu.erase) = (Some(Choice::LeaveUnsigned), Some(Choice::Erase));
        menu
    }
}
