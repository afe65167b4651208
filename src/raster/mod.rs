//! A [`Scene`] to pixels.

mod backend;
mod cells;
mod context;
mod geometry;
mod image;
mod lens;
mod mesh;
mod options;
mod output;
mod patches;
mod renderer;
mod scene;
mod shading;
pub mod shapes;
mod simd;
mod stats;
mod texture;
mod tile;
mod visibility;

pub use backend::Backend;
pub use image::{Frame, Image, pack_color};
pub use mesh::{Mesh, Vertex};
pub use options::{Filter, Options, View};
pub use renderer::{MAX_FRAME_SIDE, Renderer};
pub use scene::{Blend, Camera, Instance, Light, Lighting, Material, Scene};
pub use stats::Stats;
pub use texture::Texture;
