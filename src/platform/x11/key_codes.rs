//! What a server's key codes stand for. The protocol leaves that to each server.

use x11_dl::keysym as x;

use crate::app::Key;
use crate::platform::scan_codes::key_at;

/// X's key codes start here.
const CODE_OFFSET: u8 = 8;
/// F12's. Above it XFree86's codes are not Linux's.
const LAST_SCAN_CODE: u8 = 88;
/// What a US keyboard prints on the keys that have macOS's first codes.
const MAC_KEYS: &[u8] = b"asdfhgzxcv<bqweryt123465=97-80]ou[ip\rlj'k;\\,/nm.\t `";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum CodeSet {
    /// Linux's: Xorg, Xwayland and TigerVNC.
    Evdev,
    /// The PC's scan codes: xrdp, x2go and the servers for Windows.
    Xfree86,
    /// XQuartz.
    Mac,
    /// Older VNC servers number the keys as they please.
    Unknown,
}

/// The key for each code, given the keysym that each code types without Shift.
pub(super) fn keys_by_code(symbols: &[u32; 256]) -> [Option<Key>; 256] {
    let set = CodeSet::of(symbols);
    std::array::from_fn(|code| {
        let symbol = symbols[code];
        movable(symbol).or_else(|| set.key_at(code as u8)).or_else(|| by_symbol(symbol))
    })
}

impl CodeSet {
    /// Goes by keys that are in the same places in every layout. A user may have moved one.
    fn of(symbols: &[u32; 256]) -> Self {
        let has = |codes: [usize; 3], wanted: [u32; 3]| {
            codes.iter().zip(wanted).filter(|&(&code, symbol)| symbols[code] == symbol).count() >= 2
        };
        let (typing, arrows) =
            ([x::XK_Tab, x::XK_Return, x::XK_space], [x::XK_Up, x::XK_Left, x::XK_Down]);
        match (has([23, 36, 65], typing), has([111, 113, 116], arrows)) {
            (true, true) => Self::Evdev,
            (true, false) => Self::Xfree86,
            _ if has([56, 44, 57], typing) => Self::Mac,
            _ => Self::Unknown,
        }
    }

    fn key_at(self, code: u8) -> Option<Key> {
        let place = code.checked_sub(CODE_OFFSET)?;
        match self {
            Self::Evdev => key_at(place.into()),
            Self::Xfree86 if place <= LAST_SCAN_CODE => key_at(place.into()),
            Self::Mac => on_a_us_keyboard(*MAC_KEYS.get(usize::from(place))?),
            Self::Xfree86 | Self::Unknown => None,
        }
    }
}

fn on_a_us_keyboard(character: u8) -> Option<Key> {
    // Each row, with the scan code of its first key.
    let rows =
        [(2, "1234567890-="), (16, "qwertyuiop[]"), (30, "asdfghjkl;'`"), (43, "\\zxcvbnm,./")];
    let character = char::from(character.to_ascii_lowercase());
    let code = rows.iter().find_map(|(first, row)| Some(first + row.find(character)? as u32));
    code.map_or((character == '<').then_some(Key::ExtraBackslash), key_at)
}

/// The keys that always go by their meaning, since users move them about.
fn movable(symbol: u32) -> Option<Key> {
    Some(match symbol {
        x::XK_space => Key::Space,
        x::XK_Return | x::XK_KP_Enter => Key::Enter,
        x::XK_Escape => Key::Escape,
        x::XK_BackSpace => Key::Backspace,
        x::XK_Caps_Lock => Key::CapsLock,
        x::XK_Control_L => Key::LeftControl,
        x::XK_Control_R => Key::RightControl,
        x::XK_Alt_L => Key::LeftAlt,
        x::XK_Super_L => Key::LeftSuper,
        x::XK_Left => Key::Left,
        x::XK_Right => Key::Right,
        x::XK_Up => Key::Up,
        x::XK_Down => Key::Down,
        _ => return None,
    })
}

/// For a key whose place is not known.
fn by_symbol(symbol: u32) -> Option<Key> {
    use Key::*;
    let functions = [F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12];
    let keypad =
        [Keypad0, Keypad1, Keypad2, Keypad3, Keypad4, Keypad5, Keypad6, Keypad7, Keypad8, Keypad9];
    Some(match symbol {
        ..=0x7f => return on_a_us_keyboard(symbol as u8),
        x::XK_F1..=x::XK_F12 => functions[(symbol - x::XK_F1) as usize],
        x::XK_KP_0..=x::XK_KP_9 => keypad[(symbol - x::XK_KP_0) as usize],
        x::XK_KP_Decimal => KeypadPeriod,
        x::XK_KP_Divide => KeypadSlash,
        x::XK_KP_Multiply => KeypadStar,
        x::XK_KP_Subtract => KeypadMinus,
        x::XK_KP_Add => KeypadPlus,
        x::XK_Tab => Tab,
        x::XK_Insert => Insert,
        x::XK_Delete => Delete,
        x::XK_Home => Home,
        x::XK_End => End,
        x::XK_Page_Up => PageUp,
        x::XK_Page_Down => PageDown,
        x::XK_Shift_L => LeftShift,
        x::XK_Shift_R => RightShift,
        x::XK_Alt_R | x::XK_Mode_switch | x::XK_ISO_Level3_Shift => RightAlt,
        x::XK_Meta_L => LeftSuper,
        x::XK_Super_R | x::XK_Meta_R => RightSuper,
        x::XK_Pause => Pause,
        x::XK_Menu => Menu,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use x11_dl::keysym::*;

    use super::*;

    /// Each row is a code, its keysym, and the key that it must be.
    #[track_caller]
    fn assert_keys(rows: &[(usize, u32, Key)]) {
        let mut symbols = [0; 256];
        rows.iter().for_each(|&(code, symbol, _)| symbols[code] = symbol);
        let keys = keys_by_code(&symbols);
        rows.iter().for_each(|&(code, _, key)| assert_eq!(keys[code], Some(key), "{code}"));
    }

    #[test]
    fn a_french_keyboard_goes_by_its_places_on_each_kind_of_server() {
        let pc = [(36, XK_Return, Key::Enter), (65, XK_space, Key::Space), (25, XK_z, Key::W)];
        let evdev = [(111, XK_Up, Key::Up), (116, XK_Down, Key::Down), (112, 0, Key::PageUp)];
        assert_keys(&[pc, evdev].concat());
        let xfree86 =
            [(98, XK_Up, Key::Up), (105, XK_Next, Key::PageDown), (110, XK_Pause, Key::Pause)];
        assert_keys(&[pc, xfree86].concat());
        assert_keys(&[
            (8, XK_q, Key::A),
            (9, XK_s, Key::S),
            (21, XK_z, Key::W),
            (26, XK_ampersand, Key::Digit1),
            (44, XK_Return, Key::Enter),
            (56, XK_Tab, Key::Tab),
            (58, XK_at, Key::Backquote),
            (61, XK_Escape, Key::Escape),
            (64, XK_Shift_L, Key::LeftShift),
            (119, XK_F12, Key::F12),
        ]);
    }

    #[test]
    fn a_server_with_codes_of_its_own_goes_by_what_is_typed() {
        assert_keys(&[
            (9, XK_Shift_R, Key::RightShift),
            (25, XK_1, Key::Digit1),
            (40, XK_W, Key::W),
        ]);
    }
}
