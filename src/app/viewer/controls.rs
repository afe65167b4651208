//! What the keys and the mouse do in the viewer.

use std::mem;

use glam::{Vec2, vec2};

use super::flight::Flight;
use super::recorder::Recorder;
use super::{Message, Viewer};
use crate::app::{Button, Input, Key};
use crate::levels::Quality;
use crate::raster::View;
use crate::view::{Playing, Rig, Sight};

/// Radians for a drag across the window's height, and for a second of a held key.
const DRAG_TURN: f32 = 4.0;
const KEY_TURN: f32 = 1.8;
/// The zoom for a notch of the wheel, and for a second of a held key.
const NOTCH_ZOOM: f32 = 1.15;
const KEY_ZOOM: f32 = 3.0;

/// The keys that act while they are held: how each turns the eye, and zooms.
const HELD: [(Key, Vec2, f32); 10] = [
    (Key::Left, Vec2::X, 0.0),
    (Key::Right, Vec2::NEG_X, 0.0),
    (Key::Up, Vec2::NEG_Y, 0.0),
    (Key::Down, Vec2::Y, 0.0),
    (Key::PageUp, Vec2::ZERO, 1.0),
    (Key::PageDown, Vec2::ZERO, -1.0),
    (Key::Equals, Vec2::ZERO, 1.0),
    (Key::Minus, Vec2::ZERO, -1.0),
    (Key::KeypadPlus, Vec2::ZERO, 1.0),
    (Key::KeypadMinus, Vec2::ZERO, -1.0),
];

impl Viewer {
    pub fn handle(&mut self, input: Input) {
        if let Some(flight) = &mut self.flight {
            flight.handle(input, &self.input);
        }
        match input {
            Input::Pressed(key) => {
                self.held.push(key);
                self.press(key);
            }
            Input::Released(key) => self.held.retain(|&held| held != key),
            // Letters go by what is printed on the key, since the help names them.
            Input::Text(letter) => {
                let is_fresh = mem::take(&mut self.expects_letter);
                if !is_fresh && self.flight.is_some() {
                    return;
                }
                self.type_letter(letter.to_ascii_lowercase(), is_fresh);
            }
            Input::Pointer(at) => return self.point(at),
            Input::Wheel(_) if self.flight.is_some() => {}
            Input::Wheel(notches) => self.steer(Vec2::ZERO, NOTCH_ZOOM.powf(notches), Vec2::ZERO),
            Input::Focus(false) => {
                self.held.clear();
                self.land();
            }
            Input::Resized { width, height } if width * height > 0 => {
                self.size = [width, height];
                self.showcase.fit(self.size, 0.0);
            }
            Input::Quit => self.quit(),
            _ => return,
        }
        self.is_stale = true;
    }

    pub(super) fn obey_held_keys(&mut self, seconds: f32) {
        for (key, turn, zoom) in HELD {
            let factor = KEY_ZOOM.powf(zoom * seconds);
            match &mut self.flight {
                _ if !self.held.contains(&key) => {}
                Some(_) if zoom == 0.0 || Flight::takes(key, &self.input) => {}
                Some(flight) => flight.zoom_by(factor),
                None => self.steer(turn * KEY_TURN * seconds, factor, Vec2::ZERO),
            }
        }
    }

    fn press(&mut self, key: Key) {
        let is_flying = self.flight.is_some();
        let flies = is_flying && Flight::takes(key, &self.input);
        self.expects_letter = key.is_letter_digit_or_sign() && !flies;
        match key {
            Key::Escape if is_flying => self.land(),
            _ if flies => {}
            Key::Tab | Key::Pad(Button::Start) if is_flying => self.land(),
            Key::Tab | Key::Pad(Button::Start) => self.take_off(),
            Key::Escape => self.quit(),
            Key::Space => self.is_paused ^= true,
            Key::F1 => self.shows_help ^= true,
            _ => {}
        }
    }

