//! A block of spans, as each step of shading sees it.

use std::ops::Range;

use super::surface::{Hit, Surface};
use super::{BLOCK, Paint};
use crate::raster::simd::Simd;

/// Up to [`BLOCK`] spans of one draw, each with the triangles that it lies on.
#[derive(Clone, Copy)]
pub struct Points<'a, S: Simd> {
    pub paint: &'a Paint<'a>,
    pub hits: &'a [Hit<S>],
    surfaces: &'a [Surface<S>],
    /// Which of those each span has.
    choices: &'a [u8; BLOCK],
}

impl<'a, S: Simd> Points<'a, S> {
    #[inline(always)]
    pub fn new(
        paint: &'a Paint,
        hits: &'a [Hit<S>],
        surfaces: &'a [Surface<S>],
        choices: &'a [u8; BLOCK],
    ) -> Self {
        Self { paint, hits, surfaces, choices }
    }

    /// For spans that all have one surface.
    #[inline(always)]
    pub fn on(paint: &'a Paint, hits: &'a [Hit<S>], surface: &'a Surface<S>) -> Self {
        Self::new(paint, hits, std::slice::from_ref(surface), &[0; BLOCK])
    }

    /// In spans.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.hits.len().min(BLOCK)
    }

    #[inline(always)]
    pub fn spans(&self) -> Range<usize> {
        spans(self.hits.len())
    }

    /// Each span's number, triangles and hit.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (usize, &'a Surface<S>, &'a Hit<S>)> + use<'a, S> {
        let Self { hits, surfaces, choices, .. } = *self;
        self.spans().map(move |span| (span, &surfaces[usize::from(choices[span])], &hits[span]))
    }

    /// Whether a span has other triangles than the one before it.
    #[inline(always)]
    pub fn starts_surface(&self, span: usize) -> bool {
        span == 0 || self.choices[span] != self.choices[span - 1]
    }
}

/// The numbers of a block's first `len` spans, which index its arrays with no further check.
#[inline(always)]
pub fn spans(len: usize) -> Range<usize> {
    0..len.min(BLOCK)
}
