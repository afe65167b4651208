//! The title, and the tour of the levels behind it.

mod shots;

use std::time::Duration;

use super::Session;
use crate::app::menu::Screen;
use crate::app::profile::Profile;
use crate::app::shell::{Clock, Shell};
use crate::arena::{Command, Event, Game, TICK};
use crate::levels::{LoadedLevel, Looks};
use crate::replay::GameState;
use crate::view::{FreeCamera, Moment};
use shots::SHOTS;

const SHOT_SECONDS: f32 = 12.0;
/// Each shot rises out of black and sinks back into it, and the next level is loaded in the dark.
const FADE_SECONDS: f32 = 0.9;
/// A longer lens than a player's, as a film would use.
const FIELD_OF_VIEW: f32 = 58.0;

#[derive(Debug)]
pub struct TitleSession {
    /// An index into [`SHOTS`].
    shot: usize,
    /// Nobody plays it. It runs for the sake of its lifts, creatures and water.
    game: Game,
    looks: Looks,
    clock: Clock,
    events: Vec<Event>,
}

impl Default for TitleSession {
    fn default() -> Self {
        Self::at_shot(0)
    }
}

impl TitleSession {
    fn at_shot(shot: usize) -> Self {
        let LoadedLevel { level, mut looks } = SHOTS[shot].level();
        looks.music = Some("title".into());
        looks.sounds.clear();
        let (game, events) = (Game::new(level, 1), Vec::with_capacity(256));
        Self { shot, game, looks, clock: Clock::default(), events }
    }

    fn state(&self) -> GameState<'_> {
        GameState::Arena { game: &self.game, looks: &self.looks, events: &self.events }
    }

    /// Since the shot began.
    fn seconds(&self) -> f32 {
        (self.game.arena.ticks as f32 + self.clock.blend()) * TICK
    }

    /// From 0, the full picture, to 1, black.
    fn fade(&self) -> f32 {
        let from_nearer_end = self.seconds().min(SHOT_SECONDS - self.seconds());
        let share = (1.0 - from_nearer_end / FADE_SECONDS).clamp(0.0, 1.0);
        share * share * (3.0 - 2.0 * share)
    }
}

impl Session for TitleSession {
    fn name(&self) -> &'static str {
        "demo"
    }

    fn moment(&self, shell: &Shell) -> Moment<'_> {
        // A picture that stands still must not be left in the dark.
        let fade =
            if shell.is_watched() && self.moves_by_itself(shell) { self.fade() } else { 0.0 };
        let pose = SHOTS[self.shot].pose(self.seconds() / SHOT_SECONDS);
        let camera = Some(FreeCamera { pose, field_of_view: Some(FIELD_OF_VIEW), fade });
        Moment { blend: self.clock.blend(), camera, ..Moment::latest(self.state()) }
    }

    fn enter(&mut self, shell: &mut Shell, _: &Profile) {
        shell.show(Screen::Title);
    }

    /// Under a panel it comes to rest, once it is in full light.
    fn moves_by_itself(&self, shell: &Shell) -> bool {
        let is_in_view = matches!(shell.screen, Screen::Title | Screen::More);
        (is_in_view || self.fade() > 0.0) && !shell.settings.view.less_motion
    }

    fn animate(&mut self, elapsed: Duration, shell: &mut Shell) {
        self.clock.add(elapsed);
        while self.clock.take_tick() {
            self.events.clear();
            self.game.arena.tick(Command::looking(self.game.arena.player), &mut self.events);
            // It is seen, and not heard.
            shell.draw.view.witness(self.state());
        }
        if self.seconds() >= SHOT_SECONDS || self.game.outcome().is_some() {
            *self = Self::at_shot((self.shot + 1) % SHOTS.len());
        }
    }
}