    /// A letter that is not fresh may be the repeat of a held key.
    fn type_letter(&mut self, letter: char, is_fresh: bool) {
        let showcase = &mut self.showcase;
        match letter {
            'n' | 'p' => self.change_clip(letter == 'n'),
            'c' => {
                let next = showcase.viewpoint.map_or(0, |index| index + 1);
                let count = showcase.model().viewpoints().len();
                if count > 0 {
                    showcase.look_through((next < count).then_some(next));
                    self.land();
                }
            }
            'f' => {
                showcase.look_through(None);
                showcase.centre();
                showcase.fit(self.size, 0.0);
                self.land();
            }
            'e' => {
                let sight = showcase.sight_at(self.seconds).rounded();
                self.tell(Message::Result(sight.to_string()));
            }
            'r' if !is_fresh => {}
            'r' if self.recorder.is_some() => self.stop_recording(),
            'r' => {
                // A path is played from the start of the clip, so it is recorded from there.
                self.seconds = 0.0;
                self.recorder = Some(Recorder::new(showcase.sight_at(0.0)));
            }
            'v' => self.play_path(),
            'l' => {
                showcase.rig = match showcase.rig {
                    Rig::Studio => Rig::Sun,
                    Rig::Sun => Rig::Plain,
                    Rig::Plain if showcase.has_own_lights() => Rig::File,
                    Rig::Plain | Rig::File => Rig::Studio,
                };
            }
            's' => showcase.has_shadows ^= true,
            'w' => {
                let view = &mut self.renderer.options.view;
                *view = if *view == View::Shaded { View::Wireframe } else { View::Shaded };
            }
            'q' => {
                self.quality = match self.quality {
                    Quality::High => Quality::Low,
                    Quality::Low => Quality::Original,
                    Quality::Original => Quality::High,
                };
                self.reload_material();
            }
            'h' | '?' => self.shows_help ^= true,
            _ => {}
        }
    }

    fn quit(&mut self) {
        self.stop_recording();
        self.is_quitting = true;
    }

    fn take_off(&mut self) {
        let sight = self.showcase.sight_at(self.seconds);
        // The orbit's lens is too narrow to find a way by.
        let widens = self.showcase.is_orbiting() && self.showcase.orbit.has_usual_fov();
        let fov = if widens { Sight::USUAL_FOV } else { sight.fov };
        self.flight = Some(Flight::new(sight, fov, self.speed_factor));
    }

    /// The eye stays where it is.
    fn land(&mut self) {
        if let Some(flight) = self.flight.take() {
            // The pointer comes back anywhere, and keys that flew must not turn the orbit.
            (self.speed_factor, self.pointer) = (flight.speed_factor, None);
            self.held.clear();
        }
    }

    fn play_path(&mut self) {
        self.stop_recording();
        if let Some(path) = self.latest_path.clone() {
            self.land();
            self.showcase.look_through(None);
            (self.showcase.path, self.seconds, self.is_paused) = (Some(path), 0.0, false);
        }
    }

    fn change_clip(&mut self, is_forward: bool) {
        let count = self.showcase.model().clips().len();
        let mut choices = Vec::from_iter((0..count).map(Playing::Clip));
        choices.extend((count > 1).then_some(Playing::All));
        choices.push(Playing::Nothing);
        let present = choices.iter().position(|&it| it == self.showcase.playing).unwrap_or(0);
        let step = if is_forward { 1 } else { choices.len() - 1 };
        self.showcase.playing = choices[(present + step) % choices.len()];
        self.seconds = 0.0;
    }

    fn point(&mut self, at: Vec2) {
        let pixels = at - self.pointer.replace(at).unwrap_or(at);
        let by = pixels / self.size[1] as f32;
        let holds = |keys: &[Key]| keys.iter().any(|key| self.held.contains(key));
        let is_dragging = holds(&[Key::LeftButton]);
        if let Some(flight) = &mut self.flight {
            if is_dragging {
                flight.handle(Input::Drag(pixels), &self.input);
            }
        } else if holds(&[Key::RightButton, Key::MiddleButton])
            || (is_dragging && holds(&[Key::LeftShift, Key::RightShift]))
        {
            self.steer(Vec2::ZERO, 1.0, by);
        } else if is_dragging {
            self.steer(vec2(-by.x, by.y) * DRAG_TURN, 1.0, Vec2::ZERO);
        }
    }

    fn steer(&mut self, turn: Vec2, zoom: f32, pan: Vec2) {
        self.showcase.steer(self.seconds, turn, zoom, pan);
        self.is_stale = true;
    }
}
