//! What a frame cost.

use std::time::Duration;

/// The wall-clock time of each stage of one frame, and the work done.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Stats {
    /// Culling, transforming and binning.
    pub geometry: Duration,
    /// Finding the nearest triangle at each pixel.
    pub visibility: Duration,
    /// Texturing, lighting and blending.
    pub shading: Duration,
    /// What no number of threads could shorten: the set-up before they start, the longest share of
    /// geometry and the slowest tile. It is part of the stages above.
    pub serial: Duration,
    /// The triangles in the scene, seen or not.
    pub triangles: usize,
}

/// The memory that a list holds.
pub(super) fn bytes_of<T>(list: &Vec<T>) -> usize {
    list.capacity() * size_of::<T>()
}
