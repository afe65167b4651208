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
    /// The keys and buttons that are down.
    pub held: Vec<Key>,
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
        Self {
            has_focus: true,
            pointer: Vec2::ZERO,
            latest: Device::Desk,
            held: Vec::with_capacity(16),
        }
    }
}

impl Devices {
    pub fn set_focus(&mut self, has_focus: bool) {
        self.has_focus = has_focus;
        self.held.clear();
    }

    pub fn note_key(&mut self, key: Key, is_held: bool) {
        self.held.retain(|&held| held != key);
        self.held.extend(is_held.then_some(key));
    }

    /// `key` with Alt, if that is held.
    pub fn combination(&self, key: Key) -> Option<Control> {
        (self.held.iter().copied().any(is_alt) && !is_alt(key)).then_some(Control::Alt(key))
    }
}

pub fn is_alt(key: Key) -> bool {
    matches!(key, Key::LeftAlt | Key::RightAlt)
}
