//! Stretches a picture to powers of two, and halves it again and again.

use std::borrow::Cow;
use std::sync::LazyLock;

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

/// The mipmaps of a picture, one at a time.
pub struct Chain<'a> {
    level: Cow<'a, Image>,
    /// Whether colours are averaged in linear light.
    is_linear: bool,
}

impl<'a> Chain<'a> {
    /// Starts with `image` at `size`, and twice that along a mirrored axis.
    pub fn new(
        image: Cow<'a, Image>,
        size: [usize; 2],
        is_mirrored: [bool; 2],
        is_linear: bool,
    ) -> Self {
        let mut level = image;
        if size != [level.width(), level.height()] {
            level = Cow::Owned(stretch(&level, size));
        }
        if is_mirrored.contains(&true) {
            // A picture beside its mirror image repeats as any other does.
            let fold = |at: usize, side: usize| at.min(2 * side - 1 - at);
            let [width, height] = [0, 1].map(|axis| size[axis] << u8::from(is_mirrored[axis]));
            let texel = |x, y| level.pixel(fold(x, size[0]), fold(y, size[1]));
            level = Cow::Owned(Image::from_fn(width, height, texel));
        }
        Self { level, is_linear }
    }

    pub fn level(&self) -> &Image {
        &self.level
    }

    pub fn halve(&mut self) {
        self.level = Cow::Owned(if self.is_linear {
            let (to_linear, to_shown) = &*CURVES;
            halve(&self.level, |square| {
                let channel = |shift: u32| {
                    let light = square.map(|texel| to_linear[(texel >> shift & 0xFF) as usize]);
                    let mean = (light.into_iter().map(usize::from).sum::<usize>() + 2) / 4;
                    u32::from(to_shown[mean % to_shown.len()]) << shift
                };
                let alpha = (square.into_iter().map(|texel| texel >> 24).sum::<u32>() + 2) / 4;
                alpha << 24 | channel(16) | channel(8) | channel(0)
            })
        } else {
            halve(&self.level, |square| {
                let channels = |shift: u32| {
                    let sum =
                        square.into_iter().map(|texel| texel >> shift & 0xFF_00FF).sum::<u32>();
                    ((sum + 0x2_0002) >> 2 & 0xFF_00FF) << shift
                };
                channels(0) | channels(8)
            })
        });
    }
}

/// The `mean` of each square of four texels.
fn halve(level: &Image, mean: impl Fn([u32; 4]) -> u32) -> Image {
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

/// Sides that are powers of two let a mask do the wrapping.
fn stretch(image: &Image, [width, height]: [usize; 2]) -> Image {
    Image::from_fn(width, height, |x, y| {
        let (left, right, across) = neighbours(x, width, image.width());
        let (top, bottom, down) = neighbours(y, height, image.height());
        let row = |y| mix(image.pixel(left, y), image.pixel(right, y), across);
        mix(row(top), row(bottom), down)
    })
}

/// The old texels on either side of new texel `index`, and the share of the second in 256ths.
fn neighbours(index: usize, new_side: usize, old_side: usize) -> (usize, usize, u64) {
    let position = ((index as f64 + 0.5) * old_side as f64 / new_side as f64 - 0.5).max(0.0);
    let first = position as usize;
    (first, (first + 1).min(old_side - 1), (position.fract() * 256.0) as u64)
}
