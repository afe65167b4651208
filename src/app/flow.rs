//! The state machine: which screen is up, and what input and time do to it.

use std::time::Duration;

use anyhow::Result;
use glam::Vec2;

use super::clock::{Clock, LONGEST_FRAME};
use super::controls::{Action, Controls};
use super::draw::Easel;
use super::notices::Notices;
use super::{Files, Saver, Scores};
use super::{Input, Key};
use crate::arena::{Event, Game, Score};
use crate::content::{Campaign, TextureSet};
use crate::raster::Options;
use crate::sound::{Cue, Sound};
use crate::view::cue;

/// Three seconds.
const AUTOSAVE_TICKS: u32 = 1000;
/// In a narrower window the game stays paused.
const MIN_WIDTH: usize = 320;
/// A player who is still clicking away when a level ends must not dismiss its panel unseen.
const CLICK_GUARD: Duration = Duration::from_millis(600);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    HighScore,
    Briefing,
    Playing,
    Paused,
    /// Won or lost.
    Over,
}

/// An order for the speakers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Audio {
    Play(Cue),
    Silence,
}

#[derive(Debug)]
pub struct App {
    pub(super) campaign: Campaign,
    pub(super) game: Game,
    pub(super) high_score: Option<Score>,
    pub(super) screen: Screen,
    pub(super) controls: Controls,
    pub(super) clock: Clock,
    pub(super) picture: Easel,
    pub(super) notices: Notices,
    /// Absent when nothing is to be kept.
    saver: Option<Saver>,
    events: Vec<Event>,
    audio: Vec<Audio>,
    size: Vec2,
    pointer: Vec2,
    /// The button went down on a panel, so letting it go continues.
    clicking: bool,
    click_guard: Duration,
    quitting: bool,
}

impl App {
    /// Plays `campaign` from its start, and keeps nothing.
    pub fn new(campaign: Campaign) -> Self {
        let game = campaign.new_game();
        Self {
            campaign,
            high_score: None,
            screen: Screen::Briefing,
            controls: Controls::new(game.arena.player),
            game,
            clock: Clock::default(),
            picture: Easel::default(),
            notices: Notices::default(),
            saver: None,
            events: Vec::with_capacity(256),
            audio: Vec::with_capacity(256),
            size: Vec2::ZERO,
            pointer: Vec2::ZERO,
            clicking: false,
            click_guard: Duration::ZERO,
            quitting: false,
        }
    }

    /// Plays the classic game from where `files` left it, and keeps it there.
    pub fn resume(files: Files) -> Result<Self> {
        let mut app = Self::new(Campaign::classic());
        let mut notices = Vec::new();
        app.high_score = files.scores.recover(&mut notices).and_then(|scores| scores.best);
        if let Some(game) = files.game.recover(&mut notices).and_then(|saved| saved.game) {
            app.game = game;
            app.show(if app.game.arena.ticks > 0 { Screen::Paused } else { Screen::Briefing });
        } else if app.high_score.is_some() {
            app.show(Screen::HighScore);
        }
        notices.into_iter().for_each(|notice| app.notify(notice));
        app.saver = Some(Saver::start(files)?);
        Ok(app)
    }

