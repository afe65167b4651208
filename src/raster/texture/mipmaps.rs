//! Halves a picture again and again.

use std::borrow::Cow;
use std::sync::LazyLock;

use glam::Vec4;

use crate::raster::{Image, srgb};

/// The bits of linear light in which texels are averaged. The darkest level of 255 is 5 steps.
const LINEAR_BITS: u32 = 14;

/// From a byte to linear light, and back.
static CURVES: LazyLock<([u16; 256], [u8; 1 << LINEAR_BITS])> = LazyLock::new(|| {
    let white = ((1 << LINEAR_BITS) - 1) as f32;
    (
        std::array::from_fn(|byte| (srgb::to_linear(byte as f32 / 255.0) * white + 0.5) as u16),
        std::array::from_fn(|light| (srgb::to_shown(light as f32 / white) * 255.0 + 0.5) as u8),
    )
});

/// How the colours of texels are averaged. Alpha always gets its plain mean.
#[derive(Clone, Copy, Default, Hash)]
pub struct Mean {
    pub in_linear_light: bool,
    /// Whether each colour counts by its alpha.
    pub is_weighted: bool,
}

/// The mipmaps of a picture, one at a time.
pub struct Chain<'a> {
    level: Cow<'a, Image>,
    mean: Mean,
}

impl<'a> Chain<'a> {
    /// Starts with `image`, shrunk to `size` if it is larger.
    pub fn new(mut level: Cow<'a, Image>, size: [usize; 2], mean: Mean) -> Self {
        if size != [level.width(), level.height()] {
            level = Cow::Owned(shrink(&level, size, mean));
        }
        Self { level, mean }
    }

    pub fn level(&self) -> &Image {
        &self.level
    }

    pub fn halve(&mut self) {
        self.level = Cow::Owned(halve(&self.level, self.mean));
    }
}

/// The sides of one mipmap. Odd ones are rounded down, as in OpenGL and Direct3D.
pub fn size_at(size: [usize; 2], level: usize) -> [usize; 2] {
    size.map(|side| (side >> level).max(1))
}

/// The next mipmap.
pub fn halve(level: &Image, mean: Mean) -> Image {
    let size = [level.width(), level.height()];
    if size.iter().any(|&side| side > 1 && side % 2 == 1) {
        return shrink(level, size_at(size, 1), mean);
    }
    let is_uneven = |square: [u32; 4]| square.iter().any(|texel| texel >> 24 != square[0] >> 24);
    match (mean.is_weighted, mean.in_linear_light) {
        (false, false) => by_squares(level, mean_as_shown),
        (false, true) => by_squares(level, mean_in_linear_light),
        (true, is_linear) => by_squares(level, |square| match is_linear {
            _ if is_uneven(square) => mean.pack(square.map(|it| mean.unpack(it)).iter().sum(), 4.0),
            true => mean_in_linear_light(square),
            false => mean_as_shown(square),
        }),
    }
}

#[inline]
fn mean_as_shown(square: [u32; 4]) -> u32 {
    let channels = |shift: u32| {
        let sum = square.into_iter().map(|texel| texel >> shift & 0xFF_00FF).sum::<u32>();
        ((sum + 0x2_0002) >> 2 & 0xFF_00FF) << shift
    };
    channels(0) | channels(8)
}

#[inline]
fn mean_in_linear_light(square: [u32; 4]) -> u32 {
    let (to_linear, to_shown) = &*CURVES;
    let channel = |shift: u32| {
        let light = square.map(|texel| to_linear[(texel >> shift & 0xFF) as usize]);
        let mean = (light.into_iter().map(usize::from).sum::<usize>() + 2) / 4;
        u32::from(to_shown[mean % to_shown.len()]) << shift
    };
    let alpha = (square.into_iter().map(|texel| texel >> 24).sum::<u32>() + 2) / 4;
    alpha << 24 | channel(16) | channel(8) | channel(0)
}

