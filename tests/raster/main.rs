//! The rasterizer against a reference renderer, and against its own promises.

mod agreement;
#[path = "../common/allocations.rs"]
mod allocations;
#[cfg(feature = "game")]
mod atrium;
#[cfg(feature = "game")]
mod bench;
mod billboards;
#[cfg(feature = "game")]
#[path = "../common/binary.rs"]
mod binary;
mod coverage;
mod depth;
mod environment;
mod features;
mod gallery;
mod harm;
mod hiding;
mod lines;
mod memory;
mod metallic;
mod morph;
mod post;
#[cfg(feature = "game")]
mod published;
mod reference;
mod rich;
mod shadows;
mod shortcuts;
mod spoil;
mod support;
mod textures;

/// Other programs may rely on this.
const _: fn() = || {
    use carom::raster::{Image, PostProcessor, Renderer, Scene};
    fn can_cross_threads<T: Send + Sync>() {}
    can_cross_threads::<(Scene, Renderer, PostProcessor, Image)>();
};
