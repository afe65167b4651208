//! Typed text.

#[cfg(target_os = "linux")]
pub(super) use typed::TypedText;

/// Windows delivers a character beyond U+FFFF in two halves.
#[derive(Debug, Default)]
pub(super) struct Decoder {
    first_half: Option<u16>,
}

impl Decoder {
    /// `unit` is a whole character or a UTF-16 half.
    pub fn add(&mut self, unit: u32) -> Option<char> {
        let first_half = self.first_half.take();
        char::from_u32(unit).or_else(|| {
            let half = u16::try_from(unit).ok()?;
            let pair = first_half.and_then(|first| char::decode_utf16([first, half]).next()?.ok());
            self.first_half = pair.is_none().then_some(half);
            pair
        })
    }
}

#[cfg(target_os = "linux")]
mod typed {
    use std::cell::RefCell;
    use std::collections::VecDeque;
    use std::rc::Rc;

    use crate::app::{Input, Key};

    /// On Linux we read keys ourselves, but leave layouts and dead keys to minifb.
    #[derive(Clone, Default)]
    pub struct TypedText(Rc<RefCell<VecDeque<char>>>);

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

        /// Puts the text among the keys of the same frame. A key that edits or ends the text has
        /// left a control character in it on X11, which marks its place. With no mark, it comes last.
        pub fn merge_into(&self, inputs: &mut Vec<Input>) {
            let mut text = self.0.borrow_mut();
            let mut index = 0;
            while let Some(&input) = inputs.get(index) {
                let edits =
                    matches!(input, Input::Pressed(Key::Enter | Key::Backspace | Key::Escape));
                match edits.then(|| text.pop_front()).flatten() {
                    Some(typed) if !typed.is_control() => inputs.insert(index, Input::Text(typed)),
                    _ => {}
                }
                index += 1;
            }
            inputs.extend(text.drain(..).map(Input::Text));
        }
    }

    #[test]
    fn text_keeps_its_place_among_the_keys_of_a_slow_frame() {
        let text = TypedText(Rc::new(RefCell::new("éx\u{8}游\r".chars().collect())));
        let (erase, enter) = (Input::Pressed(Key::Backspace), Input::Pressed(Key::Enter));
        let mut inputs = vec![erase, enter];
        text.merge_into(&mut inputs);
        assert_eq!(inputs, [Input::Text('é'), Input::Text('x'), erase, Input::Text('游'), enter]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn halves_are_joined_and_strays_are_dropped() {
        let mut decoder = Decoder::default();
        let units = [0xdfb7, 0xd842, 0xdfb7, 0xd842, 0x416, 0xdfb7, 0x1f600, u32::MAX];
        let text: String = units.into_iter().filter_map(|unit| decoder.add(unit)).collect();
        assert_eq!(text, "𠮷Ж😀");
    }
}
