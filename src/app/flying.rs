//! Into a level maker's flight, and out of it.

use std::mem;

use super::menu::Screen;
use super::session::{FlightSession, Session, TitleSession};
use super::state::App;

impl App {
    /// Stops the player's own level, and has a flight about it wait at its page.
    pub fn start_flight(&mut self) {
        self.pause();
        let mut game = mem::replace(&mut self.session, Box::new(TitleSession::default()));
        game.jump_in(None).ok();
        let mut flight = FlightSession::over(game);
        flight.enter(&mut self.shell, &self.profile);
        self.session = Box::new(flight);
    }

    pub(super) fn toggle_flight(&mut self) {
        use Screen::{Briefing, Over, Paused, Playing};
        if !matches!(self.shell.screen, Briefing | Playing | Paused | Over) || self.land() {
            return;
        }
        if self.session.own_level().is_some() {
            self.start_flight();
            self.play();
        } else {
            self.shell.notices.show("you can fly only in your own levels");
        }
    }

    /// Ends a flight, and starts its level with the player where the eye is.
    pub(super) fn play_from_here(&mut self) {
        let Some(readout) = self.session.readout(&self.shell) else { return };
        if self.session.jump_in(Some(readout.eye)).is_err() {
            return self.shell.notices.show("there is no room for the player here");
        }
        self.land();
        if !self.is_playing() {
            self.play();
        }
    }

    /// Goes back to the game, and returns whether there was a flight to end.
    fn land(&mut self) -> bool {
        let Some(game) = self.session.land() else { return false };
        self.session = game;
        self.session.enter(&mut self.shell, &self.profile);
        if self.shell.screen == Screen::Paused {
            self.play();
        }
        true
    }
}
