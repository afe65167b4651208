//! What the numbers in macOS's events mean. Nothing here calls the system, so any can test it.

use glam::{DVec2, dvec2};

use crate::app::Input;
use crate::app::Key::{self, *};

/// Runs of keys by their places, each with the virtual key code of its first.
#[rustfmt::skip] // One to a line, they would fill two screens.
const RUNS: [(u16, &[Key]); 14] = [
    (0x00, &[
        A, S, D, F, H, G, Z, X, C, V, ExtraBackslash, B, Q, W, E, R,
        Y, T, Digit1, Digit2, Digit3, Digit4, Digit6, Digit5,
        Equals, Digit9, Digit7, Minus, Digit8, Digit0, RightBracket, O,
        U, LeftBracket, I, P, Enter, L, J, Apostrophe,
        K, Semicolon, Backslash, Comma, Slash, N, M, Period,
        Tab, Space, Backquote, Backspace,
    ]),
    (0x35, &[
        Escape, RightSuper, LeftSuper, LeftShift, CapsLock, LeftAlt, LeftControl,
        RightShift, RightAlt, RightControl,
    ]),
    (0x41, &[KeypadPeriod]),
    (0x43, &[KeypadStar]),
    (0x45, &[KeypadPlus]),
    (0x47, &[NumLock]),
    (0x4b, &[KeypadSlash, Enter]),
    (0x4e, &[KeypadMinus]),
    (0x52, &[Keypad0, Keypad1, Keypad2, Keypad3, Keypad4, Keypad5, Keypad6, Keypad7]),
    (0x5b, &[Keypad8, Keypad9]),
    (0x60, &[F5, F6, F7, F3, F8, F9]),
    (0x67, &[F11]),
    (0x6d, &[F10, Menu, F12]),
    (0x72, &[Insert, Home, PageUp, Delete, F4, End, F2, PageDown, F1, Left, Right, Down, Up]),
];

/// Each pair of modifiers, with its flag for either key and its flags for the left and the right.
const MODIFIERS: [([Key; 2], usize, [usize; 2]); 4] = [
    ([LeftShift, RightShift], 1 << 17, [0x2, 0x4]),
    ([LeftControl, RightControl], 1 << 18, [0x1, 0x2000]),
    ([LeftAlt, RightAlt], 1 << 19, [0x20, 0x40]),
    ([LeftSuper, RightSuper], 1 << 20, [0x8, 0x10]),
];

/// By their numbers.
const BUTTONS: [Key; 5] = [LeftButton, RightButton, MiddleButton, BackButton, ForwardButton];

/// How far fingers move on a trackpad for one notch of a wheel.
const POINTS_PER_NOTCH: f64 = 40.0;

pub fn key_at(code: u16) -> Option<Key> {
    let in_run =
        |&(first, run): &(u16, &[Key])| run.get(usize::from(code.checked_sub(first)?)).copied();
    RUNS.iter().find_map(in_run)
}

/// A modifier's event gives only its key's `code` and the `flags` of all those that are now down.
pub fn modifier(code: u16, flags: usize, inputs: &mut Vec<Input>) {
    let Some(key) = key_at(code) else { return };
    if key == CapsLock {
        // It has an event each time that its light changes, and none for its release.
        return inputs.extend([Input::Pressed(key), Input::Released(key)]);
    }
    for (pair, either, sides) in MODIFIERS {
        let Some(side) = pair.iter().position(|&it| it == key) else { continue };
        // A remote or virtual keyboard may not say which side.
        let is_this_side = flags & sides[side] != 0 || flags & sides[1 - side] == 0;
        inputs.push(Input::of_key(key, flags & either != 0 && is_this_side));
    }
}

/// The text among a key's `characters`. Arrows and function keys have characters too.
pub fn typed(characters: &str) -> impl Iterator<Item = Input> {
    characters.chars().filter(|it| !('\u{f700}'..='\u{f8ff}').contains(it)).map(Input::Text)
}

/// AppKit measures up from the bottom, where pictures and Quartz measure down from the top.
pub fn from_top(point: DVec2, height: f64) -> DVec2 {
    dvec2(point.x, height - point.y)
}

/// The mouse's buttons that have been reported as down.
#[derive(Default)]
pub struct Buttons([bool; BUTTONS.len()]);

impl Buttons {
    pub fn press(&mut self, number: isize) -> Option<Input> {
        self.set(number.try_into().ok()?, true)
    }

    pub fn release(&mut self, number: isize) -> Option<Input> {
        self.set(number.try_into().ok()?, false)
    }

    /// Releases those that have no bit in `down`.
    pub fn keep_only(&mut self, down: usize, inputs: &mut Vec<Input>) {
        let up = (0..BUTTONS.len()).filter(|number| down >> number & 1 == 0);
        inputs.extend(up.filter_map(|number| self.set(number, false)));
    }

