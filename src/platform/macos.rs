//! macOS, through AppKit. minifb is not used here, since it opens no window without Metal.
//!
//! AppKit's objects are freed by autorelease pools, and our loop has none, so each entry makes one.

use std::mem;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use glam::{DVec2, dvec2};
use objc2::rc::autoreleasepool;
use objc2_app_kit::{
    NSCursor, NSEvent, NSEventModifierFlags, NSEventPhase, NSEventType, NSWindowStyleMask,
};
use objc2_core_graphics::{CGAssociateMouseAndMouseCursorPosition, CGWarpMouseCursorPosition};
use objc2_foundation::{NSPoint, NSProcessInfo};

use super::appkit::Window;
use super::desktop::{Capture, Desktop};
use super::macos_input::{self, Buttons, Scroll};
use crate::app::Input;

struct Cocoa {
    window: Rc<Window>,
    size: (usize, usize),
    /// `None` until it has first been reported.
    focused: Option<bool>,
    pointer: Option<DVec2>,
    buttons: Buttons,
    /// Where the hidden cursor is held while the mouse aims.
    frozen_at: Option<DVec2>,
    /// When it was put there, on the clock of events. The first motion after that includes its jump.
    warped: Option<f64>,
}

impl Cocoa {
    fn read(&mut self, window: &Window, event: &NSEvent, inputs: &mut Vec<Input>) {
        use NSEventType as Type;
        let is_ours = || event.windowNumber() == window.native.windowNumber();
        match event.r#type() {
            // AppKit would beep at keys that no view takes, so it is not given them.
            Type::KeyDown => return read_key(window, event, inputs),
            Type::KeyUp => {
                return inputs.extend(macos_input::key_at(event.keyCode()).map(Input::Released));
            }
            Type::FlagsChanged => {
                macos_input::modifier(event.keyCode(), event.modifierFlags().0, inputs);
            }
            // The click that brings the focus does nothing else.
            Type::LeftMouseDown | Type::RightMouseDown | Type::OtherMouseDown
                if self.focused == Some(true) && is_ours() =>
            {
                let at = window.in_picture(event.locationInWindow());
                if at.cmpge(DVec2::ZERO).all() && at.cmplt(window.size()).all() {
                    self.point_at(at, inputs);
                    inputs.extend(self.buttons.press(event.buttonNumber()));
                }
            }
            Type::LeftMouseUp | Type::RightMouseUp | Type::OtherMouseUp => {
                inputs.extend(self.buttons.release(event.buttonNumber()));
            }
            Type::MouseMoved
            | Type::LeftMouseDragged
            | Type::RightMouseDragged
            | Type::OtherMouseDragged
                if self.frozen_at.is_some() =>
            {
                let motion = dvec2(event.deltaX(), event.deltaY());
                match self.warped {
                    _ if motion == DVec2::ZERO => {}
                    None => inputs.push(Input::Motion(motion.as_vec2())),
                    Some(time) if event.timestamp() > time => self.warped = None,
                    Some(_) => {}
                }
            }
            Type::ScrollWheel if is_ours() => {
                inputs.extend(scroll_of(event).notches().map(Input::Wheel));
            }
            _ => {}
        }
        window.application.dispatch(event);
    }

    fn point_at(&mut self, at: DVec2, inputs: &mut Vec<Input>) {
        if self.frozen_at.is_none() && self.pointer.replace(at) != Some(at) {
            inputs.push(Input::Pointer(at.as_vec2()));
        }
    }

    /// Hides the cursor and holds it at a place on the desktop, or lets it go.
    fn freeze_cursor(&mut self, place: Option<DVec2>) {
        let before = mem::replace(&mut self.frozen_at, place);
        if before == place {
            return;
        }
        if let Some(DVec2 { x, y }) = place {
            self.warped = Some(NSProcessInfo::processInfo().systemUptime());
            CGWarpMouseCursorPosition(NSPoint::new(x, y));
        }
        CGAssociateMouseAndMouseCursorPosition(place.is_none());
        // AppKit counts these, so they must come in pairs.
        match (before, place) {
            (None, _) => NSCursor::hide(),
            (_, None) => NSCursor::unhide(),
            _ => {}
        }
        self.pointer = None;
    }
}

fn read_key(window: &Window, event: &NSEvent, inputs: &mut Vec<Input>) {
    let with_command = event.modifierFlags().contains(NSEventModifierFlags::Command);
    if with_command && window.application.run_shortcut(event) {
        return;
    }
    inputs.extend(macos_input::key_at(event.keyCode()).map(Input::Pressed));
    if let Some(characters) = event.characters().filter(|_| !with_command) {
        inputs.extend(macos_input::typed(&characters.to_string()));
    }
}

fn scroll_of(event: &NSEvent) -> Scroll {
    Scroll {
        distance: dvec2(event.scrollingDeltaX(), event.scrollingDeltaY()),
        is_precise: event.hasPreciseScrollingDeltas(),
        is_momentum: event.momentumPhase() != NSEventPhase::None,
        with_shift: event.modifierFlags().contains(NSEventModifierFlags::Shift),
    }
}

pub(super) fn open(
    title: &str,
    width: usize,
    height: usize,
) -> Result<(Rc<Window>, Box<dyn Desktop>)> {
    let window = Rc::new(Window::open(title, width, height)?);
    let cocoa = Cocoa {
        window: Rc::clone(&window),
        size: window.size().as_usizevec2().into(),
        focused: None,
        pointer: None,
        buttons: Buttons::default(),
        frozen_at: None,
        warped: None,
    };
    Ok((window, Box::new(cocoa)))
}

impl Desktop for Cocoa {
    fn poll(&mut self, window: &mut Rc<Window>, inputs: &mut Vec<Input>) -> Result<()> {
        autoreleasepool(|_| {
            while let Some(event) = window.application.next_event() {
                self.read(window, &event, inputs);
            }
            // While it resizes the window, AppKit takes events itself, a button's release too.
            self.buttons.keep_only(NSEvent::pressedMouseButtons(), inputs);
            let focused = window.native.isKeyWindow();
            if self.focused.replace(focused) != Some(focused) {
                inputs.push(Input::Focus(focused));
            }
            let pointer = window.native.mouseLocationOutsideOfEventStream();
            self.point_at(window.in_picture(pointer), inputs);
            let is_hidden = window.native.isMiniaturized() || window.application.is_hidden();
            self.size = if is_hidden { (0, 0) } else { window.size().as_usizevec2().into() };
        });
        Ok(())
    }

    fn size(&self) -> (usize, usize) {
        self.size
    }

    fn wait(&mut self, timeout: Duration) -> Result<()> {
        autoreleasepool(|_| self.window.application.wait(timeout));
        Ok(())
    }

    fn capture_pointer(&mut self, window: &mut Rc<Window>, wanted: Capture) {
        // Quartz can only freeze the cursor, which would leave an absolute pointer nothing to say.
        let freezes =
            self.focused == Some(true) && matches!(wanted, Capture::Auto | Capture::Relative);
        // Clicks go to whatever is under it, so it follows the window to fullscreen and back.
        autoreleasepool(|_| self.freeze_cursor(freezes.then(|| window.centre())));
    }

    fn set_fullscreen(&mut self, wanted: bool) -> bool {
        let native = &self.window.native;
        if native.styleMask().contains(NSWindowStyleMask::FullScreen) != wanted {
            autoreleasepool(|_| native.toggleFullScreen(None));
        }
        true
    }
}

impl Drop for Cocoa {
    fn drop(&mut self) {
        self.freeze_cursor(None);
    }
}
