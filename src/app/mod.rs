//! The game as a player meets it: screens, controls, saving and the frame clock. It needs no window.
//!
//! A frame is [`App::handle`] for each input, [`App::update`], and [`App::draw`] if
//! [`App::needs_drawing`].

mod clock;
mod controls;
mod draw;
mod flow;
mod input;
mod key;
mod notices;
mod picture;
mod saver;
mod saves;
mod scores;
mod screenshot;
mod touch;

pub use flow::{App, Audio, Screen};
pub use input::{Input, Phase, PointerMode, Touch, Volumes, Wishes};
pub use key::{Axis, Button, Key};
pub use picture::{FrameCost, Governor, Picture, Quality, eye_offset};
pub use picture::{PictureSettings, RenderScale, Retro, Stereo, TextureFilter};
pub use saver::Saver;
pub use saves::{Files, SavedGame};
pub use scores::Scores;
pub use screenshot::Screenshots;
pub use touch::{Fingers, Gesture};
