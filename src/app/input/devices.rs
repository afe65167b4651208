//! What is known of the player's devices, whatever the screen.

use glam::Vec2;

use super::{Control, Key};

#[derive(Debug)]
pub struct Devices {
    pub has_focus: bool,
    /// The free pointer's pixel.
    pub pointer: Vec2,
    /// The one used last. The briefing explains its controls.
    pub latest: Device,
    /// The left one and the right one.
    alts_held: [bool; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    /// The keyboard and the mouse.
    Desk,
    Pad,
    Touch,
}

impl Default for Devices {
    fn default() -> Self {
        Self { has_focus: true, pointer: Vec2::ZERO, latest: Device::Desk, alts_held: [false; 2] }
    }
}

impl Devices {
    pub fn set_focus(&mut self, has_focus: bool) {
        (self.has_focus, self.alts_held) = (has_focus, [false; 2]);
    }

    pub fn note_key(&mut self, key: Key, is_held: bool) {
        if is_alt(key) {
            self.alts_held[usize::from(key == Key::RightAlt)] = is_held;
        }
    }

    /// `key` with Alt, if that is held.
    pub fn combination(&self, key: Key) -> Option<Control> {
        (self.alts_held.contains(&true) && !is_alt(key)).then_some(Control::Alt(key))
    }
}

pub fn is_alt(key: Key) -> bool {
    matches!(key, Key::LeftAlt | Key::RightAlt)
}
