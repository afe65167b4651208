//! A tiled, parallel SIMD rasterizer: it draws a [`Scene`] of plain data into a [`Frame`] of pixels.
//!
//! A red ball and its shadow on a white floor:
//!
//! ```
//! use std::sync::Arc;
//!
//! use carom::raster::glam::{Affine3A, Vec2, Vec3, vec3};
//! use carom::raster::{Camera, Image, Instance, Light, Material, Renderer, Scene, Shadow, shapes};
//!
//! let red = Material::default().with_diffuse(vec3(0.9, 0.1, 0.1)).with_specular(0.5).with_power(40);
//! let ball = Instance::new(shapes::sphere(32).into(), red.into(), Affine3A::from_translation(Vec3::Y));
//! let corners = [(-4.0, 4.0), (4.0, 4.0), (-4.0, -4.0), (4.0, -4.0)].map(|(x, z)| vec3(x, 0.0, z));
//! let square = shapes::quad(corners, Vec2::ZERO, Vec2::ONE);
//! let floor = Instance::new(square.into(), Arc::default(), Affine3A::IDENTITY);
//! let sun = Light::directional(vec3(2.0, -1.0, 0.0), Vec3::ONE).with_shadow(Some(Shadow::default()));
//! let scene = Scene::default()
//!     .with_camera(Camera::looking_at(vec3(0.0, 3.0, -4.0), Vec3::ZERO))
//!     .with_ambient(Vec3::splat(0.2))
//!     .with_lights(vec![sun])
//!     .with_instances(vec![ball, floor]);
//!
//! // Keep the renderer from frame to frame, and it stops allocating.
//! let (mut renderer, mut image) = (Renderer::default(), Image::new(320, 240));
//! renderer.draw(&scene, &mut image.frame());
//!
//! let [lit, shaded] = [110, 210].map(|x| image.pixel(x, 120) & 0xFF_FFFF);
//! assert_eq!((lit, shaded), (0xA5_A5A5, 0x33_3333));
//! ```
//!
//! To draw into a window's own buffer, wrap that in a [`Frame`]. A [`PostProcessor`] adds bloom and
//! anti-aliasing afterwards.
//!
//! # Conventions
//!
//! The world is left-handed with y up, as in Direct3D, and the front of a triangle is the side from
//! which its corners run clockwise. Colours are red, green and blue from 0 to 1, and are mixed as
//! they are shown, in sRGB. Only [`Lighting::MetallicRoughness`] converts them to linear light.
//!
//! Meshes, materials and textures are shared by [`Arc`](std::sync::Arc); `Arc::make_mut` gives one
//! instance a material of its own. No value in a scene, NaN included, makes drawing panic.
//!
//! # Limits
//!
//! - A frame has at most 16,384 pixels a side.
//! - A texture keeps at most 8,192 texels a side. It is slower to draw if it is mirrored, or if its
//!   sides are not powers of two.
//! - A cube map has at most 2,048 texels a side.
//! - A scene has at most 2³⁰ triangles, with each instance rounded up to a multiple of 64. Later
//!   instances are left out.
//! - There may be any number of lights. Their sum is cut off at 6 times white.
//! - At most 16 spot or directional lights cast shadows, and point lights cast none. Light can leak
//!   for three texels of the shadow map at the foot of a thin wall.
//!
//! # What may change
//!
//! Enums may gain variants, and structs other than [`Vertex`] and [`Weights`] may gain fields. Make
//! those with `Default` or a constructor, and change them through their public fields or their
//! `with_` methods. Exact pixel values are no promise: they differ a little between [`Backend`]s,
//! processors and releases, though never with the number of threads.

/// Defines a method for each field that returns the struct with that field changed.
macro_rules! builders {
    ($name:ident $(<$life:lifetime>)? { $($method:ident($field:ident: $kind:ty)),+ $(,)? }) => {
        impl $(<$life>)? $name $(<$life>)? {$(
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
mod batch;
mod bounds;
mod camera;
mod cells;
mod context;
mod cube_map;
mod deform;
mod draws;
mod environment;
mod fog;
mod geometry;
mod image;
mod instance;
mod lamps;
mod lens;
mod light;
mod lines;
mod material;
mod mesh;
#[cfg(feature = "game")]
mod mesh_pool;
mod morph;
mod options;
mod output;
pub(crate) mod parallel;
mod patches;
mod post;
mod primitives;
mod rect;
mod renderer;
mod scene;
mod shading;
mod shadow;
pub mod shapes;
mod simd;
pub(crate) mod srgb;
mod stats;
mod texture;
mod tile;
mod tone_mapping;
mod visibility;
mod workers;

/// The vectors and matrices that scenes are made of, in the version that this crate uses.
pub use glam;

pub use backend::Backend;
pub use camera::Camera;
pub use cube_map::CubeMap;
pub use environment::Environment;
pub use fog::Fog;
pub use image::{Frame, Image, pack_color};
pub use instance::{Effect, Instance};
pub use light::{Light, LightKind, Shadow};
pub use material::{Blend, Casting, Cull, Depth, Highlight, Lighting, Material, Reflection};
pub use mesh::{Mesh, Vertex, Weights};
#[cfg(feature = "game")]
pub(crate) use mesh_pool::MeshPool;
pub use morph::MorphTarget;
pub use options::{Filter, Options, View};
pub use post::{Bloom, Post, PostProcessor};
pub use primitives::{Beam, BeamPoint, Billboard, Billboards, Sprite};
pub use renderer::{MAX_FRAME_SIDE, Renderer};
pub use scene::Scene;
pub use stats::Stats;
#[allow(unused_imports, reason = "they are for the importer")]
pub(crate) use texture::{Coverage, Mean};
pub use texture::{Map, Maps, Sampler, Texture, Wrap};
pub use tone_mapping::ToneMapping;
