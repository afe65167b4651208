//! Models: meshes on a tree of nodes, with skins, clips and cameras.

mod clip;
mod figure;
mod file;
mod footprint;
mod geometry;
mod glossy;
mod gltf;
mod limits;
mod node;
mod obj;
mod options;
mod origin;
mod pictures;
mod remap;
mod size;
mod treatment;
mod tree;

pub use clip::{Channel, Clip, Interpolation, Property};
pub use figure::Figure;
#[cfg(feature = "game")]
pub use file::{is_model, survey};
pub use node::{Node, Placement};
pub use options::{LoadOptions, Progress, Shot, Stage};
pub use size::ModelSize;
pub use tree::{Joint, Model, Part, Viewpoint};
