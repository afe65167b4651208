//! What a player's devices report, the same on every system.

use glam::Vec2;

use super::{Axis, Key};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    /// A key or button went down. Auto-repeat does not count.
    Pressed(Key),
    Released(Key),
    /// A character was typed, after the press of its key and before any other press. Auto-repeat
    /// counts, and no control character comes.
    Text(char),
    /// The captured mouse moved right and down, in its own counts.
    Motion(Vec2),
    /// A pointer that has no counts of its own turned the view right and down, in pixels.
    Drag(Vec2),
    /// The free pointer is at this pixel of the window. It comes on every move, and before a click.
    Pointer(Vec2),
    /// The wheel turned this many notches up. A tap of [`Key::WheelUp`] or [`Key::WheelDown`]
    /// follows for each whole one.
    Wheel(f32),
    /// A finger, during play. On a menu a finger is the pointer and its left button instead.
    Touch(Touch),
    /// A controller's axis has this value, from -1 to 1, with no dead zone applied.
    #[cfg_attr(not(feature = "gamepad"), allow(dead_code, reason = "only a gamepad has axes"))]
    Axis(Axis, f32),
    PadConnected,
    /// Its buttons have been released and its axes set to 0 beforehand.
    PadDisconnected,
    /// The window gained or lost the keyboard.
    Focus(bool),
    /// The window has this size. A hidden one has no pixels.
    Resized {
        width: usize,
        height: usize,
    },
    /// The window was closed, or the process was told to end.
    Quit,
}

impl Input {
    pub fn of_key(key: Key, down: bool) -> Self {
        if down { Self::Pressed(key) } else { Self::Released(key) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    /// The same from a finger's landing to its lifting.
    pub finger: u32,
    pub phase: Phase,
    /// A pixel of the window.
    pub at: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Landed,
    Moved,
    Lifted,
}
