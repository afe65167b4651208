//! The game as a player meets it. It has no window.
//!
//! An [`App`] is a shell, a session and a profile. A frame is [`App::handle`] for each input,
//! [`App::update`], and [`App::draw`] if [`App::needs_drawing`].

mod flying;
mod frame;
mod ghost_entries;
mod ghosts;
mod input;
mod launch;
mod listen;
mod menu;
mod navigate;
mod panel;
mod picture;
mod profile;
mod restart;
mod session;
mod settings;
mod shell;
mod showing;
mod state;
mod viewer;

pub use input::*;
#[cfg(feature = "internals")]
pub use menu::Screen;
pub use panel::{panel, spell_out};
pub use picture::*;
pub use profile::*;
pub use settings::*;
pub use shell::{Audio, WindowRequest};
pub use showing::Showing;
pub use state::App;
pub use viewer::{Exhibit, Message, Viewer};
