//! What each window system provides.

use std::time::Duration;

use anyhow::Result;

use crate::app::Input;
use crate::raster::Frame;

#[cfg(not(target_os = "macos"))]
pub(super) type SystemWindow = minifb::Window;
#[cfg(target_os = "macos")]
pub(super) type SystemWindow = std::rc::Rc<super::appkit::Window>;

/// Whether the pointer is hidden and kept in the window, and how its moves are then reported.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Capture {
    #[default]
    Off,
    /// As the device requires.
    Auto,
    /// As [`Input::Motion`].
    Relative,
    /// As [`Input::Pointer`].
    Absolute,
}

/// The defaults say that a system cannot do the thing.
pub(super) trait Desktop {
    /// Adds what has happened to `inputs`, and gives minifb its update. Presses may repeat, and
    /// `InputFilter` makes the rest of [`Input`]'s promises true.
    fn poll(&mut self, window: &mut SystemWindow, inputs: &mut Vec<Input>) -> Result<()>;

    /// The size to draw at; no pixels while the window is hidden.
    fn size(&self) -> (usize, usize);

    /// Sleeps for at most `timeout`, and less if input may have come.
    fn wait(&mut self, timeout: Duration) -> Result<()>;

    /// It is called every frame, since a capture can be refused.
    fn capture_pointer(&mut self, _window: &mut SystemWindow, _wanted: Capture) {}

    /// Lets an input method take the keys, or keeps it off them. It is called every frame.
    fn set_typing(&mut self, _is_typing: bool) {}

    /// Moves and shrinks a new window until all of it shows, where no window manager sees to that.
    fn fit_on_screen(&mut self) {}

    /// Has the window closed, and the process given time to exit, where no signal tells of the end.
    fn close_before_shutdown(&mut self) {}

    /// Returns whether the request could be made.
    fn set_fullscreen(&mut self, _wanted: bool) -> bool {
        false
    }

    /// Whether the system has lost the picture since this was last asked.
    fn take_exposure(&mut self) -> bool {
        false
    }

    /// Makes ready a buffer of this size that the system reads without a copy, if it can.
    fn prepare_shared_frame(&mut self, _width: usize, _height: usize) -> bool {
        false
    }

    fn shared_frame(&mut self) -> Option<Frame<'_>> {
        None
    }

    /// Shows the shared frame, and returns whether there is one.
    fn present_shared_frame(&mut self) -> Result<bool> {
        Ok(false)
    }
}

/// Sleeps until `socket` has something to read, or `timeout` is over.
#[cfg(target_os = "linux")]
pub(super) fn wait_for(socket: &impl std::os::fd::AsRawFd, timeout: Duration) {
    let mut socket = libc::pollfd { fd: socket.as_raw_fd(), events: libc::POLLIN, revents: 0 };
    // SAFETY: `socket` is one live `pollfd`. A failure only ends the sleep early.
    unsafe { libc::poll(&mut socket, 1, timeout.as_millis() as i32) };
}
