//! Our own textures, sprites and skies, all painted by code.

pub mod brush;
pub mod cube_maps;
mod daylight;
pub mod indoors;
mod industry;
mod masonry;
mod nature;
mod objects;
mod outdoors;
pub mod planet;
mod skies;
mod sprites;
mod surface;
pub mod target;

pub use brush::{ramp, rgb};
pub use daylight::{Daylight, Sky};
pub use sprites::Sprite;
pub use surface::{Surface, TextureSet, Wear};
