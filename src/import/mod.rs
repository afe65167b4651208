//! glTF, OBJ and pictures to the rasterizer's types.

mod cache;
pub mod model;
mod options;
pub mod picture;

pub use cache::Cache;
pub(crate) use cache::TextureStyle;
pub use model::{Figure, Model, is_model};
pub use options::{LoadOptions, Progress, Shot, Stage};
