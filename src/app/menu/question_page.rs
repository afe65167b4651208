//! What is asked before something is thrown away.

use super::figures::progress;
use super::{Choice, Launch, Menu, Question};
use crate::app::profile::{SaveSlot, Saves, Series};
use crate::view::{Block, Form};

/// Its default is the answer that loses nothing.
pub fn question_menu(question: Question, saves: &Saves) -> Menu {
    const DROPPED: &str = "The one under way will be dropped.";
    let [heading, text, no, yes] = match question {
        Question::Drop(SaveSlot::Classic | SaveSlot::Series(Series::Endless), _) => {
            ["Start a new game?", "It will replace your saved game.", "Keep my game", "Start anew"]
        }
        Question::Drop(SaveSlot::Series(_), _) => {
            ["Start another level?", DROPPED, "Keep my game", "Start this one"]
        }
        Question::Drop(SaveSlot::Race, _) => {
            ["Start another race?", DROPPED, "Keep my race", "Start this one"]
        }
        Question::Restart(_) => [
            "Start again from the beginning?",
            "The game under way will be dropped.",
            "Keep my game",
            "Start anew",
        ],
        Question::Overwrite(_) => [
            "Go on with this game?",
            "It will replace one that another copy of Carom has saved.",
            "Play the saved one",
            "Play this one",
        ],
        Question::Defaults(_) => [
            "Restore the defaults?",
            "Everything on this tab will be as it was at first.",
            "Keep my settings",
            "Restore",
        ],
    };
    let (at_stake, keep) = match question {
        Question::Drop(slot, _) => (progress(saves, slot), Choice::Back),
        Question::Overwrite(slot) => {
            (progress(saves, slot), Choice::Launch(Launch::Continue(slot)))
        }
        Question::Defaults(_) | Question::Restart(_) => (None, Choice::Back),
    };
    let mut menu = Menu::new(Form::Panel, heading);
    menu.block(Block::Text(at_stake.map_or(text.into(), |game| format!("{text}\n{game}"))));
    menu.buttons([(no, keep), (yes, Choice::Agree(question))]);
    menu
}
