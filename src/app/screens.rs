//! Which screen is up, and the ways from one to another.

use super::clock::Clock;
use super::menu::{Cursor, Question};
use super::run::Run;
use super::touch::Fingers;
use super::{App, Audio, Group};
use crate::levels::LevelSequence;
use crate::sound::{Cue, Sound};
use crate::view::Feedback;

/// In a narrower window the game stays paused.
const MIN_WIDTH: f32 = 320.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    Title,
    Question(Question),
    Practice,
    /// Those of the campaign or of a pack.
    Levels,
    /// The levels and packs in the player's folder.
    Yours,
    Endless,
    /// The beam race's cup and courses.
    Races,
    Scores,
    Settings(Group),
    Credits,
    Briefing,
    Playing,
    Paused,
    /// Won or lost.
    Over,
    /// Signing a game that made the top ten.
    Name,
    /// A replay.
    Watching,
}

impl App {
    /// The screen under all others.
    pub(super) fn root_screen(&self) -> Screen {
        self.trail.first().map_or(self.screen, |under| under.0)
    }

    /// Puts up `screen` with no way back.
    pub(super) fn show(&mut self, screen: Screen) {
        self.trail.clear();
        self.switch_to(screen);
    }

    /// Puts up `screen` over the present one.
    pub(super) fn open(&mut self, screen: Screen) {
        self.trail.push((self.screen, self.cursor.focus));
        self.switch_to(screen);
    }

    /// Goes back to the screen under the present one.
    pub(super) fn close(&mut self) {
        let Some((screen, focus)) = self.trail.pop() else { return };
        (self.player, self.paddock.player) = (None, None);
        self.switch_to(screen);
        self.cursor.focus = focus;
    }

    /// Whatever is held is forgotten, since its release may never be reported.
    fn switch_to(&mut self, screen: Screen) {
        self.screen = screen;
        self.adopt_save();
        self.find_levels();
        self.controls.reset(self.run.game.arena.player);
        self.fingers = Fingers::default();
        self.feedback = Feedback::default();
        self.cursor = Cursor::default();
        self.cursor.focus = self.menu().map(|menu| menu.default).unwrap_or_default();
        self.easel.stale = true;
    }

    pub(super) fn show_title(&mut self) {
        self.paddock.heat = None;
        if let Some(classic) = self.shelved.take() {
            self.run = classic;
        }
        self.show(Screen::Title);
    }

    /// Shows the game as it stands, waiting for the player.
    pub(super) fn show_game(&mut self) {
        self.clock = Clock::default();
        let ticks = self.race().map_or(self.run.game.arena.ticks, |race| race.state.ticks);
        self.show(if ticks > 0 { Screen::Paused } else { Screen::Briefing });
    }

    pub(super) fn start_over(&mut self) {
        if self.run.mode.series().is_some() {
            // A resumed game may be of the level as an earlier release had it.
            return self.start(self.run.mode.clone());
        }
        let drops_a_game = self.run.is_under_way();
        self.run.restart();
        self.show_game();
        if drops_a_game {
            self.save();
        }
    }

    pub(super) fn practise(&mut self, level: usize) {
        let run = Run::new(LevelSequence::single(self.run.campaign.levels()[level].clone()));
        self.play_instead(run);
    }

    pub(super) fn play(&mut self) {
        if self.window.x >= MIN_WIDTH && self.window.y > 0.0 {
            if self.screen == Screen::Briefing && self.race().is_none() {
                self.audio.push(Audio::Play(Cue::new(Sound::LevelStart)));
            }
            self.show(Screen::Playing);
        } else if self.window.min_element() > 0.0 {
            self.notices.show(&format!("widen the window to {MIN_WIDTH} pixels to play"));
            self.easel.stale = true;
        }
    }

    pub(super) fn pause(&mut self) {
        // A click or a turn in the same frame as the pause still counts.
        let is_ahead = self.controls.is_ahead_of(self.run.game.arena.player);
        if self.is_playing() && is_ahead && self.race().is_none() {
            self.tick();
        }
        if self.is_playing() {
            self.audio.push(Audio::Silence);
            self.show(Screen::Paused);
            self.save();
        }
    }
}
