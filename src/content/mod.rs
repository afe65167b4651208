//! Levels, and what they look and sound like.

mod art;
mod campaign;
mod level_file;
mod looks;

pub use art::{Scenery, Surface, TextureSet, Textures};
pub use campaign::{Campaign, Stage};
pub use looks::{LevelLight, Looks};