    pub fn set_look(&mut self, options: Options, textures: TextureSet) {
        self.picture = Easel::new(options, textures);
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn screen(&self) -> Screen {
        self.screen
    }

    pub fn is_playing(&self) -> bool {
        self.screen == Screen::Playing
    }

    pub fn is_quitting(&self) -> bool {
        self.quitting
    }

    /// Tells the player of a trouble that does not stop the game.
    pub fn notify(&mut self, notice: String) {
        self.notices.add(notice);
        self.picture.stale = true;
    }

    /// The notices that have not been taken before.
    pub fn take_notices(&mut self) -> impl Iterator<Item = String> {
        self.notices.unreported.drain(..)
    }

    pub fn take_audio(&mut self) -> impl Iterator<Item = Audio> {
        self.audio.drain(..)
    }

    pub fn handle(&mut self, input: Input) {
        match input {
            Input::Pressed(key) => self.press(key),
            Input::Released(key) => self.release(key),
            Input::Motion(counts) if self.is_playing() => self.controls.move_mouse(counts),
            Input::Drag(pixels) if self.is_playing() => self.controls.drag(pixels),
            Input::Pointer(pixel) => self.pointer = pixel,
            Input::Focus(false) => {
                self.pause();
                self.clicking = false;
            }
            Input::Resized { width, height } => {
                self.pause();
                self.size = Vec2::new(width as f32, height as f32);
                self.picture.stale = true;
            }
            Input::Quit => self.quitting = true,
            _ => {}
        }
    }

    /// Lets `elapsed` pass.
    pub fn update(&mut self, elapsed: Duration) {
        while let Some(notice) = self.saver.as_ref().and_then(Saver::next_notice) {
            self.notify(notice);
        }
        self.click_guard = self.click_guard.saturating_sub(elapsed);
        if !self.is_playing() {
            return;
        }
        let elapsed = elapsed.min(LONGEST_FRAME);
        self.notices.age(elapsed);
        self.controls.turn_by_keys(elapsed.as_secs_f32());
        self.clock.add(elapsed);
        let mut ticked = false;
        while self.is_playing() && self.clock.take_tick() {
            self.tick();
            ticked = true;
        }
        if ticked {
            self.controls.forget_taps();
        }
        self.picture.stale = true;
    }

    /// Saves, waits for the disk, and returns whether all is kept. Notices may follow.
    pub fn finish(&mut self) -> bool {
        self.pause();
        let mut notices = Vec::new();
        let kept = self.saver.take().is_none_or(|saver| saver.finish(&mut notices));
        self.notices.unreported.append(&mut notices);
        kept
    }

    fn press(&mut self, key: Key) {
        match (Action::of(key), self.screen) {
            (Action::ToggleTimings, _) => self.picture.toggle_timings(),
            (Action::NextView, _) => self.picture.next_view(),
            (Action::Pause, Screen::Playing) => self.pause(),
            (Action::Confirm, _) | (Action::Pause, Screen::Paused) => self.go_on(),
            (_, Screen::Playing) => self.controls.press(key),
            _ if key == Key::LeftButton => {
                let inside = self.pointer.cmpge(Vec2::ZERO) & self.pointer.cmplt(self.size);
                self.clicking = inside.all() && self.click_guard.is_zero();
            }
            _ => {}
        }
    }

    fn release(&mut self, key: Key) {
        self.controls.release(key);
        if key == Key::LeftButton && self.clicking {
            self.clicking = false;
            self.go_on();
        }
    }

    /// Takes the default choice of the screen that is up.
    fn go_on(&mut self) {
        let has_room = self.size.x >= MIN_WIDTH as f32 && self.size.y > 0.0;
        match self.screen {
            Screen::HighScore | Screen::Over => {
                self.game = self.campaign.new_game();
                self.show(Screen::Briefing);
            }
            Screen::Briefing if has_room => {
                self.audio.push(Audio::Play(Cue::new(Sound::LevelStart)));
                self.show(Screen::Playing);
            }
            Screen::Paused if has_room => self.show(Screen::Playing),
            Screen::Briefing | Screen::Paused | Screen::Playing => {}
        }
    }

    fn pause(&mut self) {
        // A click or a turn in the same frame as the pause still counts.
        if self.is_playing() && self.controls.is_ahead_of(self.game.arena.player) {
            self.tick();
        }
        if self.is_playing() {
            self.audio.push(Audio::Silence);
            self.show(Screen::Paused);
            self.save();
        }
    }

    /// Whatever is held is forgotten, since its release may never be reported.
    fn show(&mut self, screen: Screen) {
        self.screen = screen;
        self.controls = Controls::new(self.game.arena.player);
        self.clicking = false;
        self.picture.stale = true;
    }

    fn tick(&mut self) {
        let arena = &mut self.game.arena;
        arena.tick(self.controls.command(), &mut self.events);
        let cues = self.events.drain(..).filter_map(|event| cue(event, arena.player));
        self.audio.extend(cues.map(Audio::Play));
        if arena.outcome.is_some() {
            self.end_level();
        } else if arena.ticks.is_multiple_of(AUTOSAVE_TICKS) {
            self.save();
        }
    }

    fn end_level(&mut self) {
        self.clock = Clock::default();
        self.click_guard = CLICK_GUARD;
        if self.campaign.advance(&mut self.game) {
            self.show(Screen::Briefing);
        } else {
            self.record_score();
            self.show(Screen::Over);
        }
        self.save();
    }

    fn record_score(&mut self) {
        let score = self.game.score();
        if let Some(saver) = self.saver.as_ref().filter(|_| score.beats(self.high_score)) {
            self.high_score = Some(score);
            saver.update_scores(move |scores: &mut Scores| {
                if score.beats(scores.best) {
                    scores.best = Some(score);
                }
            });
        }
    }

    fn save(&self) {
        if let Some(saver) = &self.saver {
            saver.save(self.game.outcome().is_none().then(|| self.game.clone()), None);
        }
    }
}
