//! Typed text. We read keys ourselves, but leave the layout to minifb.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use crate::app::{Input, Key};

#[derive(Clone, Default)]
pub(super) struct TypedText(Rc<RefCell<VecDeque<char>>>);

impl minifb::InputCallback for TypedText {
    fn add_char(&mut self, character: u32) {
        self.0.borrow_mut().extend(char::from_u32(character));
    }
}

impl TypedText {
    pub fn listen(window: &mut minifb::Window) -> Self {
        let text = Self::default();
        window.set_input_callback(Box::new(text.clone()));
        text
    }

    /// Puts each character after the press of its key. Both were read from one socket at one time,
    /// and minifb gives one character for each press of a key that prints.
    pub fn merge(&self, events: impl Iterator<Item = Input>, inputs: &mut Vec<Input>) {
        let mut text = self.0.borrow_mut();
        for input in events {
            inputs.push(input);
            let Input::Pressed(key) = input else { continue };
            let prints = |next: &mut char| match key {
                // Without Num Lock these print nothing, and the next character is another key's.
                _ if (Key::Keypad0..=Key::KeypadPlus).contains(&key) => !next.is_alphabetic(),
                _ => key == Key::Space || key.is_letter_digit_or_sign(),
            };
            inputs.extend(text.pop_front_if(prints).map(Input::Text));
        }
        inputs.extend(text.drain(..).map(Input::Text));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Input::{Pressed, Text};

    #[test]
    fn each_character_follows_its_own_key_in_a_slow_frame() {
        let expected = [
            Pressed(Key::Keypad4),
            Pressed(Key::Digit2),
            Text('é'),
            Pressed(Key::Backspace),
            Pressed(Key::LeftShift),
            Pressed(Key::W),
            Text('Ц'),
            Pressed(Key::Keypad1),
            Text('1'),
            Pressed(Key::Enter),
        ];
        let (text, mut inputs) = (TypedText::default(), Vec::new());
        text.0.borrow_mut().extend("éЦ1".chars());
        text.merge(expected.into_iter().filter(|it| !matches!(it, Text(_))), &mut inputs);
        assert_eq!(inputs, expected);
    }
}
