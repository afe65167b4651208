//! Texture filtering, in 16-bit integers.

use std::hint::black_box;

use bytemuck::cast;

use super::BLOCK;
use crate::raster::simd::{Colors, Floats, Ints, Simd, Vectors};
use crate::raster::texture::APRON;
use crate::raster::{Filter, Texture};

/// A filtered channel of strength 1. It is negative because a texel's weight is a signed byte, which
/// can be -128 but not 128.
pub const WHITE: i16 = 255 * -128;

/// The fraction bits of a position that is measured from a [`Window`], which leaves five for texels.
pub const WINDOW_FRACTION: i32 = 11;
const _: () = assert!(APRON == 1 << (16 - WINDOW_FRACTION));

/// A pair with the same number in both halves.
pub const BOTH: i32 = 0x1_0001;
/// Keeps the 128ths of a pair.
pub const FRACTIONS: i32 = 0x7F * BOTH;

/// The mipmaps to read, in each lane.
#[derive(Clone, Copy, Default)]
pub struct MipChoice<S: Simd> {
    level: Ints<S>,
    /// The share of the level after it, in 32768ths.
    pub blend: Ints<S>,
}

/// The layout of one mipmap of a texture in each lane.
#[derive(Clone, Copy)]
pub struct Mipmap<S: Simd> {
    /// The pair of its last column and row, which also wraps a position.
    last: Ints<S>,
    first_word: Ints<S>,
}

/// For each of eight cells, the square of [`APRON`] texels of a mipmap that holds all its samples.
/// Thanks to the apron such a square never wraps.
#[derive(Clone, Copy, Default)]
pub struct Windows {
    first_words: [i32; 8],
    strides: [i32; 8],
}

/// The texels to read from one mipmap of a texture, for some spans.
#[derive(Clone, Copy)]
pub struct Taps<'a, S: Simd, const SPANS: usize = BLOCK> {
    words: &'a [u64],
    /// Of each upper left texel. With the word after, always within the texture.
    offsets: [[u32; 8]; SPANS],
    /// Pairs of the fractions of a texel in x and y, in 128ths.
    fractions: [Ints<S>; SPANS],
}

impl<S: Simd> MipChoice<S> {
    /// For pixels whose longer side, in texels of the largest mipmap, is the root of `footprint`.
    #[inline(always)]
    pub fn new(texture: &Texture, filter: Filter, footprint: Floats<S>) -> Self {
        let doubled = footprint.rough_log2().clamp(0.0, 2.0 * texture.last_level);
        if filter != Filter::Trilinear {
            return Self { level: (doubled * 0.5).round(), blend: Ints::default() };
        }
        // In 64ths, so that a second mipmap whose share could not be seen is not read.
        let level = (doubled * 32.0).round();
        Self { level: level >> 6, blend: (level & 63) << 9 }
    }

    #[inline(always)]
    pub fn level(&self) -> Ints<S> {
        self.level
    }

    /// The mipmap's texels for each of the largest one's.
    #[inline(always)]
    pub fn scale(&self) -> Floats<S> {
        ((Ints::splat(127) - self.level) << 23).as_floats()
    }

    #[inline(always)]
    pub fn mipmap(&self, texture: &Texture) -> Mipmap<S> {
        Mipmap {
            last: self.level.look_up(&texture.last_texels),
            first_word: self.level.look_up(&texture.first_words),
        }
    }
}

impl<S: Simd> Mipmap<S> {
    /// The next smaller mipmap. A texture holds a spare one after its last, and no more.
    #[inline(always)]
    pub fn next(&self) -> Self {
        let size = self.last + (1 + APRON as i32) * BOTH;
        Self {
            last: (self.last >> 1) & (0x7FFF * BOTH),
            first_word: self.first_word + size.dot_pairs(size >> 16),
        }
    }

    /// The pair of how many words apart columns and rows are.
    #[inline(always)]
    fn strides(&self) -> Ints<S> {
        (self.last << 16) + ((1 + APRON as i32) << 16 | 1)
    }

    /// The offset of a pair of texel coordinates, which wrap into the mipmap whatever they are.
    #[inline(always)]
    fn offset(&self, texel: Ints<S>) -> Ints<S> {
        (texel & self.last).dot_pairs(self.strides()) + self.first_word
    }

    /// The windows whose top left texels are these pairs.
    #[inline(always)]
    pub fn windows(&self, corners: Ints<S>) -> Windows {
        Windows { first_words: self.offset(corners).to_array(), strides: self.strides().to_array() }
    }
}

impl<'a, S: Simd, const SPANS: usize> Taps<'a, S, SPANS> {
    /// Taps that all read a texture's first texel.
    #[inline(always)]
    pub fn new(texture: &'a Texture) -> Self {
        Self {
            words: &texture.words,
            offsets: [[0; 8]; SPANS],
            fractions: [Ints::default(); SPANS],
        }
    }

