//! The game as a player meets it: screens, controls, saving and the frame clock. It has no window.
//!
//! A frame is [`App::handle`] for each input, [`App::update`], and [`App::draw`] if
//! [`App::needs_drawing`].

mod axes;
mod bindings;
mod bookmarks;
mod clock;
mod controls;
mod demo;
mod draw;
mod file_watch;
mod hands;
mod input;
mod journal;
mod jukebox;
mod keeping;
mod key;
mod listen;
mod menu;
mod notices;
mod picture;
mod race;
mod reload;
mod ring;
mod run;
mod saver;
mod saves;
mod scores;
mod screens;
mod screenshot;
mod series;
mod settings;
mod shelf;
mod showing;
mod state;
mod touch;
mod update;
mod viewer;
mod watching;

pub use bindings::{Action, Bindings, Control, Travel};
pub use bookmarks::{Bookmark, Place, Records, Series};
pub use input::{Input, Phase, PointerMode, Touch, Volumes, Wishes};
pub use key::{Axis, Button, Key};
pub use menu::Question;
pub use picture::{FrameCost, Governor, Grade, Picture, QualityChoice, eye_offset};
pub use picture::{PictureSettings, RenderScale, Retro, Stereo, TextureFilter};
pub use race::{BestTime, BestTimes, Cup, Outing, SavedRace};
pub use saver::Saver;
pub use saves::{Files, SavedGame};
pub use scores::{Record, Scores};
pub use screens::Screen;
pub use screenshot::Screenshots;
pub use settings::{Group, Kind, SETTINGS, Setting, Settings, SettingsFile};
pub use showing::Showing;
pub use state::{App, Audio};
pub use viewer::{Exhibit, Viewer};
