//! What the keys and the mouse do in the viewer.

use glam::{Vec2, vec2};

use super::Viewer;
use crate::app::{Input, Key};
use crate::levels::Quality;
use crate::raster::View;
use crate::view::{Playing, Rig};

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
        match input {
            Input::Pressed(key) => {
                self.held.push(key);
                self.press(key);
            }
            Input::Released(key) => self.held.retain(|&held| held != key),
            // Letters go by what is printed on the key, since the help names them.
            Input::Text(letter) => self.type_letter(letter.to_ascii_lowercase()),
            Input::Pointer(at) => return self.point(at),
            Input::Wheel(notches) => self.steer(Vec2::ZERO, NOTCH_ZOOM.powf(notches)),
            Input::Focus(false) => self.held.clear(),
            Input::Resized { width, height } if width * height > 0 => {
                self.size = [width, height];
                self.showcase.fit(self.size, 0.0);
            }
            Input::Quit => self.is_quitting = true,
            _ => return,
        }
        self.is_stale = true;
    }

    pub(super) fn obey_held_keys(&mut self, seconds: f32) {
        for (key, turn, zoom) in HELD {
            if self.held.contains(&key) {
                self.steer(turn * KEY_TURN * seconds, KEY_ZOOM.powf(zoom * seconds));
            }
        }
    }

    fn press(&mut self, key: Key) {
        match key {
            Key::Escape => self.is_quitting = true,
            Key::Space => self.is_paused ^= true,
            Key::F1 => self.shows_help ^= true,
            _ => {}
        }
    }

    fn type_letter(&mut self, letter: char) {
        let showcase = &mut self.showcase;
        match letter {
            'n' | 'p' => self.change_clip(letter == 'n'),
            'c' => {
                let next = showcase.viewpoint.map_or(0, |index| index + 1);
                showcase.viewpoint = (next < showcase.model().viewpoints().len()).then_some(next);
            }
            'f' => {
                showcase.viewpoint = None;
                showcase.centre();
                showcase.fit(self.size, 0.0);
            }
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
        let by = (at - self.pointer.replace(at).unwrap_or(at)) / self.size[1] as f32;
        let holds = |keys: &[Key]| keys.iter().any(|key| self.held.contains(key));
        let is_dragging = holds(&[Key::LeftButton]);
        if holds(&[Key::RightButton, Key::MiddleButton])
            || (is_dragging && holds(&[Key::LeftShift, Key::RightShift]))
        {
            self.showcase.orbit.pan(by);
            self.steer(Vec2::ZERO, 1.0);
        } else if is_dragging {
            self.steer(vec2(-by.x, by.y) * DRAG_TURN, 1.0);
        }
    }

    /// Moves the orbit, and looks from it.
    fn steer(&mut self, turn: Vec2, zoom: f32) {
        self.showcase.viewpoint = None;
        self.showcase.orbit.turn(turn);
        self.showcase.orbit.zoom_by(zoom);
        self.is_stale = true;
    }
}
