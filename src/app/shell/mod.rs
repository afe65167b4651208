//! What is there whichever game is on: the screens, the devices, the picture and the sound.

mod clock;
mod draw_state;
mod jukebox;
mod notices;
mod shown;

use glam::Vec2;

pub use clock::{Clock, LONGEST_FRAME};

use super::input::{Action, Control, Controls, Device, Devices, Fingers, PointerMode};
use super::menu::{Choice, Cursor, GhostList, Legend, Pointing, Screen};
use super::profile::{Found, LevelList};
use super::settings::{Settings, Volumes};
use crate::replay::GameState;
use crate::sound::Cue;
use crate::view::race::Viewpoint;
use crate::view::{Spot, for_each_cue};
use draw_state::DrawState;
use jukebox::Jukebox;
use notices::Notices;

/// No menu needs more frames a second, whatever the cap.
const MENU_FPS: u32 = 60;

/// An order for the speakers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Audio {
    Play(Cue),
    Silence,
}

/// What the game wants of the window and the devices. It is read every frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WindowRequest {
    /// The player is playing: the pointer aims, and fingers work the touch layout.
    pub aiming: bool,
    /// A name is being typed.
    pub typing: bool,
    pub fullscreen: bool,
    /// 0 means no cap.
    pub max_fps: u32,
    pub pointer: PointerMode,
    pub volumes: Volumes,
}

#[derive(Debug, Default)]
pub struct Shell {
    pub screen: Screen,
    /// The screens that going back leads to, the nearest last, and where their focus was.
    pub trail: Vec<(Screen, Option<Spot>)>,
    pub cursor: Cursor,
    /// Not when one level or one replay is all that was asked for.
    pub has_title: bool,
    /// The pack whose levels are on offer, and what the player's folder holds.
    pub level_list: Option<LevelList>,
    pub found: Vec<Found>,
    pub ghost_list: GhostList,

    pub settings: Settings,
    /// The settings or their file may have changed.
    pub is_sync_due: bool,
    pub devices: Devices,
    pub controls: Controls,
    pub fingers: Fingers,
    pub clock: Clock,

    pub window: Vec2,
    pub draw: DrawState,
    /// The camera that the player chose for races, which looking back overrides.
    pub viewpoint: Viewpoint,
    pub notices: Notices,
    /// For standard output.
    pub printed: Vec<String>,
    pub audio: Vec<Audio>,
    pub jukebox: Jukebox,
    pub is_quitting: bool,
}

impl Shell {
    pub fn is_playing(&self) -> bool {
        self.screen == Screen::Playing
    }

    /// Whether a scene that moves by itself would be seen.
    pub fn is_watched(&self) -> bool {
        self.devices.has_focus && self.window.min_element() > 0.0
    }

    /// Puts up `screen` with no way back.
    pub fn show(&mut self, screen: Screen) {
        self.trail.clear();
        self.switch_to(screen);
    }

    /// Shows a game that waits for the player: its briefing, or its pause if it `has_begun`.
    pub fn show_game(&mut self, has_begun: bool) {
        (self.clock, self.controls.is_crouching) = Default::default();
        self.show(if has_begun { Screen::Paused } else { Screen::Briefing });
    }

    /// Puts up `screen` over the present one.
    pub fn open(&mut self, screen: Screen) {
        self.trail.push((self.screen, self.cursor.focus));
        self.switch_to(screen);
    }

    /// Goes back to the screen under the present one.
    pub fn close(&mut self) {
        let Some((screen, focus)) = self.trail.pop() else { return };
        self.switch_to(screen);
        self.cursor.focus = focus;
    }

    /// Whatever is held is forgotten, since its release may never be reported.
    fn switch_to(&mut self, screen: Screen) {
        self.controls.reset();
        (self.fingers, self.cursor) = Default::default();
        (self.screen, self.draw.stale) = (screen, true);
    }

    /// Turns what happened on the latest tick into what the player sees and hears.
    pub fn witness(&mut self, state: GameState) {
        self.draw.view.witness(state);
        for_each_cue(state, |cue| self.audio.push(Audio::Play(cue)));
    }

    /// How far through the latest tick the picture of a game should be.
    pub fn blend(&self) -> f32 {
        if self.is_playing() { self.clock.blend() } else { 1.0 }
    }

    pub fn is_held(&self, action: Action) -> bool {
        self.controls.is_working(action, &self.settings.input)
    }

    /// The camera that a race is seen from.
    pub fn camera(&self) -> Viewpoint {
        if self.is_held(Action::LookBack) { Viewpoint::Back } else { self.viewpoint }
    }

    /// The one in the player's hands.
    pub fn device(&self) -> Device {
        match (self.devices.latest, self.settings.input.pointer) {
            (Device::Desk, PointerMode::Touch) => Device::Touch,
            (latest, _) => latest,
        }
    }

    pub fn legend(&self) -> Legend<'_> {
        Legend { bindings: &self.settings.input.bindings, device: self.device() }
    }

    /// The last buttons of a game's page.
    pub fn ways_out(&self) -> impl Iterator<Item = (&'static str, Choice)> {
        let title = self.has_title.then_some(("Title", Choice::Title));
        title.into_iter().chain([("Quit", Choice::Quit)])
    }

    pub fn pointing(&self) -> Pointing {
        let (picture, pointer) = (&self.draw.picture, self.devices.pointer);
        Pointing {
            frame: picture.hud_frame(self.window),
            pixel: picture.to_hud(self.window, pointer),
        }
    }

    /// Binds the control that was waited for. `None` cancels.
    pub fn end_capture(&mut self, control: Option<Control>) {
        let Some(capture) = self.cursor.capture.take() else { return };
        if let Some(control) = control {
            let slot = self.settings.input.bindings.bind(capture.action, capture.slot, control);
            self.cursor.focus.iter_mut().for_each(|focus| focus.column = slot);
            self.is_sync_due = true;
        }
        self.draw.stale = true;
    }

    /// Tells the player of a trouble that does not stop the game.
    pub fn notify(&mut self, notice: String) {
        self.notices.add(notice);
        self.draw.stale = true;
    }

    pub fn window_request(&self) -> WindowRequest {
        let Settings { fullscreen, max_fps, volumes, ref input, .. } = self.settings;
        let is_capped_anyway = (1..MENU_FPS).contains(&max_fps);
        let is_menu = !matches!(self.screen, Screen::Playing | Screen::Watching);
        let max_fps = if is_menu && !is_capped_anyway { MENU_FPS } else { max_fps };
        WindowRequest {
            aiming: self.is_playing(),
            typing: self.screen == Screen::Name,
            fullscreen,
            max_fps,
            pointer: input.pointer,
            volumes,
        }
    }
}
