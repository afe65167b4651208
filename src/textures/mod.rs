//! Our own textures, sprites and skies, all painted by code.

pub mod brush;
pub mod cube_maps;
mod cushions;
mod daylight;
pub mod environments;
mod fire;
mod masonry;
mod metals;
mod nature;
mod objects;
mod outdoors;
pub mod planet;
mod skies;
mod sprites;
pub mod steel_room;
mod surface;
pub mod target;

pub use brush::{ramp, rgb};
pub use daylight::{Daylight, Sky};
pub use sprites::{Sprite, additive};
pub use surface::{Mapping, Surface, TextureSet};
