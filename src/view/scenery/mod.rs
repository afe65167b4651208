//! The game's models, all made by code, and the levels that wear them.

mod actors;
mod atmosphere;
mod beast;
mod kit;
mod light_map;
mod machines;
pub(super) mod mesh_builder;
mod meshes;
mod rounds;
mod scenery;
mod shade;
mod solid_instances;
mod solids;
mod textures;
mod tokens;
mod trim;

pub use actors::ActorModels;
pub use atmosphere::Atmosphere;
pub use beast::Bone;
pub use kit::Style;
pub use rounds::RoundKind;
pub use scenery::Scenery;
pub use solid_instances::{Anchor, SolidInstances};
pub use textures::{Progress, Textures};
