//! Levels, and what they look and sound like.

mod archive;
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
mod pack;
mod paint;
mod png_file;
mod quality;
pub mod race;
mod random;
mod stage;

pub use art::{
    Anchor, Atmosphere, Bone, Cast, Progress, RoundKind, Scenery, Style, Textures, Works,
};
pub use cache::Cache;
pub use campaign::Campaign;
pub use document::{Document, unknown};
pub use effect::{Effect, Flash, Layer};
pub use files::Files;
pub use image_file::ImageFile;
pub use level_file::read_weapons;
pub use looks::{Decor, LevelFog, LevelLight, Look, Looks, Medal, Origin, Par, Shine, key_color};
pub use material::{CubeMapSource, check_material};
pub use model::{Figure, Model, check_model, is_model};
pub use pack::{FileKind, Pack, has_extension, is_zip, natural_order};
pub use paint::{Sky, Sprite, Surface, TextureSet, ramp, rgb};
pub use png_file::{Rgb, write_png};
pub use quality::Quality;
pub use stage::Stage;
