//! The window, its devices and the speakers: the only code that knows an operating system.

mod audio;
mod desktop;
mod gamepads;
mod input_filter;
mod logbook;
#[cfg(target_os = "macos")]
mod macos;
mod pacer;
#[cfg(any(target_os = "linux", windows))]
mod places;
mod play;
mod portable;
mod text;
mod viewer;
#[cfg(target_os = "linux")]
mod wayland;
mod window;
#[cfg(windows)]
mod windows;
#[cfg(target_os = "linux")]
mod x11;

pub use logbook::Logbook;
pub use play::play;
pub use viewer::view;
pub use window::Window;

const WITHOUT_A_WINDOW: &str = "`carom bench` and `carom render` work without one";
