//! Sends each input where it belongs: to the game, to a menu, or to what works on every screen.

use glam::Vec2;

use super::input::{Action, Axis, Control, Device, Gesture, Input, Key, Touch, Travel, is_alt};
use super::menu::{Choice, Cursor, Screen, Stroke};
use super::state::App;
use crate::replay::GameState;

/// An axis that passes this share of its travel counts as a press.
const AXIS_PRESS: f32 = 0.5;
const LEFT_BUTTON: Control = Control::Key(Key::LeftButton);

impl App {
    pub fn handle(&mut self, input: Input) {
        let (is_playing, shell) = (self.is_playing(), &mut self.shell);
        match input {
            Input::Pressed(key) if shell.devices.has_focus => self.press(key),
            Input::Released(key) => {
                shell.devices.note_key(key, false);
                shell.controls.release(key);
                self.release(Control::Key(key));
            }
            Input::Text(letter) if shell.screen == Screen::Name => {
                self.apply((Choice::Typed(letter), Stroke::Press));
            }
            Input::Motion(counts) if is_playing => {
                shell.controls.move_mouse(counts, &shell.settings.input)
            }
            Input::Drag(pixels) if is_playing => shell.controls.drag(pixels, &shell.settings.input),
            Input::Touch(touch) if is_playing => self.touch(touch),
            Input::Pointer(pixel) => {
                let has_moved = pixel != shell.devices.pointer && shell.devices.has_focus;
                shell.devices.pointer = pixel;
                self.steer(|shell, menu| shell.cursor.point(has_moved, shell.pointing(), menu));
            }
            Input::Axis(axis, value) if value.is_finite() => self.move_axis(axis, value),
            Input::PadDisconnected => {
                shell.controls.axes = Default::default();
                if shell.devices.latest == Device::Pad {
                    self.pause();
                }
            }
            Input::Focus(has_focus) => self.set_focus(has_focus),
            Input::Resized { width, height } => {
                (shell.window, shell.draw.stale) = (Vec2::new(width as f32, height as f32), true);
                self.pause();
            }
            Input::Quit => shell.is_quitting = true,
            _ => {}
        }
        self.collect_notices();
    }

    fn set_focus(&mut self, has_focus: bool) {
        if self.is_previewing() {
            // The click that brings the panel back was not aimed at its buttons.
            self.shell.cursor.guard();
        }
        let shell = &mut self.shell;
        shell.draw.stale |= self.session.edit().is_some();
        shell.devices.set_focus(has_focus);
        shell.cursor.let_go();
        if !has_focus {
            return self.pause();
        }
        shell.cursor.ignore_hovering();
        // The player may have been away in an editor, or in another copy of the game.
        shell.is_sync_due = true;
        self.refresh();
    }

    fn press(&mut self, key: Key) {
        self.shell.devices.note_key(key, true);
        let (combination, plain) = (self.shell.devices.combination(key), Control::Key(key));
        if self.shell.cursor.capture.is_some() {
            return self.capture(combination.unwrap_or(plain));
        }
        self.work(combination.filter(|&it| self.is_bound(it)).unwrap_or(plain));
    }

    fn release(&mut self, control: Control) {
        self.shell.cursor.release(control);
        match control {
            LEFT_BUTTON => self.steer(|shell, menu| shell.cursor.end_click(shell.pointing(), menu)),
            Control::Key(key) if is_alt(key) => self.shell.end_capture(Some(control)),
            _ => {}
        }
    }

    /// Offers `control` to the binding that waits for one.
    fn capture(&mut self, control: Control) {
        let is_on_cell = self.menu().is_some_and(|menu| {
            self.shell.pointing().hit(&menu).is_some_and(|hit| hit.spot == menu.page.focus)
        });
        match control {
            Control::Key(Key::Escape) => self.shell.end_capture(None),
            // A click anywhere else is meant for what is there, such as Back.
            LEFT_BUTTON if !is_on_cell => self.shell.end_capture(None),
            // It may be the start of a combination, so it counts only when it is let go.
            Control::Key(key) if is_alt(key) => {}
            _ => self.shell.end_capture(Some(control)),
        }
    }

