//! Texture filtering, in 16-bit integers.

use std::hint::black_box;

use bytemuck::cast;

use crate::raster::simd::{Colors, Floats, Ints, Simd};
use crate::raster::texture::TEXEL_STEPS;
use crate::raster::{Filter, Texture};

/// A filtered channel of strength 1.
pub const WHITE: i16 = 255 * TEXEL_STEPS as i16;
/// Texels are stored as signed bytes, so filtering gives this much too little.
const BIAS: i16 = 128 * TEXEL_STEPS as i16;

/// The mipmaps to read, in each lane.
#[derive(Clone, Copy)]
pub struct MipChoice<S: Simd> {
    pub level: Ints<S>,
    /// The share of the level after it, in 32768ths.
    pub blend: Ints<S>,
}

impl<S: Simd> MipChoice<S> {
    #[inline(always)]
    pub fn new(texture: &Texture, filter: Filter, mip_level: Floats<S>) -> Self {
        let fixed = (mip_level.clamp(0.0, (texture.level_count - 1) as f32) * 32768.0).round();
        match filter {
            Filter::Trilinear => Self { level: fixed >> 15, blend: fixed & 0x7FFF },
            Filter::Nearest | Filter::Bilinear => {
                Self { level: (fixed + 0x4000) >> 15, blend: Ints::splat(0) }
            }
        }
    }
}

/// One mipmap of a texture in each lane.
#[derive(Clone, Copy)]
pub struct Mipmap<'a, S: Simd> {
    words: &'a [u64],
    /// As in `Texture::levels`.
    fields: [Floats<S>; 8],
    is_nearest: bool,
}

/// The texels to read for `N` spans of eight pixels.
pub struct Taps<'a, S: Simd, const N: usize> {
    words: &'a [u64],
    is_nearest: bool,
    /// Of each upper left texel. With the word after, always within `words`.
    offsets: [[u32; 8]; N],
    /// Positions in texel steps, of which only the fraction of a texel is used.
    positions: [[Ints<S>; 2]; N],
}

impl<'a, S: Simd> Mipmap<'a, S> {
    #[inline(always)]
    pub fn splat(texture: &'a Texture, filter: Filter, level: i32) -> Self {
        let fields = Floats::splat_each(texture.level(level));
        Self { words: &texture.words, fields, is_nearest: filter == Filter::Nearest }
    }

    #[inline(always)]
    pub fn gather(texture: &'a Texture, filter: Filter, levels: Ints<S>) -> Self {
        let mut records = [texture.level(0); 8];
        for (record, level) in records.iter_mut().zip(levels.to_array()) {
            *record = texture.level(level);
        }
        Self {
            words: &texture.words,
            fields: Floats::columns(records),
            is_nearest: filter == Filter::Nearest,
        }
    }
}

impl<'a, S: Simd, const N: usize> Taps<'a, S, N> {
    /// Taps that all read a texture's first texel.
    #[inline(always)]
    pub fn new(texture: &'a Texture) -> Self {
        Self {
            words: &texture.words,
            is_nearest: false,
            offsets: [[0; 8]; N],
            positions: [[Ints::splat(0); 2]; N],
        }
    }

    /// Aims at the texture coordinates `uvs`.
    #[inline(always)]
    pub fn aim(&mut self, mipmap: &Mipmap<'a, S>, uvs: &[[Floats<S>; 2]; N]) {
        (self.words, self.is_nearest) = (mipmap.words, mipmap.is_nearest);
        let [width, height, x_mask, y_mask, strides, first, ..] = mipmap.fields;
        let to_corner =
            Floats::splat(if self.is_nearest { -0.5 } else { -0.5 * TEXEL_STEPS as f32 });
        for ((offsets, position), [u, v]) in
            self.offsets.iter_mut().zip(&mut self.positions).zip(uvs)
        {
            let x = u.mul_add(width, to_corner).round();
            let y = v.mul_add(height, to_corner).round();
            // The masks wrap any coordinate, NaN too, into the level.
            let texel = (x >> 7 & x_mask.to_bits()) | (y << 9 & y_mask.to_bits());
            *offsets = cast((texel.dot_pairs(strides.to_bits()) + first.to_bits()).to_array());
            *position = [x, y];
        }
        // Reading the offsets back from memory is cheaper than extracting them from registers.
        black_box(&mut self.offsets);
    }

    #[inline(always)]
    pub fn prefetch(&self, span: usize, lane: usize) {
        S::prefetch(self.words.as_ptr().wrapping_add(self.offsets[span][lane] as usize));
    }

    /// The filtered texels of one span.
    #[inline(always)]
    pub fn read(&self, span: usize) -> Colors<S> {
        self.read_biased(span) + BIAS
    }

    /// One span, mixed with `blend` 32768ths of the same in the next mipmap.
    #[inline(always)]
    pub fn read_with(&self, next: &Self, blend: Colors<S>, span: usize) -> Colors<S> {
        self.read_biased(span).lerp(next.read_biased(span), blend) + BIAS
    }

    #[inline(always)]
    fn read_biased(&self, span: usize) -> Colors<S> {
        // SAFETY: `aim` masks each offset into a level of `words`, whose rows have one spare word.
        let [left, right] = unsafe { Colors::load_pairs(self.words, &self.offsets[span]) };
        if self.is_nearest {
            return left << 8 >> 1;
        }
        let [x, y] = self.positions[span];
        let across = Colors::spread(x << 8 & 0x7F00);
        // Two bytes: 128 - fraction for the upper texel, and the fraction for the lower.
        let down = Colors::spread((y & 0x7F).dot_pairs(Ints::splat(0xFF)) + TEXEL_STEPS);
        left.weigh_bytes(down).lerp(right.weigh_bytes(down), across)
    }
}
