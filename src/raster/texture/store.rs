//! The memory that holds a texture's texels.
//!
//! Neighbouring rows of a large texture lie pages apart, so a frame visits more pages than the
//! processor remembers. Huge pages mend that, but most Linux systems give them only when asked.

use std::ops::{Deref, DerefMut};

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use memmap2::MmapMut;

#[cfg(target_os = "linux")]
const HUGE_PAGE: usize = 2 << 20;

#[derive(Debug)]
pub enum Store<T> {
    Heap(Vec<T>),
    /// With the number of texels, since the mapping is longer.
    Pages(MmapMut, usize),
}

impl<T: Pod> Store<T> {
    pub fn zeroed(len: usize) -> Self {
        match huge_pages(len * size_of::<T>()) {
            Some(pages) => Self::Pages(pages, len),
            None => Self::Heap(vec![T::zeroed(); len]),
        }
    }
}

/// What is left over after the last whole huge page stays in small ones, so no memory is wasted.
#[cfg(target_os = "linux")]
fn huge_pages(bytes: usize) -> Option<MmapMut> {
    // The fuzzers' sanitizer guards only the heap.
    if bytes < HUGE_PAGE || cfg!(fuzzing) {
        return None;
    }
    // A recent kernel aligns a mapping to huge pages if it is a whole number of them.
    let pages = MmapMut::map_anon(bytes.next_multiple_of(HUGE_PAGE)).ok()?;
    pages.advise_range(memmap2::Advice::HugePage, 0, bytes).ok()?;
    Some(pages)
}

#[cfg(not(target_os = "linux"))]
fn huge_pages(_bytes: usize) -> Option<MmapMut> {
    None
}

impl<T: Pod> Deref for Store<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        match self {
            Self::Heap(texels) => texels,
            Self::Pages(pages, len) => &cast_slice(pages)[..*len],
        }
    }
}

impl<T: Pod> DerefMut for Store<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::Heap(texels) => texels,
            Self::Pages(pages, len) => &mut cast_slice_mut(pages)[..*len],
        }
    }
}
