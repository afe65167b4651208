//! X key codes and buttons to [`Key`]s.

use anyhow::Result;
use x11_dl::keysym;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt as _, Keycode};

use crate::app::{Input, Key};
use crate::platform::desktop::key_input;
use crate::platform::scan_codes::key_at;

/// X's key codes are Linux's plus this.
const CODE_OFFSET: u32 = 8;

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
        let symbols = layout.keysyms.chunks(usize::from(layout.keysyms_per_keycode.max(1)));
        let mut keys = [None; 256];
        for (code, symbols) in (first..=last).zip(symbols) {
            let place = u32::from(code).wrapping_sub(CODE_OFFSET);
            keys[usize::from(code)] = named(symbols[0]).or_else(|| key_at(place));
        }
        Ok(Self { keys, buttons: connection.get_pointer_mapping()?.reply()?.map })
    }

    pub fn key(&self, code: Keycode, down: bool) -> Option<Input> {
        self.keys[usize::from(code)].map(|key| key_input(key, down))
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
        Some(key_input(key, down))
    }
}

/// The keys that go by their meaning, since users move them about.
fn named(symbol: u32) -> Option<Key> {
    Some(match symbol {
        keysym::XK_space => Key::Space,
        keysym::XK_Return | keysym::XK_KP_Enter => Key::Enter,
        keysym::XK_Escape => Key::Escape,
        keysym::XK_BackSpace => Key::Backspace,
        keysym::XK_Caps_Lock => Key::CapsLock,
        keysym::XK_Control_L => Key::LeftControl,
        keysym::XK_Control_R => Key::RightControl,
        keysym::XK_Alt_L => Key::LeftAlt,
        keysym::XK_Super_L => Key::LeftSuper,
        keysym::XK_Left => Key::Left,
        keysym::XK_Right => Key::Right,
        keysym::XK_Up => Key::Up,
        keysym::XK_Down => Key::Down,
        _ => return None,
    })
}
