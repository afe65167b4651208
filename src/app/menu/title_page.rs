//! The title.

use super::figures::progress;
use super::{Choice, Launch, Menu, SETTINGS_BUTTON, Screen};
use crate::app::profile::{Profile, SaveSlot};
use crate::view::Form;

pub fn title_menu(profile: &Profile) -> Menu {
    let (mut menu, saves) = (Menu::new(Form::Title, "CAROM"), &profile.saves);
    if let Some(latest) = saves.latest() {
        let classic = Some(SaveSlot::Classic).filter(|&it| it != latest && saves.holds_game(it));
        let buttons =
            ["Continue", "Classic save"].into_iter().zip([latest].into_iter().chain(classic));
        menu.buttons(buttons.map(|(text, slot)| (text, Choice::Launch(Launch::Continue(slot)))));
    }
    for button in [
        ("New game", Choice::Launch(Launch::Classic)),
        ("Campaign", Choice::Campaign),
        ("Trials", Choice::Trials),
        ("Endless", Choice::Open(Screen::Endless)),
        ("Beam race", Choice::Open(Screen::Races)),
        ("Your levels", Choice::Open(Screen::Yours)),
        ("Practice", Choice::Open(Screen::Practice)),
        ("Scores", Choice::Open(Screen::Scores)),
        SETTINGS_BUTTON,
        ("Credits", Choice::Open(Screen::Credits)),
        ("Quit", Choice::Quit),
    ] {
        if profile.seems_to_have_levels || !matches!(button.1, Choice::Open(Screen::Yours)) {
            menu.buttons([button]);
        }
    }
    menu.with_hints("", |choice| hint(choice, profile))
}

/// What lies behind a button, for a player who has never seen it.
fn hint(choice: Choice, profile: &Profile) -> Option<String> {
    let best = profile.scores.top().next();
    let best = || best.map(|best| format!("High score: {} by {}", best.score.hits, best.name));
    let (hint, shows_best) = match choice {
        Choice::Launch(Launch::Continue(slot)) => return progress(&profile.saves, slot),
        Choice::Launch(Launch::Classic) => {
            ("The classic game: six levels, one room", !profile.saves.holds_game(SaveSlot::Classic))
        }
        Choice::Campaign => ("Twelve worlds to cross, for medals", false),
        Choice::Trials => ("Bank shots, against the clock and par", false),
        Choice::Open(Screen::Endless) => ("Random arenas, ever harder", false),
        Choice::Open(Screen::Races) => ("Six armed ships on beams in space", false),
        Choice::Open(Screen::Yours) => ("The levels and packs in your folder", false),
        Choice::Open(Screen::Practice) => ("Any one classic level", false),
        Choice::Open(Screen::Scores) => ("The top ten, and replays", true),
        Choice::Open(Screen::Settings(_)) => ("Aim, controls, view, picture and sound", false),
        _ => return None,
    };
    shows_best.then(best).flatten().or(Some(hint.into()))
}
