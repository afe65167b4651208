//! Window messages to [`Input`]s, read on their way to minifb.

use std::cell::{Cell, RefCell};
use std::mem;

use glam::Vec2;
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, RECT, WPARAM};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    GetFocus, ReleaseCapture, SetCapture, VK_F4, VK_NUMLOCK, VK_PAUSE, VK_PROCESSKEY,
};
use windows_sys::Win32::UI::Input::{
    GetRawInputData, MOUSE_MOVE_ABSOLUTE, RAWINPUT, RAWINPUTDEVICE, RAWINPUTHEADER, RAWMOUSE,
    RID_INPUT, RIM_TYPEMOUSE, RegisterRawInputDevices,
};
use windows_sys::Win32::UI::WindowsAndMessaging::*;

use super::alt_gr::AltGrFilter;
use crate::app::{Input, Key};
use crate::platform::desktop::Capture;
use crate::platform::scan_codes::key_at;
use crate::platform::text::Decoder;

// A window procedure has no argument of ours, and minifb occupies the window's one slot for data.
thread_local! {
    static MINIFB_PROCEDURE: Cell<WNDPROC> = const { Cell::new(None) };
    static LISTENER: RefCell<Listener> = RefCell::default();
}

#[derive(Default)]
struct Listener {
    inputs: Vec<Input>,
    decoder: Decoder,
    alt_gr: AltGrFilter,
    capture: Capture,
    /// The last raw event gave a position, as under Remote Desktop or in a virtual machine.
    device_is_absolute: bool,
}

/// `window` is minifb's, and belongs to this thread.
pub(super) fn listen(window: HWND) {
    const GENERIC_DESKTOP: u16 = 1;
    const MOUSE: u16 = 2;
    let mouse = RAWINPUTDEVICE {
        usUsagePage: GENERIC_DESKTOP,
        usUsage: MOUSE,
        dwFlags: 0,
        hwndTarget: window,
    };
    // SAFETY: this slot holds a window procedure, and no message is handled between the two
    // steps. `mouse` is one live device.
    let focused = unsafe {
        let former = SetWindowLongPtrW(window, GWLP_WNDPROC, procedure as *const () as _);
        MINIFB_PROCEDURE.set(mem::transmute::<usize, WNDPROC>(former as usize));
        RegisterRawInputDevices(&mouse, 1, size_of::<RAWINPUTDEVICE>() as u32);
        GetFocus() == window
    };
    LISTENER.with_borrow_mut(|listener| listener.inputs.push(Input::Focus(focused)));
}

pub(super) fn take_inputs(inputs: &mut Vec<Input>) {
    LISTENER.with_borrow_mut(|listener| inputs.append(&mut listener.inputs));
}

pub(super) fn any_waiting() -> bool {
    LISTENER.with_borrow(|listener| !listener.inputs.is_empty())
}

pub(super) fn set_capture(capture: Capture) {
    LISTENER.with_borrow_mut(|listener| listener.capture = capture);
}

pub(super) fn aims_by_counts() -> bool {
    LISTENER.with_borrow(Listener::aims_by_counts)
}

unsafe extern "system" fn procedure(window: HWND, message: u32, w: WPARAM, l: LPARAM) -> LRESULT {
    // The flags of a button's message that say which of the five are still down.
    const BUTTONS_DOWN: WPARAM = 0x73;
    LISTENER.with_borrow_mut(|listener| listener.read(message, w, l));
    // SAFETY: the arguments are the system's, so a new scale comes with a rectangle. These calls
    // may come back here, and nothing is borrowed any more.
    unsafe {
        match message {
            // A drag that ends outside the window must still report its release.
            WM_LBUTTONDOWN | WM_RBUTTONDOWN | WM_MBUTTONDOWN | WM_XBUTTONDOWN => {
                SetCapture(window);
            }
            WM_LBUTTONUP | WM_RBUTTONUP | WM_MBUTTONUP | WM_XBUTTONUP if w & BUTTONS_DOWN == 0 => {
                ReleaseCapture();
            }
            // On a monitor with another scale, a window with a frame keeps its apparent size.
            WM_DPICHANGED if GetWindowLongW(window, GWL_STYLE) as u32 & WS_CAPTION != 0 => {
                let RECT { left, top, right, bottom } = *(l as *const RECT);
                let flags = SWP_NOZORDER | SWP_NOACTIVATE;
                SetWindowPos(window, HWND_TOP, left, top, right - left, bottom - top, flags);
                return 0;
            }
            // Alt+Enter would beep for want of a menu.
            WM_SYSCHAR => return 0,
            _ => {}
        }
        CallWindowProcW(MINIFB_PROCEDURE.get(), window, message, w, l)
    }
}

