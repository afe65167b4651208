//! X key codes and buttons to [`Key`]s.

use anyhow::Result;
use x11_dl::keysym;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt as _, Keycode};

use crate::app::Key;

/// A key code is a place on the keyboard, whatever the layout prints there.
const PLACES: [(Keycode, Key); 6] =
    [(25, Key::W), (38, Key::A), (39, Key::S), (40, Key::D), (53, Key::X), (33, Key::P)];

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
        for (key, symbols) in keys[usize::from(first)..].iter_mut().zip(symbols) {
            *key = named(symbols[0]);
        }
        for (code, key) in PLACES {
            keys[usize::from(code)] = Some(key);
        }
        Ok(Self { keys, buttons: connection.get_pointer_mapping()?.reply()?.map })
    }

    pub fn key(&self, code: Keycode) -> Option<Key> {
        self.keys[usize::from(code)]
    }

    /// `physical` counts from 1.
    pub fn is_left_button(&self, physical: u32) -> bool {
        self.buttons.get((physical as usize).wrapping_sub(1)) == Some(&1)
    }
}

/// The keys that go by what is printed on them.
fn named(symbol: u32) -> Option<Key> {
    Some(match symbol {
        keysym::XK_p => Key::P,
        keysym::XK_space => Key::Space,
        keysym::XK_Return | keysym::XK_KP_Enter => Key::Enter,
        keysym::XK_Escape => Key::Escape,
        keysym::XK_Control_L => Key::LeftControl,
        keysym::XK_Control_R => Key::RightControl,
        keysym::XK_Left => Key::Left,
        keysym::XK_Right => Key::Right,
        keysym::XK_Up => Key::Up,
        keysym::XK_Down => Key::Down,
        keysym::XK_F3 => Key::F3,
        keysym::XK_F4 => Key::F4,
        _ => return None,
    })
}