    fn set(&mut self, number: usize, down: bool) -> Option<Input> {
        let was_down = std::mem::replace(self.0.get_mut(number)?, down);
        (was_down != down).then(|| Input::of_key(BUTTONS[number], down))
    }
}

/// One event of a wheel or a trackpad.
#[derive(Clone, Copy, Default)]
pub struct Scroll {
    /// Left and up: in points if it is precise, and otherwise in lines.
    pub distance: DVec2,
    pub is_precise: bool,
    /// The fingers have left, and the system is letting the page glide on.
    pub is_momentum: bool,
    pub with_shift: bool,
}

impl Scroll {
    /// How far it turns the wheel up.
    pub fn notches(self) -> Option<f32> {
        // Shift, which is fine aim, makes the system turn a wheel sideways.
        let is_turned = self.with_shift && !self.is_precise && self.distance.y == 0.0;
        let up = if is_turned { self.distance.x } else { self.distance.y };
        // A wheel sends an event for each notch, of a tenth of a line or of many by its speed.
        let notches = if self.is_precise { up / POINTS_PER_NOTCH } else { up.signum() };
        (up != 0.0 && !self.is_momentum).then_some(notches as f32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Input::{Pressed, Released, Text};

    #[test]
    fn every_run_ends_at_the_right_code() {
        let codes = [0x0d, 0x2c, 0x33, 0x3e, 0x4c, 0x59, 0x5c, 0x65, 0x6f, 0x7e];
        let keys = [W, Slash, Backspace, RightControl, Enter, Keypad7, Keypad9, F9, F12, Up];
        assert_eq!(codes.map(key_at), keys.map(Some));
        assert_eq!([0x34, 0x3f, 0x5a, 0x7f, u16::MAX].map(key_at), [None; 5]);
    }

    #[test]
    fn each_of_two_shifts_is_released_by_itself() {
        let (left, right, inputs) = (0x38, 0x3c, &mut Vec::new());
        for (code, flags) in [(left, 0x2_0002), (right, 0x2_0006), (left, 0x2_0004), (right, 0)] {
            modifier(code, flags, inputs);
        }
        let expected =
            [Pressed(LeftShift), Pressed(RightShift), Released(LeftShift), Released(RightShift)];
        assert_eq!(*inputs, expected);
    }

    #[test]
    fn a_modifier_with_no_side_is_down_and_caps_lock_is_a_tap() {
        let inputs = &mut Vec::new();
        // Between them is the fn key, and then the code of A, which an input method sends.
        for (code, flags) in [(0x3b, 0x4_0000), (0x3f, 0x84_0000), (0, 0), (0x39, 0x1_0000)] {
            modifier(code, flags, inputs);
        }
        assert_eq!(*inputs, [Pressed(LeftControl), Pressed(CapsLock), Released(CapsLock)]);
    }

    #[test]
    fn an_arrow_types_nothing() {
        assert_eq!(Vec::from_iter(typed("é\u{f702}𠮷")), [Text('é'), Text('𠮷')]);
    }

    #[test]
    fn a_display_above_the_main_one_is_at_negative_places() {
        assert_eq!(from_top(dvec2(-300.0, 1440.0), 900.0), dvec2(-300.0, -540.0));
    }

    #[test]
    fn a_button_whose_release_was_taken_is_released_once() {
        let (mut buttons, inputs) = (Buttons::default(), &mut Vec::new());
        let pressed = [0, 2, 9, -1].map(|number| buttons.press(number));
        assert_eq!(pressed, [Some(Pressed(LeftButton)), Some(Pressed(MiddleButton)), None, None]);
        buttons.keep_only(0b100, inputs);
        assert_eq!(*inputs, [Released(LeftButton)]);
        assert_eq!([0, 2].map(|it| buttons.release(it)), [None, Some(Released(MiddleButton))]);
    }

    #[test]
    fn a_notch_is_one_at_any_speed_and_with_shift() {
        let wheel = |x, y| Scroll { distance: dvec2(x, y), ..Scroll::default() };
        let shifted = Scroll { with_shift: true, ..wheel(-0.1, 0.0) };
        let notches = [wheel(0.0, 0.1), wheel(0.0, -7.0), shifted, wheel(1.0, 0.0)];
        assert_eq!(notches.map(Scroll::notches), [Some(1.0), Some(-1.0), Some(-1.0), None]);
    }

    #[test]
    fn a_trackpad_turns_the_wheel_only_under_the_fingers() {
        let swipe = Scroll { distance: dvec2(3.0, 10.0), is_precise: true, ..Scroll::default() };
        assert_eq!(swipe.notches(), Some(0.25));
        assert_eq!(Scroll { is_momentum: true, ..swipe }.notches(), None);
    }
}
