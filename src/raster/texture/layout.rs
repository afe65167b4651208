//! Where the texels of one mipmap lie in memory. `shading::sample` finds them by the same rules.
//!
//! Storing each texel twice makes filtering quicker while the texture stays in the cache. Strips take
//! half the memory, and win when drawing waits for it: with large textures, or many blended layers.

use super::widen;
use crate::raster::Image;

/// A paired mipmap goes on repeating for this many texels to the right and below, so that the
/// samples of a whole cell need only one wrap between them.
pub const APRON: usize = 32;
/// The rows of a strip.
const STRIP: usize = 8;
/// The texels in a column of a strip, which ends with the first one of the strip below.
pub const STRIP_COLUMN: usize = STRIP + 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Row by row, with an apron. A word holds a texel and the one below it, channel by channel, so
    /// one load fetches a whole bilinear sample.
    Paired,
    /// Texels of four bytes, in strips of eight rows that are stored column by column. A sample
    /// takes two loads, always the same distance apart, and a cache line is nearly square.
    Narrow,
    /// The same with eight bytes: the colour, and then what `Maps::surface` gives.
    Wide,
}

impl Layout {
    pub fn texels_in(self, [width, height]: [usize; 2]) -> usize {
        match self {
            Self::Paired => (width + APRON) * (height + APRON),
            _ => strip_length(width) * height.div_ceil(STRIP),
        }
    }

    pub fn offset(self, width: usize, x: usize, y: usize) -> usize {
        match self {
            Self::Paired => y * (width + APRON) + x,
            _ => y / STRIP * strip_length(width) + x * STRIP_COLUMN + y % STRIP,
        }
    }
}

/// Room for every column and the first one again. It is a multiple of eight, so that a row's
/// number can be multiplied in 16 bits.
fn strip_length(width: usize) -> usize {
    STRIP * (width + (width - 1) / STRIP + 3)
}

pub fn store_paired(level: &Image, words: &mut [u64]) {
    let (width, rows) = (level.width(), level.pixels().chunks(level.width()).cycle());
    let stored = words.chunks_exact_mut(width + APRON).take(level.height() + APRON);
    for (words, (upper, lower)) in stored.zip(rows.clone().zip(rows.skip(1))) {
        for (word, (&upper, &lower)) in words.iter_mut().zip(upper.iter().zip(lower)) {
            *word = widen(upper) | widen(lower) << 8;
        }
        for x in width..width + APRON {
            words[x] = words[x - width];
        }
    }
}

pub fn store_narrow(level: &Image, texels: &mut [u32]) {
    let pixels = level.pixels();
    store_strips(level, texels, |index| pixels[index]);
}

pub fn store_wide(color: &Image, surface: &Image, texels: &mut [u64]) {
    let (low, high) = (color.pixels(), surface.pixels());
    store_strips(color, texels, |index| u64::from(low[index]) | u64::from(high[index]) << 32);
}

/// `texel` takes an index into the pixels of `level`.
fn store_strips<T: Copy>(level: &Image, texels: &mut [T], texel: impl Fn(usize) -> T) {
    let (width, height) = (level.width(), level.height());
    let strips = texels.chunks_exact_mut(strip_length(width)).take(height.div_ceil(STRIP));
    for (index, strip) in strips.enumerate() {
        let rows: [_; STRIP_COLUMN] =
            std::array::from_fn(|row| (index * STRIP + row) % height * width);
        let columns = strip.as_chunks_mut().0;
        for (x, column) in columns[..width].iter_mut().enumerate() {
            *column = rows.map(|row| texel(row + x));
        }
        columns[width] = columns[0];
    }
}
