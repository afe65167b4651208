//! Mipmapped pictures, laid out so that one load fetches the four texels of a bilinear sample.

use glam::Vec2;

use super::Image;

/// The longest side that a texture keeps, so that sampling can multiply in 16 bits.
const MAX_SIDE: usize = 8192;
/// Each mipmap goes on repeating for this many texels to the right and below, so that the samples
/// of a whole cell need only one wrap between them.
pub(super) const APRON: usize = 32;

/// A mipmapped picture that repeats in both directions.
#[derive(Debug)]
pub struct Texture {
    /// Every mipmap with its apron, row by row, and the last one twice. A word holds a texel and the
    /// one below it, channel by channel.
    pub(super) words: Vec<u64>,
    /// Where each mipmap starts.
    pub(super) first_words: [i32; 16],
    /// Each mipmap's last column, and in the upper half its last row.
    pub(super) last_texels: [i32; 16],
    pub(super) last_level: f32,
    pub(super) size: Vec2,
}

impl Texture {
    /// Builds the mipmaps of `image`, whose top left is texture coordinate (0, 0). Each side is
    /// first stretched to the next power of two, at most 8192. An empty image gives a white texture.
    pub fn new(image: &Image) -> Self {
        let mut level = to_power_of_two(image);
        let (width, height) = (level.width(), level.height());
        let last_level = width.max(height).ilog2() as usize;
        let stored =
            |index: usize| ((width >> index).max(1) + APRON) * ((height >> index).max(1) + APRON);
        let mut words = Vec::with_capacity((0..last_level + 2).map(stored).sum());
        let [mut first_words, mut last_texels] = [[0; 16]; 2];
        for index in 0..last_level + 2 {
            first_words[index] = words.len() as i32;
            last_texels[index] = ((level.width() - 1) | (level.height() - 1) << 16) as i32;
            append_words(&level, &mut words);
            level = halve(&level);
        }
        let size = Vec2::new(width as f32, height as f32);
        Self { words, first_words, last_texels, last_level: last_level as f32, size }
    }

    /// The mipmaps as pictures, largest first.
    pub fn mipmaps(&self) -> Vec<Image> {
        let mipmap = |index: usize| {
            let last = self.last_texels[index] as usize;
            let (width, height) = (last % 0x1_0000 + 1, last / 0x1_0000 + 1);
            let words = &self.words[self.first_words[index] as usize..];
            Image::from_fn(width, height, |x, y| narrow(words[y * (width + APRON) + x]))
        };
        (0..=self.last_level as usize).map(mipmap).collect()
    }
}

fn append_words(level: &Image, words: &mut Vec<u64>) {
    let rows = level.pixels().chunks(level.width()).cycle();
    for (upper, lower) in rows.clone().zip(rows.skip(1)).take(level.height() + APRON) {
        words.extend(
            upper.iter().zip(lower).map(|(&upper, &lower)| widen(upper) | widen(lower) << 8),
        );
        for _ in 0..APRON {
            words.push(words[words.len() - level.width()]);
        }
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
