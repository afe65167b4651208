//! Mipmapped pictures, laid out so that one load fetches the four texels of a bilinear sample.

use glam::Vec2;

use super::silhouette::{self, Diagonals};
use super::{Filter, Image};

/// The longest side that a texture keeps, so that sampling can multiply in 16 bits.
const MAX_SIDE: usize = 8192;
/// Each mipmap goes on repeating for this many texels to the right and below, so that the samples
/// of a whole cell need only one wrap between them.
pub(super) const APRON: usize = 32;

/// A mipmapped picture. It takes about 11 bytes a texel, and twice that for each mirrored axis.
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
    /// In texels of the largest mipmap, without any mirror image.
    pub(super) size: Vec2,
    pub(super) sampler: Sampler,
    /// Where each mipmap or a larger one has any alpha, if that leaves out much.
    pub(super) visible: [Option<Diagonals>; 16],
}

/// How a texture is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sampler {
    /// For u, and for v.
    pub wrap: [Wrap; 2],
    /// The best filter that is used, whatever the renderer's is.
    pub filter: Filter,
}

builders!(Sampler { with_wrap(wrap: [Wrap; 2]), with_filter(filter: Filter) });

/// What lies beyond texture coordinates 0 and 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wrap {
    /// The picture again.
    #[default]
    Repeat,
    /// Its outermost texels.
    Clamp,
    /// The picture again, with every second copy mirrored.
    Mirror,
}

impl Texture {
    /// A texture that repeats; see [`with_sampler`](Self::with_sampler).
    pub fn new(image: &Image) -> Self {
        Self::with_sampler(image, Sampler::default())
    }

    /// Builds the mipmaps of `image`, whose top left is texture coordinate (0, 0). Each side is
    /// first stretched to the next power of two, at most 8192, or 4096 if it is mirrored. An empty
    /// image gives a white texture.
    pub fn with_sampler(image: &Image, sampler: Sampler) -> Self {
        let copies = sampler.wrap.map(|wrap| if wrap == Wrap::Mirror { 2 } else { 1 });
        let mut level = to_power_of_two(image, copies.map(|copies| MAX_SIDE / copies));
        let size = Vec2::new(level.width() as f32, level.height() as f32);
        let last_level = level.width().max(level.height()).ilog2() as usize;
        let (width, height) = (level.width() * copies[0], level.height() * copies[1]);
        if copies != [1, 1] {
            // A picture beside its mirror image repeats as any other does.
            let fold = |at: usize, side: usize| at.min(2 * side - 1 - at);
            let texel = |x, y| level.pixel(fold(x, level.width()), fold(y, level.height()));
            level = Image::from_fn(width, height, texel);
        }
        let stored =
            |index: usize| ((width >> index).max(1) + APRON) * ((height >> index).max(1) + APRON);
        let mut words = Vec::with_capacity((0..last_level + 2).map(stored).sum());
        let [mut first_words, mut last_texels] = [[0; 16]; 2];
        let (mut visible, mut diagonals) = ([None; 16], silhouette::LEAST);
        for index in 0..last_level + 2 {
            if copies == [1, 1] {
                diagonals = silhouette::widened(&level, diagonals);
                visible[index] = Some(diagonals).filter(silhouette::is_worth_cutting);
            }
            first_words[index] = words.len() as i32;
            last_texels[index] = ((level.width() - 1) | (level.height() - 1) << 16) as i32;
            append_words(&level, &mut words);
            level = halve(&level);
        }
        let last_level = last_level as f32;
        Self { words, first_words, last_texels, last_level, size, sampler, visible }
    }

    /// How it is read.
    pub fn sampler(&self) -> Sampler {
        self.sampler
    }

    #[inline(always)]
    pub(super) fn is_clamped(&self) -> bool {
        self.sampler.wrap[0] == Wrap::Clamp || self.sampler.wrap[1] == Wrap::Clamp
    }

    /// The mipmaps as pictures, largest first.
    pub fn mipmaps(&self) -> Vec<Image> {
        let mipmap = |index: usize| {
            let [width, height] = self.size.to_array().map(|side| (side as usize >> index).max(1));
            let stride = self.last_texels[index] as usize % 0x1_0000 + 1 + APRON;
            let words = &self.words[self.first_words[index] as usize..];
            Image::from_fn(width, height, |x, y| narrow(words[y * stride + x]))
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
pub(super) fn widen(pixel: u32) -> u64 {
    let halves = (u64::from(pixel) | u64::from(pixel) << 16) & 0x0000_FFFF_0000_FFFF;
    (halves | halves << 8) & 0x00FF_00FF_00FF_00FF
}

/// The low bytes of the four 16-bit parts of `channels`, as a pixel.
pub(super) fn narrow(channels: u64) -> u32 {
    let [blue, _, green, _, red, _, alpha, _] = channels.to_le_bytes();
    u32::from_le_bytes([blue, green, red, alpha])
}

/// The part `amount / 256` of the way from one pixel to another.
pub(super) fn mix(a: u32, b: u32, amount: u64) -> u32 {
    narrow((widen(a) * (256 - amount) + widen(b) * amount + 0x0080_0080_0080_0080) >> 8)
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
fn to_power_of_two(image: &Image, [widest, highest]: [usize; 2]) -> Image {
    if image.pixels().is_empty() {
        return Image::from_fn(1, 1, |_, _| u32::MAX);
    }
    let width = image.width().next_power_of_two().min(widest);
    let height = image.height().next_power_of_two().min(highest);
    if (width, height) == (image.width(), image.height()) {
        return image.clone();
    }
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
