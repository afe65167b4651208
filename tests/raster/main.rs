//! The rasterizer against a reference renderer, and against its own promises.

mod agreement;
#[path = "../look/allocations.rs"]
mod allocations;
mod bench;
mod coverage;
mod harm;
mod memory;
mod post;
mod reference;
mod shortcuts;
mod support;
mod textures;
