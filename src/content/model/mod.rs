//! Models: meshes on a tree of nodes, with skins, clips and cameras.

mod bulk;
mod clip;
mod figure;
mod file;
mod geometry;
mod gltf;
mod limits;
mod obj;
mod pictures;
mod swatch;
mod treatment;
mod tree;

pub(super) use bulk::Bulk;
pub use clip::{Channel, Clip, Interpolation, Property};
pub use figure::{Figure, sort_far_to_near};
pub use file::is_model;
pub(super) use file::survey;
pub use swatch::swatch;
pub use tree::{Joint, Model, Node, Part, Placement, Viewpoint};
