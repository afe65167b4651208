//! The window, its devices and the speakers: the only code that knows an operating system.

#[cfg(target_os = "macos")]
mod appkit;
mod audio;
mod desktop;
mod frame_log;
mod gamepads;
mod input_filter;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(any(target_os = "macos", test))]
mod macos_input;
mod pacer;
mod play;
#[cfg(not(target_os = "macos"))]
mod portable;
mod processor;
#[cfg(any(target_os = "linux", windows))]
mod scan_codes;
#[cfg(not(target_os = "macos"))]
mod text;
mod viewer;
#[cfg(target_os = "linux")]
mod wayland;
mod window;
#[cfg(windows)]
mod windows;
/// The parts that need no Windows are tested everywhere.
#[cfg(all(test, not(windows)))]
mod windows {
    mod alt_gr;
    mod area;
}
#[cfg(target_os = "linux")]
mod x11;

pub use frame_log::FrameLog;
pub use play::play;
pub use viewer::view;
pub use window::Window;
#[cfg(windows)]
pub use windows::console::{leave_own_console, show_unseen_error};

/// Only Windows opens a console for a program that is started from the desktop.
#[cfg(not(windows))]
pub fn leave_own_console() {}
#[cfg(not(windows))]
pub fn show_unseen_error(_text: &str) {}

const WITHOUT_A_WINDOW: &str = "`carom bench` and `carom render` work without one";
