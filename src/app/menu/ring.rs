//! Choices that wrap round.

/// One step from `index` round a ring of `count`.
pub fn around(index: usize, way: isize, count: usize) -> usize {
    (index + count).wrapping_add_signed(way) % count
}
