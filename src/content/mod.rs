//! Levels, and what they look and sound like.

mod art;
mod campaign;
mod level_file;
mod looks;
mod png_file;

pub use art::{Progress, Scenery, Surface, TextureSet, Textures};
pub use campaign::{Campaign, Stage};
pub use looks::{LevelLight, Looks};
pub use png_file::{Rgb, write_png};
