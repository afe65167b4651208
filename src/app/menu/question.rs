//! What is asked before something is thrown away.

use super::{Choice, Menu};
use crate::app::{App, Group, Outing, Series};
use crate::view::{Block, Form};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    StartOver,
    /// The campaign's level that is under way, for the one at this index.
    Abandon(usize),
    EndlessAnew,
    /// The race or the cup that is under way, for this.
    DropRace(Outing),
    Defaults(Group),
}

impl App {
    /// Its default is the answer that loses nothing.
    pub(super) fn question_menu(&self, question: Question) -> Menu {
        let (heading, text, no, yes) = match question {
            Question::StartOver => (
                "Start a new game?",
                format!("It will replace your saved game.\n{}", self.progress()),
                "Keep my game",
                ("Start anew", Choice::StartOver),
            ),
            Question::Abandon(index) => (
                "Start another level?",
                format!(
                    "The one under way will be dropped.\n{}",
                    self.series_progress(Series::Campaign)
                ),
                "Keep my game",
                ("Start this one", Choice::Level(index)),
            ),
            Question::EndlessAnew => (
                "Start a new game?",
                format!(
                    "It will replace your saved one.\n{}",
                    self.series_progress(Series::Endless)
                ),
                "Keep my game",
                ("Start anew", Choice::StartEndless),
            ),
            Question::DropRace(outing) => (
                "Start another race?",
                format!("The one under way will be dropped.\n{}", self.race_progress()),
                "Keep my race",
                ("Start this one", Choice::Enter(outing)),
            ),
            Question::Defaults(group) => (
                "Restore the defaults?",
                "Everything on this tab will be as it was at first.".into(),
                "Keep my settings",
                ("Restore", Choice::Defaults(group)),
            ),
        };
        let mut menu = Menu::new(Form::Panel, heading);
        menu.block(Block::Text(text));
        menu.buttons([(no, Choice::Back), yes]);
        menu
    }
}
