//! X key codes and buttons to [`Key`]s.

use anyhow::Result;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt as _, Keycode};

use super::key_codes::keys_by_code;
use crate::app::{Input, Key};

/// The user's present layout and button order.
pub(super) struct Keymap {
    keys: [Option<Key>; 256],
    /// The logical button of each physical one. Left-handed users swap the first and the third.
    buttons: Vec<u8>,
}

impl Keymap {
    pub fn read(connection: &impl Connection) -> Result<Self> {
        let (first, last) = (connection.setup().min_keycode, connection.setup().max_keycode);
        let layout = connection.get_keyboard_mapping(first, last - first + 1)?.reply()?;
        let levels = layout.keysyms.chunks(usize::from(layout.keysyms_per_keycode.max(1)));
        let mut symbols = [0; 256];
        for (code, levels) in (first..=last).zip(levels) {
            symbols[usize::from(code)] = levels[0];
        }
        let buttons = connection.get_pointer_mapping()?.reply()?.map;
        Ok(Self { keys: keys_by_code(&symbols), buttons })
    }

    pub fn key(&self, code: Keycode, down: bool) -> Option<Input> {
        self.keys[usize::from(code)].map(|key| Input::of_key(key, down))
    }

    /// `physical` counts from 1.
    pub fn button(&self, physical: u32, down: bool) -> Option<Input> {
        let key = match self.buttons.get((physical as usize).wrapping_sub(1))? {
            1 => Key::LeftButton,
            2 => Key::MiddleButton,
            3 => Key::RightButton,
            4 if down => return Some(Input::Wheel(1.0)),
            5 if down => return Some(Input::Wheel(-1.0)),
            8 => Key::BackButton,
            9 => Key::ForwardButton,
            _ => return None,
        };
        Some(Input::of_key(key, down))
    }
}