impl Listener {
    fn read(&mut self, message: u32, w: WPARAM, l: LPARAM) {
        let input = match message {
            // minifb swallows the system's shortcut for closing.
            WM_SYSKEYDOWN if w == usize::from(VK_F4) => Some(Input::Quit),
            // The input method has taken it: this Enter ends a word, and not the whole name.
            WM_KEYDOWN if w == usize::from(VK_PROCESSKEY) => None,
            WM_KEYDOWN | WM_SYSKEYDOWN => return self.push_key(key(w, l).map(Input::Pressed)),
            WM_KEYUP | WM_SYSKEYUP => return self.push_key(key(w, l).map(Input::Released)),
            WM_CHAR => self.decoder.add(w as u32).map(Input::Text),
            WM_SETFOCUS | WM_KILLFOCUS => Some(Input::Focus(message == WM_SETFOCUS)),
            WM_INPUT => raw_mouse(l).and_then(|mouse| self.motion(&mouse)),
            WM_MOUSEMOVE => self.position(l),
            WM_MOUSEWHEEL => Some(Input::Wheel(f32::from((w >> 16) as i16) / WHEEL_DELTA as f32)),
            _ => button(message, w).inspect(|_| self.inputs.extend(self.position(l))),
        };
        self.inputs.extend(input);
    }

    fn push_key(&mut self, input: Option<Input>) {
        if let Some(input) = input {
            // SAFETY: no memory is involved.
            self.alt_gr.push(input, unsafe { GetMessageTime() }, &mut self.inputs);
        }
    }

    fn aims_by_counts(&self) -> bool {
        self.capture == Capture::Relative
            || self.capture == Capture::Auto && !self.device_is_absolute
    }

    fn motion(&mut self, mouse: &RAWMOUSE) -> Option<Input> {
        let counts = Vec2::new(mouse.lLastX as f32, mouse.lLastY as f32);
        // A click's event has no motion, and its flags say nothing of the device.
        if counts == Vec2::ZERO {
            return None;
        }
        self.device_is_absolute = mouse.usFlags & MOUSE_MOVE_ABSOLUTE != 0;
        (self.aims_by_counts() && !self.device_is_absolute).then_some(Input::Motion(counts))
    }

    fn position(&self, l: LPARAM) -> Option<Input> {
        let at = Vec2::new((l as i16).into(), ((l >> 16) as i16).into());
        (!self.aims_by_counts()).then_some(Input::Pointer(at))
    }
}

fn raw_mouse(handle: LPARAM) -> Option<RAWMOUSE> {
    let (mut raw, mut size) = (RAWINPUT::default(), size_of::<RAWINPUT>() as u32);
    let header = size_of::<RAWINPUTHEADER>() as u32;
    // SAFETY: `raw` has `size` bytes, and its header says which member of the union is filled.
    unsafe {
        let read =
            GetRawInputData(handle as _, RID_INPUT, (&raw mut raw).cast(), &mut size, header);
        (read != u32::MAX && raw.header.dwType == RIM_TYPEMOUSE).then_some(raw.data.mouse)
    }
}

fn button(message: u32, w: WPARAM) -> Option<Input> {
    let side = if (w >> 16) as u16 == XBUTTON1 { Key::BackButton } else { Key::ForwardButton };
    let (key, down) = match message {
        WM_LBUTTONDOWN | WM_LBUTTONUP => (Key::LeftButton, WM_LBUTTONDOWN),
        WM_RBUTTONDOWN | WM_RBUTTONUP => (Key::RightButton, WM_RBUTTONDOWN),
        WM_MBUTTONDOWN | WM_MBUTTONUP => (Key::MiddleButton, WM_MBUTTONDOWN),
        WM_XBUTTONDOWN | WM_XBUTTONUP => (side, WM_XBUTTONDOWN),
        _ => return None,
    };
    Some(Input::of_key(key, message == down))
}

fn key(virtual_key: WPARAM, details: LPARAM) -> Option<Key> {
    let (scan_code, is_extended) = ((details >> 16) as u8, details & (1 << 24) != 0);
    Some(match (virtual_key as u16, scan_code) {
        // These two share a scan code.
        (VK_PAUSE, _) => Key::Pause,
        (VK_NUMLOCK, _) => Key::NumLock,
        (_, 0x5b) => Key::LeftSuper,
        (_, 0x5c) => Key::RightSuper,
        (_, 0x5d) => Key::Menu,
        (_, 0x59..) => return None,
        _ if is_extended => return extended_twin(key_at(scan_code.into())?),
        _ => key_at(scan_code.into())?,
    })
}

/// The keys that were added to the first PC keyboard have the codes of their older twins.
fn extended_twin(key: Key) -> Option<Key> {
    Some(match key {
        Key::Enter | Key::RightShift => key,
        Key::LeftControl => Key::RightControl,
        Key::LeftAlt => Key::RightAlt,
        Key::Slash => Key::KeypadSlash,
        Key::Keypad7 => Key::Home,
        Key::Keypad8 => Key::Up,
        Key::Keypad9 => Key::PageUp,
        Key::Keypad4 => Key::Left,
        Key::Keypad6 => Key::Right,
        Key::Keypad1 => Key::End,
        Key::Keypad2 => Key::Down,
        Key::Keypad3 => Key::PageDown,
        Key::Keypad0 => Key::Insert,
        Key::KeypadPeriod => Key::Delete,
        _ => return None,
    })
}
