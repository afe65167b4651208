//! A tiled, parallel SIMD rasterizer: it draws a [`Scene`] of plain data into a [`Frame`] of pixels.
//!
//! ```
//! use std::sync::Arc;
//!
//! use carom::raster::glam::{Affine3A, Vec3, vec3};
//! use carom::raster::{Camera, Image, Instance, Light, Material, Renderer, Scene, Shadow, shapes};
//!
//! let red = Material::default().with_diffuse(vec3(0.9, 0.1, 0.1)).with_specular(0.5).with_power(40);
//! let ball = Instance::new(Arc::new(shapes::sphere(32)), Arc::new(red), Affine3A::IDENTITY);
//! let sun = Light::directional(vec3(1.0, -2.0, 1.0), Vec3::ONE).with_shadow(Some(Shadow::default()));
//! let scene = Scene::default()
//!     .with_camera(Camera::looking_at(vec3(0.0, 1.0, -3.0), Vec3::ZERO))
//!     .with_ambient(Vec3::splat(0.2))
//!     .with_lights(vec![sun])
//!     .with_instances(vec![ball]);
//!
//! let mut image = Image::new(320, 240);
//! Renderer::default().draw(&scene, &mut image.frame());
//!
//! let [_, red, green, _] = image.pixel(160, 120).to_be_bytes();
//! assert!(red > 100 && green < red / 2);
//! ```
//!
//! The world is left-handed with y up, as in Direct3D, and the front of a triangle is the side from
//! which its corners run clockwise. Colours are red, green and blue from 0 to 1, and are mixed as
//! they are shown, with no conversion to linear light.
//!
//! Structs that may gain fields are made with `Default` or a constructor, and changed through their
//! public fields or the `with_` method of each. Meshes, materials and textures are shared by
//! [`Arc`](std::sync::Arc); `Arc::make_mut` gives one instance a material of its own. No value in a
//! scene, NaN included, makes drawing panic.

/// Defines a method for each field that returns the struct with that field changed.
macro_rules! builders {
    ($name:ident { $($method:ident($field:ident: $kind:ty)),+ $(,)? }) => {
        impl $name {$(
            #[doc = concat!("The same, with another [`", stringify!($field), "`](field@Self::", stringify!($field), ").")]
            #[must_use]
            pub fn $method(mut self, $field: $kind) -> Self {
                self.$field = $field;
                self
            }
        )+}
    };
}

mod backend;
mod camera;
mod cells;
mod context;
mod crew;
mod cube_map;
mod deform;
mod draws;
mod fog;
mod geometry;
mod image;
mod instance;
mod lamps;
mod lens;
mod light;
mod material;
mod mesh;
mod options;
mod output;
mod patches;
mod post;
mod primitives;
mod renderer;
mod scene;
mod shading;
mod shadow;
pub mod shapes;
mod simd;
mod stats;
mod texture;
mod tile;
mod visibility;

/// The vectors and matrices that scenes are made of.
pub use glam;

pub use backend::Backend;
pub use camera::Camera;
pub use cube_map::CubeMap;
pub use fog::Fog;
pub use image::{Frame, Image, pack_color};
pub use instance::{Effect, Instance};
pub use light::{Light, LightKind, Shadow};
pub use material::{Blend, Casting, Cull, Depth, Highlight, Lighting, Material, Reflection};
pub use mesh::{Mesh, Vertex, Weights};
pub use options::{Filter, Options, View};
pub use post::{Bloom, Post, PostProcessor};
pub use primitives::{Beam, BeamPoint, Billboard, Billboards, Sprite};
pub use renderer::{MAX_FRAME_SIDE, Renderer};
pub use scene::Scene;
pub use stats::Stats;
pub use texture::{Sampler, Texture, Wrap};
