//! The game's textures, sprites and skies, all painted by code.

pub(super) mod brush;
mod heavens;
pub(super) mod indoors;
mod industry;
mod masonry;
mod nature;
mod objects;
mod outdoors;
pub(super) mod planet;
pub(super) mod skies;
mod sky;
mod sprites;
mod surface;
pub(super) mod target;

pub use brush::{ramp, rgb};
pub use sky::{Daylight, Sky};
pub use sprites::Sprite;
pub use surface::{Surface, TextureSet, Wear};