    fn move_axis(&mut self, axis: Axis, value: f32) {
        let before = self.shell.controls.axes.get(axis);
        self.shell.controls.axes.set(axis, value);
        if !self.shell.devices.has_focus {
            return;
        }
        if let Some(capture) = &mut self.shell.cursor.capture {
            return capture.axis_moved(axis, value).into_iter().for_each(|it| self.capture(it));
        }
        for travel in [Travel::Positive, Travel::Negative, Travel::Rising, Travel::Falling] {
            let is_pressed = |value| travel.share(value) > AXIS_PRESS;
            let control = Control::Axis(axis, travel);
            let is_stick = matches!(travel, Travel::Positive | Travel::Negative)
                && !matches!(axis, Axis::Other(..));
            match (before.is_some_and(is_pressed), is_pressed(value)) {
                (false, true) if is_stick || self.is_bound(control) => self.work(control),
                (true, false) => self.release(control),
                _ => {}
            }
        }
    }

    fn touch(&mut self, touch: Touch) {
        self.shell.fingers.has_buttons = self.has_touch_buttons();
        self.shell.fingers.has_restart = self.restarts_at_once();
        let shell = &mut self.shell;
        shell.devices.latest = Device::Touch;
        match shell.fingers.handle(touch, shell.window) {
            Some(Gesture::Look(pixels)) => shell.controls.drag(pixels, &shell.settings.input),
            Some(Gesture::Pause) => self.pause(),
            Some(Gesture::Restart) => self.restart(),
            Some(Gesture::NextWeapon) => self.act(Action::NextWeapon),
            None => {}
        }
    }

    fn is_bound(&self, control: Control) -> bool {
        self.shell.settings.input.bindings.actions_of(control).next().is_some()
    }

    /// The menus' own keys come before any binding, so that no binding can lock the player out.
    fn work(&mut self, control: Control) {
        let (menu, shell) = (self.menu(), &mut self.shell);
        // On a menu, a finger too is the left button.
        if control != LEFT_BUTTON || menu.is_none() {
            shell.devices.latest = if control.is_on_a_pad() { Device::Pad } else { Device::Desk };
        }
        let is_inside = (shell.devices.pointer.cmpge(Vec2::ZERO)
            & shell.devices.pointer.cmplt(shell.window))
        .all();
        match menu {
            Some(_) if control == LEFT_BUTTON && is_inside => {
                return self.steer(|shell, menu| shell.cursor.start_click(shell.pointing(), menu));
            }
            Some(menu) if Cursor::takes(control, &menu) => {
                return self.steer(|shell, menu| shell.cursor.press(control, menu));
            }
            Some(_) => {}
            None if control == Control::Key(Key::Escape) => return self.pause(),
            None => shell.controls.press(control),
        }
        for action in Action::all() {
            if self.shell.settings.input.bindings.of(action).contains(&control) {
                self.act(action);
            }
        }
    }

    /// Does what an action does on being pressed. Those that last are read from the controls.
    fn act(&mut self, action: Action) {
        let (is_race, shell) = (matches!(self.state(), GameState::Race { .. }), &mut self.shell);
        match action {
            Action::Pause if shell.screen == Screen::Paused => self.play(),
            Action::Pause if shell.is_playing() => self.pause(),
            Action::Pause => self.session.act(action, shell),
            Action::Restart => {
                if matches!(shell.screen, Screen::Playing | Screen::Paused | Screen::Over) {
                    self.restart();
                }
            }
            Action::Fullscreen => {
                (shell.settings.fullscreen, shell.is_sync_due) = (!shell.settings.fullscreen, true)
            }
            Action::Screenshot => shell.draw.wants_screenshot = true,
            Action::ToggleTimings => shell.draw.shows_timings ^= true,
            Action::Sink | Action::Rise if shell.is_playing() => {
                shell.controls.toggle_crouch(action)
            }
            Action::Fly => self.toggle_flight(),
            Action::Bait if shell.is_playing() && self.session.readout(shell).is_some() => {
                self.play_from_here()
            }
            Action::NextView => shell.draw.next_view(),
            Action::NextCamera if is_race => shell.viewpoint = shell.viewpoint.next(),
            _ => return self.session.act(action, shell),
        }
        self.shell.draw.stale = true;
    }
}
