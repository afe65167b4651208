//! Prepares pictures with holes for filtering, which would otherwise darken their rims and thin them out.

use glam::Vec2;

use super::mipmaps::{Mean, halve};
use crate::raster::Image;

/// The places at which a mipmap's coverage is measured, at most.
const SAMPLES: usize = 16_384;
/// In levels of alpha. It decides between texels that are otherwise alike, as a far fence's are.
const DITHER: f32 = 6.0;
/// Steps across and down that spread points evenly: the inverse plastic number, and its square.
const SPREAD: [f64; 2] = [0.754_877_666_246_692_7, 0.569_840_290_998_053_2];

/// Whether any texel is wholly clear, and any is not.
pub fn has_holes(image: &Image) -> bool {
    let mut is_clear = image.pixels().iter().map(|texel| texel >> 24 == 0);
    is_clear.next().is_some_and(|first| is_clear.any(|it| it != first))
}

/// Gives each clear texel the colour of those next to it that show, or else of those farther off.
pub fn bleed(image: &mut Image) {
    if !has_holes(image) {
        return;
    }
    let mean = Mean { is_weighted: true, ..Mean::default() };
    let mut half = halve(image, mean);
    bleed(&mut half);
    let (width, height) = (image.width(), image.height());
    let mut frame = image.frame();
    let pixels = frame.pixels_mut();
    let around = |at: usize, side: usize| [at.max(1) - 1, at, (at + 1).min(side - 1)];
    for y in 0..height {
        let rows = around(y, height);
        for x in 0..width {
            if pixels[y * width + x] >> 24 != 0 {
                continue;
            }
            let near = rows.map(|y| around(x, width).map(|x| pixels[y * width + x]));
            let color = match near.as_flattened() {
                near if near.iter().fold(0, |any, texel| any | texel) >> 24 != 0 => {
                    mean.pack(near.iter().map(|&texel| mean.unpack(texel)).sum(), 9.0)
                }
                _ => half.pixel((x / 2).min(half.width() - 1), (y / 2).min(half.height() - 1)),
            };
            pixels[y * width + x] = color & 0xFF_FFFF;
        }
    }
}

/// How much of a picture passes an alpha test.
#[derive(Clone, Copy)]
pub struct Coverage {
    /// In levels of alpha.
    cutoff: f32,
    share: f32,
}

impl Coverage {
    /// `None` if all of it passes, or none.
    pub fn new(cutoff: f32, share: f32) -> Option<Self> {
        (0.0 < share && share < 1.0).then_some(Self { cutoff: cutoff * 255.0, share })
    }

    /// The same, as it is measured on `image`.
    pub fn of(image: &Image, cutoff: f32) -> Option<Self> {
        let alphas = samples(image, |x, y| alpha(image, x, y));
        let passed = alphas.iter().filter(|&&alpha| alpha >= cutoff * 255.0).count();
        Self::new(cutoff, passed as f32 / alphas.len() as f32)
    }

    /// A mipmap with its alpha scaled so that the same share of it passes.
    pub fn restored(self, mipmap: &Image) -> Image {
        let dithered = |x: usize, y: usize| {
            let (alpha, noise) = (alpha(mipmap, x, y), x as f64 * SPREAD[0] + y as f64 * SPREAD[1]);
            alpha + (noise.fract() as f32 - 0.5) * DITHER.min(alpha).min(255.0 - alpha)
        };
        let mut alphas = samples(mipmap, dithered);
        let failed = (((1.0 - self.share) * alphas.len() as f32) as usize).min(alphas.len() - 1);
        let threshold = *alphas.select_nth_unstable_by(failed, f32::total_cmp).1;
        let scale = self.cutoff / threshold.clamp(1.0, 250.0);
        Image::from_fn(mipmap.width(), mipmap.height(), |x, y| {
            u32::from((dithered(x, y) * scale + 0.5) as u8) << 24 | mipmap.pixel(x, y) & 0xFF_FFFF
        })
    }
}

fn alpha(image: &Image, x: usize, y: usize) -> f32 {
    (image.pixel(x, y) >> 24) as f32
}

/// What a bilinear filter makes of the `value` of each texel, at places all over a picture.
fn samples(image: &Image, value: impl Fn(usize, usize) -> f32) -> Vec<f32> {
    let (width, height) = (image.width(), image.height());
    let sample = |index: usize| {
        let place = Vec2::from(SPREAD.map(|step| (index as f64 * step).fract() as f32))
            * Vec2::new(width as f32, height as f32);
        let (x, y, share) = (place.x as usize, place.y as usize, place.fract());
        let row = |y: usize| {
            let [left, right] = [x, x + 1].map(|x| value(x % width, y % height));
            left + (right - left) * share.x
        };
        row(y) + (row(y + 1) - row(y)) * share.y
    };
    (0..SAMPLES.min(16 * width * height)).map(sample).collect()
}
