//! Short ways to look into an [`App`].

use carom::internals::app::{App, Screen, Settings};
use carom::internals::arena::Game;
use carom::internals::race::Race;
use carom::internals::replay::GameState;

pub trait Peek {
    /// The shooting game on screen.
    fn game(&self) -> &Game;
    fn race(&self) -> Option<&Race>;
    fn screen(&self) -> Screen;
    fn settings(&self) -> &Settings;
    /// The notices on screen.
    fn banner(&self) -> Option<&str>;
}

impl Peek for App {
    #[track_caller]
    fn game(&self) -> &Game {
        let GameState::Arena { game, .. } = self.state() else { panic!("a race is on") };
        game
    }

    fn race(&self) -> Option<&Race> {
        let GameState::Race { race, .. } = self.state() else { return None };
        Some(race)
    }

    fn screen(&self) -> Screen {
        self.shell.screen
    }

    fn settings(&self) -> &Settings {
        &self.shell.settings
    }

    fn banner(&self) -> Option<&str> {
        let mistake = self.session.edit().and_then(|edit| edit.as_ref().err());
        mistake.map(String::as_str).or(self.shell.notices.banner())
    }
}
