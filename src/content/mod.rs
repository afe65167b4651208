//! Levels, and what they look and sound like.

mod art;
mod cache;
mod campaign;
mod document;
mod effect;
mod files;
mod image_file;
mod level_file;
mod looks;
mod material;
pub mod model;
mod png_file;
mod quality;

pub use art::{Atmosphere, Progress, Scenery, Sprite, Style, Surface, TextureSet, Textures};
pub use cache::Cache;
pub use campaign::{Campaign, Stage};
pub use document::{Document, unknown};
pub use effect::{Effect, Flash, Layer};
pub use files::Files;
pub use image_file::ImageFile;
pub use looks::{LevelLight, Looks};
pub use material::{CubeMapSource, check_material};
pub use model::{Figure, Model, check_model, is_model};
pub use png_file::{Rgb, write_png};
pub use quality::Quality;