/// The `mean` of each square of four texels. Each side is even, or 1.
fn by_squares(level: &Image, mean: impl Fn([u32; 4]) -> u32) -> Image {
    let (width, height) = (level.width(), level.height());
    let mut half = Image::new(width.div_ceil(2), height.div_ceil(2));
    let mut frame = half.frame();
    let rows = frame.pixels_mut().chunks_mut(width.div_ceil(2));
    for (row, both) in rows.zip(level.pixels().chunks(2 * width)) {
        let (upper, lower) = (&both[..width], &both[both.len() - width..]);
        if width == 1 {
            row[0] = mean([upper[0], upper[0], lower[0], lower[0]]);
        }
        let squares = upper.as_chunks().0.iter().zip(lower.as_chunks().0);
        for (texel, (&[a, b], &[c, d])) in row.iter_mut().zip(squares) {
            *texel = mean([a, b, c, d]);
        }
    }
    half
}

/// Each new texel is the mean of the part of `image` that it covers.
fn shrink(image: &Image, [width, height]: [usize; 2], mean: Mean) -> Image {
    let columns =
        Vec::from_iter((0..width).map(|x| Vec::from_iter(under(x, width, image.width()))));
    let mut shrunk = Image::new(width, height);
    let mut sums = vec![Vec4::ZERO; image.width()];
    for (y, row) in shrunk.frame().pixels_mut().chunks_mut(width).enumerate() {
        sums.fill(Vec4::ZERO);
        for (old, share) in under(y, height, image.height()) {
            for (sum, &texel) in sums.iter_mut().zip(&image.pixels()[old * image.width()..]) {
                *sum += mean.unpack(texel) * share;
            }
        }
        for (texel, columns) in row.iter_mut().zip(&columns) {
            *texel = mean.pack(columns.iter().map(|&(old, share)| sums[old] * share).sum(), 1.0);
        }
    }
    shrunk
}

/// The old texels under new texel `index`, and the share of it that each has.
fn under(index: usize, new_side: usize, old_side: usize) -> impl Iterator<Item = (usize, f32)> {
    let [index, new_side, old_side] = [index, new_side, old_side].map(|it| it as u64);
    let (start, end) = (index * old_side, (index + 1) * old_side);
    (start / new_side..end.div_ceil(new_side)).map(move |old| {
        let overlap = end.min((old + 1) * new_side) - start.max(old * new_side);
        (old as usize, overlap as f32 / old_side as f32)
    })
}

impl Mean {
    /// Even a clear texel counts a little, so that a mean of clear ones keeps their colour.
    const LEAST_WEIGHT: f32 = 1.0 / 1024.0;

    /// A texel in a form that can be summed.
    #[inline]
    pub fn unpack(self, texel: u32) -> Vec4 {
        let [alpha, color @ ..] = texel.to_be_bytes();
        let [red, green, blue] = match self.in_linear_light {
            true => color.map(|byte| f32::from(CURVES.0[usize::from(byte)])),
            false => color.map(f32::from),
        };
        let alpha = f32::from(alpha) + Self::LEAST_WEIGHT;
        let weight = if self.is_weighted { alpha } else { 1.0 };
        Vec4::new(red * weight, green * weight, blue * weight, alpha)
    }

    /// The mean of so many texels, from their sum.
    #[inline]
    pub fn pack(self, sum: Vec4, count: f32) -> u32 {
        let color = sum.truncate() / if self.is_weighted { sum.w } else { count } + 0.5;
        let [red, green, blue] = color.to_array().map(|level| match self.in_linear_light {
            true => CURVES.1[(level as usize).min((1 << LINEAR_BITS) - 1)],
            false => level as u8,
        });
        u32::from_be_bytes([(sum.w / count + 0.5) as u8, red, green, blue])
    }
}

/// Moves each byte of a pixel into 16 bits of its own.
pub fn widen(pixel: u32) -> u64 {
    let halves = (u64::from(pixel) | u64::from(pixel) << 16) & 0x0000_FFFF_0000_FFFF;
    (halves | halves << 8) & 0x00FF_00FF_00FF_00FF
}

/// The low bytes of the four 16-bit parts of `channels`, as a pixel.
pub fn narrow(channels: u64) -> u32 {
    let [blue, _, green, _, red, _, alpha, _] = channels.to_le_bytes();
    u32::from_le_bytes([blue, green, red, alpha])
}

/// The part `amount / 256` of the way from one pixel to another.
pub fn mix(a: u32, b: u32, amount: u64) -> u32 {
    narrow((widen(a) * (256 - amount) + widen(b) * amount + 0x0080_0080_0080_0080) >> 8)
}
