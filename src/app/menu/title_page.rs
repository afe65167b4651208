//! The title.

use super::{Choice, Menu, Question, SETTINGS_BUTTON};
use crate::app::{App, Screen};
use crate::view::Form;

impl App {
    pub(super) fn title_menu(&self) -> Menu {
        let mut menu = Menu::new(Form::Title, "CAROM");
        let mut new_game = Choice::StartOver;
        let series = self.series_to_continue();
        let is_only_save = series.is_none() && !self.run.is_under_way();
        let race = self.paddock.saved.is_under_way() && (self.paddock.is_latest || is_only_save);
        let latest = race.then_some(Choice::ContinueRace).or(series.map(Choice::ContinueSeries));
        let mut saves = Vec::from_iter(latest.map(|choice| ("Continue", choice)));
        if self.run.is_under_way() {
            saves.push((
                if saves.is_empty() { "Continue" } else { "Classic save" },
                Choice::Continue,
            ));
            new_game = Choice::Open(Screen::Question(Question::StartOver));
        }
        if !saves.is_empty() {
            menu.buttons(saves);
        }
        menu.buttons([("New game", new_game)]);
        menu.buttons([("Campaign", Choice::Campaign)]);
        menu.buttons([("Endless", Choice::Open(Screen::Endless))]);
        menu.buttons([("Beam race", Choice::Open(Screen::Races))]);
        if self.journal.seems_to_have_levels {
            menu.buttons([("Your levels", Choice::Open(Screen::Yours))]);
        }
        for button in [
            ("Practice", Choice::Open(Screen::Practice)),
            ("Scores", Choice::Open(Screen::Scores)),
            SETTINGS_BUTTON,
            ("Credits", Choice::Open(Screen::Credits)),
            ("Quit", Choice::Quit),
        ] {
            menu.buttons([button]);
        }
        menu.page.hint = Some(String::new());
        menu
    }

    /// What lies behind one of its buttons, for a player who has never seen them.
    pub(super) fn title_hint(&self, choice: Choice) -> Option<String> {
        let best = self.scores.top().next();
        let best = best.map(|best| format!("High score: {} by {}", best.score.hits, best.name));
        let hint = match choice {
            Choice::StartOver | Choice::Open(Screen::Scores) if best.is_some() => return best,
            Choice::StartOver | Choice::Open(Screen::Question(_)) => {
                "The classic game: six levels, one room"
            }
            Choice::Campaign => "Twelve worlds to cross, for medals",
            Choice::Open(Screen::Endless) => "Random arenas, ever harder",
            Choice::Open(Screen::Races) => "Six armed ships on beams in space",
            Choice::Open(Screen::Yours) => "The levels and packs in your folder",
            Choice::Open(Screen::Practice) => "Any one classic level",
            Choice::Open(Screen::Scores) => "The top ten, and replays",
            Choice::Open(Screen::Settings(_)) => "Aim, controls, view, picture and sound",
            _ => return None,
        };
        Some(hint.into())
    }

    /// How far the saved game has got.
    pub(super) fn progress(&self) -> String {
        let game = self.game();
        let (level, hits, left) =
            (game.level_index() + 1, game.score().hits, game.arena.time_left());
        format!("Level {level} · score {hits} · {left:.1} s left")
    }
}
