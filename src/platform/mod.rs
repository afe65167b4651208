//! The window, its devices and the speakers: the only code that knows an operating system.

mod audio;
mod pacer;
mod play;
mod portable;
mod window;
#[cfg(target_os = "linux")]
mod x11;

pub use play::{PlayOptions, play};
pub use window::Window;
