//! The title, and the page of all that it has no room for.

use super::figures::progress;
use super::{Choice, Launch, Menu, SETTINGS_BUTTON, Screen, cell};
use crate::app::profile::{Profile, SaveSlot};
use crate::view::{Form, Widget};

const CLASSIC_BUTTON: (&str, Choice) = ("Classic game", Choice::Launch(Launch::Classic));

/// Enter goes on with the latest game, or for a new player starts the classic one.
pub fn title_menu(profile: &Profile) -> Menu {
    let mut menu = Menu::new(Form::Title, "CAROM");
    let resume = |slot| ("Continue", Choice::Launch(Launch::Continue(slot)));
    menu.buttons([profile.saves.latest().map_or(CLASSIC_BUTTON, resume)]);
    menu.row("", [(cell("Trials", Widget::Featured), Choice::Trials)]);
    menu.buttons([("Campaign", Choice::Campaign)]);
    menu.buttons([("More", Choice::Open(Screen::More))]);
    menu.buttons([SETTINGS_BUTTON, ("Quit", Choice::Quit)]);
    menu.with_hints("", |choice| hint(choice, profile))
}

pub fn more_menu(profile: &Profile) -> Menu {
    let (mut menu, saves) = (Menu::new(Form::Title, "CAROM"), &profile.saves);
    menu.buttons([("Endless", Choice::Open(Screen::Endless))]);
    menu.buttons([("Beam race", Choice::Open(Screen::Races))]);
    menu.buttons([("Your levels", Choice::Open(Screen::Yours))]);
    if saves.holds_game(SaveSlot::Classic) {
        menu.buttons([("Classic save", Choice::Launch(Launch::Continue(SaveSlot::Classic)))]);
    }
    menu.buttons([CLASSIC_BUTTON]);
    menu.buttons([
        ("Practice", Choice::Open(Screen::Practice)),
        ("Scores", Choice::Open(Screen::Scores)),
    ]);
    menu.buttons([("Back", Choice::Back), ("Credits", Choice::Open(Screen::Credits))]);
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
        Choice::Open(Screen::More) => ("Endless, the race, your levels, scores", false),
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
