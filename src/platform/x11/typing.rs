//! Key presses to text, by the user's layout and with its dead keys.

use std::ffi::{c_int, c_ulong, c_void};
use std::ptr::{self, NonNull};

use anyhow::{Result, ensure};
use x11_dl::xlib::{self, Xlib};

/// Xlib's input method, given one press at a time. minifb's own would give the text apart from
/// the presses, and sometimes in another frame.
pub(super) struct InputMethod {
    xlib: Xlib,
    display: *mut xlib::Display,
    /// Xlib files input contexts by window, and minifb has one on ours.
    root: xlib::Window,
    context: xlib::XIC,
}

impl InputMethod {
    /// `display` is minifb's, and must outlive this. Closing it frees what is opened here.
    pub fn open(display: NonNull<c_void>, root: xlib::Window) -> Result<Self> {
        let (xlib, display) = (Xlib::open()?, display.as_ptr().cast());
        // SAFETY: the display is open, and the nulls ask for the defaults.
        let method =
            unsafe { (xlib.XOpenIM)(display, ptr::null_mut(), ptr::null_mut(), ptr::null_mut()) };
        ensure!(!method.is_null(), "cannot open an X input method");
        // SAFETY: each name has a value of its type, and a null ends the list.
        let context = unsafe {
            (xlib.XCreateIC)(
                method,
                xlib::XNInputStyle_0.as_ptr(),
                (xlib::XIMPreeditNothing | xlib::XIMStatusNothing) as c_ulong,
                xlib::XNClientWindow_0.as_ptr(),
                root,
                ptr::null_mut::<c_void>(),
            )
        };
        ensure!(!context.is_null(), "cannot create an X input context");
        // SAFETY: the context has just been made.
        unsafe { (xlib.XSetICFocus)(context) };
        Ok(Self { xlib, display, root, context })
    }

    /// Lets Xlib hear of a new layout before the next press.
    pub fn follow_layout(&self) {
        // SAFETY: the display is open while minifb's window is, and only this thread uses it.
        unsafe { (self.xlib.XSync)(self.display, xlib::False) };
    }

    /// `state` has the modifiers and the layout, as a core event's does.
    pub fn text(&self, code: u8, state: u32) -> String {
        let mut event = xlib::XEvent { pad: [0; 24] };
        event.key = xlib::XKeyEvent {
            type_: xlib::KeyPress,
            display: self.display,
            window: self.root,
            state,
            keycode: code.into(),
            ..event.into()
        };
        let (xlib, mut bytes) = (&self.xlib, [0u8; 64]);
        // SAFETY: as in `follow_layout`. The event is a key's, and the length is the buffer's.
        let length = unsafe {
            // The filter swallows each key of a sequence. After the last, it queues the result.
            if (xlib.XFilterEvent)(&mut event, self.root) != 0
                && (xlib.XCheckTypedWindowEvent)(
                    self.display,
                    self.root,
                    xlib::KeyPress,
                    &mut event,
                ) == 0
            {
                return String::new();
            }
            let (buffer, room) = (bytes.as_mut_ptr().cast(), bytes.len() as c_int);
            (xlib.Xutf8LookupString)(self.context, &mut event.key, buffer, room, &mut 0, &mut 0)
        };
        String::from_utf8_lossy(bytes.get(..length as usize).unwrap_or_default()).into_owned()
    }
}
