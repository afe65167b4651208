//! macOS: minifb's keys and buttons, with focus and fullscreen from AppKit and capture from Quartz.

use std::time::Duration;

use anyhow::Result;
use glam::IVec2;
use objc2::msg_send;
use objc2::rc::Retained;
use objc2::runtime::AnyObject;
use raw_window_handle::{HasWindowHandle, RawWindowHandle};

use super::desktop::{Capture, Desktop};
use super::portable::Portable;
use crate::app::Input;

const STYLE_IS_FULLSCREEN: usize = 1 << 14;
const MAY_GO_FULLSCREEN: usize = 1 << 7;

#[repr(C)]
struct Point {
    x: f64,
    y: f64,
}

// SAFETY: these are the signatures in Quartz's headers, and any argument is valid.
#[link(name = "CoreGraphics", kind = "framework")]
unsafe extern "C" {
    safe fn CGAssociateMouseAndMouseCursorPosition(connected: i32) -> i32;
    safe fn CGWarpMouseCursorPosition(to: Point) -> i32;
    safe fn CGGetLastMouseDelta(x: &mut i32, y: &mut i32);
}

struct Cocoa {
    portable: Portable,
    /// minifb's `NSWindow`.
    window: Retained<AnyObject>,
    captured: bool,
    /// The first motion after a capture includes the cursor's jump to the window.
    has_settled: bool,
}

pub(super) fn attach(window: &mut minifb::Window) -> Option<Box<dyn Desktop>> {
    let RawWindowHandle::AppKit(handle) = window.window_handle().ok()?.as_raw() else {
        return None;
    };
    // SAFETY: the handle is a live `NSView`, and minifb has opened it on this, the main thread.
    let ours: Option<Retained<AnyObject>> =
        unsafe { msg_send![handle.ns_view.cast::<AnyObject>().as_ref(), window] };
    let (window, portable) = (ours?, Portable::new(window));
    Some(Box::new(Cocoa { portable, window, captured: false, has_settled: false }))
}

fn take_motion() -> IVec2 {
    let mut motion = IVec2::ZERO;
    CGGetLastMouseDelta(&mut motion.x, &mut motion.y);
    motion
}

impl Desktop for Cocoa {
    fn poll(&mut self, window: &mut minifb::Window, inputs: &mut Vec<Input>) -> Result<()> {
        window.update();
        // SAFETY: `NSWindow` has this method. minifb's own answer is inverted and never reset.
        let focused: bool = unsafe { msg_send![&*self.window, isKeyWindow] };
        self.portable.read(window, focused, inputs);
        if self.captured {
            inputs.retain(|input| !matches!(input, Input::Pointer(_)));
            let motion = take_motion();
            if motion != IVec2::ZERO && std::mem::replace(&mut self.has_settled, true) {
                inputs.push(Input::Motion(motion.as_vec2()));
            }
        }
        Ok(())
    }

    fn size(&self) -> (usize, usize) {
        // SAFETY: `NSWindow` has this method.
        let minimised: bool = unsafe { msg_send![&*self.window, isMiniaturized] };
        if minimised { (0, 0) } else { self.portable.size() }
    }

    fn wait(&mut self, timeout: Duration) -> Result<()> {
        self.portable.wait(timeout)
    }

    fn capture_pointer(&mut self, window: &mut minifb::Window, wanted: Capture) {
        // Quartz can only freeze the cursor, which would leave an absolute pointer nothing to say.
        let wanted = matches!(wanted, Capture::Auto | Capture::Relative);
        if wanted == self.captured {
            return;
        }
        if wanted {
            // Clicks go to whatever is under the frozen cursor.
            let ((left, top), (width, height)) = (window.get_position(), window.get_size());
            let (x, y) = (left as f64 + width as f64 / 2.0, top as f64 + height as f64 / 2.0);
            CGWarpMouseCursorPosition(Point { x, y });
        }
        CGAssociateMouseAndMouseCursorPosition((!wanted).into());
        window.set_cursor_visibility(!wanted);
        take_motion();
        (self.captured, self.has_settled) = (wanted, false);
    }

    fn set_fullscreen(&mut self, wanted: bool) -> bool {
        // SAFETY: `NSWindow` has these methods, with these types.
        unsafe {
            let style: usize = msg_send![&*self.window, styleMask];
            if (style & STYLE_IS_FULLSCREEN != 0) != wanted {
                let () = msg_send![&*self.window, setCollectionBehavior: MAY_GO_FULLSCREEN];
                let () = msg_send![&*self.window, toggleFullScreen: None::<&AnyObject>];
            }
        }
        true
    }
}

impl Drop for Cocoa {
    fn drop(&mut self) {
        CGAssociateMouseAndMouseCursorPosition(true.into());
    }
}
