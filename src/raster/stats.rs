//! What a frame cost.

use std::time::Duration;

/// The wall-clock time of each stage of one frame, and the work done.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stats {
    /// Culling, transforming and binning.
    pub geometry: Duration,
    /// Finding the nearest triangle at each pixel.
    pub visibility: Duration,
    /// Texturing, lighting and blending.
    pub shading: Duration,
    /// The part of the frame, within the stages above, that only one thread can do.
    pub serial: Duration,
    /// The triangles in the scene, seen or not.
    pub triangles: usize,
}
