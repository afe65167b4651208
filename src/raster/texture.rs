//! Mipmapped pictures, laid out so that one load fetches the four texels of a bilinear sample.

use bytemuck::cast;

use super::Image;

/// The longest side that a texture keeps. A row's length must fit an `i16`.
const MAX_SIDE: usize = 8192;
/// The steps between two texels in which a sample's position is measured.
pub(super) const TEXEL_STEPS: i32 = 128;

/// A mipmapped picture that repeats in both directions.
#[derive(Debug)]
pub struct Texture {
    /// Every level, row by row. A word holds a texel and the one below it, channel by channel, as
    /// signed bytes. Each row ends with its first word again, so that a sample never has to wrap.
    pub(super) words: Vec<u64>,
    /// Each level, and the last one again to fill the table: in floats, width and height times
    /// [`TEXEL_STEPS`]; then in integers, the masks of x and of y in a pair of `i16`, the pair of
    /// their strides, and the offset of the first word.
    levels: [[f32; 8]; 16],
    pub(super) level_count: usize,
    pub(super) width: usize,
    pub(super) height: usize,
}

impl Texture {
    /// Builds the mipmaps of `image`, whose top left is texture coordinate (0, 0). Each side is
    /// first stretched to the next power of two, at most 8192. An empty image gives a white texture.
    pub fn new(image: &Image) -> Self {
        let mut level = to_power_of_two(image);
        let (width, height) = (level.width(), level.height());
        let level_count = width.max(height).ilog2() as usize + 1;
        let size = |index: usize| ((width >> index).max(1) + 1) * (height >> index).max(1);
        let mut words = Vec::with_capacity((0..level_count).map(size).sum());
        let mut levels = [[0.0; 8]; 16];
        for index in 0..level_count {
            levels[index..].fill(describe(&level, words.len()));
            append_words(&level, &mut words);
            level = halve(&level);
        }
        Self { words, levels, level_count, width, height }
    }

    #[inline(always)]
    pub(super) fn level(&self, index: i32) -> &[f32; 8] {
        &self.levels[index as usize % 16]
    }

    /// The mipmaps as pictures, largest first.
    pub fn mipmaps(&self) -> Vec<Image> {
        let mut words = self.words.as_slice();
        let mipmap = |index: usize| {
            let (width, height) = ((self.width >> index).max(1), (self.height >> index).max(1));
            let level;
            (level, words) = words.split_at((width + 1) * height);
            Image::from_fn(width, height, |x, y| narrow(level[y * (width + 1) + x]) ^ 0x8080_8080)
        };
        (0..self.level_count).map(mipmap).collect()
    }
}

fn describe(level: &Image, offset: usize) -> [f32; 8] {
    let (width, height) = (level.width() as u32, level.height() as u32);
    let steps = |side: u32| ((side * TEXEL_STEPS as u32) as f32).to_bits();
    let strides = 1 | (width + 1) << 16;
    cast([steps(width), steps(height), width - 1, (height - 1) << 16, strides, offset as u32, 0, 0])
}

fn append_words(level: &Image, words: &mut Vec<u64>) {
    let rows = level.pixels().chunks(level.width());
    for (row, below) in rows.clone().zip(rows.cycle().skip(1)) {
        let first = words.len();
        words.extend(
            row.iter()
                .zip(below)
                .map(|(&upper, &lower)| (widen(upper) | widen(lower) << 8) ^ 0x8080_8080_8080_8080),
        );
        words.push(words[first]);
    }
}

/// Moves each byte of a pixel into 16 bits of its own.
fn widen(pixel: u32) -> u64 {
    let halves = (u64::from(pixel) | u64::from(pixel) << 16) & 0x0000_FFFF_0000_FFFF;
    (halves | halves << 8) & 0x00FF_00FF_00FF_00FF
}

/// The low bytes of the four 16-bit parts of `channels`, as a pixel.
fn narrow(channels: u64) -> u32 {
    let [blue, _, green, _, red, _, alpha, _] = channels.to_le_bytes();
    u32::from_le_bytes([blue, green, red, alpha])
}

/// The next mipmap: the mean of each square of four texels.
fn halve(level: &Image) -> Image {
    let (width, height) = (level.width(), level.height());
    let texel = |x: usize, y: usize| widen(level.pixel(x.min(width - 1), y.min(height - 1)));
    Image::from_fn(width.div_ceil(2), height.div_ceil(2), |x, y| {
        let (x, y) = (2 * x, 2 * y);
        let sum = texel(x, y) + texel(x + 1, y) + texel(x, y + 1) + texel(x + 1, y + 1);
        narrow((sum + 0x0002_0002_0002_0002) >> 2)
    })
}

/// Sides that are powers of two let a mask do the wrapping.
fn to_power_of_two(image: &Image) -> Image {
    if image.pixels().is_empty() {
        return Image::from_fn(1, 1, |_, _| u32::MAX);
    }
    let [width, height] =
        [image.width(), image.height()].map(|side| side.next_power_of_two().min(MAX_SIDE));
    if (width, height) == (image.width(), image.height()) {
        return image.clone();
    }
    let mix = |a: u32, b: u32, amount: u64| {
        narrow((widen(a) * (256 - amount) + widen(b) * amount + 0x0080_0080_0080_0080) >> 8)
    };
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
