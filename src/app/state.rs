//! All that the game holds, and what the window may ask of it.

use glam::Vec2;

use super::clock::Clock;
use super::controls::Controls;
use super::demo::Demo;
use super::draw::Easel;
use super::journal::Journal;
use super::jukebox::Jukebox;
use super::keeping::Keeping;
use super::listen::Devices;
use super::menu::{Cursor, Signature};
use super::notices::Notices;
use super::race::Paddock;
use super::run::Run;
use super::touch::Fingers;
use super::{Scores, Screen, Settings, Wishes};
use crate::arena::{Event, Game};
use crate::levels::LevelSequence;
use crate::replay::Player;
use crate::sound::Cue;
use crate::view::{Feedback, Spot};

/// No menu needs more frames a second, whatever the cap.
const MENU_FPS: u32 = 60;

/// An order for the speakers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Audio {
    Play(Cue),
    Silence,
}

#[derive(Debug)]
pub struct App {
    pub(super) screen: Screen,
    /// The screens that going back leads to, the nearest last, and where their focus was.
    pub(super) trail: Vec<(Screen, Spot)>,
    pub(super) cursor: Cursor,
    /// The game that is being played, or that Continue leads to.
    pub(super) run: Run,
    /// The classic game, while another is played in its stead.
    pub(super) shelved: Option<Run>,
    /// Absent when one level or one replay is all that was asked for, and so there is no title.
    pub(super) demo: Option<Demo>,
    pub(super) player: Option<Player>,
    pub(super) settings: Settings,
    pub(super) scores: Scores,
    pub(super) journal: Journal,
    pub(super) paddock: Paddock,
    pub(super) jukebox: Jukebox,
    pub(super) feedback: Feedback,
    /// Of the ranked game that has just ended.
    pub(super) signature: Option<Signature>,
    pub(super) controls: Controls,
    pub(super) fingers: Fingers,
    pub(super) devices: Devices,
    pub(super) clock: Clock,
    pub(super) easel: Easel,
    pub(super) notices: Notices,
    /// Absent when nothing is to be kept.
    pub(super) keeping: Option<Keeping>,
    pub(super) audio: Vec<Audio>,
    pub(super) window: Vec2,
    pub(super) quitting: bool,
    pub(super) events: Vec<Event>,
}

impl App {
    /// Plays `campaign` from its start, with no title, and keeps nothing.
    pub fn new(campaign: LevelSequence) -> Self {
        let run = Run::new(campaign);
        Self {
            screen: Screen::Briefing,
            trail: Vec::new(),
            cursor: Cursor::default(),
            controls: Controls::new(run.game.arena.player),
            run,
            shelved: None,
            demo: None,
            player: None,
            settings: Settings::default(),
            scores: Scores::default(),
            journal: Journal::default(),
            paddock: Paddock::default(),
            jukebox: Jukebox::default(),
            feedback: Feedback::default(),
            signature: None,
            fingers: Fingers::default(),
            devices: Devices::default(),
            clock: Clock::default(),
            easel: Easel::default(),
            notices: Notices::default(),
            keeping: None,
            audio: Vec::with_capacity(256),
            window: Vec2::ZERO,
            quitting: false,
            events: Vec::with_capacity(256),
        }
    }

    pub fn game(&self) -> &Game {
        &self.run.game
    }

    pub fn screen(&self) -> Screen {
        self.screen
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn is_playing(&self) -> bool {
        self.screen == Screen::Playing
    }

    /// Whether the scene moves, so that one frame follows another.
    pub fn is_animating(&self) -> bool {
        let is_watched = self.devices.has_focus && self.window.min_element() > 0.0;
        match (self.screen, self.transport()) {
            _ if self.easel.is_loading() => false,
            (Screen::Title, _) => is_watched && !self.settings.view.less_motion,
            (Screen::Watching, Some(player)) => is_watched && player.counter().is_running,
            (Screen::Briefing, _) if self.race().is_some() => {
                is_watched && !self.settings.view.less_motion
            }
            _ => self.is_playing(),
        }
    }

    pub fn is_quitting(&self) -> bool {
        self.quitting
    }

    pub fn wishes(&self) -> Wishes {
        let Settings { fullscreen, max_fps, pointer, volumes, .. } = self.settings;
        let is_capped_anyway = (1..MENU_FPS).contains(&max_fps);
        let is_menu = !matches!(self.screen, Screen::Playing | Screen::Watching);
        let max_fps = if is_menu && !is_capped_anyway { MENU_FPS } else { max_fps };
        Wishes { aiming: self.is_playing(), fullscreen, max_fps, pointer, volumes }
    }

    /// Tells the player of a trouble that does not stop the game.
    pub fn notify(&mut self, notice: String) {
        self.notices.add(notice);
        self.easel.stale = true;
    }

    /// The notices that are on screen.
    pub fn banner(&self) -> Option<&str> {
        self.run.mistake().or(self.notices.banner())
    }

    /// The notices that have not been taken before.
    pub fn take_notices(&mut self) -> impl Iterator<Item = String> {
        self.notices.unreported.drain(..)
    }

    pub fn take_audio(&mut self) -> impl Iterator<Item = Audio> {
        self.audio.drain(..)
    }

    /// Whether the game at hand is the classic one, which is saved and scored.
    pub(super) fn is_ranked(&self) -> bool {
        self.demo.is_some() && self.shelved.is_none()
    }
}
