//! Input through minifb alone, which cannot capture the pointer: it aims as an absolute one does.

use std::cell::RefCell;
use std::mem;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use glam::Vec2;
use minifb::{MouseButton, MouseMode};

use super::desktop::Desktop;
use super::text::Decoder;
use crate::app::{Input, Key};

/// Buttons are polled, so a longer sleep could miss a click.
const LONGEST_SLEEP: Duration = Duration::from_millis(20);

const BUTTONS: [(MouseButton, Key); 5] = [
    (MouseButton::Left, Key::LeftButton),
    (MouseButton::Right, Key::RightButton),
    (MouseButton::Middle, Key::MiddleButton),
    (MouseButton::Back, Key::BackButton),
    (MouseButton::Forward, Key::ForwardButton),
];

pub(super) struct Portable {
    /// Keys come through a callback, since polling loses presses shorter than a frame.
    typed: Rc<RefCell<Vec<Input>>>,
    size: (usize, usize),
    focused: bool,
    pointer: Option<Vec2>,
    buttons_down: [bool; BUTTONS.len()],
}

struct KeyListener {
    typed: Rc<RefCell<Vec<Input>>>,
    decoder: Decoder,
}

impl minifb::InputCallback for KeyListener {
    fn add_char(&mut self, unit: u32) {
        self.typed.borrow_mut().extend(self.decoder.add(unit).map(Input::Text));
    }

    fn set_key_state(&mut self, key: minifb::Key, down: bool) {
        self.typed.borrow_mut().extend(translate(key).map(|key| Input::of_key(key, down)));
    }
}

fn translate(key: minifb::Key) -> Option<Key> {
    macro_rules! table {
        ($($same:ident)*; $($their:ident => $our:ident)*) => {
            match key {
                $(minifb::Key::$same => Some(Key::$same),)*
                $(minifb::Key::$their => Some(Key::$our),)*
                _ => None,
            }
        };
    }
    table! {
        A B C D E F G H I J K L M N O P Q R S T U V W X Y Z F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
        Space Enter Escape Tab Backspace Insert Delete Home End PageUp PageDown Left Right Up Down
        LeftShift RightShift LeftAlt RightAlt LeftSuper RightSuper CapsLock NumLock ScrollLock
        Pause Menu Backquote Minus LeftBracket RightBracket Backslash Semicolon Apostrophe Comma
        Period Slash;
        Key0 => Digit0  Key1 => Digit1  Key2 => Digit2  Key3 => Digit3  Key4 => Digit4
        Key5 => Digit5  Key6 => Digit6  Key7 => Digit7  Key8 => Digit8  Key9 => Digit9
        NumPad0 => Keypad0  NumPad1 => Keypad1  NumPad2 => Keypad2  NumPad3 => Keypad3
        NumPad4 => Keypad4  NumPad5 => Keypad5  NumPad6 => Keypad6  NumPad7 => Keypad7
        NumPad8 => Keypad8  NumPad9 => Keypad9  NumPadDot => KeypadPeriod  NumPadEnter => Enter
        NumPadSlash => KeypadSlash  NumPadAsterisk => KeypadStar  NumPadMinus => KeypadMinus
        NumPadPlus => KeypadPlus  Equal => Equals  LeftCtrl => LeftControl  RightCtrl => RightControl
    }
}

impl Portable {
    pub fn new(window: &mut minifb::Window) -> Self {
        let typed = Rc::default();
        let listener = KeyListener { typed: Rc::clone(&typed), decoder: Decoder::default() };
        window.set_input_callback(Box::new(listener));
        let buttons_down = Default::default();
        Self { typed, size: window.get_size(), focused: false, pointer: None, buttons_down }
    }

    /// Adds what minifb's last update has brought.
    pub fn read(&mut self, window: &minifb::Window, focused: bool, inputs: &mut Vec<Input>) {
        self.size = window.get_size();
        if mem::replace(&mut self.focused, focused) != focused {
            inputs.push(Input::Focus(focused));
        }
        inputs.append(&mut self.typed.borrow_mut());

        let pointer = window.get_unscaled_mouse_pos(MouseMode::Pass).map(Vec2::from);
        let moved = mem::replace(&mut self.pointer, pointer) != pointer;
        inputs.extend(pointer.filter(|_| moved).map(Input::Pointer));
        for ((button, key), was_down) in BUTTONS.into_iter().zip(&mut self.buttons_down) {
            let down = window.get_mouse_down(button);
            if mem::replace(was_down, down) != down {
                inputs.push(Input::of_key(key, down));
            }
        }
        inputs.extend(window.get_scroll_wheel().map(|(_, up)| Input::Wheel(up.clamp(-1.0, 1.0))));
    }
}

impl Desktop for Portable {
    fn poll(&mut self, window: &mut minifb::Window, inputs: &mut Vec<Input>) -> Result<()> {
        window.update();
        let focused = window.is_active();
        self.read(window, focused, inputs);
        Ok(())
    }

    fn size(&self) -> (usize, usize) {
        self.size
    }

    fn wait(&mut self, timeout: Duration) -> Result<()> {
        std::thread::sleep(timeout.min(LONGEST_SLEEP));
        Ok(())
    }
}
