//! The game's textures, all painted by code, and the materials and meshes that wear them.

mod atmosphere;
mod brush;
mod heavens;
mod indoors;
mod kit;
mod meshes;
mod objects;
mod outdoors;
mod scenery;
pub(super) mod skies;
mod sprites;
mod surface;
mod target;
mod textures;
mod trim;

pub use atmosphere::Atmosphere;
pub use scenery::{Scenery, Style};
pub use sprites::Sprite;
pub use surface::{Surface, TextureSet};
pub use textures::{Progress, Textures};
