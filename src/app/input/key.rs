//! Everything that can be bound to an action, by the names that the settings file uses.

use std::fmt::{self, Display, Formatter};

use serde::{Deserialize, Serialize};

/// A key or a button. Letters, digits and signs stand for their places on a US keyboard. The
/// keypad's Enter is `Enter`, and `ExtraBackslash` is the key beside a short left shift.
#[rustfmt::skip] // One to a line, they would fill three screens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Key {
    A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
    Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
    F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
    Space, Enter, Escape, Tab, Backspace, Insert, Delete, Home, End, PageUp, PageDown,
    Left, Right, Up, Down,
    LeftShift, RightShift, LeftControl, RightControl, LeftAlt, RightAlt, LeftSuper, RightSuper,
    CapsLock, NumLock, ScrollLock, Pause, Menu,
    Backquote, Minus, Equals, LeftBracket, RightBracket, Backslash, Semicolon, Apostrophe,
    Comma, Period, Slash, ExtraBackslash,
    Keypad0, Keypad1, Keypad2, Keypad3, Keypad4, Keypad5, Keypad6, Keypad7, Keypad8, Keypad9,
    KeypadPeriod, KeypadSlash, KeypadStar, KeypadMinus, KeypadPlus,
    LeftButton, RightButton, MiddleButton, BackButton, ForwardButton, WheelUp, WheelDown,
    Pad(Button),
}

/// A controller's button. `South` is A on an Xbox pad and the cross on a PlayStation's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Button {
    South,
    East,
    West,
    North,
    LeftBumper,
    RightBumper,
    LeftStick,
    RightStick,
    Select,
    Start,
    Guide,
    Up,
    Down,
    Left,
    Right,
    /// One with no place on a gamepad: the device's USB product number, and the button's code.
    Other(u16, u32),
}

/// A controller's axis. Sticks are positive to the right and up, and triggers go from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Axis {
    LeftStickX,
    LeftStickY,
    RightStickX,
    RightStickY,
    LeftTrigger,
    RightTrigger,
    /// One of a joystick, wheel or pedal, numbered as [`Button::Other`] is. Pedals and throttles
    /// rest at -1 or 1.
    Other(u16, u32),
}

impl Key {
    /// The keypad's do not count.
    pub fn is_letter_digit_or_sign(self) -> bool {
        self <= Self::Digit9 || (Self::Backquote..=Self::ExtraBackslash).contains(&self)
    }
}

impl Display for Key {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Self::Pad(Button::Other(_, code)) => write!(out, "Button {}", short(*code)),
            Self::Pad(button) => write_words(out, &format!("Pad{button:?}")),
            _ => write_words(out, format!("{self:?}").trim_start_matches("Digit")),
        }
    }
}

impl Display for Axis {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Self::Other(_, code) => write!(out, "Axis {}", short(*code)),
            _ => write_words(out, &format!("{self:?}")),
        }
    }
}

/// A code's upper half only says whether it is a button or an axis.
fn short(code: u32) -> u16 {
    code as u16
}

/// `LeftStickX` as "Left stick X".
fn write_words(out: &mut Formatter, name: &str) -> fmt::Result {
    let mut after_small_letter = false;
    for (index, letter) in name.char_indices() {
        if after_small_letter && !letter.is_lowercase() {
            let is_last = index + 1 == name.len();
            write!(out, " {}", if is_last { letter } else { letter.to_ascii_lowercase() })?;
        } else {
            write!(out, "{letter}")?;
        }
        after_small_letter = letter.is_lowercase();
    }
    Ok(())
}
