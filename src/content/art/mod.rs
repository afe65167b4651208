//! The game's textures, all painted by code, and the materials and meshes that wear them.

mod brush;
mod indoors;
mod meshes;
mod objects;
mod outdoors;
mod scenery;
pub(super) mod skies;
mod sprites;
mod surface;
mod target;
mod textures;

pub use scenery::Scenery;
pub use sprites::Sprite;
pub use surface::{Surface, TextureSet};
pub use textures::{Progress, Textures};
