//! A [`Scene`] to pixels.

mod backend;
mod image;
mod mesh;
mod options;
mod renderer;
mod scene;
pub mod shapes;
mod stats;
mod texture;

pub use backend::Backend;
pub use image::{Frame, Image, pack_color};
pub use mesh::{Mesh, Vertex};
pub use options::{Filter, Options, View};
pub use renderer::Renderer;
pub use scene::{Blend, Camera, Instance, Light, Lighting, Material, Scene};
pub use stats::Stats;
pub use texture::Texture;
