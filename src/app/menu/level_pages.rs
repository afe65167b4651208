//! The pages from which Practice and Endless are started.

use super::figures::progress;
use super::{Choice, Launch, Menu};
use crate::app::profile::{Profile, SaveSlot, Series};
use crate::levels::LevelSequence;
use crate::view::{Block, Form};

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
