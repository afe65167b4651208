//! Holds the pointer inside the window.

use std::ffi::{c_int, c_uint, c_void};
use std::ptr::NonNull;

use anyhow::Result;
use x11_dl::xlib::{self, Xlib};

use crate::platform::desktop::Capture;

/// The grab is made on minifb's own connection. Made on ours, it would double every raw event.
pub(super) struct Grab {
    xlib: Xlib,
    display: *mut xlib::Display,
    window: xlib::Window,
    /// On Xwayland, what is shown in place of no cursor.
    faint_cursor: Option<u32>,
    held: bool,
}

/// Xlib's own handler exits, unsaved, when another program destroys the window.
extern "C" fn ignore_error(_: *mut xlib::Display, _: *mut xlib::XErrorEvent) -> c_int {
    0
}

impl Grab {
    /// `display` and `window` are minifb's, and must outlive the grab.
    pub fn new(
        display: NonNull<c_void>,
        window: xlib::Window,
        faint_cursor: Option<u32>,
    ) -> Result<Self> {
        let xlib = Xlib::open()?;
        // SAFETY: the handler touches nothing.
        unsafe { (xlib.XSetErrorHandler)(Some(ignore_error)) };
        Ok(Self { xlib, display: display.as_ptr().cast(), window, faint_cursor, held: false })
    }

    /// Takes or releases the pointer. A grab is refused while another program has one.
    pub fn set(&mut self, window: &mut minifb::Window, capture: Capture) {
        let wanted = capture != Capture::Off;
        if wanted == self.held || (wanted && !self.take(capture)) {
            return;
        }
        self.held = wanted;
        window.set_cursor_visibility(!wanted);
        // SAFETY: the display is open while minifb's window is, and only this thread uses it.
        unsafe {
            if !wanted {
                (self.xlib.XUngrabPointer)(self.display, xlib::CurrentTime);
            }
            (self.xlib.XFlush)(self.display);
        }
    }

    fn take(&self, capture: Capture) -> bool {
        let buttons = (xlib::ButtonPressMask | xlib::ButtonReleaseMask) as c_uint;
        let mode = xlib::GrabModeAsync;
        // A lock does no harm to a mouse. With no cursor of its own, a grab shows the window's.
        let cursor = self.faint_cursor.filter(|_| capture != Capture::Relative).unwrap_or(0);
        // SAFETY: as in `set`.
        let status = unsafe {
            (self.xlib.XGrabPointer)(
                self.display,
                self.window,
                xlib::True,
                buttons,
                mode,
                mode,
                self.window,
                cursor.into(),
                xlib::CurrentTime,
            )
        };
        status == xlib::GrabSuccess
    }
}
