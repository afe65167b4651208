//! The one key that starts the game at hand again.

use super::input::{Action, Control};
use super::menu::{Question, Screen};
use super::session::Restart;
use super::shell::Audio;
use super::state::App;

/// A player who holds one of these through a restart is on the move from its first tick. Fire is
/// not among them, since a shot may count against par.
const CARRIED_OVER: [Action; 6] = [
    Action::Forward,
    Action::Back,
    Action::StepLeft,
    Action::StepRight,
    Action::FineAim,
    Action::Thrust,
];

impl App {
    /// Goes straight into another try, or asks first if more than a try would be lost.
    pub(super) fn restart(&mut self) {
        match self.session.restart() {
            Some(Restart::IfAgreed(launch)) => {
                self.pause();
                self.shell.open(Screen::Question(Question::Restart(launch)));
            }
            Some(Restart::AtOnce(launch)) => {
                self.launch(launch, false);
                self.skip_briefing();
            }
            None => {}
        }
    }

    /// Whether one touch of a box may restart.
    pub(super) fn restarts_at_once(&self) -> bool {
        self.is_playing() && matches!(self.session.restart(), Some(Restart::AtOnce(_)))
    }

    fn skip_briefing(&mut self) {
        if self.shell.screen != Screen::Briefing {
            return;
        }
        // As from a pause, there is no fanfare.
        self.shell.audio.push(Audio::Silence);
        self.shell.show(Screen::Paused);
        self.play();
        let shell = &mut self.shell;
        for control in shell.devices.held.iter().map(|&key| Control::Key(key)) {
            let bindings = &shell.settings.input.bindings;
            if bindings.actions_of(control).any(|action| CARRIED_OVER.contains(&action)) {
                shell.controls.press(control);
            }
        }
    }
}
