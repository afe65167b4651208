//! Keys by their places on the keyboard, whatever the layout prints there.

use crate::app::Key::{self, *};

/// Runs of keys, each with the code of its first.
#[rustfmt::skip] // As the rows of a keyboard.
const RUNS: [(u32, &[Key]); 7] = [
    (1, &[
        Escape, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0,
        Minus, Equals, Backspace,
        Tab, Q, W, E, R, T, Y, U, I, O, P, LeftBracket, RightBracket, Enter,
        LeftControl, A, S, D, F, G, H, J, K, L, Semicolon, Apostrophe, Backquote,
        LeftShift, Backslash, Z, X, C, V, B, N, M, Comma, Period, Slash, RightShift,
        KeypadStar, LeftAlt, Space, CapsLock, F1, F2, F3, F4, F5, F6, F7, F8, F9, F10,
        NumLock, ScrollLock, Keypad7, Keypad8, Keypad9, KeypadMinus,
        Keypad4, Keypad5, Keypad6, KeypadPlus, Keypad1, Keypad2, Keypad3, Keypad0, KeypadPeriod,
    ]),
    (86, &[ExtraBackslash, F11, F12]),
    (96, &[Enter, RightControl, KeypadSlash]),
    (100, &[RightAlt]),
    (102, &[Home, Up, PageUp, Left, Right, End, Down, PageDown, Insert, Delete]),
    (119, &[Pause]),
    (125, &[LeftSuper, RightSuper, Menu]),
];

/// `code` is Linux's. Up to 88 it is also the PC's scan code.
pub(super) fn key_at(code: u32) -> Option<Key> {
    RUNS.iter().find_map(|(first, run)| run.get(code.checked_sub(*first)? as usize)).copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_run_ends_at_the_right_code() {
        let keys = [17, 57, 83, 88, 98, 111, 127].map(|code| key_at(code).unwrap());
        assert_eq!(keys, [W, Space, KeypadPeriod, F12, KeypadSlash, Delete, Menu]);
        assert_eq!([0, 84, 99, 128, u32::MAX].map(key_at), [None; 5]);
    }
}
