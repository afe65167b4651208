//! The third stage: textures and lights the pixels that show.
//!
//! `flat` shades one broad, flat triangle cell by cell, and does its slow work on a grid.
//! `fragments` shades all else, with any material. Both get their light from `light`, and join it
//! with the texture in `combine`.
//!
//! These gain nothing that can be measured, and so are not done:
//! - prefetching the vertices of skinned meshes;
//! - lighting from the offset to a lamp, without its direction;
//! - leaving out Fresnel's term where a lamp is behind the eye;
//! - shading the full cells of normal-mapped triangles as flat ones, with one choice of mipmaps;
//! - lighting two spans in step, or spreading prefetches among the loops of lighting;
//! - prefetching more wide texels than two a pixel, or fewer, or to the second-level cache;
//! - choosing for each span whether to read a second mipmap, or drawing tiles in pairs of rows.

mod cell_sampler;
mod combine;
mod corners;
mod cube_sampler;
mod cut;
mod dress;
mod flat;
mod fragments;
mod grid;
mod guard;
mod inspect;
mod light;
mod maps;
mod paint;
mod pixel_list;
mod pixel_sampler;
mod points;
mod quad;
mod quad_outline;
mod quad_sampler;
mod queue;
mod reader;
mod sample;
mod sky;
mod sources;
mod surface;
mod varying;

pub use fragments::Fragments;
pub use inspect::{show_overdraw, show_tile_cost};
pub use paint::Paint;
pub use pixel_list::PixelList;
pub use quad::QuadShader;
pub use sky::shade_sky;

use super::simd::Simd;
use light::Lighter;
use maps::Texels;
use queue::Queue;

/// The spans of eight pixels that go through each step of shading together. With eight or fewer the
/// compiler unrolls every loop, and the steps no longer fit the cache of decoded instructions.
/// Two whole cells are 2% quicker than twelve spans, with 48 kB of first-level cache.
const BLOCK: usize = 16;

/// One thread's room to shade in.
#[derive(Default)]
pub struct Shader<S: Simd> {
    queue: Queue<S>,
    texels: Texels<S>,
    lighter: Lighter<S>,
    flat: flat::Room<S>,
    cut: cut::Room,
}
