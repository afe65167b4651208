//! Levels, and what they look and sound like.

mod art;
mod campaign;
mod document;
mod files;
mod level_file;
mod looks;
mod png_file;
mod quality;

pub use art::{Progress, Scenery, Surface, TextureSet, Textures};
pub use campaign::{Campaign, Stage};
pub use document::{Document, unknown};
pub use files::Files;
pub use looks::{LevelLight, Looks};
pub use png_file::{Rgb, write_png};
pub use quality::Quality;
