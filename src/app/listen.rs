//! Sends each input where it belongs: to the game, to a menu, or to what works on every screen.

use glam::Vec2;

use super::bindings::{Action, Control, Travel};
use super::touch::Gesture;
use super::{App, Axis, Input, Key, PointerMode, Screen, Touch};
use crate::replay::Knob;

/// An axis that passes this share of its travel counts as a press.
const AXIS_PRESS: f32 = 0.5;

/// What is known of the player's devices, whatever the screen.
#[derive(Debug)]
pub(super) struct Devices {
    pub has_focus: bool,
    /// The free pointer's pixel.
    pub pointer: Vec2,
    /// The one used last. The briefing explains its controls.
    latest: Device,
    /// The left one and the right one.
    alts_held: [bool; 2],
}

impl Default for Devices {
    fn default() -> Self {
        Self { has_focus: true, pointer: Vec2::ZERO, latest: Device::Desk, alts_held: [false; 2] }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Device {
    /// The keyboard and the mouse.
    Desk,
    Pad,
    Touch,
}

pub(super) fn is_alt(key: Key) -> bool {
    matches!(key, Key::LeftAlt | Key::RightAlt)
}

impl App {
    pub fn handle(&mut self, input: Input) {
        let is_playing = self.is_playing();
        match input {
            Input::Pressed(key) if self.devices.has_focus => self.press(key),
            Input::Released(key) => self.release(key),
            Input::Text(letter) if self.screen == Screen::Name => self.type_letter(letter),
            Input::Motion(counts) if is_playing => self.controls.move_mouse(counts, &self.settings),
            Input::Drag(pixels) if is_playing => self.controls.drag(pixels, &self.settings),
            Input::Touch(touch) if is_playing => self.touch(touch),
            Input::Pointer(pixel) => self.point_at(pixel),
            Input::Axis(axis, value) if value.is_finite() => self.move_axis(axis, value),
            Input::PadDisconnected => {
                self.controls.axes = Default::default();
                if self.devices.latest == Device::Pad {
                    self.pause();
                }
            }
            Input::Focus(has_focus) => self.set_focus(has_focus),
            Input::Resized { width, height } => {
                self.pause();
                self.window = Vec2::new(width as f32, height as f32);
                self.easel.stale = true;
            }
            Input::Quit => self.quitting = true,
            _ => {}
        }
    }

    pub(super) fn device(&self) -> Device {
        match (self.devices.latest, self.settings.pointer) {
            (Device::Desk, PointerMode::Touch) => Device::Touch,
            (latest, _) => latest,
        }
    }

    fn set_focus(&mut self, has_focus: bool) {
        if self.is_previewing() {
            // The click that brings the panel back was not aimed at its buttons.
            self.cursor.guard();
        }
        self.easel.stale |= self.run.watch.is_some();
        self.devices = Devices { has_focus, alts_held: [false; 2], ..self.devices };
        self.cursor.let_go();
        if !has_focus {
            return self.pause();
        }
        self.cursor.ignore_hovering();
        // The player may have been away in an editor, or in another copy of the game.
        self.sync_settings_soon();
        self.adopt_save();
        self.find_levels();
    }

    fn press(&mut self, key: Key) {
        self.note_alt(key, true);
        let with_alt = self.devices.alts_held.contains(&true) && !is_alt(key);
        let combination = with_alt.then_some(Control::Alt(key));
        if self.cursor.capture.is_some() {
            return self.capture_key(combination.unwrap_or(Control::Key(key)));
        }
        let is_bound = |&control: &Control| self.settings.bindings.actions_of(control).count() > 0;
        self.work(combination.filter(is_bound).unwrap_or(Control::Key(key)));
    }

    fn release(&mut self, key: Key) {
        self.note_alt(key, false);
        self.controls.release(key);
        self.release_in_menu(Control::Key(key));
    }

    fn note_alt(&mut self, key: Key, is_held: bool) {
        if is_alt(key) {
            self.devices.alts_held[usize::from(key == Key::RightAlt)] = is_held;
        }
    }

    fn move_axis(&mut self, axis: Axis, value: f32) {
        let before = self.controls.axes.get(axis);
        self.controls.axes.set(axis, value);
        if !self.devices.has_focus {
            return;
        }
        if self.cursor.capture.is_some() {
            return self.capture_axis(axis, value);
        }
        for travel in [Travel::Positive, Travel::Negative, Travel::Rising, Travel::Falling] {
            let is_pressed = |value| travel.share(value) > AXIS_PRESS;
            let control = Control::Axis(axis, travel);
            let is_stick = matches!(travel, Travel::Positive | Travel::Negative);
            let is_bound = self.settings.bindings.actions_of(control).count() > 0;
            match (before.is_some_and(is_pressed), is_pressed(value)) {
                (false, true) if is_bound || (is_stick && !matches!(axis, Axis::Other(..))) => {
                    self.work(control);
                }
                (true, false) => self.release_in_menu(control),
                _ => {}
            }
        }
    }

    fn touch(&mut self, touch: Touch) {
        self.devices.latest = Device::Touch;
        self.fingers.has_buttons = self.game().arena.level.world.is_some();
        match self.fingers.handle(touch, self.window) {
            Some(Gesture::Look(pixels)) => self.controls.drag(pixels, &self.settings),
            Some(Gesture::Pause) => self.pause(),
            Some(Gesture::NextWeapon) => self.cycle_weapon(1),
            None => {}
        }
    }

    /// The menus' own keys come before any binding, so that no binding can lock the player out.
    fn work(&mut self, control: Control) {
        // On a menu, a finger too is the left button.
        if control != Control::Key(Key::LeftButton) || self.is_playing() {
            self.devices.latest = if control.is_on_a_pad() { Device::Pad } else { Device::Desk };
        }
        if !self.is_playing() && self.press_in_menu(control) {
            return;
        }
        if control == Control::Key(Key::Escape) {
            return self.pause();
        }
        if self.is_playing() {
            self.controls.press(control);
        }
        for action in Action::all() {
            if self.settings.bindings.of(action).contains(&control) {
                self.act(action);
            }
        }
    }

    /// Does what an action does on being pressed. Those that last are read from the controls.
    fn act(&mut self, action: Action) {
        match action {
            _ if self.act_in_race(action) => {}
            Action::Pause if self.screen == Screen::Paused => self.play(),
            Action::Pause if self.screen == Screen::Watching => self.turn_knob(Knob::Toggle),
            Action::Pause => self.pause(),
            Action::Fullscreen => {
                self.settings.fullscreen ^= true;
                self.sync_settings_soon();
            }
            Action::Screenshot => self.easel.wants_screenshot = true,
            Action::ToggleTimings => self.easel.shows_timings ^= true,
            Action::NextView => self.easel.next_view(),
            Action::NextWeapon => return self.cycle_weapon(1),
            Action::PreviousWeapon => return self.cycle_weapon(-1),
            Action::Weapon1 | Action::Weapon2 | Action::Weapon3 | Action::Weapon4 => {
                return self.choose_weapon(action as usize - Action::Weapon1 as usize);
            }
            _ => return,
        }
        self.easel.stale = true;
    }
}
