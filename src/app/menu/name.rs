//! Putting a name to a game in the top ten, with a keyboard or without one.

use super::{Choice, Menu, cell};
use crate::app::scores::{LONGEST_NAME, Record};
use crate::app::{App, Scores};
use crate::arena::Game;
use crate::view::{Form, Spot, Widget};

const LETTER_ROWS: [&str; 3] = ["ABCDEFGHIJKLM", "NOPQRSTUVWXYZ", "1234567890.-'"];

/// A finished game's record. It is kept at once under the last name used, and may be renamed.
#[derive(Debug)]
pub(in crate::app) struct Signature {
    pub record: Record,
    /// Until there is some, the record's name is offered.
    typed: Option<String>,
}

impl Signature {
    pub fn new(game: &Game, scores: &Scores) -> Self {
        Self { record: Record::new(game, scores.latest_name()), typed: None }
    }

    fn name(&self) -> &str {
        self.typed.as_ref().unwrap_or(&self.record.name)
    }

    fn add(&mut self, letter: char) {
        let typed = self.typed.get_or_insert_default();
        if !letter.is_control() && typed.chars().count() < LONGEST_NAME {
            typed.push(letter);
        }
    }

    /// A letter from the screen, which has no Shift: only a word's first is a capital.
    pub(super) fn pick(&mut self, letter: char) {
        let is_in_a_word = self.typed.as_ref().is_some_and(|it| it.ends_with(char::is_alphabetic));
        self.add(if is_in_a_word { letter.to_ascii_lowercase() } else { letter });
    }

    pub(super) fn erase(&mut self) {
        self.typed.get_or_insert_with(|| self.record.name.clone()).pop();
    }
}

impl App {
    pub(super) fn name_menu(&self) -> Option<Menu> {
        let mut menu = Menu::new(Form::Panel, "Your name");
        menu.row("", [(cell(self.signature.as_ref()?.name(), Widget::Field), Choice::Sign)]);
        for letters in LETTER_ROWS {
            menu.buttons(letters.chars().map(|letter| (letter, Choice::Letter(letter))));
        }
        menu.buttons([
            ("Space", Choice::Letter(' ')),
            ("Erase", Choice::Erase),
            ("Done", Choice::Sign),
        ]);
        menu.page.hint = Some("Type it and press Enter, or pick its letters".into());
        Some(menu)
    }

    pub(in crate::app) fn type_letter(&mut self, letter: char) {
        if let Some(signature) = &mut self.signature {
            signature.add(letter);
            self.cursor.focus = Spot::default();
            self.easel.stale = true;
        }
    }

    /// Keeps what has been typed, unless that is nothing.
    pub(in crate::app) fn sign(&mut self) {
        let Some(signature) = &mut self.signature else { return };
        if let Some(name) = signature.typed.take().filter(|name| !name.trim().is_empty()) {
            signature.record.name = name.trim().into();
        }
        self.keep_score();
        self.close();
        // On from Enter name to Play again.
        self.cursor.focus = Spot { row: 0, column: 1 };
    }

    pub(super) fn leave_unsigned(&mut self) {
        self.signature.iter_mut().for_each(|it| it.typed = None);
        self.close();
    }
}