    /// Aims one span at positions in 128ths of a texel.
    ///
    /// # Safety
    ///
    /// `mipmap` must be of this texture.
    #[inline(always)]
    pub unsafe fn aim_span(&mut self, span: usize, mipmap: &Mipmap<S>, x: Ints<S>, y: Ints<S>) {
        self.offsets[span] = cast(mipmap.offset(Ints::pairs(x >> 7, y >> 7)).to_array());
        self.fractions[span] = Ints::pairs(x, y) & FRACTIONS;
    }

    /// The same from positions in the mipmap before `mipmap`.
    ///
    /// # Safety
    ///
    /// `mipmap` must be of this texture.
    #[inline(always)]
    pub unsafe fn aim_next_span(
        &mut self,
        span: usize,
        mipmap: &Mipmap<S>,
        x: Ints<S>,
        y: Ints<S>,
    ) {
        // Its first centre is half of the other's texels further in.
        let (x, y) = (x - 63, y - 63);
        self.offsets[span] = cast(mipmap.offset(Ints::pairs(x >> 8, y >> 8)).to_array());
        self.fractions[span] = (Ints::pairs(x, y) >> 1) & FRACTIONS;
    }

    /// Aims every span at pairs of positions in one window, which are first halved `HALVINGS` times.
    ///
    /// # Safety
    ///
    /// `windows` must be of this texture.
    #[inline(always)]
    pub unsafe fn aim_window<const HALVINGS: i32>(
        &mut self,
        windows: &Windows,
        lane: usize,
        positions: &[Ints<S>; SPANS],
    ) {
        let (first_word, strides) =
            (Ints::splat(windows.first_words[lane]), Ints::splat(windows.strides[lane]));
        let (fraction_bits, last_texel) =
            (WINDOW_FRACTION + HALVINGS, (APRON as i32 - 1) >> HALVINGS);
        for (span, &position) in positions.iter().enumerate() {
            let texel = (position >> fraction_bits) & (last_texel * BOTH);
            self.offsets[span] = cast((texel.dot_pairs(strides) + first_word).to_array());
            self.fractions[span] = (position >> (fraction_bits - 7)) & FRACTIONS;
        }
        // Reading the offsets back from memory is cheaper than extracting them from registers.
        black_box(&mut self.offsets);
    }

    /// Asks for the texels of a span's first and last pixel to be cached.
    #[inline(always)]
    pub fn prefetch_sides(&self, span: usize) {
        self.prefetch([self.offsets[span][0], self.offsets[span][7]]);
    }

    /// The same for one pixel of the first and the last span.
    #[inline(always)]
    pub fn prefetch_ends(&self, lane: usize) {
        self.prefetch([self.offsets[0][lane], self.offsets[SPANS - 1][lane]]);
    }

    /// The same for every pixel of a span.
    #[inline(always)]
    pub fn prefetch_span(&self, span: usize) {
        for &offset in &self.offsets[span] {
            S::prefetch(self.words.as_ptr().wrapping_add(offset as usize));
        }
    }

    #[inline(always)]
    fn prefetch(&self, offsets: [u32; 2]) {
        for offset in offsets {
            S::prefetch(self.words.as_ptr().wrapping_add(offset as usize));
        }
    }

    #[inline(always)]
    pub fn nearest(&self, span: usize) -> Colors<S> {
        // The upper texel's weight is -128, and the lower one's is 0.
        self.columns(span)[0].weigh_bytes(Colors::splat(0x80))
    }

    /// One span, mixed with `blend` 32768ths of the same in the next mipmap.
    #[inline(always)]
    pub fn trilinear(&self, next: &Self, blend: Colors<S>, span: usize) -> Colors<S> {
        self.bilinear(span).lerp(next.bilinear(span), blend)
    }

    #[inline(always)]
    pub fn bilinear(&self, span: usize) -> Colors<S> {
        filter_columns(self.columns(span), self.fractions[span])
    }

    /// The left and the right two of each pixel's four texels.
    #[inline(always)]
    fn columns(&self, span: usize) -> [Colors<S>; 2] {
        // SAFETY: an offset is a texel of a mipmap, plus less than its apron each way.
        unsafe { Colors::load_pairs(self.words, &self.offsets[span]) }
    }
}

/// Mixes each pixel's left and right two texels by a pair of fractions.
#[inline(always)]
pub fn filter_columns<S: Simd>([left, right]: [Colors<S>; 2], fractions: Ints<S>) -> Colors<S> {
    let [across, down] = Colors::texel_weights(fractions);
    left.weigh_bytes(down).lerp(right.weigh_bytes(down), across)
}

/// Filtered texels, rounded to bytes.
#[inline(always)]
pub fn to_pixels<S: Simd>(texels: Colors<S>) -> Ints<S> {
    texels.scale(Colors::splat(-256)).pack()
}

/// The colours and the alphas of filtered texels, from 0 to 1.
#[inline(always)]
pub fn channels<S: Simd>(texels: Colors<S>) -> (Vectors<S>, Floats<S>) {
    let pixels = to_pixels(texels);
    (Vectors::new(byte(pixels >> 16), byte(pixels >> 8), byte(pixels)), byte(pixels >> 24))
}

#[inline(always)]
fn byte<S: Simd>(lanes: Ints<S>) -> Floats<S> {
    (lanes & 0xFF).to_floats() * (1.0 / 255.0)
}
