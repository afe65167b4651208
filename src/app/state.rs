//! All that the game holds, how it starts and ends, and what the window may ask of it.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

use super::menu::{Choice, Screen, Stroke};
use super::profile::{DataFolder, Profile};
use super::session::{ArenaSession, RaceSession, ReplaySession, Session, TitleSession};
use super::settings::Settings;
use super::shell::{Audio, Shell, WindowRequest};
use super::showing::Showing;
use crate::levels::Selection;
use crate::raster::Options;
use crate::replay::{GameState, Replay};
use crate::sound::{Engine, Soundtrack};
use crate::view::race::engine;

/// The share of its amplitude that music keeps under a briefing, a pause or a result.
const UNDER_A_PANEL: f32 = 0.45;

#[derive(Debug)]
pub struct App {
    pub shell: Shell,
    pub session: Box<dyn Session>,
    pub(super) profile: Profile,
}

impl App {
    /// The whole game, at its title, as `folder` left it.
    pub fn resume(folder: DataFolder) -> Result<Self> {
        let mut app = Self::with(Box::new(TitleSession::default())).keeping_in(folder)?;
        app.shell.has_title = true;
        app.profile.read_all();
        app.refresh();
        app.collect_notices();
        Ok(app)
    }

    /// Plays only what `--level` names, and keeps nothing.
    pub fn new(selection: Selection) -> Self {
        match selection {
            Selection::Levels(levels, pack) => {
                Self::with(Box::new(ArenaSession::single(levels, pack.map(|it| *it))))
            }
            Selection::Race(venue) => Self::with(Box::new(RaceSession::on_grid(venue, 0))),
        }
    }

    /// Shows `replay` and nothing else.
    pub fn watching(replay: Replay) -> Self {
        Self::with(Box::new(ReplaySession::new(replay)))
    }

    pub(super) fn with(mut session: Box<dyn Session>) -> Self {
        let (mut shell, profile) = (Shell::default(), Profile::default());
        session.enter(&mut shell, &profile);
        Self { shell, session, profile }
    }

    /// Uses `folder` for the settings, screenshots, records and replays.
    pub fn keeping_in(mut self, folder: DataFolder) -> Result<Self> {
        self.profile = Profile::open(folder)?;
        self.profile.sync_settings(&mut self.shell.settings);
        self.session.enter(&mut self.shell, &self.profile);
        self.session.line_up(&mut self.shell, &mut self.profile);
        self.collect_notices();
        Ok(self)
    }

    /// Has the recording of the latest game written to `path` too, whenever that game is saved.
    pub fn record_to(&mut self, path: PathBuf) {
        if let Some(storage) = &mut self.profile.storage {
            storage.record_to(path);
        }
    }

    /// Has the thread that saves call `set_up`, after the work that it has now.
    pub fn set_up_saver(&self, set_up: fn()) {
        let work = move |_: &_, _: &mut _| {
            set_up();
            Ok(())
        };
        self.profile.saver().inspect(|saver| saver.run(None, work));
    }

    /// Makes `change` for this run, and not in the settings file.
    pub fn override_settings(&mut self, change: impl Fn(&mut Settings)) {
        match &mut self.profile.storage {
            Some(storage) => storage.settings.override_with(&mut self.shell.settings, change),
            None => change(&mut self.shell.settings),
        }
    }

    /// The filter of `options` gives way to that of the settings.
    pub fn set_renderer(&mut self, options: Options) {
        *self.shell.draw.picture.options() = options;
    }

    /// Saves, waits for the disk, and returns whether all is kept. Notices may follow.
    pub fn finish(&mut self) -> bool {
        self.pause();
        if self.shell.screen == Screen::Name {
            self.apply((Choice::Sign, Stroke::Press));
        }
        let settings_kept = self.profile.sync_settings(&mut self.shell.settings);
        if let Some(storage) = self.profile.storage.as_ref().filter(|_| self.shell.has_title) {
            // It would hold only defaults, so nothing is lost if it cannot be made.
            storage.settings.create().ok();
        }
        let is_kept = self.profile.close() && settings_kept;
        self.collect_notices();
        is_kept
    }

    /// The game on screen.
    pub fn state(&self) -> GameState<'_> {
        self.session.moment(&self.shell).state
    }

    pub fn is_playing(&self) -> bool {
        self.shell.is_playing()
    }

    /// Whether the scene moves, so that one frame follows another.
    pub fn is_animating(&self) -> bool {
        let moves = || self.shell.is_watched() && self.session.moves_by_itself(&self.shell);
        !self.shell.draw.is_loading() && (self.is_playing() || moves())
    }

    pub fn window_request(&self) -> WindowRequest {
        self.shell.window_request()
    }

    pub fn showing(&self) -> Showing {
        let (draw, game) = (&self.shell.draw, self.session.name());
        let screen = if draw.is_loading() { "loading" } else { self.shell.screen.name() };
        Showing {
            game,
            screen,
            quality: draw.picture.quality(),
            percent: draw.picture.grade().percent,
        }
    }

    /// The notices that have not been taken before.
    pub fn take_notices(&mut self) -> impl Iterator<Item = String> {
        self.shell.notices.unreported.drain(..)
    }

    /// Lines for standard output that have not been taken before.
    pub fn take_printed(&mut self) -> impl Iterator<Item = String> {
        self.shell.printed.drain(..)
    }

    pub fn take_audio(&mut self) -> impl Iterator<Item = Audio> {
        self.shell.audio.drain(..)
    }

    /// Of the level on screen. It is the same allocation for as long as it is unchanged.
    pub fn soundtrack(&mut self) -> &Arc<Soundtrack> {
        let state = self.session.moment(&self.shell).state;
        self.shell.jukebox.soundtrack(state)
    }

    pub fn music_gain(&self) -> f32 {
        let share = match self.shell.screen {
            _ if !self.shell.devices.has_focus => 0.0,
            // There the volume is set by ear.
            Screen::Playing | Screen::Settings(_) => 1.0,
            Screen::Title | Screen::More => 1.0,
            Screen::Watching if self.is_animating() => 1.0,
            _ => UNDER_A_PANEL,
        };
        share * self.shell.settings.volumes.music_gain()
    }

    /// What is heard of the player's ship.
    pub fn engine(&self) -> Engine {
        let is_running = self.is_animating() && self.shell.screen != Screen::Briefing;
        let (GameState::Race { race, .. }, true) = (self.state(), is_running) else {
            return Engine::default();
        };
        let engine = engine(race);
        Engine { volume: engine.volume * self.shell.settings.volumes.effects_gain(), ..engine }
    }

    pub(super) fn collect_notices(&mut self) {
        while let Some(notice) = self.profile.saver().and_then(|saver| saver.next_notice()) {
            self.profile.notices.push(notice);
        }
        self.profile.notices.drain(..).for_each(|notice| self.shell.notify(notice));
    }
}
