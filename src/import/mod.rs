//! glTF, OBJ and pictures to the rasterizer's types.

mod cache;
pub mod model;
pub mod picture;

pub use cache::Cache;
pub use model::{Figure, Model, is_model};
