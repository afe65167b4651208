//! The game's models, all made by code, and the levels that wear them.

mod atmosphere;
mod beast;
mod cast;
pub(super) mod clay;
mod kit;
mod light_map;
mod machines;
mod meshes;
mod rounds;
mod scenery;
mod shade;
mod solids;
mod textures;
mod tokens;
mod trim;
mod works;

pub use atmosphere::Atmosphere;
pub use beast::Bone;
pub use cast::Cast;
pub use kit::Style;
pub use rounds::RoundKind;
pub use scenery::Scenery;
pub use textures::{Progress, Textures};
pub use works::{Anchor, Works};
